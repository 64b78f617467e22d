/* Finds the setting of a dial at which some work takes a given time.
 *
 *     Tuner tuner = tuner_start(2000, 1, MAX_BOTS);
 *     do
 *         ms = measure(tuner.value);
 *     while (!tuner_step(&tuner, ms, 10.0));
 *
 * It expects the time to be a fixed part plus a part that grows with the dial, and to be noisy. */
#ifndef LAB_TUNER_H
#define LAB_TUNER_H

#include <tandem/base.h>

typedef enum { TUNER_SEARCHING, TUNER_FOUND, TUNER_AT_LEAST, TUNER_AT_MOST } TunerState;

typedef struct Reading {
    uint32_t value;
    double ms; /* 0 for no reading */
} Reading;

typedef struct Tuner {
    uint32_t value, least, most;
    TunerState state;
    Reading base;   /* at the lowest setting */
    Reading before; /* at the setting before this one */
} Tuner;

Tuner tuner_start(uint32_t first, uint32_t least, uint32_t most);

/* Takes the time at `value`. Returns true if that is as near the target as the dial can come, and
 * otherwise moves `value`. It may go on after that, for another target. */
bool tuner_step(Tuner *tuner, double measured_ms, double target_ms);

#endif
