/* A match with what goes along with each of its ticks: the autopilot, the recorder and the view. */
#ifndef APP_BOUT_H
#define APP_BOUT_H

#include "app/game.h"
#include "bots/autopilot.h"
#include "bots/match.h"

typedef struct Bout {
    Game *game;
    Match *match;
    const Snapshot *state; /* of the latest tick */
    Autopilot *autopilot;
    Recorder *recorder; /* NULL if it is not recorded, or no longer */
    Swarm swarm;        /* as it is now; zero in a match of waves */
    uint32_t bots_peak;
} Bout;

/* Makes tick 0. These two fail with the cause in `game->failure`; destroy the bout either way. */
bool bout_start(TdFiber *me, Bout *bout, Game *game, const MatchPlan *plan);
bool bout_tick(TdFiber *me, Bout *bout, const TickInput *input);

/* Shows the latest tick, if there is a window: after the one before, or on a cleared scene. */
void bout_show(const Bout *bout);
void bout_show_afresh(const Bout *bout);

/* Ends the recording. The match can run on. */
void bout_stop_recording(Bout *bout);

void bout_destroy(TdFiber *me, Bout *bout);

#endif
