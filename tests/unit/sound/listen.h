/* What the tests of the offline mix and of the device share. */
#ifndef TESTS_SOUND_LISTEN_H
#define TESTS_SOUND_LISTEN_H

#include <math.h>

#include "sound/sound.h"

#define SILENT 1e-6f
#define AUDIBLE 0.02f
#define CEILING 0.901f /* the limiter's */

/* The largest sample on each side. NaN counts as too loud. */
static inline TdStereo peaks(const TdStereo *frames, size_t count)
{
    TdStereo peak = {0, 0};
    for (size_t i = 0; i < count; i++) {
        if (isnan(frames[i].left + frames[i].right))
            return (TdStereo){INFINITY, INFINITY};
        peak.left = fmaxf(peak.left, fabsf(frames[i].left));
        peak.right = fmaxf(peak.right, fabsf(frames[i].right));
    }
    return peak;
}

static inline float louder(TdStereo sides)
{
    return fmaxf(sides.left, sides.right);
}

/* A tick's full load of events, of every type and kind, right at the player. */
static inline void fill_with_mayhem(Event events[MAX_EVENTS])
{
    for (int i = 0; i < MAX_EVENTS; i++)
        events[i] = (Event){.type = (uint8_t)(i % EVENT_TYPE_COUNT),
                            .kind = (uint8_t)(i / EVENT_TYPE_COUNT % KIND_COUNT),
                            .value = i % 3};
}

#endif
