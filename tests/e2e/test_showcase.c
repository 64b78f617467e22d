/* The showcase and the overlay, on a real window with real keys. */
#include "support/desktop.h"
#include "support/image.h"

#include <signal.h>
#include <stdlib.h>

static bool is_color(Pixel pixel, int rgb)
{
    return abs(pixel.r - (rgb >> 16)) + abs(pixel.g - (rgb >> 8 & 255)) +
               abs(pixel.b - (rgb & 255)) <
           4;
}

/* Whether it shows drawing or the swap depends on the machine. */
static bool is_render_bar(Pixel pixel)
{
    return is_color(pixel, 0x3f9bf0) || is_color(pixel, 0x6cf0ff);
}

static int render_pixels(const char *path)
{
    Image image = image_load(path);
    int count = image_count(&image, is_render_bar);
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

TEST(overlays_show_real_bars)
{
    const char *const overlays[] = {"off", "compact", "full"};
    int pixels[3];
    Desktop desktop = desktop_start(false);
    for (int i = 0; i < 3; i++) {
        cJSON_Delete(TANDEM_JSON("play", "--autopilot", "--timedemo", "--no-record", "--seed", "1",
                                 "--ticks", "30", "--size", "640x360", "--overlay", overlays[i],
                                 "--screenshot", "overlay.png"));
        pixels[i] = render_pixels("overlay.png");
    }
    desktop_stop(&desktop);
    assert_true(pixels[1] > pixels[0] + 100 && pixels[2] > pixels[0] + 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(showcase_tunes_itself_flips_and_records_a_sound_match),
        cmocka_unit_test(dial_keys_change_the_pool_and_are_recorded_as_input),
        cmocka_unit_test(overlays_show_real_bars),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
