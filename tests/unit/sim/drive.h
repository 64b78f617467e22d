/* Runs a fiber in a section of its own pool, which is all that a match needs around it. */
#ifndef TESTS_SIM_DRIVE_H
#define TESTS_SIM_DRIVE_H

#include "bots/match.h"

typedef struct Drive Drive;

/* Embed it first in a struct of your own to pass more to the function. */
struct Drive {
    void (*play)(TdFiber *me, Drive *drive);
    int threads;
    Match *match; /* destroyed at the end, if `play` was cut short */
    TdScheduler *scheduler;
};

/* Returns once `play` has returned and every section has closed. */
bool drive_run(Drive *drive, TdError *error);

/* For `play` to call when it is done with drive->match. */
void drive_end_match(TdFiber *me, Drive *drive);

#endif
