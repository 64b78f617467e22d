#include "audio_limiter.h"

#include <math.h>

#define CEILING 0.9f
#define CUT_KEPT_EACH_BLOCK 0.99f /* recovers in about a tenth of a second */

static float larger(float a, float b)
{
    return a > b ? a : b;
}

/* The gain moves in a straight line across each block. Both of its ends are low enough for that
 * block, because each end is chosen with the blocks on both sides of it in view. */
static void plan_next_block(Limiter *limiter)
{
    float peak = larger(limiter->peak, limiter->earlier_peak);
    float needed = 1 - CEILING / larger(peak, CEILING);
    float relaxed = limiter->cut > 1e-4f ? limiter->cut * CUT_KEPT_EACH_BLOCK : 0;
    limiter->cut_step = (larger(needed, relaxed) - limiter->cut) / LIMITER_BLOCK;
    limiter->earlier_peak = limiter->peak;
    limiter->peak = 0;
}

void td_limit(Limiter *limiter, TdStereo *frames, size_t count, float gain)
{
    for (size_t i = 0; i < count; i++) {
        TdStereo in = {frames[i].left * gain, frames[i].right * gain};
        TdStereo out = limiter->delayed[limiter->at];
        limiter->delayed[limiter->at] = in;
        limiter->peak = larger(limiter->peak, larger(fabsf(in.left), fabsf(in.right)));
        limiter->cut = larger(limiter->cut + limiter->cut_step, 1e-9f); /* never subnormal */
        frames[i] = (TdStereo){out.left * (1 - limiter->cut), out.right * (1 - limiter->cut)};
        limiter->at = (limiter->at + 1) % TD_COUNT(limiter->delayed);
        if (limiter->at % LIMITER_BLOCK == 0)
            plan_next_block(limiter);
    }
}
