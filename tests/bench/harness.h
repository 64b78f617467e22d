/* Runs the contestants of each case in turn, round after round, and prints their medians.
 *
 * A machine's speed drifts, so only figures from one interleaved run can be compared. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <tandem/base.h>

TD_BEGIN_C

enum { MAX_CONTESTANTS = 8 };

typedef struct Contestant {
    const char *name;
    double (*measure)(void); /* does the case's work once; returns the figure in the case's unit */
} Contestant;

typedef struct BenchCase {
    const char *name;
    const char *unit;
    Contestant contestants[MAX_CONTESTANTS]; /* "tandem" first; a NULL name ends the list */
} BenchCase;

/* The whole of a group's main(): [--json] [--rounds N] [CASE...], by default every case. */
int bench_main(int argc, char **argv, const BenchCase *cases, size_t count);

TD_END_C

#endif
