#include "probe.h"

static int last_thread(int threads, int index)
{
    (void)index;
    return threads - 1;
}

static void log_leave(TdContext *cx, Probe *probe)
{
    probe_log(probe, -100 - td_thread_index(cx));
}

static void log_enter(TdContext *cx, Probe *probe)
{
    probe_log(probe, 100 + td_thread_index(cx));
}

static void grow(TdContext *cx, Probe *probe)
{
    (void)probe;
    td_resize(cx, 4);
}

static void next_size(TdContext *cx, Probe *probe, int threads)
{
    probe_log(probe, threads == td_thread_count(cx) ? threads : -1);
    if (threads == 1)
        td_stop(cx);
    else
        td_resize(cx, threads == 4 ? TD_MAX_THREADS : 1);
}

TEST(resize_places_sections_anew_with_hooks_only_for_those_that_move)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 1});
    Probe stayer = {.leave = log_leave, .enter = log_enter};
    Probe mover = {.start = grow, .leave = log_leave, .enter = log_enter, .rearranged = next_size};
    probe_spawn(rig.cx, &stayer, (TdSectionDesc){0});
    probe_spawn(rig.cx, &mover, (TdSectionDesc){.place = last_thread});
    rig_finish(&rig, 0);
    ASSERT_LOG(mover, -100, 103, 4, -103, 163, 64, -163, 100, 1);
    assert_int_equal(stayer.count, 0);
    assert_int_equal(rig.stats.rendezvous, 3);
}

static void send_around_a_move(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, probe->other, Note, {1});
    td_move(cx, probe->other, 0);
    td_move(cx, td_self(cx), 1);
    td_move(cx, (TdAddress){12345}, 1);
    TD_SEND(cx, probe->other, Note, {2});
}

static void send_three(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, probe->other, Note, {3});
}

static void send_last(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, probe->other, Note, {-4 * td_thread_index(cx)});
}

TEST(order_holds_when_sender_and_receiver_swap_threads)
{
    Probe sender = {.start = send_around_a_move, .leave = send_three, .enter = send_last};
    Probe receiver = {.note = stop_at_negative};
    assert_int_equal(run_pair(2, &sender, &receiver).rendezvous, 1);
    ASSERT_LOG(receiver, 1, 2, 3, -4);
}

/* As a swap on macOS can: neither the reaction nor the leave hook ends until events are pumped. */
static void need_a_pump(TdContext *cx, Probe *probe)
{
    (void)cx;
    probe_log(probe, await_at_least(&probe->peer->signal, atomic_load(&probe->peer->signal) + 2));
}

static void shrink_and_block(TdContext *cx, Probe *probe, int value)
{
    td_resize(cx, value);
    need_a_pump(cx, probe);
}

static void wake_other(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, probe->other, Note, {1});
}

static void pump(TdContext *cx, Probe *probe)
{
    atomic_fetch_add(&probe->signal, td_thread_index(cx) == 0);
}

TEST(thread_zero_pumps_while_it_waits_for_reactions_and_leave_hooks)
{
    Probe platform = {.start = wake_other, .wait = pump};
    Probe render = {.note = shrink_and_block, .leave = need_a_pump, .enter = stop_now};
    run_pair(2, &platform, &render);
    ASSERT_LOG(render, 1, true, true);
}

static void stop_and_block(TdContext *cx, Probe *probe, int value)
{
    (void)value;
    td_stop(cx);
    need_a_pump(cx, probe);
}

TEST(thread_zero_pumps_while_others_close)
{
    Probe platform = {.start = wake_other, .wait = pump};
    Probe render = {.note = stop_and_block, .close = need_a_pump};
    run_pair(2, &platform, &render);
    ASSERT_LOG(render, 1, true, true);
}

static void shrink(TdContext *cx, Probe *probe)
{
    (void)probe;
    td_resize(cx, 1);
}

static void stop_the_other(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, probe->other, Note, {-td_thread_index(cx)});
}

TEST(section_may_exit_in_its_leave_hook)
{
    Probe stayer = {.note = stop_at_negative};
    Probe leaver = {
        .start = shrink, .leave = exit_now, .enter = log_enter, .close = stop_the_other};
    run_pair(2, &stayer, &leaver);
    ASSERT_LOG(stayer, -1);
    assert_int_equal(leaver.count, 0);
    assert_int_equal(leaver.closes, 1);
}

static void resize_to_nothing(void)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){0});
    td_resize(rig.cx, 0);
}

TEST(size_out_of_range_is_fatal)
{
    assert_fatal(resize_to_nothing, "a pool has 1 to 64 threads, not 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resize_places_sections_anew_with_hooks_only_for_those_that_move),
        cmocka_unit_test(order_holds_when_sender_and_receiver_swap_threads),
        cmocka_unit_test(thread_zero_pumps_while_it_waits_for_reactions_and_leave_hooks),
        cmocka_unit_test(thread_zero_pumps_while_others_close),
        cmocka_unit_test(section_may_exit_in_its_leave_hook),
        cmocka_unit_test(size_out_of_range_is_fatal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
