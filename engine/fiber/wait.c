#include "scheduler.h"

enum { MAX_REFUSED_WAITS = 1000000 };

TdWait td_refuse_wait(TdFiber *me)
{
    Details *details = fiber_details(me);
    if (++details->refused_waits > MAX_REFUSED_WAITS)
        td_fatal("fiber \"%s\" was cancelled but keeps on waiting", details->name);
    return TD_CANCELLED;
}

TdWait td_yield(TdFiber *me)
{
    if (!may_wait(me))
        return td_refuse_wait(me);
    TdScheduler *scheduler = me->scheduler;
    TdFiber *next = me->next;
    if (!next)
        return TD_WOKEN;
    prefetch_ahead(me);
    make_ready(scheduler, me, TD_WOKEN);
    return switch_to(scheduler, me, next);
}

TdWait td_sleep(TdFiber *me, TdTicks duration)
{
    if (!may_wait(me))
        return td_refuse_wait(me);
    if (duration.count == 0)
        return TD_TIMED_OUT;
    return suspend(me, leave_ready_list(me->scheduler, me), AWAITS_TIME, duration);
}

TdParkTicket td_park_ticket(TdFiber *me)
{
    me->woken_early = false;
    me->ticket += NEXT_SERIAL;
    return (TdParkTicket){me->ticket};
}

TdWait td_park(TdFiber *me, TdTicks timeout)
{
    if (!may_wait(me))
        return td_refuse_wait(me);
    if (me->woken_early) {
        me->woken_early = false;
        return TD_WOKEN;
    }
    if (timeout.count == 0) {
        me->ticket += NEXT_SERIAL;
        return TD_TIMED_OUT;
    }
    return suspend(me, leave_ready_list(me->scheduler, me), AWAITS_TICKET, timeout);
}

bool td_wake(TdScheduler *scheduler, TdParkTicket ticket)
{
    uint64_t index = ticket.bits & INDEX_MASK;
    if (index >= scheduler->stacks.count)
        return false;
    TdFiber *fiber = &scheduler->fibers[index];
    if (fiber->ticket != ticket.bits || fiber->cancelled)
        return false;
    if (fiber->awaits == AWAITS_TICKET) {
        end_wait(scheduler, fiber, TD_WOKEN);
    } else {
        fiber->ticket += NEXT_SERIAL;
        fiber->woken_early = true;
    }
    return true;
}
