#include <stdlib.h>

#include <tandem/fiber.h>

#include "contestants.h"

static TdScheduler *create_scheduler(void)
{
    TdSchedulerDesc desc = {.max_fibers = FIBERS, .stack_bytes = STACK_BYTES};
    return td_scheduler_create(&desc, NULL);
}

typedef struct Rally {
    TdScheduler *scheduler;
    TdFiberId other;
    int turns;
} Rally;

/* Two functions, as the peers have: a switch does not come back to the place that it left. */
static void ping(TdFiber *me, Rally *rally)
{
    for (int i = 0; i < SWITCHES / 2; i++)
        td_yield(me);
    td_fiber_cancel(rally->scheduler, rally->other);
}
TD_FIBER(ping, Rally);

static void pong(TdFiber *me, Rally *rally)
{
    int turns = 1;
    while (td_yield(me) == TD_WOKEN)
        turns++;
    rally->turns = turns;
}
TD_FIBER(pong, Rally);

double switch_tandem(void)
{
    TdScheduler *scheduler = create_scheduler();
    Rally rally = {.scheduler = scheduler};
    TD_SPAWN_FIBER(scheduler, ping, &rally, NULL);
    rally.other = TD_SPAWN_FIBER(scheduler, pong, &rally, NULL);
    TdNanos start = td_now();
    td_scheduler_run(scheduler, NULL);
    double result = nanos_each(start, SWITCHES);
    TD_ASSERT(rally.turns == SWITCHES / 2);
    td_scheduler_destroy(scheduler);
    return result;
}

typedef struct Waiter {
    TdParkTicket ticket;
    int turns;
} Waiter;

static void wait_for_turns(TdFiber *me, Waiter *waiter)
{
    for (;;) {
        waiter->ticket = td_park_ticket(me);
        if (td_park(me, TD_FOREVER) != TD_WOKEN)
            return;
        waiter->turns++;
    }
}
TD_FIBER(wait_for_turns, Waiter);

double wake_tandem(void)
{
    TdScheduler *scheduler = create_scheduler();
    Waiter *waiters = TD_NEW(Waiter, FIBERS);
    for (int i = 0; i < FIBERS; i++)
        TD_SPAWN_FIBER(scheduler, wait_for_turns, &waiters[i], NULL);
    td_scheduler_run(scheduler, NULL);

    TdNanos start = 0;
    for (int round = -WARM_ROUNDS; round < ROUNDS; round++) {
        if (round == 0)
            start = td_now();
        for (int i = 0; i < FIBERS; i++)
            td_wake(scheduler, waiters[i].ticket);
        td_scheduler_run(scheduler, NULL);
    }
    double result = nanos_each(start, ROUNDS * FIBERS);

    for (int i = 0; i < FIBERS; i++)
        TD_ASSERT(waiters[i].turns == WARM_ROUNDS + ROUNDS);
    td_scheduler_destroy(scheduler);
    free(waiters);
    return result;
}
