/* The title screen: the menus, over a match that the autopilot flies. */
#include "app/bout.h"
#include "app/seed.h"
#include "app/tick_clock.h"

static bool advance(TdFiber *me, Bout *bout, uint32_t ticks)
{
    for (; ticks > 0; ticks--) {
        TickInput input = autopilot_fly(bout->autopilot, bout->state);
        if (!bout_tick(me, bout, &input))
            return false;
        bout_show(bout);
    }
    return true;
}

static Next title_frame(TdFiber *me, Bout *bout, TickClock *clock)
{
    Stage *stage = bout->game->stage;
    bool unseen = stage->input.minimised;
    if (stage->fresh)
        bout_show(bout);
    if (!advance(me, bout, unseen ? 0 : tick_clock_advance(clock, stage->elapsed)))
        return NEXT_QUIT;

    ViewOptions view = stage_view_options(stage);
    view.fraction = tick_clock_fraction(clock);
    view.hide_hud = view.no_shake = true;
    view_frame(stage->view, bout->state, &view);
    return game_menu_frame(me, bout->game, unseen);
}

/* Gives NEXT_STAY when the match is over. */
static Next title_match(TdFiber *me, Game *game)
{
    MatchPlan plan = match_plan(PURPOSE_MATCH, random_seed());
    plan.no_record = true;
    Bout bout;
    TickClock clock = {0};
    Next next = bout_start(me, &bout, game, &plan) ? NEXT_STAY : NEXT_QUIT;
    if (next == NEXT_STAY)
        bout_show_afresh(&bout);
    while (next == NEXT_STAY && bout.state->status.outcome == OUTCOME_PLAYING)
        next = title_frame(me, &bout, &clock);
    bout_destroy(me, &bout);
    return next;
}

Next title_screen(TdFiber *me, Game *game)
{
    menus_open_title(game->stage->menus);
    Next next = NEXT_STAY;
    while (next == NEXT_STAY)
        next = title_match(me, game);
    return next;
}
