/* `tandem export --csv` and `--video`, with no display. */
#include "support/process.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORT TANDEM, "export", "swarm.tdm"
#define SMALL "--size", "161x90", "--from", "0:01", "--to", "99"

static int record_swarm(void **state)
{
    int failed = sandbox_enter(state);
    cJSON_Delete(TANDEM_JSON("play", "--headless", "--seed", "4", "--bots", "40", "--ticks", "600",
                             "--record", "swarm.tdm"));
    return failed;
}

static void succeed(const char *const *argv)
{
    Result result = process_run(argv);
    assert_status(&result, 0);
}

static bool has_draft(void)
{
    glob_t found;
    bool any = glob(".tandem-*", 0, NULL, &found) == 0;
    globfree(&found);
    return any;
}

static void assert_left_nothing(const Result *result, const char *cause, const char *path)
{
    assert_status(result, 1);
    assert_contains(result->err, cause);
    assert_false(has_draft());
    assert_true(access(path, F_OK) != 0);
}

static Result probe(const char *path)
{
    Result result =
        process_run(ARGS("ffprobe", "-v", "error", "-count_frames", "-show_entries",
                         "stream=codec_type,width,nb_read_frames", "-of", "compact", path));
    assert_status(&result, 0);
    return result;
}

TEST(the_csv_has_a_row_for_each_entity_and_tick)
{
    succeed(ARGS(EXPORT, "--csv", "all.csv"));
    FILE *file = fopen("all.csv", "r");
    assert_non_null(file);
    char line[256];
    assert_string_equal(fgets(line, sizeof line, file),
                        "tick,entity,generation,kind,x,y,heading,health,pose,wait\n");
    int rows = 0;
    int players = 0;
    for (; fgets(line, sizeof line, file); rows++) {
        const char *player = strstr(line, ",player,");
        if (!player)
            continue;
        assert_int_equal(strtol(line, NULL, 10), players++);
        double steps = strtod(player + strlen(",player,"), NULL) * 64;
        assert_true(steps == (int)steps);
    }
    fclose(file);
    cJSON *info = TANDEM_JSON("info", "swarm.tdm");
    assert_int_equal(rows, json_number(info, "entity_ticks"));
    assert_int_equal(players, 601);
    cJSON_Delete(info);
}

TEST(a_y4m_video_has_a_frame_for_each_tick)
{
    succeed(ARGS(EXPORT, "--video", "plain.y4m", SMALL));
    assert_contains(probe("plain.y4m").out, "codec_type=video|width=161|nb_read_frames=40");
    succeed(ARGS(EXPORT, "--video", "plain.y4m", SMALL, "--fps", "144", "--force"));
    assert_contains(probe("plain.y4m").out, "nb_read_frames=96");
}

TEST(an_mp4_has_sound_and_its_name_stays_text)
{
    const char *name = "./-a: $(b) %d 'c'.mp4";
    succeed(ARGS(EXPORT, "--video", name, SMALL, "--fps", "30"));
    Result streams = probe(name);
    assert_contains(streams.out, "codec_type=video|width=162|nb_read_frames=20");
    assert_contains(streams.out, "codec_type=audio");
}

TEST(a_failed_export_leaves_nothing_and_replaces_nothing)
{
    Result result = process_run(ARGS(EXPORT, "--video", "odd.no-such-format", SMALL));
    assert_left_nothing(&result, "ffmpeg could not write", "odd.no-such-format");
    result = process_run(ARGS("env", "PATH=/nowhere", EXPORT, "--video", "lone.mp4"));
    assert_left_nothing(&result, "needs ffmpeg", "lone.mp4");
    result = process_run(
        ARGS("sh", "-c", "ulimit -f 8 && exec \"$@\"", "sh", EXPORT, "--csv", "big.csv"));
    assert_left_nothing(&result, "cannot write big.csv", "big.csv");

    result = process_run(ARGS(EXPORT, "--csv", "swarm.tdm", "--force"));
    assert_status(&result, 1);
    succeed(ARGS(TANDEM, "verify", "swarm.tdm"));
}

TEST(an_interrupted_export_leaves_nothing)
{
    Process export = process_start(ARGS(EXPORT, "--video", "long.mp4", "--fps", "240"));
    WAIT_UNTIL(has_draft());
    kill(export.id, SIGINT);
    Result result = process_wait(&export);
    assert_left_nothing(&result, "interrupted", "long.mp4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_csv_has_a_row_for_each_entity_and_tick),
        cmocka_unit_test(a_y4m_video_has_a_frame_for_each_tick),
        cmocka_unit_test(an_mp4_has_sound_and_its_name_stays_text),
        cmocka_unit_test(a_failed_export_leaves_nothing_and_replaces_nothing),
        cmocka_unit_test(an_interrupted_export_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, record_swarm, sandbox_leave);
}
