#include "check.h"
#include "hands.h"
#include "ui/hints.h"

typedef struct Rig {
    Settings settings;
    Controls controls;
    TdInput input;
} Rig;

static ControlsNews frame(Rig *rig)
{
    ControlsNews news = controls_update(&rig->controls, &rig->settings, &rig->input);
    next_frame(&rig->input);
    return news;
}

/* The mouse lies up and to the left of the ship. */
static TickInput tick(Rig *rig)
{
    return controls_take(&rig->controls, (TdPoint){-30, 40});
}

#define assert_ship(ship, ...) \
    assert_memory_equal(((ShipInput[]){ship}), (&(ShipInput){__VA_ARGS__}), sizeof(ShipInput))

TEST(keys_fly_at_one_speed_and_the_mouse_aims)
{
    Rig rig = {.settings = settings_defaults()};
    hold(&rig.input, TD_KEY_W);
    frame(&rig);
    assert_ship(tick(&rig).ships[0], 0, 127, -76, 102, 0);
    hold(&rig.input, TD_KEY_D);
    hold(&rig.input, TD_MOUSE_LEFT);
    hold(&rig.input, TD_KEY_LEFT_SHIFT);
    frame(&rig);
    assert_ship(tick(&rig).ships[0], 90, 90, -76, 102, BUTTON_FIRE | BUTTON_HOLD);
    assert_ship(tick(&rig).ships[1], 0);
}

TEST(arrows_aim_and_fire_and_a_still_mouse_does_not_take_the_aim_back)
{
    Rig rig = {.settings = settings_defaults()};
    tap(&rig.input, TD_KEY_DOWN);
    frame(&rig);
    assert_ship(tick(&rig).ships[0], 0, 0, 0, -127, BUTTON_FIRE);
    assert_ship(tick(&rig).ships[0], 0);
    rig.input.mouse_moved = true;
    frame(&rig);
    assert_ship(tick(&rig).ships[0], .aim_x = -76, .aim_y = 102);
}

TEST(tap_between_two_ticks_reaches_exactly_one)
{
    Rig rig = {.settings = settings_defaults()};
    tap(&rig.input, TD_KEY_SPACE);
    frame(&rig);
    frame(&rig);
    assert_int_equal(tick(&rig).ships[0].buttons, BUTTON_DASH);
    assert_int_equal(tick(&rig).ships[0].buttons, 0);
}

TEST(dead_zone_is_round_and_leaves_the_full_range)
{
    Rig rig = {.settings = settings_defaults(), .controls.device = DEVICE_PAD};
    rig.input.pads[0] = (TdPad){.connected = true, .left = {0.13f, 0.13f}, .right = {0, 0.19f}};
    frame(&rig);
    assert_ship(tick(&rig).ships[0], 0);
    assert_false(rig.controls.active);
    rig.input.pads[0] = (TdPad){.connected = true, .left = {0.4f, 0}, .right = {0, -0.3f}};
    frame(&rig);
    assert_ship(tick(&rig).ships[0], 32, 0, 0, 127, BUTTON_FIRE);
    rig.input.pads[0] = (TdPad){.connected = true, .left = {-1, 1}};
    frame(&rig);
    assert_ship(tick(&rig).ships[0], -90, -90, 0, 0, 0);
}

TEST(second_player_joins_on_a_gamepad_and_unplugging_pauses)
{
    Rig rig = {.settings = settings_defaults()};
    rig.input.pads[1] = (TdPad){.connected = true, .left = {1, 0}};
    tap_on(&rig.input, JOIN_KEY, 1);
    tap_on(&rig.input, TD_PAD_RIGHT_BUMPER, 1);
    assert_non_null(frame(&rig).notice);
    TickInput input = tick(&rig);
    assert_ship(input.ships[0], .aim_x = -76, .aim_y = 102);
    assert_ship(input.ships[1], 127, 0, 0, 0, BUTTON_HUMAN | BUTTON_DASH);

    rig.input.pads[1] = (TdPad){0};
    assert_true(frame(&rig).pause);
    assert_ship(tick(&rig).ships[1], 0);
    assert_false(frame(&rig).pause);
}

TEST(unplugging_pauses_unless_the_player_has_turned_to_the_mouse)
{
    for (int with_mouse = 0; with_mouse <= 1; with_mouse++) {
        Rig rig = {.settings = settings_defaults()};
        rig.input.pads[0].connected = true;
        rig.input.mouse_moved = with_mouse;
        frame(&rig);
        rig.input.pads[0].connected = false;
        assert_int_equal(frame(&rig).pause, !with_mouse);
    }
}

TEST(click_that_closed_a_menu_does_not_fire)
{
    Rig rig = {.settings = settings_defaults()};
    hold(&rig.input, TD_MOUSE_LEFT);
    controls_reset(&rig.controls);
    frame(&rig);
    assert_int_equal(tick(&rig).ships[0].buttons, 0);
    tap(&rig.input, TD_MOUSE_LEFT);
    frame(&rig);
    tick(&rig);
    frame(&rig);
    assert_int_equal(tick(&rig).ships[0].buttons, BUTTON_FIRE);
}

TEST(binding_a_key_that_is_taken_swaps_the_two)
{
    Rig rig = {.settings = settings_defaults()};
    bindings_assign(&rig.settings.bindings, CONTROL_DASH, SLOT_MAIN, TD_KEY_W);
    hold(&rig.input, TD_KEY_SPACE);
    frame(&rig);
    assert_ship(tick(&rig).ships[0], 0, 127, -76, 102, 0);
}

static int ticks_of_hints(ShipInput ship)
{
    Settings settings = settings_defaults();
    Hints hints = {0};
    const Snapshot over = {.status.outcome = OUTCOME_LOST};
    int ticks = 0;
    for (; !settings.hints_seen && ticks < 100000; ticks++)
        hints_tick(&hints, &settings, &(TickInput){.ships = {ship}}, &over);
    return ticks;
}

TEST(hints_end_by_themselves_and_sooner_when_followed)
{
    int idle = ticks_of_hints((ShipInput){0});
    int keen = ticks_of_hints((ShipInput){1, 1, 1, 1, BUTTON_FIRE | BUTTON_DASH | BUTTON_HOLD});
    assert_in_range(idle, 60 * TICKS_PER_SECOND, 80 * TICKS_PER_SECOND);
    assert_in_range(keen, 20 * TICKS_PER_SECOND, 40 * TICKS_PER_SECOND);
}

TEST(each_new_kind_gets_one_tip_until_the_first_match_is_over)
{
    Settings settings = settings_defaults();
    Hints hints = {0};
    const Event spawn = {.type = EVENT_SPAWN, .kind = KIND_WISP};
    int tip_ticks = 0;
    for (int i = 0; i < 200 * TICKS_PER_SECOND; i++) {
        Snapshot snapshot = {.events = &spawn, .event_count = i > 100 * TICKS_PER_SECOND};
        hints_tick(&hints, &settings, &(TickInput){.swarm_bots = 0}, &snapshot);
        tip_ticks += hints.tip_left && hints.newcomer == KIND_WISP;
    }
    assert_in_range(tip_ticks, 4 * TICKS_PER_SECOND, 5 * TICKS_PER_SECOND);
    assert_false(settings.hints_seen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_fly_at_one_speed_and_the_mouse_aims),
        cmocka_unit_test(arrows_aim_and_fire_and_a_still_mouse_does_not_take_the_aim_back),
        cmocka_unit_test(tap_between_two_ticks_reaches_exactly_one),
        cmocka_unit_test(dead_zone_is_round_and_leaves_the_full_range),
        cmocka_unit_test(second_player_joins_on_a_gamepad_and_unplugging_pauses),
        cmocka_unit_test(unplugging_pauses_unless_the_player_has_turned_to_the_mouse),
        cmocka_unit_test(click_that_closed_a_menu_does_not_fire),
        cmocka_unit_test(binding_a_key_that_is_taken_swaps_the_two),
        cmocka_unit_test(hints_end_by_themselves_and_sooner_when_followed),
        cmocka_unit_test(each_new_kind_gets_one_tip_until_the_first_match_is_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
