/* Turns the dials of a running swarm until the game and render each take the time wanted. */
#ifndef LAB_BALANCE_H
#define LAB_BALANCE_H

#include "lab/dials.h"
#include "lab/frames.h"
#include "lab/tuner.h"

/* What one side's dial is to be set by. At most one side follows the other. */
typedef struct Aim {
    enum {
        AIM_AS_SET,
        AIM_TIME,
        AIM_FOLLOW,
        AIM_ABOUT, /* render's, when the game follows: less, if that spares the bots foresight */
    } by;
    double amount; /* milliseconds, or a multiple of the other side's time */
} Aim;

/* One side of the balance. */
typedef struct Pan {
    Aim aim;
    double aim_ms; /* what that comes to, or 0 */
    Tuner tuner;
} Pan;

enum { MOST_FRAMES_A_READING = 32 };

typedef struct Balance {
    Pan game, render;
    Figures figures; /* of the latest reading */
    int agreeing;    /* readings in a row that have left both dials as they were */

    int settling; /* frames yet to leave out */
    size_t count; /* towards the next reading */
    TdNanos time;
    FrameSample samples[MOST_FRAMES_A_READING];
} Balance;

/* `dials` are those that the swarm starts with. It must not have foresight if it is to be tuned. */
Balance balance_start(Aim game, Aim render, const Dials *dials);

/* Leaves out the next few frames, as at the start of a run. */
void balance_settle(Balance *balance);

/* Returns true if this frame completed a reading, which may have turned the dials. */
bool balance_frame(Balance *balance, const FrameSample *sample, Dials *dials);

/* For figures over two long spells at the tuned dials. Turns them if a side was well off its aim
 * in both, and only as far as both call for. */
void balance_follow_drift(Balance *balance, const Figures *one, const Figures *other, Dials *dials);

#endif
