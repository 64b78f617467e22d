#include "app/tick_clock.h"

uint32_t tick_clock_advance(TickClock *clock, TdNanos elapsed)
{
    clock->owed += elapsed * TICKS_PER_SECOND;
    int64_t due = clock->owed / TD_SECOND;
    clock->owed %= TD_SECOND;
    return due < MAX_TICKS_A_FRAME ? (uint32_t)due : MAX_TICKS_A_FRAME;
}

float tick_clock_fraction(const TickClock *clock)
{
    return (float)clock->owed / (float)TD_SECOND;
}
