/* One thread against many, on identical ticks.
 *
 * A machine's speed drifts by more than the effects that are measured here. So the modes take short
 * turns, each of which plays the same ticks from the same start, and only their ratios count. */
#ifndef LAB_BENCH_H
#define LAB_BENCH_H

#include "lab/rig.h"
#include "lab/timeline.h"
#include "lab/tuner.h"

/* What one side's dial is to be set by. At most one side follows the other. */
typedef struct Aim {
    enum { AIM_AS_SET, AIM_TIME, AIM_TIME_OR_MORE, AIM_FOLLOW } by;
    double amount; /* milliseconds, or a multiple of the other side's time */
} Aim;

typedef struct BenchPlan {
    Load load; /* for the dials that stay as set, as a sleeper's always does */
    Aim game, render;
    uint32_t frames; /* a mode, or 0 for as many as fit in `time` */
    TdNanos time;
} BenchPlan;

typedef struct ModeResult {
    FrameLog log; /* of all rounds, in order */
    Figures figures;
    double fastest_round_ms, slowest_round_ms; /* of the rounds' median frames */
    uint64_t state_hash;
    Timeline timeline; /* its `length` is 0 if there is none */
} ModeResult;

typedef struct BenchResult {
    Load load;
    TdSize size; /* of the picture; zero if there is none */
    TunerState bots_state, gpu_state;
    double game_aim_ms, render_aim_ms;
    bool render_aim_is_least; /* so a longer time is no miss */
    uint32_t rounds, round_frames, warm_up;
    Tick last_tick;
    ModeResult modes[MODE_COUNT]; /* those that the rig lacks have no frames */

    double speedup, speedup_vs_queued, efficiency, gained_ms;
    double least_speedup, most_speedup; /* in one round */
    bool capped;
} BenchResult;

/* Returns NULL on failure. If it is interrupted after a whole round, it returns the rounds so far.
 */
BenchResult *bench_run(Rig *rig, const BenchPlan *plan, TdError *error);
void bench_free(BenchResult *result); /* accepts NULL */

#endif
