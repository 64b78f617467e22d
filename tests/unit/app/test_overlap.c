/* Where the real sections run, seen from a simulated presenter and from the recorder's calls. */
#include "headless.h"

#include "bots/match.h"

#include <pthread.h>
#include <time.h>

enum { TICKS = 40 };

typedef struct Tally {
    int on_main, elsewhere;
} Tally;

/* A wrapped function is given no argument of ours, so this cannot be a local. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t main_thread;
    bool in_step;      /* each swap and the next tick wait for one another */
    uint64_t swapping; /* the frame whose swap has begun and not returned, or 0 */
    Tick done;
    int ticks_during_swap;
    Tally swaps, ticks, slices;
} seen = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static void count(Tally *tally)
{
    ++*(pthread_equal(pthread_self(), seen.main_thread) ? &tally->on_main : &tally->elsewhere);
}

/* Gives up after a minute, so that a game that does not overlap fails instead of hanging. */
static void await_change(void)
{
    struct timespec limit = {.tv_sec = time(NULL) + 60};
    if (pthread_cond_timedwait(&seen.changed, &seen.lock, &limit) != 0)
        seen.in_step = false;
}

/* Frame n shows tick n. Its swap blocks until the test has seen tick n + 1 complete. */
static void swap(TdPresenter *self, uint64_t frame)
{
    (void)self;
    pthread_mutex_lock(&seen.lock);
    count(&seen.swaps);
    seen.swapping = frame;
    pthread_cond_broadcast(&seen.changed);
    while (seen.in_step && frame < TICKS && seen.done <= frame)
        await_change();
    seen.swapping = 0;
    pthread_mutex_unlock(&seen.lock);
}

void watched_record_tick(Recorder *recorder, const Snapshot *snapshot, const TickInput *input,
                         uint64_t hash)
{
    real_record_tick(recorder, snapshot, input, hash);
    Tick tick = snapshot->tick;
    pthread_mutex_lock(&seen.lock);
    count(&seen.ticks);
    while (seen.in_step && tick > 1 && seen.swapping != tick - 1)
        await_change();
    seen.ticks_during_swap += tick > 1 && seen.swapping == tick - 1;
    seen.done = tick;
    pthread_cond_broadcast(&seen.changed);
    pthread_mutex_unlock(&seen.lock);
}

SliceHook real_record_slice __asm__("__real_record_slice");
SliceHook watched_record_slice __asm__("__wrap_record_slice");

void watched_record_slice(Recorder *recorder, uint32_t shard, Tick tick, const Slice *slice,
                          const Decision *decisions, uint32_t decision_count)
{
    real_record_slice(recorder, shard, tick, slice, decisions, decision_count);
    pthread_mutex_lock(&seen.lock);
    count(&seen.slices);
    pthread_mutex_unlock(&seen.lock);
}

static void run(int threads)
{
    seen.main_thread = pthread_self();
    seen.in_step = threads > 1;
    seen.done = 0;
    seen.ticks_during_swap = 0;
    seen.swaps = seen.ticks = seen.slices = (Tally){0};
    unlink(play_headless(threads, TICKS, &(TdPresenter){swap}).path);
    assert_true(seen.swaps.on_main + seen.swaps.elsewhere >= TICKS - 1);
    assert_int_equal(seen.ticks.on_main + seen.ticks.elsewhere, TICKS + 1);
    assert_int_equal(seen.slices.on_main + seen.slices.elsewhere, (TICKS + 1) * SHARD_COUNT);
}

TEST(with_two_threads_the_next_tick_completes_during_the_swap)
{
    run(2);
    assert_int_equal(seen.ticks_during_swap, TICKS - 1);
    assert_int_equal(seen.swaps.on_main, 0);
    assert_int_equal(seen.ticks.elsewhere + seen.slices.elsewhere, 0);
}

TEST(with_one_thread_everything_runs_on_the_main_thread)
{
    run(1);
    assert_int_equal(seen.ticks_during_swap, 0);
    assert_int_equal(seen.swaps.elsewhere + seen.ticks.elsewhere + seen.slices.elsewhere, 0);
}

TEST(with_more_threads_the_shards_spread_and_the_swap_still_overlaps)
{
    run(4);
    assert_int_equal(seen.ticks_during_swap, TICKS - 1);
    assert_int_equal(seen.swaps.on_main + seen.ticks.on_main, 0);
    assert_true(seen.slices.on_main > 0 && seen.slices.elsewhere > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_two_threads_the_next_tick_completes_during_the_swap),
        cmocka_unit_test(with_one_thread_everything_runs_on_the_main_thread),
        cmocka_unit_test(with_more_threads_the_shards_spread_and_the_swap_still_overlaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
