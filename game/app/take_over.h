/* Starts a bout from a moment of a recording. */
#ifndef APP_TAKE_OVER_H
#define APP_TAKE_OVER_H

#include "app/bout.h"

/* In place of bout_start(). It fills in the plan's setup and simulates the recorded inputs, showing
 * its progress, so the new recording is whole from tick 0. Gives NEXT_STAY, with a frame open, when
 * the bout can be played. Destroy the bout whatever it gives. */
Next take_over(TdFiber *me, Bout *bout, Game *game, MatchPlan *plan);

#endif
