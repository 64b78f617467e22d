#include "replay/keys.h"

#include "ui/widgets.h"

typedef struct {
    Order order;
    bool repeats;
    const char *symbols; /* as the user's layout prints them */
    TdKey keys[3];
} Shortcut;

static const Shortcut SHORTCUTS[] = {
    {ORDER_PAUSE, false, "k", {TD_KEY_SPACE, TD_PAD_A}},
    {ORDER_REVERSE, false, "r", {TD_PAD_X}},
    {ORDER_FASTER, false, "]>", {TD_KEY_UP, TD_PAD_UP}},
    {ORDER_SLOWER, false, "[<", {TD_KEY_DOWN, TD_PAD_DOWN}},
    {ORDER_NORMAL_SPEED, false, "", {TD_KEY_BACKSPACE}},
    {ORDER_STEP_BACK, true, ",", {TD_PAD_LEFT_TRIGGER}},
    {ORDER_STEP_ON, true, ".", {TD_PAD_RIGHT_TRIGGER}},
    {ORDER_SKIP_BACK, true, "", {TD_KEY_LEFT, TD_PAD_LEFT}},
    {ORDER_SKIP_ON, true, "", {TD_KEY_RIGHT, TD_PAD_RIGHT}},
    {ORDER_LEAP_BACK, true, "j", {TD_KEY_NONE}},
    {ORDER_LEAP_ON, true, "l", {TD_KEY_NONE}},
    {ORDER_MARKER_BACK, true, "p", {TD_KEY_PAGE_UP, TD_PAD_LEFT_BUMPER}},
    {ORDER_MARKER_ON, true, "n", {TD_KEY_PAGE_DOWN, TD_PAD_RIGHT_BUMPER}},
    {ORDER_TO_START, false, "", {TD_KEY_HOME}},
    {ORDER_TO_END, false, "", {TD_KEY_END}},
    {ORDER_CAMERA, false, "c", {TD_PAD_LEFT_STICK}},
    {ORDER_ZOOM_IN, true, "+=", {TD_KEY_NONE}},
    {ORDER_ZOOM_OUT, true, "-", {TD_KEY_NONE}},
    {ORDER_HIDE, false, "h", {TD_PAD_Y}},
    {ORDER_HELP, false, "?/", {TD_KEY_F1, TD_PAD_BACK}},
    {ORDER_TIMELINE, false, "v", {TD_KEY_NONE}},
    {ORDER_MUTE, false, "m", {TD_KEY_NONE}},
    {ORDER_FULLSCREEN, false, "f", {TD_KEY_NONE}},
    {ORDER_INSPECT_CENTRE, false, "", {TD_PAD_RIGHT_STICK}},
    {ORDER_MARK_IN, false, "i", {TD_KEY_NONE}},
    {ORDER_MARK_OUT, false, "o", {TD_KEY_NONE}},
    {ORDER_CLEAR_RANGE, false, "x", {TD_KEY_NONE}},
    {ORDER_EXPORT, false, "e", {TD_KEY_NONE}},
    {ORDER_TAKE_OVER, false, "", {TD_KEY_ENTER, TD_KEY_KEYPAD_ENTER, TD_PAD_START}},
    {ORDER_BACK, false, "", {TD_KEY_ESCAPE, TD_PAD_B}},
};

/* On a layout without Latin letters, a key stands for what it has on the US one. */
static char symbol_of(const TdPress *press)
{
    uint32_t symbol = press->symbol;
    if (symbol <= ' ' || symbol > '~') {
        if (press->key >= TD_KEY_A && press->key <= TD_KEY_Z)
            return (char)('a' + press->key - TD_KEY_A);
        symbol = press->key == TD_KEY_COMMA ? ',' : press->key == TD_KEY_PERIOD ? '.' : 0;
    }
    if ((press->modifiers & TD_SHIFT) && (symbol == ',' || symbol == '.'))
        return symbol == ',' ? '<' : '>';
    return (char)symbol;
}

static bool matches(const Shortcut *shortcut, TdKey key, char symbol)
{
    for (const char *at = shortcut->symbols; *at; at++)
        if (*at == symbol)
            return true;
    for (size_t i = 0; i < TD_COUNT(shortcut->keys); i++)
        if (key != TD_KEY_NONE && shortcut->keys[i] == key)
            return true;
    return false;
}

Order keys_order(const TdPress *press)
{
    if (press->modifiers & (TD_CTRL | TD_ALT))
        return ORDER_NONE;
    for (const Shortcut *at = SHORTCUTS; at < SHORTCUTS + TD_COUNT(SHORTCUTS); at++)
        if (matches(at, press->key, symbol_of(press)))
            return press->repeat && !at->repeats ? ORDER_NONE : at->order;
    return ORDER_NONE;
}

typedef struct {
    const char *keys, *pad, *meaning;
} HelpLine;

static const HelpLine HELP[] = {
    {"Space / K", "A", "Play or pause"},
    {"R", "X", "Reverse"},
    {"Up / Down", "D-pad up, down", "Faster, slower"},
    {"Backspace", NULL, "Normal speed"},
    {"Comma / Period", "Triggers", "One tick back, on"},
    {"Left / Right", "D-pad left, right", "5 seconds back, on"},
    {"J / L", NULL, "10 seconds back, on"},
    {"P / N", "Bumpers", "Previous, next marker"},
    {"Home / End", NULL, "The start, the end"},
    {"0 to 9", NULL, "A tenth of the way each"},
    {"Enter", "Start", "Take over from here"},
    {"M", NULL, "Mute"},
    {"C", "Press left stick", "Follow or free camera"},
    {"Drag / WASD", "Left stick", "Move the camera"},
    {"Wheel / + / -", "Right stick", "Zoom"},
    {"Click", "Press right stick", "Inspect a bot"},
    {"H", "Y", "Hide the HUD"},
    {"F", NULL, "Full screen"},
    {"I / O", NULL, "Mark a range in, out"},
    {"E", NULL, "Export the range as MP4"},
    {"X", NULL, "Clear it, stop the export"},
    {"T / Tab", NULL, "Threads, timing overlay"},
    {"V", NULL, "The original run's timeline"},
    {"Esc", "B", "Pause, then leave"},
};

enum { HELP_WIDTH = 1120, HELP_KEYS = 220, HELP_LINE = 36, HELP_PADDING = 32, HELP_HEADING = 56 };

void keys_draw_help(TdCanvas *canvas, bool on_pad)
{
    const HelpLine *lines[TD_COUNT(HELP)];
    int count = 0;
    for (size_t i = 0; i < TD_COUNT(HELP); i++)
        if (!on_pad || HELP[i].pad)
            lines[count++] = &HELP[i];
    int rows = (count + 1) / 2;
    float height = (float)(rows * HELP_LINE + HELP_HEADING + 2 * HELP_PADDING);
    TdVec2 size = td_canvas_size(canvas);
    TdRect box = {(size.x - HELP_WIDTH) / 2, (size.y - 100 - height) / 2, HELP_WIDTH, height};
    td_canvas_fill(canvas, box, td_color_fade(UI_NIGHT, 0.94f));
    td_canvas_outline(canvas, box, 1, td_color_fade(UI_CYAN, 0.5f));
    box = ui_inset(box, HELP_PADDING, HELP_PADDING);
    td_canvas_text(canvas, (TdVec2){box.x, box.y + 14},
                   (TdTextStyle){.size = 28, .font = TD_FONT_BOLD, .color = UI_WHITE},
                   "Replay controls");
    TdTextStyle keys = {.size = UI_SMALL_TEXT, .font = TD_FONT_BOLD, .color = UI_CYAN};
    TdTextStyle meaning = {.size = UI_SMALL_TEXT, .color = UI_WHITE};
    for (int i = 0; i < count; i++) {
        int row = i % rows;
        TdVec2 at = {box.x + (i < rows ? 0 : box.width / 2),
                     box.y + HELP_HEADING + ((float)row + 0.5f) * HELP_LINE};
        td_canvas_text(canvas, at, keys, on_pad ? lines[i]->pad : lines[i]->keys);
        td_canvas_text(canvas, (TdVec2){at.x + HELP_KEYS, at.y}, meaning, lines[i]->meaning);
    }
}
