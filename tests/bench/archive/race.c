#include "race.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct Runner {
    _Alignas(64) _Atomic uint32_t progress; /* 1 when ready, and one more for each tick done */
    uint32_t index;
    Race race;
    Log *log;
    struct Runner *all;
    pthread_t thread;
    TdNanos started, ended;
} Runner;

static uint32_t slowest(const Runner *me)
{
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < me->race.threads; i++) {
        uint32_t progress = atomic_load_explicit(&me->all[i].progress, memory_order_acquire);
        least = progress < least ? progress : least;
    }
    return least;
}

static void *run(void *argument)
{
    Runner *me = argument;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        atomic_store_explicit(&me->progress, tick + 1, memory_order_release);
        while ((tick == 0 || me->race.lockstep) && slowest(me) <= tick)
            sched_yield();
        if (tick == 0)
            me->started = td_now();
        if (me->index == 0 && me->log->advance)
            me->log->advance(me->log, slowest(me) - 1);
        me->log->write_tick(me->log, me->index, tick, me->race.records_per_tick / me->race.threads);
    }
    me->ended = td_now();
    return NULL;
}

double race_run(Race race, Log *log)
{
    Runner runners[MAX_THREADS];
    for (uint32_t i = 0; i < race.threads; i++)
        runners[i] = (Runner){.index = i, .race = race, .log = log, .all = runners};
    for (uint32_t i = 0; i < race.threads; i++)
        TD_ASSERT(pthread_create(&runners[i].thread, NULL, run, &runners[i]) == 0);
    TdNanos started = INT64_MAX, ended = 0;
    for (uint32_t i = 0; i < race.threads; i++) {
        pthread_join(runners[i].thread, NULL);
        started = runners[i].started < started ? runners[i].started : started;
        ended = runners[i].ended > ended ? runners[i].ended : ended;
    }
    return (double)(ended - started) / (double)TD_SECOND;
}
