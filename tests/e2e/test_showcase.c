/* The showcase and the overlay, on a real window with real keys. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): how libc is asked for affinity */
#include "support/desktop.h"
#include "support/image.h"

#include <glob.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_color(Pixel pixel, int rgb)
{
    return abs(pixel.r - (rgb >> 16)) + abs(pixel.g - (rgb >> 8 & 255)) +
               abs(pixel.b - (rgb & 255)) <
           4;
}

static bool is_swap_bar(Pixel pixel)
{
    return is_color(pixel, 0x3f9bf0);
}

static int swap_pixels(const char *path)
{
    Image image = image_load(path);
    int count = image_count(&image, is_swap_bar);
    image_free(&image);
    return count;
}

static cJSON *stop(const Game *game)
{
    kill(game->process.id, SIGINT);
    Result result = process_wait(&game->process);
    return result_json(&result);
}

TEST(showcase_tunes_itself_flips_and_records_a_sound_match)
{
    Desktop desktop = desktop_start(false);
    Game game =
        game_start(ARGS(TANDEM, "showcase", "--size", "320x180", "--threads", "4", "--json"));
    game_await_title(&game, "Showcase - 1 thread");
    game_await_title(&game, "Showcase - 2 threads");
    cJSON *shown = stop(&game);
    desktop_stop(&desktop);

    assert_true(json_number(shown, "toggles") >= 2);
    assert_true(json_number(shown, "frames") == json_number(shown, "ticks"));
    cJSON *verified = TANDEM_JSON("verify", json_text(shown, "archive"));
    assert_true(json_bool(verified, "ok"));
    cJSON_Delete(verified);
    cJSON_Delete(shown);
}

TEST(dial_keys_change_the_pool_and_are_recorded_as_input)
{
    Desktop desktop = desktop_start(false);
    Game game = game_start(ARGS(TANDEM, "play", "--autopilot", "--bots", "100", "--threads", "2",
                                "--size", "320x180", "--json"));
    game_await_title(&game, "Match - 2 threads");
    XDOTOOL("key", "Tab", "Tab", "equal", "equal", "equal", "period", "f", "bracketright");
    game_await_title(&game, "3 threads");
    XDOTOOL("key", "t");
    game_await_title(&game, "1 thread");
    XDOTOOL("key", "t");
    game_await_title(&game, "3 threads");
    cJSON *played = stop(&game);
    desktop_stop(&desktop);

    assert_true(json_number(played, "bots_peak") >= 200);
    cJSON *verified = TANDEM_JSON("verify", json_text(played, "archive"));
    assert_true(json_bool(verified, "ok"));
    cJSON_Delete(verified);
    cJSON_Delete(played);
}

/* Long enough for the timeline to move on from the first frames, which only compile shaders. */
TEST(overlays_show_real_bars)
{
    const char *const overlays[] = {"off", "compact", "full"};
    int pixels[3];
    Desktop desktop = desktop_start(false);
    for (int i = 0; i < 3; i++) {
        cJSON_Delete(TANDEM_JSON("play", "--autopilot", "--timedemo", "--no-record", "--seed", "1",
                                 "--ticks", "300", "--size", "640x360", "--overlay", overlays[i],
                                 "--screenshot", "overlay.png"));
        pixels[i] = swap_pixels("overlay.png");
    }
    desktop_stop(&desktop);
    assert_true(pixels[0] < 10 && pixels[1] > 100 && pixels[2] > 500);
}

/* Among the game's threads, by the kernel's own list of the cores that each may use. */
static int threads_confined_to(const Game *game, int core)
{
    char pattern[64], line[64];
    snprintf(pattern, sizeof pattern, "/proc/%d/task/*/status", (int)game->process.id);
    snprintf(line, sizeof line, "Cpus_allowed_list:\t%d\n", core);
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    int count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *status = fopen(found.gl_pathv[i], "r");
        for (char text[256]; status && fgets(text, sizeof text, status);)
            count += strcmp(text, line) == 0;
        if (status)
            fclose(status);
    }
    globfree(&found);
    return count;
}

TEST(a_software_renderer_with_a_core_to_spare_keeps_off_it)
{
    cpu_set_t allowed;
    if (TD_PORTABLE || sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        !CPU_ISSET(0, &allowed) || !CPU_ISSET(1, &allowed))
        skip();
    Desktop desktop = desktop_start(false);
    for (int workers = 1; workers <= 2; workers++) {
        Game game = game_start(ARGS("env", workers == 1 ? "LP_NUM_THREADS=1" : "LP_NUM_THREADS=2",
                                    "taskset", "-c", "0,1", TANDEM, "play", "--autopilot",
                                    "--threads", "2", "--size", "320x180", "--json"));
        game_await_title(&game, "2 threads");
        assert_int_equal(threads_confined_to(&game, 1), workers == 1 ? 2 : 0);
        XDOTOOL("key", "t");
        game_await_title(&game, "1 thread");
        assert_int_equal(threads_confined_to(&game, 1), workers == 1 ? 1 : 0);
        cJSON_Delete(stop(&game));
    }
    desktop_stop(&desktop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(showcase_tunes_itself_flips_and_records_a_sound_match),
        cmocka_unit_test(dial_keys_change_the_pool_and_are_recorded_as_input),
        cmocka_unit_test(overlays_show_real_bars),
        cmocka_unit_test(a_software_renderer_with_a_core_to_spare_keeps_off_it),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
