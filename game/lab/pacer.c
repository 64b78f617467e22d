#include "lab/pacer.h"

#include "lab/frames.h"

#include <string.h>

#define MARGIN (100 * TD_MICROSECOND)
#define MARGIN_AT_A_CAP (1000 * TD_MICROSECOND)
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

void pacer_note_game(Pacer *pacer, TdNanos took)
{
    add(&pacer->game, took);
}

void pacer_note_render(Pacer *pacer, TdNanos took, TdNanos late)
{
    add(&pacer->render, took);
    pacer->caution -= pacer->caution / CAUTION_FRAMES;
    /* Only as much of a miss as the delay caused is the pacer's fault. */
    pacer->caution += least(most(late, 0), pacer->delay) / 2;
}

TdNanos pacer_delay(Pacer *pacer, TdNanos now, TdNanos asked_at, TdNanos due_at)
{
    if (pacer->game.count < FRAMES_TO_LEARN || pacer->render.count < FRAMES_TO_LEARN)
        return pacer->delay = 0;

    /* Expect a quick render and a slow game: being early costs some latency, being late a stall. */
    TdNanos ready_at = asked_at + least(usual(&pacer->render, 0.2), latest(&pacer->render));
    TdNanos start_at = ready_at - usual(&pacer->game, 0.8) - MARGIN;

    /* At a cap a late frame shows as judder, and there is time to spare. */
    start_at = most(start_at, due_at - usual(&pacer->game, 0.95) - MARGIN_AT_A_CAP);

    TdNanos delay = least(start_at - pacer->caution - now, LONGEST_DELAY);
    return pacer->delay = delay < SHORTEST_DELAY ? 0 : delay;
}
