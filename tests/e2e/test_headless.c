/* Play, replay, info and verify with no window. */
#include "support/process.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_same_end(const cJSON *a, const cJSON *b)
{
    assert_int_equal(json_number(a, "ticks"), json_number(b, "ticks"));
    assert_int_equal(strlen(json_text(a, "state_hash")), 16);
    assert_string_equal(json_text(a, "state_hash"), json_text(b, "state_hash"));
}

/* Compares with a fresh result, and frees that. */
static void assert_ends_like(const cJSON *expected, cJSON *actual)
{
    assert_same_end(expected, actual);
    cJSON_Delete(actual);
}

static off_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

TEST(play_and_replay_give_one_hash_on_any_pool)
{
    cJSON *first =
        TANDEM_JSON("play", "--headless", "--seed", "7", "--ticks", "600", "--no-record");
    assert_int_equal(json_number(first, "ticks"), 600);
    assert_true(cJSON_IsNull(cJSON_GetObjectItem(first, "archive")));
    const char *const pools[] = {"1", "2", "4"};
    for (size_t i = 0; i < TD_COUNT(pools); i++) {
        assert_ends_like(first, TANDEM_JSON("play", "--headless", "--seed", "7", "--ticks", "600",
                                            "--threads", pools[i]));
        assert_ends_like(first, TANDEM_JSON("replay", "--headless", "--threads", pools[i]));
    }
    cJSON *other = TANDEM_JSON("play", "--headless", "--seed", "8", "--ticks", "600");
    assert_string_not_equal(json_text(first, "state_hash"), json_text(other, "state_hash"));
    cJSON_Delete(other);
    cJSON_Delete(first);
}

TEST(toggling_changes_nothing_in_a_swarm)
{
    cJSON *plain = TANDEM_JSON("play", "--headless", "--seed", "3", "--bots", "150", "--ticks",
                               "140", "--threads", "1");
    cJSON *toggled = TANDEM_JSON("play", "--headless", "--seed", "3", "--bots", "150", "--ticks",
                                 "140", "--threads", "8", "--toggle-every", "7");
    assert_same_end(plain, toggled);
    assert_int_equal(json_number(toggled, "toggles"), 20);
    assert_int_equal(json_number(toggled, "threads"), 8);
    assert_int_equal(json_number(toggled, "bots_peak"), 150);
    assert_ends_like(plain, TANDEM_JSON("replay", "--headless", "--toggle-every", "7"));
    cJSON_Delete(toggled);
    cJSON_Delete(plain);
}

TEST(tick_zero_is_the_starting_state)
{
    cJSON *played = TANDEM_JSON("play", "--headless", "--seed", "1", "--ticks", "0");
    assert_int_equal(json_number(played, "ticks"), 0);
    assert_ends_like(played, TANDEM_JSON("replay", "--headless"));
    cJSON_Delete(played);
}

TEST(info_describes_the_recording)
{
    cJSON_Delete(TANDEM_JSON("play", "--headless", "--seed", "18446744073709551615", "--ticks",
                             "90", "--record", "info.tdm"));
    Result result = process_run(ARGS(TANDEM, "info", "info.tdm", "--json"));
    assert_contains(result.out, "\"seed\":18446744073709551615,");
    cJSON *info = result_json(&result);
    assert_int_equal(json_number(info, "format_version"), 1);
    assert_true(json_number(info, "rules_version") >= 1);
    assert_int_equal(json_number(info, "ticks"), 90);
    assert_true(json_bool(info, "complete"));
    assert_contains(result.out, "\"gaps\":[]");
    assert_int_equal(json_number(info, "bytes"), file_size("info.tdm"));
    assert_true(json_number(info, "entity_ticks") >= 2 * 91);
    assert_int_equal(json_number(info, "epsilon"), 16);
    assert_true(json_number(info, "writers") >= 9);
    cJSON_Delete(info);
}

TEST(an_existing_file_needs_force)
{
    cJSON_Delete(TANDEM_JSON("play", "--headless", "--ticks", "30", "--record", "mine.tdm"));
    off_t size = file_size("mine.tdm");
    Result refused =
        process_run(ARGS(TANDEM, "play", "--headless", "--ticks", "300", "--record", "mine.tdm"));
    assert_status(&refused, 1);
    assert_contains(refused.err, "--force");
    assert_int_equal(file_size("mine.tdm"), size);
    cJSON_Delete(
        TANDEM_JSON("play", "--headless", "--ticks", "300", "--record", "mine.tdm", "--force"));
    assert_true(file_size("mine.tdm") > size);
}

static void assert_match_outlives_recording(const Result *result, const char *cause)
{
    assert_status(result, 1);
    cJSON *json = cJSON_Parse(result->out);
    assert_int_equal(json_number(json, "ticks"), 1500);
    assert_contains(json_text(json, "recording_error"), cause);
    assert_contains(result->err, cause);
    assert_string_equal(strchr(result->err, '\n'), "\n"); /* told once */
    cJSON_Delete(json);
}

TEST(a_recording_that_cannot_start_fails_only_after_the_match)
{
    Result result = process_run(ARGS(TANDEM, "play", "--headless", "--seed", "7", "--ticks", "1500",
                                     "--record", "no/such/folder.tdm", "--json"));
    assert_match_outlives_recording(&result, "No such file");
}

TEST(a_recording_that_hits_a_size_limit_stays_playable)
{
    Result result = process_run(ARGS("sh", "-c", "ulimit -f 24; exec \"$@\"", "sh", TANDEM, "play",
                                     "--headless", "--seed", "7", "--ticks", "1500", "--record",
                                     "limited.tdm", "--json"));
    assert_match_outlives_recording(&result, "too large");
    cJSON *info = TANDEM_JSON("info", "limited.tdm");
    assert_false(json_bool(info, "complete"));
    assert_in_range(json_number(info, "ticks"), 1, 1499);
    cJSON_Delete(info);
}

TEST(any_file_name_stays_text_in_json)
{
    cJSON *json =
        TANDEM_JSON("play", "--headless", "--ticks", "1", "--record", "a\"\\\n\xc3\xa9\xff.tdm");
    assert_string_equal(json_text(json, "archive"), "a\"\\\n\xc3\xa9\xef\xbf\xbd.tdm");
    cJSON_Delete(json);
}

TEST(a_signal_ends_the_run_with_its_recording_complete)
{
    const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < TD_COUNT(signals); i++) {
        unlink("signal.tdm");
        Process game = process_start(
            ARGS(TANDEM, "play", "--headless", "--bots", "50", "--record", "signal.tdm", "--json"));
        WAIT_UNTIL(file_size("signal.tdm") > 20000);
        kill(game.id, signals[i]);
        Result result = process_wait(&game);
        cJSON *played = result_json(&result);
        cJSON *verified = TANDEM_JSON("verify", "signal.tdm");
        assert_int_equal(json_number(verified, "ticks"), json_number(played, "ticks"));
        assert_ends_like(played, TANDEM_JSON("replay", "signal.tdm", "--headless"));
        cJSON_Delete(verified);
        cJSON_Delete(played);
    }
}

TEST(a_cut_file_plays_with_a_warning_and_fails_verify)
{
    cJSON_Delete(
        TANDEM_JSON("play", "--headless", "--seed", "7", "--ticks", "600", "--record", "cut.tdm"));
    assert_int_equal(truncate("cut.tdm", file_size("cut.tdm") / 2), 0);
    Result replay = process_run(ARGS(TANDEM, "replay", "cut.tdm", "--headless", "--json"));
    assert_contains(replay.err, "cut");
    cJSON *replayed = result_json(&replay);
    char ticks[16];
    snprintf(ticks, sizeof ticks, "%.0f", json_number(replayed, "ticks"));
    assert_ends_like(replayed, TANDEM_JSON("play", "--headless", "--seed", "7", "--ticks", ticks));
    cJSON_Delete(replayed);

    Result verify = process_run(ARGS(TANDEM, "verify", "cut.tdm", "--json"));
    assert_status(&verify, 1);
    assert_contains(verify.out, "\"ok\":false");
}

TEST(taking_over_with_the_autopilot_ends_like_the_original)
{
    cJSON *original =
        TANDEM_JSON("play", "--headless", "--seed", "11", "--ticks", "900", "--record", "a.tdm");
    off_t size = file_size("a.tdm");
    assert_ends_like(original, TANDEM_JSON("replay", "a.tdm", "--take-over", "--seek", "0:08",
                                           "--headless", "--ticks", "900", "--record", "b.tdm"));
    Result onto_itself = process_run(ARGS(TANDEM, "replay", "a.tdm", "--take-over", "--headless",
                                          "--record", "./a.tdm", "--force"));
    assert_status(&onto_itself, 1);
    assert_int_equal(file_size("a.tdm"), size);

    assert_int_equal(unlink("a.tdm"), 0);
    cJSON *verified = TANDEM_JSON("verify", "b.tdm");
    assert_true(json_bool(verified, "ok"));
    assert_int_equal(json_number(verified, "ticks"), 900);
    assert_true(cJSON_IsNull(cJSON_GetObjectItem(verified, "first_mismatch")));
    cJSON_Delete(verified);
    cJSON_Delete(original);
}

TEST(foresight_changes_a_swarm_and_lasts_through_a_take_over)
{
    cJSON *plain =
        TANDEM_JSON("play", "--headless", "--seed", "3", "--bots", "150", "--ticks", "90");
    cJSON *wary = TANDEM_JSON("play", "--headless", "--seed", "3", "--bots", "150", "--ticks", "90",
                              "--foresight", "45", "--record", "wary.tdm");
    assert_string_not_equal(json_text(plain, "state_hash"), json_text(wary, "state_hash"));
    assert_ends_like(wary, TANDEM_JSON("replay", "wary.tdm", "--take-over", "--seek", "50",
                                       "--headless", "--ticks", "90"));
    cJSON_Delete(wary);
    cJSON_Delete(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_and_replay_give_one_hash_on_any_pool),
        cmocka_unit_test(toggling_changes_nothing_in_a_swarm),
        cmocka_unit_test(tick_zero_is_the_starting_state),
        cmocka_unit_test(info_describes_the_recording),
        cmocka_unit_test(an_existing_file_needs_force),
        cmocka_unit_test(a_recording_that_cannot_start_fails_only_after_the_match),
        cmocka_unit_test(a_recording_that_hits_a_size_limit_stays_playable),
        cmocka_unit_test(any_file_name_stays_text_in_json),
        cmocka_unit_test(a_signal_ends_the_run_with_its_recording_complete),
        cmocka_unit_test(a_cut_file_plays_with_a_warning_and_fails_verify),
        cmocka_unit_test(taking_over_with_the_autopilot_ends_like_the_original),
        cmocka_unit_test(foresight_changes_a_swarm_and_lasts_through_a_take_over),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
