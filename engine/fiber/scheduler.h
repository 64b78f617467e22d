/* The scheduler's state, and the steps that every kind of wait is made of.
 *
 * Ready fibers form one list, headed by the fiber that is running. A fiber that waits switches
 * straight to the next, and only the last switches back to the scheduler's owner. */
#ifndef TANDEM_FIBER_SCHEDULER_H
#define TANDEM_FIBER_SCHEDULER_H

#include <tandem/fiber.h>

#include "context.h"
#include "stacks.h"
#include "wheel.h"

/* A ticket or an id is a serial number above a fiber's index. Serials are never reused, and with
 * 43 bits they last a fiber that takes 1,000 tickets a second for 278 years. */
enum { INDEX_MASK = TD_MAX_FIBERS - 1, NEXT_SERIAL = TD_MAX_FIBERS };

enum { CACHE_LINE = 64, LOOKAHEAD = 4 };

typedef enum { AWAITS_NOTHING, AWAITS_TIME, AWAITS_TICKET, AWAITS_EVENT, AWAITS_ANSWERS } Awaits;

/* All that waking and resuming touch: one cache line. */
struct TdFiber {
    _Alignas(CACHE_LINE) Context context;
    TdScheduler *scheduler;
    TdFiber *next;  /* in the ready list, an event's list or the idle list */
    TdFiber *ahead; /* a hint: the fiber that will run LOOKAHEAD turns after this one */
    void *argument;
    uint64_t ticket; /* the only one that can wake this fiber */
    uint8_t awaits;  /* Awaits */
    uint8_t result;  /* the TdWait that it will resume with */
    bool has_timer;
    bool woken_early; /* its ticket was used before it parked */
    bool cancelled;
    bool unguarded;
};

/* The rest of a fiber. */
typedef struct Details {
    TdFiberId id; /* zero while idle */
    const char *name;
    void (*enter)(TdFiber *, void *);
    Stack stack;
    TdEvent *event;
    TdFiber *previous; /* in the event's list */
    struct Question *question;
    uint32_t refused_waits;
} Details;

struct TdScheduler {
    TdFiber owner;    /* stands for the caller of td_scheduler_run() */
    TdFiber *running; /* the head of the ready list: the owner, between runs */
    TdFiber *last_ready;
    TdFiber *recent[LOOKAHEAD]; /* the last to become ready, whose hints are yet to be set */
    uint32_t ready_serial;
    TdFiber *fibers;
    Wheel wheel;
    uint64_t now;
    TdContext *cx;
    Details *details;
    TdFiber *idle; /* fibers that have ended, kept for their stacks; the warmest is first */
    uint32_t count, max_count;
    bool closing;
    Stacks stacks;
};

static inline uint32_t fiber_index(const TdFiber *fiber)
{
    return (uint32_t)(fiber->ticket & INDEX_MASK);
}

static inline Details *fiber_details(const TdFiber *fiber)
{
    return &fiber->scheduler->details[fiber_index(fiber)];
}

/* Stops the program if a fiber without a real guard has written below its stack. */
void td_check_stack(const TdFiber *fiber);

/* What a wait by a cancelled fiber does instead. */
TdWait td_refuse_wait(TdFiber *me);

void td_event_leave(TdFiber *fiber);

static inline void make_ready(TdScheduler *scheduler, TdFiber *fiber, TdWait result)
{
    fiber->result = (uint8_t)result;
    fiber->next = NULL;
    scheduler->last_ready->next = fiber;
    scheduler->last_ready = fiber;

    TdFiber **recent = &scheduler->recent[scheduler->ready_serial++ % LOOKAHEAD];
    (*recent)->ahead = fiber;
    *recent = fiber;
}

/* Among thousands of fibers, each resumes on a stack that has left the caches and the TLB. So the
 * misses are started early, in two steps: first a fiber's own line, then what that points to. */
static inline void prefetch_ahead(const TdFiber *me)
{
    const TdFiber *soon = me->ahead;
    const char *stack = soon->context.saved;
    __builtin_prefetch(soon->ahead);
    __builtin_prefetch(soon->argument);
    __builtin_prefetch(stack);
    __builtin_prefetch(stack + CACHE_LINE);
    __builtin_prefetch(stack + 2 * CACHE_LINE);
}

static inline TdWait switch_to(TdScheduler *scheduler, TdFiber *me, TdFiber *next)
{
    scheduler->running = next;
    return td_context_switch(&me->context, &next->context, (TdWait)next->result);
}

/* Takes the running fiber off the ready list, and says who has the next turn. */
static inline TdFiber *leave_ready_list(TdScheduler *scheduler, TdFiber *me)
{
    if (me->next)
        return me->next;
    scheduler->owner.next = NULL;
    return scheduler->last_ready = &scheduler->owner;
}

/* Suspends a fiber that may wait, until end_wait(). */
static inline TdWait suspend(TdFiber *me, TdFiber *next, Awaits awaits, TdTicks timeout)
{
    TdScheduler *scheduler = me->scheduler;
    prefetch_ahead(me);
    me->awaits = (uint8_t)awaits;
    me->has_timer = timeout.count != TD_FOREVER.count;
    if (me->has_timer)
        wheel_set(&scheduler->wheel, fiber_index(me), scheduler->now + timeout.count);
    return switch_to(scheduler, me, next);
}

static inline void end_wait(TdScheduler *scheduler, TdFiber *fiber, TdWait result)
{
    if (fiber->has_timer)
        wheel_clear(&scheduler->wheel, fiber_index(fiber));
    if (fiber->awaits == AWAITS_TICKET)
        fiber->ticket += NEXT_SERIAL;
    else if (fiber->awaits == AWAITS_EVENT)
        td_event_leave(fiber);
    fiber->awaits = AWAITS_NOTHING;
    make_ready(scheduler, fiber, result);
}

/* Opens every wait. Returns false if the fiber has been cancelled. */
static inline bool may_wait(const TdFiber *me)
{
    TD_ASSERT(me == me->scheduler->running);
    if (me->unguarded)
        td_check_stack(me);
    return !me->cancelled;
}

#endif
