#include <st.h>
#include <stdlib.h>
#include <ucontext.h>

#include "contestants.h"

/* makecontext() cannot portably pass a pointer. */
static ucontext_t outside, inside;

static void bounce(void)
{
    for (;;)
        swapcontext(&inside, &outside);
}

double switch_ucontext(void)
{
    enum { FEWER_SWITCHES = SWITCHES / 20 }; /* each is a system call */
    char *stack = TD_NEW(char, STACK_BYTES);
    getcontext(&inside);
    inside.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
    makecontext(&inside, bounce, 0);
    TdNanos start = td_now();
    for (int i = 0; i < FEWER_SWITCHES / 2; i++)
        swapcontext(&outside, &inside);
    double result = nanos_each(start, FEWER_SWITCHES);
    free(stack);
    return result;
}

/* State Threads has no yield, so the last of a round wakes the driver. */
typedef struct Round {
    st_cond_t over;
    int missing;
} Round;

typedef struct Waiter {
    st_cond_t wake;
    st_thread_t thread;
    Round *round;
    int turns;
} Waiter;

static void *wait_for_turns(void *argument)
{
    Waiter *waiter = argument;
    for (;;) {
        if (--waiter->round->missing == 0)
            st_cond_signal(waiter->round->over);
        if (st_cond_wait(waiter->wake) != 0)
            return NULL;
        waiter->turns++;
    }
}

double wake_state_threads(void)
{
    TD_ASSERT(st_init() == 0);
    Round shared = {.over = st_cond_new(), .missing = FIBERS};
    Waiter *waiters = TD_NEW(Waiter, FIBERS);
    for (int i = 0; i < FIBERS; i++) {
        waiters[i] = (Waiter){.wake = st_cond_new(), .round = &shared};
        waiters[i].thread = st_thread_create(wait_for_turns, &waiters[i], 1, STACK_BYTES);
        TD_ASSERT(waiters[i].thread);
    }
    st_cond_wait(shared.over);

    TdNanos start = 0;
    for (int round = -WARM_ROUNDS; round < ROUNDS; round++) {
        if (round == 0)
            start = td_now();
        shared.missing = FIBERS;
        for (int i = 0; i < FIBERS; i++)
            st_cond_signal(waiters[i].wake);
        st_cond_wait(shared.over);
    }
    double result = nanos_each(start, ROUNDS * FIBERS);

    for (int i = 0; i < FIBERS; i++) {
        TD_ASSERT(waiters[i].turns == WARM_ROUNDS + ROUNDS);
        st_thread_interrupt(waiters[i].thread);
        st_thread_join(waiters[i].thread, NULL);
        st_cond_destroy(waiters[i].wake);
    }
    st_cond_destroy(shared.over);
    free(waiters);
    return result;
}
