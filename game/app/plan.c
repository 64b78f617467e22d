#include "app/plan.h"

#include "lab/showcase.h"

MatchPlan match_plan(Purpose purpose, uint64_t seed)
{
    bool showcase = purpose == PURPOSE_SHOWCASE;
    return (MatchPlan){.setup = {.seed = seed,
                                 .difficulty = DIFFICULTY_NORMAL,
                                 .swarm_bots = showcase ? SHOWCASE_FIRST_BOTS : 0},
                       .purpose = purpose,
                       .autopilot = showcase,
                       .last_tick = NO_LAST_TICK};
}
