#include <boost/context/detail/fcontext.hpp>
#include <boost/fiber/all.hpp>
#include <vector>

#include "contestants.h"

namespace
{

namespace context = boost::context::detail;

void bounce(context::transfer_t from)
{
    for (;;)
        from = context::jump_fcontext(from.fctx, nullptr);
}

struct Waiter {
    boost::fibers::mutex mutex;
    boost::fibers::condition_variable wake;
    boost::fibers::fiber fiber;
    int turns = 0;
};

/* All run on one thread and Boost's conditions never wake by themselves, so no flag is needed. */
void wait_for_turns(Waiter *waiter)
{
    std::unique_lock<boost::fibers::mutex> lock(waiter->mutex);
    while (waiter->turns <= WARM_ROUNDS + ROUNDS) {
        waiter->wake.wait(lock); // NOLINT(bugprone-spuriously-wake-up-functions): see above
        waiter->turns++;
    }
}

} // namespace

double switch_fcontext(void)
{
    std::vector<char> stack(STACK_BYTES);
    context::fcontext_t other =
        context::make_fcontext(stack.data() + stack.size(), stack.size(), bounce);
    TdNanos start = td_now();
    for (int i = 0; i < SWITCHES / 2; i++)
        other = context::jump_fcontext(other, nullptr).fctx;
    return nanos_each(start, SWITCHES);
}

double wake_boost_fiber(void)
{
    std::vector<Waiter> waiters(FIBERS);
    for (Waiter &waiter : waiters)
        waiter.fiber =
            boost::fibers::fiber(std::allocator_arg, boost::fibers::fixedsize_stack(STACK_BYTES),
                                 wait_for_turns, &waiter);
    boost::this_fiber::yield();

    TdNanos start = 0;
    for (int round = -WARM_ROUNDS; round < ROUNDS; round++) {
        if (round == 0)
            start = td_now();
        for (Waiter &waiter : waiters)
            waiter.wake.notify_one();
        boost::this_fiber::yield();
    }
    double result = nanos_each(start, ROUNDS * FIBERS);

    for (Waiter &waiter : waiters) {
        TD_ASSERT(waiter.turns == WARM_ROUNDS + ROUNDS);
        waiter.wake.notify_one();
        waiter.fiber.join();
    }
    return result;
}
