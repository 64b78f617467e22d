/* Turns loud passages down before they arrive, so that nothing is clipped or bent. */
#ifndef TANDEM_PLATFORM_AUDIO_LIMITER_H
#define TANDEM_PLATFORM_AUDIO_LIMITER_H

#include <tandem/audio.h>

enum { LIMITER_BLOCK = 64 }; /* the output is two blocks late: under 3 ms */

/* Starts as zeroes. */
typedef struct Limiter {
    TdStereo delayed[2 * LIMITER_BLOCK];
    size_t at;
    float peak, earlier_peak; /* of the block coming in, and of the one before it */
    float cut, cut_step;      /* 1 - gain, and its change with each frame */
} Limiter;

/* Multiplies the frames by `gain` and limits them, in place. */
void td_limit(Limiter *limiter, TdStereo *frames, size_t count, float gain);

#endif
