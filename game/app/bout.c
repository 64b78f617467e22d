#include "app/bout.h"

/* The shards have recorded their own slices by now. */
static void finish_tick(Bout *bout, const TickInput *input)
{
    uint32_t bots = (uint32_t)bout->state->status.bots;
    if (bots > bout->bots_peak)
        bout->bots_peak = bots;
    if (!bout->recorder)
        return;
    uint32_t count = 0;
    const Decision *decisions = match_decisions(bout->match, &count);
    record_tick(bout->recorder, bout->state, input, match_hash(bout->match));
    record_wingman(bout->recorder, decisions, count);
}

bool bout_start(TdFiber *me, Bout *bout, Game *game, const MatchPlan *plan)
{
    *bout = (Bout){.game = game,
                   .autopilot = autopilot_create(plan->setup.seed),
                   .swarm = {plan->setup.swarm_bots, plan->foresight}};
    if (!plan->no_record)
        bout->recorder = tapes_start(&game->tapes, game->stage, plan);
    MatchOptions options = {.setup = plan->setup,
                            .place = game->stage->venue.placement.worker,
                            .record_slice = record_slice,
                            .recorder = bout->recorder};
    bout->match = match_create(td_fiber_context(me), &options, &game->failure);
    if (!bout->match || !match_start(me, bout->match, &game->failure))
        return false;
    bout->state = match_snapshot(bout->match);
    finish_tick(bout, NULL);
    return true;
}

bool bout_tick(TdFiber *me, Bout *bout, const TickInput *input)
{
    if (!match_tick(me, bout->match, input, &bout->game->failure))
        return false;
    if (bout->swarm.bots)
        bout->swarm =
            (Swarm){input->swarm_bots ? input->swarm_bots : bout->swarm.bots, input->foresight};
    finish_tick(bout, input);
    return true;
}

void bout_show(const Bout *bout)
{
    if (bout->game->stage->view)
        view_show_tick(bout->game->stage->view, bout->state);
}

void bout_show_afresh(const Bout *bout)
{
    if (bout->game->stage->view)
        view_reset(bout->game->stage->view);
    bout_show(bout);
}

void bout_stop_recording(Bout *bout)
{
    if (bout->match)
        match_stop_recording(bout->match);
    tapes_stop(&bout->game->tapes);
    bout->recorder = bout->game->stage->recorder = NULL;
}

void bout_destroy(TdFiber *me, Bout *bout)
{
    bout_stop_recording(bout);
    match_destroy(td_fiber_context(me), bout->match);
    autopilot_destroy(bout->autopilot);
    *bout = (Bout){0};
}
