/* Which screen is open, saving, and the title and pause screens. */
#include "ui/menus_state.h"

#include <stdlib.h>
#include <string.h>

Menus *menus_create(const char *folder, Settings *settings)
{
    Menus *menus = TD_NEW(Menus, 1);
    menus->ui = ui_create();
    menus->settings = settings;
    menus->saved = *settings;
    if (folder && *folder && strlen(folder) + sizeof SETTINGS_FILE <= PATH_SIZE) {
        snprintf(menus->settings_path, PATH_SIZE, "%s" SETTINGS_FILE, folder);
        snprintf(menus->scores_path, PATH_SIZE, "%s" SCORES_FILE, folder);
    }
    return menus;
}

static void report(Menus *menus, const char *what, const TdError *error)
{
    fprintf(stderr, "tandem: %s: %s\n", what, error->message);
    ui_toast(menus->ui, "%s: %s", what, error->message);
}

static void save_settings(Menus *menus)
{
    TdError error;
    if (!*menus->settings_path ||
        settings_save(menus->settings_path, &menus->saved, menus->settings, &error))
        menus->saved = *menus->settings;
    else
        report(menus, "Settings not saved", &error);
}

void menus_destroy(Menus *menus)
{
    if (!menus)
        return;
    save_settings(menus);
    ui_destroy(menus->ui);
    free(menus);
}

static void load_scores(Menus *menus)
{
    TdError error;
    if (*menus->scores_path && !scores_load(menus->scores_path, &menus->scores, &error))
        report(menus, "No high scores", &error);
}

static void show(Menus *menus, Screen screen, int focus)
{
    menus->screen = screen;
    menus->binding = menus->resetting = false;
    ui_focus(menus->ui, focus);
}

static void open_afresh(Menus *menus, Screen screen, int focus)
{
    menus->open = true;
    ui_reset(menus->ui);
    show(menus, screen, focus);
}

void menus_open_title(Menus *menus)
{
    load_scores(menus);
    open_afresh(menus, SCREEN_TITLE, 0);
}

void menus_open_pause(Menus *menus)
{
    open_afresh(menus, SCREEN_PAUSE, 0);
}

void menus_open_results(Menus *menus, const Score *score, bool ranked)
{
    TdError error;
    menus->result = *score;
    menus->rank = 0;
    menus->results_since = 0;
    menus->ranked = ranked && *menus->scores_path;
    if (menus->ranked && !scores_add(menus->scores_path, score, &menus->rank, &error)) {
        report(menus, "Score not saved", &error);
        menus->ranked = false;
    }
    if (menus->ranked)
        load_scores(menus);
    save_settings(menus);
    open_afresh(menus, SCREEN_RESULTS, 0);
}

void menus_reopen(Menus *menus)
{
    if (menus->screen == SCREEN_TITLE || menus->screen == SCREEN_SCORES)
        load_scores(menus);
    open_afresh(menus, menus->screen, menus->focus[menus->screen]);
}

void menus_close(Menus *menus)
{
    if (!menus->open)
        return;
    menus->open = false;
    menus->focus[menus->screen] = ui_focused(menus->ui);
    ui_reset(menus->ui);
    ui_focus(menus->ui, 0);
    menus->ui->busy = false;
    save_settings(menus);
}

void menus_enter(Menus *menus, Screen screen)
{
    menus->focus[menus->screen] = ui_focused(menus->ui);
    menus->parent[screen] = menus->screen;
    show(menus, screen, 0);
}

void menus_leave(Menus *menus)
{
    Screen parent = menus->parent[menus->screen];
    save_settings(menus);
    show(menus, parent, menus->focus[parent]);
}

bool menus_are_open(const Menus *menus)
{
    return menus->open;
}

const char *menus_screen_name(const Menus *menus)
{
    static const char *const names[SCREEN_COUNT] = {"Title",    "Paused",   "Results",
                                                    "Settings", "Controls", "Scores"};
    return names[menus->screen];
}

bool menus_want_every_key(const Menus *menus)
{
    return menus->open && menus->binding;
}

const char *menus_recording(const Menus *menus)
{
    return menus->recording;
}

Ui *menus_ui(Menus *menus)
{
    return menus->ui;
}

MenuAction menus_watch(Menus *menus, const Score *score)
{
    if (!*score->recording) {
        ui_toast(menus->ui, "There is no recording of that match");
        return MENU_NONE;
    }
    memcpy(menus->recording, score->recording, sizeof menus->recording);
    return MENU_WATCH;
}

/* --- The title --- */

/* In the order of the widgets. */
typedef enum {
    TITLE_PLAY,
    TITLE_DIFFICULTY,
    TITLE_SHOWCASE,
    TITLE_SWARM,
    TITLE_REPLAYS,
    TITLE_SCORES,
    TITLE_SETTINGS,
    TITLE_QUIT,
    TITLE_COUNT,
} TitleItem;

static const struct {
    const char *label;
    MenuAction action;
    const char *about;
} title_items[TITLE_COUNT] = {
    {"Play", MENU_PLAY, "Ten waves and a boss, in about five minutes"},
    {"Difficulty", MENU_NONE, "Each difficulty has its own high scores"},
    {"Showcase", MENU_SHOWCASE, "See what a second thread buys on this machine"},
    {"Swarm", MENU_SWARM, "Thousands of bots, and no game over"},
    {"Replays", MENU_REPLAYS, "Every match is recorded: watch, rewind, take over"},
    {"High scores", MENU_NONE, "The best matches, and their replays"},
    {"Settings", MENU_NONE, "Picture, sound and controls"},
    {"Quit", MENU_QUIT, ""},
};

/* Dark behind the menu, and clear on the right, where the match plays on. */
static void paint_title_backdrop(Ui *ui, float dark_until)
{
    TdVec2 size = td_canvas_size(ui->canvas);
    TdRect rest = {0, 0, size.x, size.y};
    TdColor dark = td_color_fade(UI_NIGHT, 0.8f);
    td_canvas_fill(ui->canvas, ui_cut_left(&rest, dark_until), dark);
    td_canvas_gradient(ui->canvas, ui_cut_left(&rest, 300), TD_LEFT_TO_RIGHT, dark,
                       td_color_fade(dark, 0));
}

static void paint_best_score(Menus *menus, TdRect corner)
{
    Difficulty level = menus->settings->difficulty;
    if (!menus->scores.counts[level])
        return;
    char heading[32];
    snprintf(heading, sizeof heading, "Best on %s", difficulty_label(level));
    paint_banner(menus->ui->canvas, corner, UI_AMBER, 0.9f);
    corner = ui_inset(corner, 8, 8);
    TdTextStyle style = {.size = UI_SMALL_TEXT, .color = UI_GREY, .align = TD_ALIGN_CENTER};
    ui_label(menus->ui, ui_cut_top(&corner, 28), style, heading);
    style =
        (TdTextStyle){.size = 30, .color = UI_AMBER, .font = TD_FONT_BOLD, .align = style.align};
    ui_label(menus->ui, corner, style, points_figure(menus->scores.tables[level][0].points).text);
}

static MenuAction title_item(Menus *menus, TitleItem item, TdRect row)
{
    Settings *settings = menus->settings;
    if (item == TITLE_DIFFICULTY) {
        int step = ui_stepper(menus->ui, row, title_items[item].label,
                              difficulty_label(settings->difficulty));
        settings->difficulty = (Difficulty)cycle((int)settings->difficulty, step, DIFFICULTY_COUNT);
        return step ? MENU_SETTINGS_CHANGED : MENU_NONE;
    }
    if (!ui_button(menus->ui, row, title_items[item].label))
        return MENU_NONE;
    if (item == TITLE_SCORES) {
        load_scores(menus);
        menus->shown_table = settings->difficulty;
        menus->score_list = (UiList){0};
        menus_enter(menus, SCREEN_SCORES);
    } else if (item == TITLE_SETTINGS) {
        menus_enter(menus, SCREEN_SETTINGS);
    }
    return title_items[item].action;
}

static MenuAction title_screen(Menus *menus)
{
    Ui *ui = menus->ui;
    TdRect stage = ui_inset(ui_centered(ui, TD_CANVAS_WIDTH, TD_CANVAS_HEIGHT), 80, 0);
    stage.x = stage.x > 160 ? 160 : stage.x;
    TdRect column = {stage.x + 50, stage.y + 226, 410, stage.height};
    paint_title_backdrop(ui, stage.x + 440);
    paint_logo(ui->canvas, (TdVec2){stage.x, stage.y + 58});
    paint_best_score(menus, (TdRect){td_canvas_size(ui->canvas).x - 300, stage.y + 590, 240, 84});

    int focus = ui_focused(ui);
    MenuAction action = MENU_NONE;
    for (TitleItem item = 0; item < TITLE_COUNT; item++) {
        MenuAction chosen = title_item(menus, item, ui_cut_top(&column, item ? UI_ROW : 60));
        action = chosen ? chosen : action;
    }
    TdTextStyle about = {.size = UI_SMALL_TEXT, .color = UI_GREY, .align = TD_ALIGN_CENTER};
    if (focus >= 0 && focus < TITLE_COUNT)
        ui_label(ui, ui_inset(ui_cut_top(&column, 60), -100, 0), about, title_items[focus].about);
    if (ui_back(ui))
        ui_focus(ui, TITLE_QUIT);
    return ui_key(ui, TD_PAD_START) ? MENU_PLAY : action;
}

static MenuAction pause_screen(Menus *menus)
{
    Ui *ui = menus->ui;
    TdRect panel = ui_centered(ui, 460, 370);
    paint_veil(ui->canvas, 0.55f);
    paint_panel(ui->canvas, panel, UI_CYAN);
    TdRect column = ui_inset(panel, 40, 14);
    TdVec2 heading = rect_center(ui_cut_top(&column, 106));
    TdTextStyle style = {.size = 46,
                         .color = UI_CYAN,
                         .font = TD_FONT_BOLD,
                         .align = TD_ALIGN_CENTER,
                         .tracking = 0.16f};
    paint_glowing_text(ui->canvas, (TdVec2){heading.x, heading.y - 6}, style, "PAUSED");
    paint_rule(ui->canvas, (TdVec2){heading.x, heading.y + 36}, column.width, UI_PINK);

    MenuAction action = MENU_NONE;
    if (ui_button(ui, ui_cut_top(&column, 54), "Resume"))
        action = MENU_RESUME;
    if (ui_button(ui, ui_cut_top(&column, 54), "Restart"))
        action = MENU_RESTART;
    if (ui_button(ui, ui_cut_top(&column, 54), "Settings"))
        menus_enter(menus, SCREEN_SETTINGS);
    if (ui_button(ui, ui_cut_top(&column, 54), "Quit to title"))
        action = MENU_TO_TITLE;
    ui_help(ui, "[Esc] Resume    [T] Threads    [Tab] Timing",
            "[B] Resume    [Back] joins a match as player 2");
    return ui_back(ui) || ui_key(ui, TD_PAD_START) ? MENU_RESUME : action;
}

static MenuAction run_screen(Menus *menus, TdNanos now)
{
    switch (menus->screen) {
    case SCREEN_TITLE:
        return title_screen(menus);
    case SCREEN_PAUSE:
        return pause_screen(menus);
    case SCREEN_RESULTS:
        return results_screen(menus, now);
    case SCREEN_SETTINGS:
        return settings_screen(menus);
    case SCREEN_CONTROLS:
        return controls_screen(menus, now);
    default:
        return scores_screen(menus);
    }
}

MenuAction menus_update(Menus *menus, const TdInput *input, TdCanvas *canvas)
{
    if (!menus->open)
        return MENU_NONE;
    ui_begin(menus->ui, input, canvas);
    MenuAction action = run_screen(menus, input->time);
    ui_end(menus->ui);
    if (action > MENU_SETTINGS_CHANGED)
        menus_close(menus);
    return action;
}
