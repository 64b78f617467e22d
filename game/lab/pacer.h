/* Just-in-time pacing.
 *
 * A game that starts as soon as render asks, and needs less time than render, holds a finished
 * frame that grows stale. The pacer puts that wait before the input is read instead:
 *
 *     render   | draw n, swap                 | draw n+1, swap               |
 *     eager    | input, game n+1 |    stale   |
 *     paced    |    wait    | input, game n+1 |
 *
 * It is arithmetic alone: the caller tells it every time. Zero is a pacer that knows nothing. */
#ifndef LAB_PACER_H
#define LAB_PACER_H

#include <tandem/base.h>

enum { PACER_MEMORY = 32 };

typedef struct Durations {
    TdNanos values[PACER_MEMORY];
    size_t count; /* ever added */
} Durations;

typedef struct Pacer {
    Durations game, render;
    TdNanos caution; /* grows with each missed deadline, and wears off */
    TdNanos delay;   /* the last one given */
} Pacer;

/* How long the game took, from the end of its delay to its submit. */
void pacer_note_game(Pacer *pacer, TdNanos took);

/* How long render took from asking for a frame to being ready for it, and how much later than that,
 * or than the limiter's slot, the frame came. */
void pacer_note_render(Pacer *pacer, TdNanos took, TdNanos late);

/* How long to wait from `now`, for a frame asked for at `asked_at` that the limiter will not draw
 * before `due_at`. */
TdNanos pacer_delay(Pacer *pacer, TdNanos now, TdNanos asked_at, TdNanos due_at);

#endif
