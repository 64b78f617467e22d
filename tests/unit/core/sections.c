#include "probe.h"

#include <pthread.h>
#include <stdlib.h>

static void log_thread(TdContext *cx, Probe *probe)
{
    probe_log(probe, td_thread_index(cx));
}

static void exit_then_send(TdContext *cx, Probe *probe, int value)
{
    td_exit(cx);
    TD_SEND(cx, probe->other, Note, {value + probe->closes});
}

static void say_goodbye(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, probe->other, Note, {-1});
}

static void exit_at_negative(TdContext *cx, Probe *probe, int value)
{
    if (value < 0)
        exit_now(cx, probe);
}

TEST(exit_finishes_the_reaction_takes_no_more_and_then_closes)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 1});
    Probe leaver = {.note = exit_then_send, .close = say_goodbye};
    Probe stayer = {.note = exit_at_negative};
    probe_pair(&rig, &leaver, &stayer);
    TD_SEND(rig.cx, leaver.address, Note, {5});
    TD_SEND(rig.cx, leaver.address, Note, {6});
    rig_finish(&rig, 1);
    assert_finding(&rig.findings[0], TD_DEAD_ADDRESS, "first", "Note", "nobody");
    ASSERT_LOG(leaver, 5);
    ASSERT_LOG(stayer, 5, -1);
    assert_int_equal(leaver.closes + stayer.closes, 2);
}

static void report_and_exit(TdContext *cx, Probe *probe, int value)
{
    TD_SEND(cx, td_sender(cx), Note, {probe->starts == 1 ? value : -1});
    td_exit(cx);
}

static void free_self(TdContext *cx, Probe *probe)
{
    (void)cx;
    free(probe);
}

enum { GENERATIONS = 50 };

static void spawn_next(TdContext *cx, Probe *probe, int value)
{
    if (value != probe->count - 1 || value == GENERATIONS) {
        td_stop(cx);
        return;
    }
    Probe *child = TD_NEW(Probe, 1);
    *child = (Probe){.note = report_and_exit, .close = free_self};
    TdAddress address = probe_spawn(cx, child, (TdSectionDesc){0});
    TD_SEND(cx, probe->other, Note, {-1});
    TD_SEND(cx, address, Note, {value + 1});
    probe->other = address;
}

TEST(stale_address_does_not_reach_the_next_section_in_its_slot)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.max_sections = 2});
    Probe parent = {.note = spawn_next};
    TD_SEND(rig.cx, probe_spawn(rig.cx, &parent, (TdSectionDesc){0}), Note, {0});
    rig_finish(&rig, 1);
    assert_int_equal(parent.count, GENERATIONS + 1);
    assert_int_equal(rig.stats.dead_address, GENERATIONS);
}

/* The spawner keeps the child's start unpublished while a third thread writes to the child. */
static void spawn_quietly(TdContext *cx, Probe *probe)
{
    probe->peer->other = probe_spawn(cx, probe->peer->peer, (TdSectionDesc){.thread = 2});
    atomic_store(&probe->signal, 1);
    await_at_least(&probe->peer->peer->signal, 1);
}

static void write_to_child(TdContext *cx, Probe *probe)
{
    if (await_at_least(&probe->peer->peer->signal, 1))
        TD_SEND(cx, probe->other, Note, {0});
}

static void log_starts(TdContext *cx, Probe *probe, int value)
{
    probe_log(probe, probe->starts + value);
    atomic_store(&probe->signal, 1);
    td_stop(cx);
}

TEST(section_starts_before_a_command_that_overtook_its_spawn)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 3});
    Probe spawner = {.start = spawn_quietly};
    Probe child = {.note = log_starts, .peer = &spawner};
    Probe third = {.start = write_to_child, .peer = &child};
    spawner.peer = &third;
    probe_spawn(rig.cx, &spawner, (TdSectionDesc){.thread = 0});
    probe_spawn(rig.cx, &third, (TdSectionDesc){.thread = 1});
    rig_finish(&rig, 0);
    ASSERT_LOG(child, 0, 1);
    assert_int_equal(child.starts, 1);
}

static void log_close(TdContext *cx, Probe *probe)
{
    log_thread(cx, probe->peer);
}

TEST(stop_closes_the_newest_first_and_each_on_its_own_thread)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 4});
    const int threads[] = {0, 3, 1, 0, 9, 2};
    Probe log = {0};
    Probe probes[TD_COUNT(threads)];
    for (size_t i = 0; i < TD_COUNT(threads); i++) {
        probes[i] = (Probe){.start = i == 0 ? stop_now : NULL, .close = log_close, .peer = &log};
        probe_spawn(rig.cx, &probes[i], (TdSectionDesc){.thread = threads[i]});
    }
    rig_finish(&rig, 0);
    ASSERT_LOG(log, 2, 3, 0, 1, 3, 0);
    for (size_t i = 0; i < TD_COUNT(threads); i++)
        assert_int_equal(probes[i].starts, 1);
}

typedef struct {
    pthread_t caller;
    bool on_caller;
} Witness;

static void witness_thread(TdContext *cx, Witness *witness)
{
    witness->on_caller = pthread_equal(pthread_self(), witness->caller);
    td_exit(cx);
}
TD_SECTION(Witness, TD_ON_START(witness_thread));

TEST(thread_zero_is_the_caller)
{
    for (int threads = 1; threads <= 2; threads++) {
        Rig rig;
        rig_open(&rig, (TdPoolDesc){.threads = threads});
        Witness zero = {.caller = pthread_self()};
        Witness one = zero;
        TD_SPAWN(rig.cx, Witness, &zero, {.thread = 0});
        TD_SPAWN(rig.cx, Witness, &one, {.thread = 1});
        rig_finish(&rig, 0);
        assert_true(zero.on_caller);
        assert_int_equal(one.on_caller, threads == 1);
    }
}

static void announce(TdContext *cx, Probe *probe)
{
    (void)cx;
    atomic_store(&probe->signal, 1);
}

static void *stop_from_outside(void *argument)
{
    Probe *probe = argument;
    await_at_least(&probe->signal, 1);
    sleep_for(2 * TD_MILLISECOND);
    td_pool_stop(probe->rig->pool);
    return NULL;
}

TEST(another_thread_can_stop_a_sleeping_pool)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 2, .monitor.off = true});
    Probe first = {0};
    Probe second = {.start = announce};
    probe_pair(&rig, &first, &second);
    pthread_t outsider;
    assert_int_equal(pthread_create(&outsider, NULL, stop_from_outside, &second), 0);
    assert_true(td_pool_run(rig.pool, NULL));
    pthread_join(outsider, NULL);
    td_pool_destroy(rig.pool);
    assert_int_equal(first.closes + second.closes, 2);
}

static void assert_refused(TdPoolDesc desc, const char *message)
{
    TdError error;
    assert_null(td_pool_create(&desc, &error));
    assert_string_equal(error.message, message);
}

TEST(description_out_of_range_is_refused_with_the_cause)
{
    assert_refused((TdPoolDesc){.threads = 65}, "a pool has 1 to 64 threads, not 65");
    assert_refused((TdPoolDesc){.threads = -1}, "a pool has 1 to 64 threads, not -1");
    assert_refused((TdPoolDesc){.max_sections = 65537}, "max_sections is 1 to 65536, not 65537");
    assert_refused((TdPoolDesc){.monitor.patience = 5},
                   "the monitor's patience is at least 1 ms, not 5 ns");
}

TEST(empty_pool_returns_at_once_and_runs_only_once)
{
    TdError error;
    TdPool *pool = td_pool_create(&(TdPoolDesc){.threads = 4}, &error);
    assert_true(td_pool_run(pool, &error));
    assert_false(td_pool_run(pool, &error));
    assert_string_equal(error.message, "a pool runs only once");
    td_pool_destroy(pool);
}

static void spawn_too_many(void)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.max_sections = 3});
    Probe probe = {0};
    for (int i = 0; i < 4; i++)
        probe_spawn(rig.cx, &probe, (TdSectionDesc){.name = "shard"});
}

TEST(one_section_too_many_is_fatal)
{
    assert_fatal(spawn_too_many, "spawning \"shard\", passed the cap of 3 sections");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exit_finishes_the_reaction_takes_no_more_and_then_closes),
        cmocka_unit_test(stale_address_does_not_reach_the_next_section_in_its_slot),
        cmocka_unit_test(section_starts_before_a_command_that_overtook_its_spawn),
        cmocka_unit_test(stop_closes_the_newest_first_and_each_on_its_own_thread),
        cmocka_unit_test(thread_zero_is_the_caller),
        cmocka_unit_test(another_thread_can_stop_a_sleeping_pool),
        cmocka_unit_test(description_out_of_range_is_refused_with_the_cause),
        cmocka_unit_test(empty_pool_returns_at_once_and_runs_only_once),
        cmocka_unit_test(one_section_too_many_is_fatal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
