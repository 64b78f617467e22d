#include "app/take_over.h"

#include "app/resimulate.h"

/* How long to simulate between two frames of the progress bar. */
#define STINT (30 * TD_MILLISECOND)

static void draw_progress(Stage *stage, float done)
{
    view_frame(stage->view, NULL, &(ViewOptions){.hide_hud = true});
    TdCanvas *canvas = td_scene_layer(stage->scene, LAYER_MENU);
    TdVec2 size = td_canvas_size(canvas);
    TdRect bar = {size.x / 2 - 300, size.y / 2, 600, 14};
    td_canvas_fill(canvas, (TdRect){0, 0, size.x, size.y}, td_color_fade(UI_NIGHT, 0.7f));
    td_canvas_printf(canvas, (TdVec2){size.x / 2, bar.y - 36},
                     (TdTextStyle){.size = 28, .font = TD_FONT_BOLD, .align = TD_ALIGN_CENTER},
                     "Taking over: %d%%", (int)(done * 100));
    td_canvas_outline(canvas, bar, 1, UI_GREY);
    td_canvas_fill(canvas, (TdRect){bar.x, bar.y, bar.width * done, bar.height}, UI_CYAN);
    td_canvas_text(canvas, (TdVec2){size.x / 2, bar.y + 48},
                   (TdTextStyle){.size = UI_SMALL_TEXT, .color = UI_GREY, .align = TD_ALIGN_CENTER},
                   "Simulating the recorded inputs. Esc cancels.");
}

/* The autopilot watches every tick, so that it would fly on exactly as it did the first time. */
static bool repeat_tick(TdFiber *me, Bout *bout, Recording *source)
{
    TdError *failure = &bout->game->failure;
    Tick tick = bout->state->tick + 1;
    RecordedInput recorded;
    if (!recording_input(source, tick, &recorded))
        return td_fail(failure, "cannot take over: the input of tick %u is damaged", tick);
    autopilot_fly(bout->autopilot, bout->state);
    if (!bout_tick(me, bout, &recorded.input))
        return false;
    return match_hash(bout->match) == recorded.simulation_hash ||
           td_fail(failure, "cannot take over: the inputs give another match from tick %u", tick);
}

static Next catch_up(TdFiber *me, Bout *bout, Recording *source, Tick target)
{
    Stage *stage = bout->game->stage;
    for (;;) {
        for (TdNanos until = td_now() + STINT; bout->state->tick < target && td_now() < until;)
            if (!repeat_tick(me, bout, source))
                return NEXT_QUIT;
        if (bout->state->tick == target)
            return NEXT_STAY;
        if (stage->view)
            draw_progress(stage, (float)bout->state->tick / (float)target);
        if (!game_next_frame(me, bout->game, (StageFrame){.screen = "Taking over"}))
            return NEXT_QUIT;
        if (td_key_pressed(&stage->input, TD_KEY_ESCAPE) || td_key_pressed(&stage->input, TD_PAD_B))
            return NEXT_TITLE;
    }
}

Next take_over(TdFiber *me, Bout *bout, Game *game, MatchPlan *plan)
{
    *bout = (Bout){.game = game};
    Next next = NEXT_QUIT;
    Recording *source = resimulate_open(plan->source_path, plan->source_ticks, &game->failure);
    if (source) {
        plan->setup = recording_info(source)->origin.setup;
        plan->purpose = plan->setup.swarm_bots ? PURPOSE_SWARM : PURPOSE_MATCH;
        if (bout_start(me, bout, game, plan))
            next = catch_up(me, bout, source, plan->source_ticks);
        recording_close(source);
    }
    if (next == NEXT_STAY)
        record_marker(bout->recorder, MARKER_TAKE_OVER, 0);
    if (*game->failure.message && !plan->ends_run && game->plan->opening != OPEN_MATCH) {
        stage_warn(game->stage, game->failure.message);
        game->failure = (TdError){""};
        return NEXT_TITLE;
    }
    return next;
}
