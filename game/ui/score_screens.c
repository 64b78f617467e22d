/* The high scores and the results of a match. */
#include "ui/menus_state.h"

#include <math.h>
#include <time.h>

/* The score counts up for this long. */
#define TALLY_TIME (900 * TD_MILLISECOND)

Figure points_figure(int32_t points)
{
    char digits[16];
    int count = snprintf(digits, sizeof digits, "%d", points > 0 ? points : 0), length = 0;
    Figure figure = {{0}};
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            figure.text[length++] = ',';
        figure.text[length++] = digits[i];
    }
    return figure;
}

static Figure number_figure(const char *before, int number)
{
    Figure figure;
    snprintf(figure.text, sizeof figure.text, "%s%d", before, number);
    return figure;
}

static Figure time_figure(Tick ticks)
{
    Figure figure;
    unsigned seconds = ticks / TICKS_PER_SECOND;
    snprintf(figure.text, sizeof figure.text, "%u:%02u", seconds / 60, seconds % 60);
    return figure;
}

static Figure date_figure(int64_t date)
{
    Figure figure = {{0}};
    time_t seconds = (time_t)date;
    struct tm local;
    if (localtime_r(&seconds, &local))
        strftime(figure.text, sizeof figure.text, "%Y-%m-%d %H:%M", &local);
    return figure;
}

/* --- High scores --- */

enum {
    COLUMN_RANK,
    COLUMN_POINTS,
    COLUMN_RESULT,
    COLUMN_TIME,
    COLUMN_DATE,
    COLUMN_REPLAY,
    COLUMNS
};

static void table_cell(Ui *ui, TdRect row, int column, TdTextStyle style, const char *text)
{
    static const float edges[COLUMNS + 1] = {10, 70, 290, 500, 620, 920, 1070};
    style.align = column == COLUMN_POINTS ? TD_ALIGN_RIGHT : TD_ALIGN_CENTER;
    TdRect cell = {row.x + edges[column], row.y, edges[column + 1] - edges[column], row.height};
    ui_label(ui, cell, style, text);
}

static void table_headings(Ui *ui, TdRect row)
{
    static const char *const headings[COLUMNS] = {"#", "SCORE", "RESULT", "TIME", "DATE", "REPLAY"};
    TdTextStyle style = {
        .size = UI_SMALL_TEXT, .color = UI_AMBER, .font = TD_FONT_BOLD, .tracking = 0.12f};
    for (int column = 0; column < COLUMNS; column++)
        table_cell(ui, row, column, style, headings[column]);
}

static void table_row(Ui *ui, TdRect row, int rank, const Score *score)
{
    TdTextStyle plain = {.size = 22, .color = td_rgb(0xc3d0ea)};
    TdTextStyle lit = {.size = 22, .color = UI_CYAN};
    TdTextStyle bold = {.color = rank == 1 ? UI_AMBER : UI_WHITE, .font = TD_FONT_BOLD};
    table_cell(ui, row, COLUMN_RANK, plain, number_figure("", rank).text);
    table_cell(ui, row, COLUMN_POINTS, bold, points_figure(score->points).text);
    Figure wave = number_figure("Wave ", score->wave);
    table_cell(ui, row, COLUMN_RESULT, score->won ? lit : plain, score->won ? "Won" : wave.text);
    table_cell(ui, row, COLUMN_TIME, plain, time_figure(score->ticks).text);
    table_cell(ui, row, COLUMN_DATE, plain, date_figure(score->date).text);
    table_cell(ui, row, COLUMN_REPLAY, *score->recording ? lit : plain,
               *score->recording ? "▶ Watch" : "–");
}

static MenuAction score_table(Menus *menus, TdRect area)
{
    Ui *ui = menus->ui;
    UiList *list = &menus->score_list;
    const Score *table = menus->scores.tables[menus->shown_table];
    list->count = menus->scores.counts[menus->shown_table];
    list->row_height = 43;
    if (!list->count) {
        ui_label(ui, area, (TdTextStyle){.color = UI_GREY, .align = TD_ALIGN_CENTER},
                 "No scores yet. Finish a match to set the first.");
        return MENU_NONE;
    }
    table_headings(ui, ui_cut_top(&area, 34));
    bool chosen = ui_list(ui, area, list);
    for (int row = list->first; row < list->end; row++)
        table_row(ui, ui_list_row(list, row), row + 1, &table[row]);
    return chosen ? menus_watch(menus, &table[list->selected]) : MENU_NONE;
}

MenuAction scores_screen(Menus *menus)
{
    Ui *ui = menus->ui;
    TdRect page = ui_page(ui, "High scores");
    TdRect footer = ui_cut_bottom(&page, UI_ROW + 4);
    TdRect beside_heading = {page.x + page.width - 260, page.y - 74, 260, UI_ROW};
    MenuAction action = score_table(menus, page);
    bool back = ui_button(ui, ui_cut_right(&footer, 240), "Back") || ui_back(ui);
    int step = ui_stepper(ui, beside_heading, "", difficulty_label(menus->shown_table));
    if (!step)
        step = ui_take(ui, INTENT_LEFT) ? -1 : ui_take(ui, INTENT_RIGHT);
    if (step) {
        bool on_stepper = ui_focused(ui) == ui->widget_count - 1;
        menus->shown_table = (Difficulty)cycle((int)menus->shown_table, step, DIFFICULTY_COUNT);
        menus->score_list = (UiList){0};
        ui_focus(ui, on_stepper ? 1 + (menus->scores.counts[menus->shown_table] > 0) : 0);
    }
    ui_help(ui, "[←][→] Difficulty    [Enter] Watch    [Esc] Back",
            "[←][→] Difficulty    [A] Watch    [B] Back");
    if (back)
        menus_leave(menus);
    return action;
}

/* --- Results --- */

static void statistic(Ui *ui, TdRect cell, const char *name, const char *value)
{
    paint_rule(ui->canvas, (TdVec2){rect_center(cell).x, cell.y}, cell.width - 30,
               td_color_fade(UI_GREY, 0.5f));
    cell = ui_inset(cell, 6, 8);
    TdTextStyle style = {.size = UI_SMALL_TEXT, .color = UI_GREY, .align = TD_ALIGN_CENTER};
    ui_label(ui, ui_cut_top(&cell, 28), style, name);
    style =
        (TdTextStyle){.size = 28, .color = UI_WHITE, .font = TD_FONT_BOLD, .align = style.align};
    ui_label(ui, cell, style, value);
}

static void rank_line(Menus *menus, TdRect row)
{
    Difficulty level = menus->result.difficulty;
    char text[96] = "Not ranked";
    if (menus->rank == 1)
        snprintf(text, sizeof text, "★ New high score ★");
    else if (menus->rank)
        snprintf(text, sizeof text, "Rank %d  ·  the best is %s", menus->rank,
                 points_figure(menus->scores.tables[level][0].points).text);
    else if (menus->ranked && menus->scores.counts[level] == SCORES_KEPT)
        snprintf(text, sizeof text, "Beat %s to make the top ten",
                 points_figure(menus->scores.tables[level][SCORES_KEPT - 1].points).text);
    TdTextStyle style = {.color = menus->rank ? UI_AMBER : UI_GREY,
                         .font = menus->rank ? TD_FONT_BOLD : TD_FONT_REGULAR,
                         .align = TD_ALIGN_CENTER};
    ui_label(menus->ui, row, style, text);
}

static void paint_result(Menus *menus, TdRect *column, TdColor accent, float tally)
{
    Ui *ui = menus->ui;
    const Score *score = &menus->result;
    TdTextStyle style = {.size = 54,
                         .color = accent,
                         .font = TD_FONT_BOLD,
                         .align = TD_ALIGN_CENTER,
                         .tracking = 0.16f};
    paint_glowing_text(ui->canvas, rect_center(ui_cut_top(column, 88)), style,
                       score->won ? "VICTORY" : "GAME OVER");
    paint_rule(ui->canvas, rect_center(ui_cut_top(column, 4)), column->width, accent);

    style =
        (TdTextStyle){.size = 76, .color = UI_WHITE, .font = TD_FONT_BOLD, .align = style.align};
    ui_cut_top(column, 12);
    int32_t shown = (int32_t)((double)score->points * (double)tally);
    ui_label(ui, ui_cut_top(column, 96), style, points_figure(shown).text);
    rank_line(menus, ui_cut_top(column, 40));
    ui_cut_top(column, 20);

    TdRect row = ui_cut_top(column, 84);
    float third = row.width / 3;
    statistic(ui, ui_cut_left(&row, third), "Wave", number_figure("", score->wave).text);
    statistic(ui, ui_cut_left(&row, third), "Time", time_figure(score->ticks).text);
    statistic(ui, row, "Difficulty", difficulty_label(score->difficulty));
}

MenuAction results_screen(Menus *menus, TdNanos now)
{
    Ui *ui = menus->ui;
    if (!menus->results_since)
        menus->results_since = now;
    float rest = fmaxf(1 - (float)(now - menus->results_since) / (float)TALLY_TIME, 0);
    ui->busy |= rest > 0;
    /* Whoever is still dashing and firing has not chosen anything. */
    if (rest > 0 && (ui->press.key == TD_KEY_SPACE || ui->press.key == TD_MOUSE_LEFT))
        ui->press.key = TD_KEY_NONE;

    TdColor accent = menus->result.won ? UI_CYAN : UI_PINK;
    TdRect panel = ui_centered(ui, 780, 480);
    paint_veil(ui->canvas, 0.55f);
    paint_panel(ui->canvas, panel, accent);
    TdRect column = ui_inset(panel, 40, 20);
    paint_result(menus, &column, accent, 1 - rest * rest * rest);

    ui_cut_bottom(&column, 14);
    TdRect row = ui_cut_bottom(&column, 58);
    float third = row.width / 3;
    MenuAction action = MENU_NONE;
    if (ui_button(ui, ui_cut_left(&row, third), "Play again"))
        action = MENU_RESTART;
    if (ui_button(ui, ui_cut_left(&row, third), "Watch replay"))
        action = menus_watch(menus, &menus->result);
    if (ui_button(ui, row, "Title") || ui_back(ui))
        action = MENU_TO_TITLE;
    ui_help(ui, "[Enter] Select    [Esc] Title", "[A] Select    [B] Title");
    return action;
}
