#include "lab/tuner.h"

#include <math.h>

#define TOLERANCE 0.04
#define MOST_GROWTH 8.0 /* a step, so that a wrong guess cannot make a frame last seconds */

Tuner tuner_start(uint32_t first, uint32_t least, uint32_t most)
{
    return (Tuner){.value = first, .least = least, .most = most};
}

/* Two settings that are far apart give the slope. With only one, all of the time is put down to the
 * dial, which errs towards a step that is too short. */
static double ms_a_notch(const Tuner *tuner, double measured_ms)
{
    if (tuner->value > 0 && tuner->value >= 2 * (uint64_t)tuner->base_value)
        return (measured_ms - tuner->base_ms) / (tuner->value - tuner->base_value);
    return tuner->value > 0 ? measured_ms / tuner->value : 0;
}

static double next_value(const Tuner *tuner, double measured_ms, double target_ms)
{
    double slope = ms_a_notch(tuner, measured_ms);
    double value = tuner->value;
    double farthest = measured_ms < target_ms ? fmax(value * MOST_GROWTH, 1) : 0;
    return slope > 0 ? fmin(value + (target_ms - measured_ms) / slope, fmax(farthest, value))
                     : farthest;
}

bool tuner_step(Tuner *tuner, double measured_ms, double target_ms)
{
    if (!tuner->has_base || tuner->value <= tuner->base_value) {
        tuner->base_value = tuner->value;
        tuner->base_ms = measured_ms;
        tuner->has_base = true;
    }
    double next = round(next_value(tuner, measured_ms, target_ms));
    uint32_t value = (uint32_t)fmin(fmax(next, tuner->least), tuner->most);
    if (fabs(measured_ms - target_ms) <= TOLERANCE * target_ms) {
        tuner->state = TUNER_FOUND;
    } else if (value != tuner->value) {
        tuner->state = TUNER_SEARCHING;
        tuner->value = value;
    } else if (value == tuner->most && measured_ms < target_ms) {
        tuner->state = TUNER_AT_MOST;
    } else {
        tuner->state =
            value == tuner->least && measured_ms > target_ms ? TUNER_AT_LEAST : TUNER_FOUND;
    }
    return tuner->state != TUNER_SEARCHING;
}
