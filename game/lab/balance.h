/* Sets the bench's dials, with short runs on one thread. */
#ifndef LAB_BALANCE_H
#define LAB_BALANCE_H

#include "lab/bench.h"

/* What the last of those runs cost. */
typedef struct Pace {
    TdNanos frame, overhead;
} Pace;

/* Fills in the result's load, and how each dial fared. It tries to be done by the deadline. */
bool balance_load(Rig *rig, const BenchPlan *plan, TdNanos deadline, BenchResult *result,
                  Pace *pace, TdError *error);

/* How many frames of this length warm up a run. */
uint32_t warm_up_frames(TdNanos frame);

#endif
