/* The settings, and under them the bindings. */
#include "ui/menus_state.h"

#define BINDING_PATIENCE (6 * TD_SECOND)

enum { SETTING_ROW = 46, GROUP_HEADING = 34, BINDING_ROW = 40 };

static void group_heading(Ui *ui, TdRect *column, const char *text)
{
    TdTextStyle style = {
        .size = UI_SMALL_TEXT, .color = UI_AMBER, .font = TD_FONT_BOLD, .tracking = 0.12f};
    ui_label(ui, ui_inset(ui_cut_top(column, GROUP_HEADING), 4, 0), style, text);
}

/* The neighbour among rising presets of a value that, edited by hand, may be none of them. */
static int step_preset(int value, int step, const int *presets, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int preset = presets[step > 0 ? i : count - 1 - i];
        if (step > 0 ? preset > value : preset < value)
            return preset;
    }
    return presets[step > 0 ? 0 : count - 1];
}

static bool number_stepper(Ui *ui, TdRect row, const char *label, const char *zero, int *value,
                           const int *presets, size_t count)
{
    char text[16];
    snprintf(text, sizeof text, "%d", *value);
    int step = ui_stepper(ui, row, label, *value ? text : zero);
    if (step)
        *value = step_preset(*value, step, presets, count);
    return step != 0;
}

static bool size_stepper(Ui *ui, TdRect row, TdSize *size)
{
    static const int heights[] = {360, 540, 720, 900, 1080, 1440, 2160};
    char text[32];
    snprintf(text, sizeof text, "%d×%d", size->width, size->height);
    int step = ui_stepper(ui, row, "Window size", text);
    if (step) {
        size->height = step_preset(size->height, step, heights, TD_COUNT(heights));
        size->width = size->height * 16 / 9;
    }
    return step != 0;
}

static bool quality_stepper(Ui *ui, TdRect row, Detail *quality)
{
    static const char *const labels[DETAIL_COUNT] = {"Auto", "Low", "Medium", "High"};
    int step = ui_stepper(ui, row, "Quality", labels[*quality]);
    *quality = (Detail)cycle((int)*quality, step, DETAIL_COUNT);
    return step != 0;
}

static bool picture_settings(Ui *ui, TdRect column, Settings *settings)
{
    static const int caps[] = {0, 30, 60, 75, 90, 120, 144, 165, 240, 360};
    group_heading(ui, &column, "PICTURE");
    bool changed =
        ui_toggle(ui, ui_cut_top(&column, SETTING_ROW), "Full screen", &settings->fullscreen);
    changed |= size_stepper(ui, ui_cut_top(&column, SETTING_ROW), &settings->size);
    changed |= quality_stepper(ui, ui_cut_top(&column, SETTING_ROW), &settings->quality);
    changed |= ui_toggle(ui, ui_cut_top(&column, SETTING_ROW), "Vsync", &settings->vsync);
    changed |= number_stepper(ui, ui_cut_top(&column, SETTING_ROW), "Frame cap", "None",
                              &settings->fps_cap, caps, TD_COUNT(caps));
    ui_cut_top(&column, SETTING_ROW - GROUP_HEADING);
    group_heading(ui, &column, "COMFORT");
    changed |= ui_toggle(ui, ui_cut_top(&column, SETTING_ROW), "Screen shake", &settings->shake);
    changed |= ui_toggle(ui, ui_cut_top(&column, SETTING_ROW), "Flashes", &settings->flashes);
    bool hints = !settings->hints_seen;
    changed |= ui_toggle(ui, ui_cut_top(&column, SETTING_ROW), "Hints", &hints);
    settings->hints_seen = !hints;
    return changed;
}

static bool sound_settings(Ui *ui, TdRect *column, Settings *settings)
{
    group_heading(ui, column, "SOUND");
    bool changed =
        ui_slider(ui, ui_cut_top(column, SETTING_ROW), "Volume", &settings->master_volume, 1);
    changed |=
        ui_slider(ui, ui_cut_top(column, SETTING_ROW), "Effects", &settings->effects_volume, 1);
    changed |= ui_slider(ui, ui_cut_top(column, SETTING_ROW), "Music", &settings->music_volume, 1);
    ui_cut_top(column, SETTING_ROW - GROUP_HEADING);
    return changed;
}

static bool engine_settings(Ui *ui, TdRect *column, Settings *settings)
{
    static const int threads[] = {0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64};
    group_heading(ui, column, "ENGINE");
    bool changed = number_stepper(ui, ui_cut_top(column, SETTING_ROW), "Threads", "Auto",
                                  &settings->threads, threads, TD_COUNT(threads));
    ui_cut_top(column, SETTING_ROW - GROUP_HEADING);
    return changed;
}

/* Left and right change values, so up and down run through one column and on into the other. */
static void walk_in_order(Ui *ui)
{
    int step = ui_take(ui, INTENT_DOWN) ? 1 : ui_take(ui, INTENT_UP) ? -1 : 0;
    if (step)
        ui_focus(ui, cycle(ui_focused(ui), step, ui->widget_count));
}

MenuAction settings_screen(Menus *menus)
{
    Ui *ui = menus->ui;
    Settings *settings = menus->settings;
    TdRect right = ui_page(ui, "Settings");
    TdRect footer = ui_cut_bottom(&right, UI_ROW + 4);
    TdRect left = ui_cut_left(&right, 525);
    ui_cut_left(&right, 30);

    bool changed = picture_settings(ui, left, settings);
    changed |= sound_settings(ui, &right, settings);
    changed |= engine_settings(ui, &right, settings);
    group_heading(ui, &right, "CONTROLS");
    changed |=
        ui_slider(ui, ui_cut_top(&right, SETTING_ROW), "Dead zone", &settings->dead_zone, 0.9f);
    bool to_controls = ui_button(ui, ui_cut_top(&right, SETTING_ROW), "Keys and buttons…");
    bool back = ui_button(ui, ui_cut_right(&footer, 240), "Back") || ui_back(ui);
    ui_help(ui, "[↑][↓] Choose    [←][→] Change    [Esc] Back",
            "[↑][↓] Choose    [←][→] Change    [B] Back");
    walk_in_order(ui);
    if (to_controls)
        menus_enter(menus, SCREEN_CONTROLS);
    else if (back)
        menus_leave(menus);
    return changed ? MENU_SETTINGS_CHANGED : MENU_NONE;
}

/* --- Bindings --- */

static const char *const control_labels[CONTROL_COUNT] = {
    "Fly up",   "Fly left",  "Fly down", "Fly right", "Aim up",         "Aim left",
    "Aim down", "Aim right", "Fire",     "Dash",      "Anchor wingman",
};

enum { LABEL_WIDTH = 270, SLOT_WIDTH = 270 };

static void binding_headings(Ui *ui, TdRect row)
{
    static const char *const headings[SLOT_COUNT] = {"KEY OR MOUSE", "OR ELSE", "GAMEPAD"};
    TdTextStyle style = {.size = UI_SMALL_TEXT,
                         .color = UI_AMBER,
                         .font = TD_FONT_BOLD,
                         .align = TD_ALIGN_CENTER,
                         .tracking = 0.12f};
    ui_cut_left(&row, LABEL_WIDTH);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        ui_label(ui, ui_cut_left(&row, SLOT_WIDTH), style, headings[slot]);
}

static bool binding_row(Menus *menus, TdRect row, Control control, TdNanos now)
{
    Ui *ui = menus->ui;
    bool cleared = false;
    ui_label(ui, ui_inset(ui_cut_left(&row, LABEL_WIDTH), 4, 0), (TdTextStyle){.color = UI_WHITE},
             control_labels[control]);
    for (BindingSlot slot = 0; slot < SLOT_COUNT; slot++) {
        TdKey *key = &menus->settings->bindings.keys[control][slot];
        if (ui_button(ui, ui_cut_left(&row, SLOT_WIDTH), *key ? td_key_name(*key) : "·")) {
            menus->binding = true;
            menus->bound_control = control;
            menus->bound_slot = slot;
            menus->binding_since = now;
        }
        if (ui_focused(ui) == ui->widget_count - 1 &&
            (ui_key(ui, TD_KEY_DELETE) || ui_key(ui, TD_KEY_BACKSPACE) || ui_key(ui, TD_PAD_X))) {
            *key = TD_KEY_NONE;
            cleared = true;
        }
    }
    return cleared;
}

/* Returns whether the press became the binding. */
static bool try_binding(Menus *menus, TdPress press)
{
    bool for_pad = menus->bound_slot == SLOT_PAD;
    if (!*td_key_name(press.key) || press.repeat || td_is_pad_key(press.key) != for_pad ||
        (for_pad && press.symbol == FROM_STICK))
        return false;
    const char *use = bindings_reserved_for(press.key);
    if (use)
        ui_toast(menus->ui, "%s is kept for %s", td_key_name(press.key), use);
    else
        bindings_assign(&menus->settings->bindings, menus->bound_control, menus->bound_slot,
                        press.key);
    return !use;
}

static bool binding_dialog(Menus *menus, TdNanos now)
{
    Ui *ui = menus->ui;
    bool for_pad = menus->bound_slot == SLOT_PAD;
    TdRect inside = ui_dialog(ui, control_labels[menus->bound_control]);
    paint_keyed_text(ui->canvas, rect_center(ui_cut_bottom(&inside, 40)), UI_SMALL_TEXT, UI_GREY,
                     ui->on_pad ? "[Start] Cancel" : "[Esc] Cancel");
    float left = 1 - (float)(now - menus->binding_since) / (float)BINDING_PATIENCE;
    paint_rule(ui->canvas, rect_center(ui_cut_bottom(&inside, 24)),
               left > 0 ? inside.width * left : 0, UI_CYAN);
    ui_label(ui, inside, (TdTextStyle){.color = UI_WHITE, .align = TD_ALIGN_CENTER},
             for_pad ? "Press a gamepad button" : "Press a key or a mouse button");
    ui->busy = true;

    TdKey key = ui->press.key;
    bool cancelled = left <= 0 || key == TD_KEY_ESCAPE || key == TD_PAD_START ||
                     key == (for_pad ? TD_MOUSE_LEFT : TD_PAD_B);
    bool bound = !cancelled && try_binding(menus, ui->press);
    if (cancelled || bound) {
        menus->binding = false;
        ui_close_dialog(ui);
    }
    return bound;
}

static bool reset_dialog(Menus *menus)
{
    UiAnswer answer = ui_confirm(menus->ui, "Reset the controls?",
                                 "Every key and button goes back to its default.", "Reset");
    menus->resetting = answer == UI_WAITING;
    if (answer == UI_ACCEPTED)
        menus->settings->bindings = bindings_defaults();
    return answer == UI_ACCEPTED;
}

MenuAction controls_screen(Menus *menus, TdNanos now)
{
    Ui *ui = menus->ui;
    TdRect page = ui_page(ui, "Keys and buttons");
    TdRect footer = ui_cut_bottom(&page, UI_ROW + 4);
    binding_headings(ui, ui_cut_top(&page, 30));
    bool changed = false;
    for (Control control = 0; control < CONTROL_COUNT; control++)
        changed |= binding_row(menus, ui_cut_top(&page, BINDING_ROW), control, now);

    TdRect back_button = ui_cut_right(&footer, SLOT_WIDTH);
    menus->resetting |= ui_button(ui, ui_cut_right(&footer, 2 * SLOT_WIDTH), "Reset to defaults");
    bool back = ui_button(ui, back_button, "Back") || ui_back(ui);
    ui_help(ui, "[Enter] Change    [Delete] Clear    [Esc] Back",
            "[A] Change    [X] Clear    [B] Back    The sticks always fly and aim");
    if (menus->binding)
        changed |= binding_dialog(menus, now);
    else if (menus->resetting)
        changed |= reset_dialog(menus);
    else if (back)
        menus_leave(menus);
    return changed ? MENU_SETTINGS_CHANGED : MENU_NONE;
}
