#include "lab/pacer.h"

#include "lab/frames.h"

#include <string.h>

#define MARGIN (100 * TD_MICROSECOND)
#define MARGIN_AT_A_CAP (1000 * TD_MICROSECOND)
#define USUAL_HANDOVER (150 * TD_MICROSECOND) /* waking, and applying the changes */
#define SHORTEST_DELAY (200 * TD_MICROSECOND) /* a sleep and a wake cost about as much */
#define LONGEST_DELAY (100 * TD_MILLISECOND)

enum { FRAMES_TO_LEARN = 3, CAUTION_FRAMES = 4 };

static void add(Durations *durations, TdNanos value)
{
    durations->values[durations->count++ % PACER_MEMORY] = value;
}

static TdNanos usual(const Durations *durations, double share)
{
    TdNanos values[PACER_MEMORY];
    memcpy(values, durations->values, sizeof values);
    return quantile(values, durations->count < PACER_MEMORY ? durations->count : PACER_MEMORY,
                    share);
}

static TdNanos latest(const Durations *durations)
{
    return durations->values[(durations->count - 1) % PACER_MEMORY];
}

static TdNanos least(TdNanos a, TdNanos b)
{
    return a < b ? a : b;
}

static TdNanos most(TdNanos a, TdNanos b)
{
    return a > b ? a : b;
}

/* Render has just reported the frame that it drew while the game made the one before this. */
static void learn(Pacer *pacer, const TdBeginFrame *begin)
{
    const TdFrameTimings *last = &begin->last;
    add(&pacer->render, last->finished_at - last->drawn_at);

    /* Only as much of a miss as the delay caused is the pacer's fault. */
    TdNanos late = begin->sent_at - most(last->finished_at, pacer->due_at) - USUAL_HANDOVER;
    pacer->caution += least(most(late, 0), pacer->delay) / 2 - pacer->caution / CAUTION_FRAMES;
}

/* Expects a quick render and a slow game: being early costs a little latency, being late a stall.
 */
static TdNanos start_time(const Pacer *pacer, const TdBeginFrame *begin)
{
    TdNanos ready_at = begin->sent_at + least(usual(&pacer->render, 0.2), latest(&pacer->render));
    TdNanos for_render = ready_at - usual(&pacer->game, 0.8) - MARGIN;

    /* At a cap a late frame shows as judder, and there is time to spare. */
    TdNanos for_limiter = begin->due_at - usual(&pacer->game, 0.95) - MARGIN_AT_A_CAP;
    return most(for_render, for_limiter) - pacer->caution;
}

TdNanos pacer_begin_frame(Pacer *pacer, const TdBeginFrame *begin, TdNanos now)
{
    if (begin->last.frame)
        learn(pacer, begin);
    bool learnt = pacer->game.count >= FRAMES_TO_LEARN && pacer->render.count >= FRAMES_TO_LEARN;
    TdNanos delay = learnt ? least(start_time(pacer, begin) - now, LONGEST_DELAY) : 0;
    pacer->delay = delay < SHORTEST_DELAY ? 0 : delay;
    pacer->due_at = begin->due_at;
    return pacer->delay;
}

void pacer_end_frame(Pacer *pacer, TdNanos took)
{
    add(&pacer->game, took);
}
