/* Turns the time between frames into fixed ticks, so the game's speed is the same on any display.
 */
#ifndef APP_TICK_CLOCK_H
#define APP_TICK_CLOCK_H

#include "sim/snapshot.h"

/* Past this many ticks in a frame the game slows down, rather than falling ever further behind. */
enum { MAX_TICKS_A_FRAME = 5 };

/* All zero to begin with. */
typedef struct TickClock {
    int64_t owed; /* in billionths of a tick */
} TickClock;

/* Returns how many ticks have become due. */
uint32_t tick_clock_advance(TickClock *clock, TdNanos elapsed);

/* How far the present is from the tick before the last to the last, from 0 to 1. */
float tick_clock_fraction(const TickClock *clock);

#endif
