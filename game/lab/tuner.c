#include "lab/tuner.h"

#include <math.h>

#define TOLERANCE 0.04
#define MOST_GROWTH 8.0 /* in one step, so that a wrong guess cannot make a frame last seconds */

Tuner tuner_start(uint32_t first, uint32_t least, uint32_t most)
{
    return (Tuner){.value = first, .least = least, .most = most};
}

/* Two settings that are far apart give the slope. Failing that, all of the time is put down to the
 * dial, which errs towards a step that is too short. */
static double ms_a_notch(const Tuner *tuner, Reading now)
{
    if (now.value == 0)
        return 0;
    if (tuner->base.ms > 0 && now.value >= 2 * (uint64_t)tuner->base.value)
        return (now.ms - tuner->base.ms) / (now.value - tuner->base.value);
    return now.ms / now.value;
}

/* At least one notch towards the target. */
static uint32_t next_value(const Tuner *tuner, Reading now, double target_ms)
{
    double value = now.value;
    double slope = ms_a_notch(tuner, now);
    double guess = now.ms < target_ms ? value * MOST_GROWTH : 0;
    if (slope > 0)
        guess = fmin(round(value + (target_ms - now.ms) / slope), value * MOST_GROWTH);
    guess = now.ms < target_ms ? fmax(guess, value + 1) : fmin(guess, value - 1);
    return (uint32_t)fmin(fmax(guess, tuner->least), tuner->most);
}

/* The target lies between this notch and the one before, and this one is the nearer. */
static bool is_nearest_notch(Reading now, Reading before, uint32_t next, double target_ms)
{
    bool neighbours = next == before.value && (next == now.value + 1 || next + 1 == now.value);
    return before.ms > 0 && neighbours && fabs(now.ms - target_ms) <= fabs(before.ms - target_ms);
}

bool tuner_step(Tuner *tuner, double measured_ms, double target_ms)
{
    Reading now = {tuner->value, measured_ms};
    /* The step from none to one may switch on a fixed cost, which is no part of the slope. */
    if (tuner->base.ms == 0 || now.value <= tuner->base.value || tuner->base.value == 0)
        tuner->base = now;

    uint32_t next = next_value(tuner, now, target_ms);
    if (fabs(measured_ms - target_ms) <= TOLERANCE * target_ms ||
        is_nearest_notch(now, tuner->before, next, target_ms)) {
        tuner->state = TUNER_FOUND;
    } else if (next == now.value) {
        tuner->state = measured_ms < target_ms ? TUNER_AT_MOST : TUNER_AT_LEAST;
    } else {
        tuner->state = TUNER_SEARCHING;
        tuner->before = now;
        tuner->value = next;
    }
    return tuner->state != TUNER_SEARCHING;
}
