#include "lab/showcase.h"

#include "lab/balance.h"
#include "lab/palette.h"

#include <stdio.h>
#include <stdlib.h>

#define BUDGET_MS (1000.0 / SHOWCASE_FPS)
#define SIDE_MS (0.7 * BUDGET_MS)
#define LONGEST_TUNING (4 * TD_SECOND)
#define TIME_A_MODE (4 * TD_SECOND)
#define FIRST_TIME_A_MODE (5 * TD_SECOND / 2)
#define HANDS_OFF_TIME (15 * TD_SECOND) /* after the user has flipped the pool */

enum { CONFIRMING_READINGS = 3, LINE = 160, CAPTION_HEIGHT = 84 };

struct Showcase {
    Lab *lab;
    Overlay overlay_before;

    bool tuned;
    Balance balance;
    TdNanos started_at;
    char remark[LINE]; /* on a dial that ran out */

    int threads; /* as it left them */
    TdNanos flip_at;
};

Showcase *showcase_create(Lab *lab, const Dials *dials)
{
    Showcase *showcase = TD_NEW(Showcase, 1);
    Aim aim = {AIM_TIME, SIDE_MS};
    *showcase = (Showcase){
        .lab = lab, .overlay_before = lab_overlay(lab), .balance = balance_start(aim, aim, dials)};
    if (lab_overlay(lab) == OVERLAY_OFF)
        lab_show_overlay(lab, OVERLAY_FULL);
    return showcase;
}

void showcase_destroy(Showcase *showcase)
{
    if (showcase)
        lab_show_overlay(showcase->lab, showcase->overlay_before);
    free(showcase);
}

/* --- Tuning --- */

static void remark_on_dials(Showcase *showcase, const Dials *dials)
{
    const Balance *balance = &showcase->balance;
    const Figures *figures = &balance->figures;
    TunerState game = balance->game.tuner.state, render = balance->render.tuner.state;
    char *text = showcase->remark, words[SWARM_WORDS];
    *text = '\0';
    if (render == TUNER_AT_LEAST && figures->render_ms > 1.15 * SIDE_MS)
        snprintf(text, LINE,
                 "The GPU dial ran out: drawing takes %.0f ms with no load at all. A "
                 "smaller window would help.",
                 figures->render_ms);
    else if (render == TUNER_AT_MOST)
        snprintf(text, LINE,
                 "The GPU dial ran out at %.1f ms of the %.1f wanted. A larger window "
                 "would add load.",
                 figures->render_ms, SIDE_MS);
    else if (game == TUNER_AT_MOST || game == TUNER_AT_LEAST)
        snprintf(text, LINE, "The bot dial ran out at %s and %.1f ms.",
                 swarm_words(dials->swarm, words), figures->game_ms);
}

/* Where drawing alone is over the budget, the game matches it, so that the gain still shows. */
static void after_reading(Showcase *showcase, const Dials *dials)
{
    Balance *balance = &showcase->balance;
    bool over =
        balance->render.tuner.state == TUNER_AT_LEAST && balance->figures.render_ms > BUDGET_MS;
    balance->game.aim = over ? (Aim){AIM_FOLLOW, 1} : (Aim){AIM_TIME, SIDE_MS};
    remark_on_dials(showcase, dials);
}

static void tune(Showcase *showcase, Dials *dials, const FrameSample *sample)
{
    TdNanos now = sample->times.start;
    showcase->started_at = showcase->started_at ? showcase->started_at : now;
    if (!balance_frame(&showcase->balance, sample, dials))
        return;
    after_reading(showcase, dials);
    showcase->tuned = showcase->balance.agreeing >= CONFIRMING_READINGS ||
                      now - showcase->started_at > LONGEST_TUNING;
    showcase->flip_at = now + FIRST_TIME_A_MODE;
}

/* A machine warms up or gets busy. Dials that the user has turned are left alone. */
static void follow_drift(Showcase *showcase, Dials *dials)
{
    Balance *balance = &showcase->balance;
    const Comparison *both = lab_comparison(showcase->lab);
    if (!comparison_ready(both) ||
        !same_swarm(dials->swarm, swarm_for_load(balance->game.tuner.value)) ||
        dials->gpu_load != (int)balance->render.tuner.value)
        return;
    balance_follow_drift(balance, &both->one.figures, &both->many.figures, dials);
    after_reading(showcase, dials);
}

/* --- Flipping --- */

static void flip(Showcase *showcase, Dials *dials, TdNanos now)
{
    if (dials->threads != showcase->threads)
        showcase->flip_at = now + HANDS_OFF_TIME;
    if (lab_frozen(showcase->lab)) {
        if (showcase->flip_at < now + TD_SECOND)
            showcase->flip_at = now + TD_SECOND;
    } else if (now >= showcase->flip_at) {
        dials->threads = dials->threads == 1 ? 2 : 1;
        if (dials->threads == 1)
            follow_drift(showcase, dials);
        showcase->flip_at = now + TIME_A_MODE;
    }
}

/* --- The caption --- */

typedef struct Caption {
    char headline[LINE], detail[LINE];
    const char *help, *remark;
    TdColor color;
} Caption;

static void describe_tuning(Caption *caption, const Dials *dials)
{
    char words[SWARM_WORDS];
    caption->color = LAB_GAME;
    snprintf(caption->headline, LINE, "Tuning to this machine: %s, GPU load %d",
             swarm_words(dials->swarm, words), dials->gpu_load);
    snprintf(caption->detail, LINE,
             "The game and the drawing each get 70%% of a %d fps frame: %.1f ms.", SHOWCASE_FPS,
             SIDE_MS);
}

static void describe_mode(Caption *caption, const Comparison *both, int threads)
{
    const Figures *figures = &comparison_side(both, threads)->figures;
    caption->color = mode_color(threads);
    if (threads == 1)
        snprintf(caption->headline, LINE, "One thread: the game waits while the swap blocks");
    else
        snprintf(caption->headline, LINE,
                 "%s threads: the game makes the next frame during the swap",
                 threads == 2 ? "Two" : "More");
    if (!figures->frames || comparison_side(both, threads)->outdated)
        snprintf(caption->detail, LINE, "A frame costs %s.",
                 threads == 1 ? "game + render" : "only the longer of game and render");
    else if (threads == 1)
        snprintf(caption->detail, LINE, "A frame costs game + render: %.1f + %.1f ms, so %.0f fps.",
                 figures->game_ms, figures->render_ms, figures->fps);
    else
        snprintf(caption->detail, LINE,
                 "The same work, side by side: game %.1f ms, render %.1f ms, %.0f fps%s.",
                 figures->game_ms, figures->render_ms, figures->fps,
                 figures->limited ? " with time to spare" : "");
}

static void draw_caption(TdCanvas *canvas, const Caption *caption, float top)
{
    float middle = td_canvas_size(canvas).x / 2;
    TdTextStyle style = {25, caption->color, TD_FONT_BOLD, TD_ALIGN_CENTER, 0, 0};
    td_canvas_text(canvas, (TdVec2){middle, top + 20}, style, caption->headline);
    style = (TdTextStyle){19, LAB_TEXT, TD_FONT_REGULAR, TD_ALIGN_CENTER, 0, 0};
    td_canvas_text(canvas, (TdVec2){middle, top + 47}, style, caption->detail);

    style = (TdTextStyle){.size = 16, .color = LAB_GAME};
    float gap = *caption->remark ? 24 : 0;
    float width = td_text_width(style, caption->remark) + gap + td_text_width(style, caption->help);
    TdVec2 at = {middle - width / 2, top + 69};
    at.x += gap + td_canvas_text(canvas, at, style, caption->remark);
    style.color = LAB_FAINT;
    td_canvas_text(canvas, at, style, caption->help);
}

void showcase_frame(Showcase *showcase, Dials *dials, bool user_flies, TdCanvas *canvas)
{
    const FrameSample *sample = lab_latest(showcase->lab);
    if (!showcase->tuned)
        dials->threads = 1;
    if (sample && !sample->idle && showcase->tuned)
        flip(showcase, dials, sample->times.start);
    else if (sample && !sample->idle)
        tune(showcase, dials, sample);
    showcase->threads = dials->threads;

    Caption caption = {.remark = showcase->remark,
                       .help = user_flies ? "You have the controls."
                                          : "Move or fire to take the controls."};
    if (showcase->tuned)
        describe_mode(&caption, lab_comparison(showcase->lab), dials->threads);
    else
        describe_tuning(&caption, dials);
    lab_set_guest(showcase->lab, (LabGuest){.caption = CAPTION_HEIGHT});
    draw_caption(canvas, &caption, td_canvas_size(canvas).y - lab_covered_height(showcase->lab));
}
