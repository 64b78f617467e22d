/* The game in a real window, flown with real events. */
#include "support/desktop.h"
#include "support/image.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How far to the right an entity of this kind has been so far, in a file that may still grow. */
static double furthest_right(const char *recording, const char *kind)
{
    double furthest = -1e9;
    if (process_run(ARGS(TANDEM, "export", recording, "--csv", "rows.csv", "--force")).status != 0)
        return furthest;
    FILE *rows = fopen("rows.csv", "r");
    assert_non_null(rows);
    for (char line[256]; fgets(line, sizeof line, rows);) {
        const char *found = strstr(line, kind);
        double x = found ? strtod(found + strlen(kind), NULL) : furthest;
        furthest = x > furthest ? x : furthest;
    }
    fclose(rows);
    return furthest;
}

static bool is_dark(Pixel pixel)
{
    return pixel.r < 64 && pixel.g < 64 && pixel.b < 96;
}

static bool is_beam(Pixel pixel)
{
    return pixel.r < 140 && pixel.g > 190 && pixel.b > 190;
}

static bool is_grid(Pixel pixel)
{
    return pixel.b > 60 && pixel.b > 2 * pixel.r && pixel.b > 3 * pixel.g / 2;
}

static void assert_shows_the_arena(const char *path)
{
    Image image = image_load(path);
    assert_int_equal(image.width, 640);
    assert_int_equal(image.height, 360);
    assert_true(image_count(&image, is_dark) > 640 * 360 / 2);
    assert_true(image_count(&image, is_grid) > 1000);
    assert_true(image_count(&image, is_beam) > 100);
    image_free(&image);
}

static void toggle_twice(const Game *game)
{
    XDOTOOL("key", "t");
    game_await_title(game, "- 1 thread");
    XDOTOOL("key", "t");
    game_await_title(game, "- 2 threads");
}

TEST(a_match_flown_by_hand_replays_to_the_same_state)
{
    Game game = game_start(ARGS(TANDEM, "play", "--threads", "2", "--seed", "7", "--size",
                                "640x360", "--difficulty", "easy", "--record", "flown.tdm",
                                "--screenshot", "flown.png", "--json"));
    XDOTOOL("mousemove", "--window", game.window, "630", "180", "mousedown", "1", "keydown", "d");
    WAIT_UNTIL(furthest_right("flown.tdm", ",player,") > 5);
    WAIT_UNTIL(furthest_right("flown.tdm", ",shot,") > 10);
    XDOTOOL("keyup", "d", "mouseup", "1");
    toggle_twice(&game);
    kill(game.process.id, SIGTERM);
    Result result = process_wait(&game.process);

    cJSON *played = result_json(&result);
    assert_string_equal(result.err, "");
    assert_int_equal(json_number(played, "toggles"), 2);
    assert_shows_the_arena("flown.png");
    cJSON *replayed = TANDEM_JSON("replay", "flown.tdm", "--timedemo", "--size", "320x180");
    assert_int_equal(json_number(replayed, "ticks"), json_number(played, "ticks"));
    assert_string_equal(json_text(replayed, "state_hash"), json_text(played, "state_hash"));
    cJSON_Delete(TANDEM_JSON("verify", "flown.tdm"));
    cJSON_Delete(replayed);
    cJSON_Delete(played);
}

TEST(a_replay_left_with_escape_saves_its_last_frame)
{
    cJSON_Delete(
        TANDEM_JSON("play", "--headless", "--seed", "7", "--ticks", "100", "--record", "left.tdm"));
    Game game = game_start(ARGS(TANDEM, "replay", "left.tdm", "--seek", "100", "--size", "640x360",
                                "--screenshot", "left.png"));
    game_await_title(&game, "tick 100");
    XDOTOOL("key", "Escape");
    Result result = process_wait(&game.process);
    assert_status(&result, 0);
    assert_shows_the_arena("left.png");
}

static bool has_screenshot(void)
{
    glob_t found;
    bool any = glob("tandem/screenshots/*.png", 0, NULL, &found) == 0;
    globfree(&found);
    return any;
}

TEST(the_keys_work_while_paused)
{
    Game game = game_start(ARGS(TANDEM, "play", "--threads", "2", "--size", "640x360", "--json"));
    XDOTOOL("key", "Escape");
    game_await_title(&game, "Paused");
    toggle_twice(&game);
    XDOTOOL("key", "F12");
    WAIT_UNTIL(has_screenshot());
    XDOTOOL("key", "Escape");
    game_await_title(&game, "Match");
    kill(game.process.id, SIGINT);
    Result result = process_wait(&game.process);
    cJSON *played = result_json(&result);
    cJSON_Delete(TANDEM_JSON("verify", json_text(played, "archive")));
    cJSON_Delete(played);
}

/* EGL, unlike GLX, fails if the context is not released before it moves. */
TEST(two_hundred_toggles_change_nothing_under_either_driver)
{
    cJSON *unseen = TANDEM_JSON("play", "--headless", "--seed", "7", "--ticks", "200");
    const char *const drivers[] = {"SDL_VIDEODRIVER=x11", "SDL_VIDEODRIVER=offscreen"};
    for (size_t i = 0; i < TD_COUNT(drivers); i++) {
        cJSON *toggled =
            run_json(ARGS("env", drivers[i], TANDEM, "play", "--autopilot", "--timedemo", "--seed",
                          "7", "--ticks", "200", "--toggle-every", "1", "--size", "640x360",
                          "--screenshot", "last.png", "--json"));
        assert_int_equal(json_number(toggled, "toggles"), 200);
        assert_int_equal(json_number(toggled, "frames"), 200);
        assert_string_equal(json_text(toggled, "state_hash"), json_text(unseen, "state_hash"));
        assert_shows_the_arena("last.png");
        assert_int_equal(remove("last.png"), 0);
        cJSON_Delete(toggled);
    }
    cJSON_Delete(unseen);
}

TEST(the_frame_rate_does_not_change_the_match)
{
    cJSON *unseen =
        TANDEM_JSON("play", "--headless", "--seed", "7", "--bots", "100", "--ticks", "60");
    cJSON *slow = TANDEM_JSON("play", "--autopilot", "--seed", "7", "--bots", "100", "--ticks",
                              "60", "--fps-cap", "20", "--threads", "3", "--size", "320x180");
    assert_string_equal(json_text(slow, "state_hash"), json_text(unseen, "state_hash"));
    cJSON_Delete(slow);
    cJSON_Delete(unseen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_flown_by_hand_replays_to_the_same_state),
        cmocka_unit_test(a_replay_left_with_escape_saves_its_last_frame),
        cmocka_unit_test(the_keys_work_while_paused),
        cmocka_unit_test(two_hundred_toggles_change_nothing_under_either_driver),
        cmocka_unit_test(the_frame_rate_does_not_change_the_match),
    };
    return cmocka_run_group_tests(tests, desktop_enter, desktop_leave);
}
