/* A thread's own view of td_now(), for timing batches. The system's clock costs as much as a whole
 * short batch, so between readings of it this one counts processor cycles. It never does so for
 * long, which keeps it within a fraction of a microsecond. Without a counter it is td_now(). */
#ifndef CORE_CLOCK_H
#define CORE_CLOCK_H

#include "system.h"

typedef struct Clock {
    TdNanos now;  /* the last reading; it never goes back */
    TdNanos time; /* the system's clock and the counter, read together */
    uint64_t cycles;
    uint64_t trusted_cycles;  /* how far past that the counter may be used; 0 until it has a rate */
    uint64_t nanos_per_cycle; /* times 2^32 */
    TdNanos rate_time;        /* the pair from which the next rate will be measured */
    uint64_t rate_cycles;
} Clock;

/* Reads the system's clock. */
TdNanos td_clock_sync(Clock *clock);

static inline TdNanos clock_advance(Clock *clock, TdNanos time)
{
    clock->now = time > clock->now ? time : clock->now;
    return clock->now;
}

static inline TdNanos clock_read(Clock *clock)
{
    uint64_t cycles = cpu_cycles() - clock->cycles;
    if (cycles >= clock->trusted_cycles)
        return td_clock_sync(clock);
    return clock_advance(clock, clock->time + (TdNanos)(cycles * clock->nanos_per_cycle >> 32));
}

#endif
