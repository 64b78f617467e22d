#include "clock.h"

#define TRUSTED_TIME (10 * TD_MICROSECOND)
#define SHORTEST_BASELINE TD_MILLISECOND
#define LONGEST_BASELINE TD_SECOND

/* More cycles than this across one reading mean that the thread was interrupted in between. */
enum { CLEAN_READING = 2000 };

static void measure_rate(Clock *clock)
{
    TdNanos elapsed = clock->time - clock->rate_time;
    if (elapsed < SHORTEST_BASELINE)
        return;
    if (elapsed < LONGEST_BASELINE && clock->cycles > clock->rate_cycles) {
        uint64_t cycles = clock->cycles - clock->rate_cycles;
        clock->nanos_per_cycle = ((uint64_t)elapsed << 32) / cycles;
        clock->trusted_cycles = cycles / (uint64_t)(elapsed / TRUSTED_TIME);
    }
    clock->rate_time = clock->time;
    clock->rate_cycles = clock->cycles;
}

TdNanos td_clock_sync(Clock *clock)
{
    uint64_t before = cpu_cycles();
    TdNanos time = td_now();
    uint64_t after = cpu_cycles();
    /* Paired with the later count, so that this clock lags the system's rather than leads it. */
    if (after - before < CLEAN_READING) {
        clock->time = time;
        clock->cycles = after;
        measure_rate(clock);
    }
    return clock_advance(clock, time);
}
