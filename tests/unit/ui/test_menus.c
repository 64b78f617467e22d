/* The menus and the widgets, driven frame by frame on a canvas that nothing draws. */
#include "hands.h"
#include "ui/menus.h"
#include "unit/platform/scratch.h"

#include <tandem/scene.h>

typedef struct Rig {
    Settings settings;
    Menus *menus;
    TdScene *scene;
    TdInput input;
} Rig;

static int set_up(void **state)
{
    Rig *rig = *state = TD_NEW(Rig, 1);
    rig->settings = settings_defaults();
    rig->menus = menus_create("./", &rig->settings);
    rig->scene = td_scene_create();
    rig->input = (TdInput){.time = TD_SECOND, .size = {1280, 720}};
    return scratch_enter(state);
}

static int tear_down(void **state)
{
    Rig *rig = *state;
    menus_destroy(rig->menus);
    td_scene_destroy(rig->scene);
    free(rig);
    return scratch_leave(state);
}

static TdCanvas *new_canvas(Rig *rig)
{
    td_scene_begin(rig->scene, rig->input.size);
    return td_scene_layer(rig->scene, 0);
}

/* Returns the last action of that many frames. */
static MenuAction run(Rig *rig, int frames)
{
    MenuAction last = MENU_NONE;
    for (int i = 0; i < frames; i++) {
        MenuAction action = menus_update(rig->menus, &rig->input, new_canvas(rig));
        last = action ? action : last;
        next_frame(&rig->input);
    }
    return last;
}

/* All in one frame, as when the game is overloaded. */
#define PRESS(rig, ...) press((rig), (const TdKey[]){__VA_ARGS__, TD_KEY_NONE})
static MenuAction press(Rig *rig, const TdKey *keys)
{
    for (; *keys; keys++)
        tap(&rig->input, *keys);
    return run(rig, (int)rig->input.press_count + 1);
}

static MenuAction click(Rig *rig, float x, float y)
{
    rig->input.mouse = (TdPoint){x, y};
    return PRESS(rig, TD_MOUSE_LEFT);
}

#define assert_screen(rig, name) assert_string_equal(menus_screen_name((rig)->menus), name)

TEST(title_answers_the_keyboard_the_gamepad_and_the_mouse)
{
    Rig *rig = *state;
    menus_open_title(rig->menus);
    assert_int_equal(PRESS(rig, TD_KEY_DOWN, TD_KEY_RIGHT, TD_KEY_UP, TD_KEY_ENTER), MENU_PLAY);
    assert_false(menus_are_open(rig->menus));
    assert_int_equal(settings_load(SETTINGS_FILE, NULL).difficulty, DIFFICULTY_HARD);

    menus_open_title(rig->menus);
    assert_int_equal(PRESS(rig, TD_PAD_UP, TD_PAD_A), MENU_QUIT);

    menus_open_title(rig->menus);
    rig->input.size = (TdSize){640, 360};
    assert_int_equal(click(rig, 600, 200), MENU_NONE);
    assert_int_equal(click(rig, 165, 203), MENU_SWARM);
}

TEST(pointer_does_not_take_the_focus_from_presses_that_wait)
{
    Rig *rig = *state;
    menus_open_title(rig->menus);
    rig->input.size = (TdSize){640, 360};
    rig->input.mouse = (TdPoint){165, 203};
    rig->input.mouse_moved = true;
    assert_int_equal(PRESS(rig, TD_KEY_DOWN, TD_KEY_RIGHT), MENU_SETTINGS_CHANGED);
    run(rig, 1);
    assert_int_equal(PRESS(rig, TD_KEY_ENTER), MENU_SWARM);
    assert_int_equal(settings_load(SETTINGS_FILE, NULL).difficulty, DIFFICULTY_HARD);
}

TEST(stick_steps_once_then_repeats_but_not_if_still_pushed_from_flying)
{
    Rig *rig = *state;
    Ui *ui = menus_ui(rig->menus);
    rig->input.pads[0].left.y = 1;
    menus_open_title(rig->menus);
    run(rig, 60);
    assert_int_equal(ui_focused(ui), 0);
    rig->input.pads[0].left.y = 0;
    run(rig, 1);
    rig->input.pads[0].left.y = 1;
    run(rig, 20);
    assert_int_equal(ui_focused(ui), 1);
    run(rig, 15);
    assert_int_equal(ui_focused(ui), 3);
}

TEST(settings_are_saved_on_leaving_and_pause_comes_back_as_it_was)
{
    Rig *rig = *state;
    menus_open_pause(rig->menus);
    PRESS(rig, TD_KEY_DOWN, TD_KEY_DOWN, TD_KEY_ENTER);
    assert_screen(rig, "Settings");
    assert_int_equal(PRESS(rig, TD_KEY_ENTER, TD_KEY_DOWN, TD_KEY_RIGHT), MENU_SETTINGS_CHANGED);
    assert_int_equal(click(rig, 978, 169), MENU_SETTINGS_CHANGED);
    PRESS(rig, TD_KEY_LEFT, TD_KEY_ESCAPE);
    assert_screen(rig, "Paused");
    Settings saved = settings_load(SETTINGS_FILE, NULL);
    assert_true(saved.fullscreen);
    assert_int_equal(saved.size.width, 1600);
    assert_float_equal(saved.master_volume, 0.45f, 0.001f);
    assert_false(ui_busy(menus_ui(rig->menus)));
    assert_int_equal(ui_take_feedback(menus_ui(rig->menus)), UI_WENT_BACK);
    assert_int_equal(ui_take_feedback(menus_ui(rig->menus)), UI_SILENT);
    assert_int_equal(PRESS(rig, TD_KEY_UP, TD_KEY_ENTER), MENU_RESTART);
}

TEST(rebinding_refuses_reserved_keys_and_reset_asks_first)
{
    Rig *rig = *state;
    const TdKey *up = rig->settings.bindings.keys[CONTROL_MOVE_UP];
    menus_open_pause(rig->menus);
    PRESS(rig, TD_KEY_UP, TD_KEY_UP, TD_KEY_ENTER, TD_KEY_UP, TD_KEY_UP, TD_KEY_ENTER);
    assert_screen(rig, "Controls");
    PRESS(rig, TD_KEY_ENTER, TD_KEY_T, TD_PAD_X);
    assert_true(menus_want_every_key(rig->menus));
    PRESS(rig, TD_KEY_DOWN, TD_KEY_RIGHT, TD_KEY_ENTER, TD_MOUSE_MIDDLE);
    PRESS(rig, TD_PAD_RIGHT, TD_PAD_A, TD_PAD_B, TD_KEY_ENTER, TD_KEY_ESCAPE);
    assert_screen(rig, "Controls");
    assert_memory_equal(up, ((TdKey[]){TD_KEY_DOWN, TD_MOUSE_MIDDLE, TD_PAD_B}), 3 * sizeof *up);

    PRESS(rig, TD_KEY_LEFT, TD_KEY_DELETE, TD_KEY_UP, TD_KEY_ENTER, TD_KEY_ENTER);
    assert_int_equal(up[SLOT_OTHER], TD_KEY_NONE);
    assert_int_equal(up[SLOT_MAIN], TD_KEY_DOWN);
    PRESS(rig, TD_KEY_ENTER, TD_KEY_LEFT, TD_KEY_ENTER);
    assert_int_equal(up[SLOT_MAIN], TD_KEY_W);
}

TEST(result_enters_the_table_once_and_both_lead_to_its_replay)
{
    Rig *rig = *state;
    Score score = {.points = 900, .difficulty = DIFFICULTY_NORMAL, .recording = "bot.tdm"};
    menus_open_results(rig->menus, &score, false);
    score = (Score){.points = 500, .difficulty = DIFFICULTY_NORMAL, .recording = "mine.tdm"};
    menus_open_results(rig->menus, &score, true);
    assert_int_equal(PRESS(rig, TD_KEY_SPACE), MENU_NONE); /* one dash too many */
    assert_int_equal(PRESS(rig, TD_KEY_RIGHT, TD_KEY_ENTER), MENU_WATCH);
    assert_string_equal(menus_recording(rig->menus), "mine.tdm");
    menus_reopen(rig->menus);
    assert_int_equal(PRESS(rig, TD_KEY_RIGHT, TD_KEY_ENTER), MENU_TO_TITLE);

    assert_true(scores_relink(SCORES_FILE, "mine.tdm", "renamed.tdm", NULL));
    menus_open_title(rig->menus);
    assert_int_equal(PRESS(rig, TD_KEY_UP, TD_KEY_UP, TD_KEY_UP, TD_KEY_ENTER, TD_KEY_ENTER),
                     MENU_WATCH);
    assert_string_equal(menus_recording(rig->menus), "renamed.tdm");
}

static bool list_frame(Rig *rig, UiList *list)
{
    Ui *ui = menus_ui(rig->menus);
    ui_begin(ui, &rig->input, new_canvas(rig));
    bool chosen = ui_list(ui, (TdRect){0, 0, 500, 500}, list);
    ui_end(ui);
    next_frame(&rig->input);
    return chosen;
}

TEST(list_keeps_its_selection_in_view_and_in_range)
{
    Rig *rig = *state;
    UiList list = {.count = 5000, .row_height = 50};
    tap(&rig->input, TD_KEY_END);
    list_frame(rig, &list);
    assert_true(list.selected == 4999 && list.first == 4990 && list.end == 5000);
    rig->input.wheel = 2;
    list_frame(rig, &list);
    assert_true(list.selected == 4993 && list.first == 4984);

    rig->input.mouse = (TdPoint){100, 75};
    tap(&rig->input, TD_MOUSE_LEFT);
    tap(&rig->input, TD_MOUSE_LEFT);
    assert_false(list_frame(rig, &list));
    assert_true(list_frame(rig, &list));
    assert_int_equal(list.selected, 4985);

    list.count = 0;
    tap(&rig->input, TD_KEY_ENTER);
    assert_false(list_frame(rig, &list));
    assert_true(list.first == 0 && list.end == 0);
}

static void type(Rig *rig, TdKey key, uint32_t symbol)
{
    tap(&rig->input, key);
    rig->input.presses[rig->input.press_count++] = (TdPress){.key = TD_KEY_TYPED, .symbol = symbol};
}

static UiAnswer entry_frame(Rig *rig, char *text, size_t capacity)
{
    Ui *ui = menus_ui(rig->menus);
    ui_begin(ui, &rig->input, new_canvas(rig));
    assert_false(ui_button(ui, (TdRect){0, 0, 100, 50}, "Behind"));
    UiAnswer answer = ui_text_entry(ui, "Name", text, capacity);
    ui_end(ui);
    next_frame(&rig->input);
    return answer;
}

TEST(text_entry_edits_whole_characters_and_never_overflows)
{
    Rig *rig = *state;
    char text[8] = "aéz";
    entry_frame(rig, text, sizeof text);
    assert_true(ui_wants_text(menus_ui(rig->menus)));
    tap(&rig->input, TD_KEY_LEFT);
    tap(&rig->input, TD_KEY_BACKSPACE);
    type(rig, TD_KEY_SPACE, ' ');
    type(rig, TD_KEY_E, 0x20ac);
    type(rig, TD_KEY_E, 0x20ac);
    tap(&rig->input, TD_PAD_RIGHT);
    tap(&rig->input, TD_PAD_UP);
    assert_int_equal(entry_frame(rig, text, sizeof text), UI_WAITING);
    assert_string_equal(text, "a €bz");
    tap(&rig->input, TD_KEY_ENTER);
    assert_int_equal(entry_frame(rig, text, sizeof text), UI_ACCEPTED);
    assert_false(ui_wants_text(menus_ui(rig->menus)));
}

TEST(random_presses_leave_settings_that_load_without_a_warning)
{
    static const TdKey keys[] = {TD_KEY_UP,    TD_KEY_DOWN,   TD_KEY_DOWN,   TD_KEY_LEFT,
                                 TD_KEY_RIGHT, TD_KEY_ENTER,  TD_MOUSE_LEFT, TD_MOUSE_LEFT,
                                 TD_PAD_A,     TD_KEY_DELETE, TD_KEY_T,      TD_KEY_SEMICOLON};
    Rig *rig = *state;
    copy_file(FIXTURES "/scores-1.json", SCORES_FILE);
    uint64_t random = 7;
    for (int i = 0; i < 3000; i++) {
        random = random * 6364136223846793005u + 1442695040888963407u;
        if (!menus_are_open(rig->menus))
            menus_open_title(rig->menus);
        rig->input.mouse = (TdPoint){(float)((random >> 20) % 1280), (float)((random >> 34) % 720)};
        tap(&rig->input, i % 100 ? keys[(random >> 50) % TD_COUNT(keys)] : TD_KEY_ESCAPE);
        run(rig, 1);
    }
    menus_close(rig->menus);
    FILE *warnings = fopen("warnings", "w");
    Settings saved = settings_load(SETTINGS_FILE, warnings), defaults = settings_defaults();
    fclose(warnings);
    assert_file_is("warnings", "");
    assert_memory_equal(&saved.bindings, &rig->settings.bindings, sizeof(Bindings));
    assert_memory_not_equal(&saved.bindings, &defaults.bindings, sizeof(Bindings));
}

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(title_answers_the_keyboard_the_gamepad_and_the_mouse),
        RIG_TEST(pointer_does_not_take_the_focus_from_presses_that_wait),
        RIG_TEST(stick_steps_once_then_repeats_but_not_if_still_pushed_from_flying),
        RIG_TEST(settings_are_saved_on_leaving_and_pause_comes_back_as_it_was),
        RIG_TEST(rebinding_refuses_reserved_keys_and_reset_asks_first),
        RIG_TEST(result_enters_the_table_once_and_both_lead_to_its_replay),
        RIG_TEST(list_keeps_its_selection_in_view_and_in_range),
        RIG_TEST(text_entry_edits_whole_characters_and_never_overflows),
        RIG_TEST(random_presses_leave_settings_that_load_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
