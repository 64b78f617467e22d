#include "probe.h"

static void send_shuffled(TdContext *cx, Probe *probe)
{
    const int delays[] = {5, 1, 4, 0, 2, 6, 3};
    TdNanos began = probe->peer->time = td_now();
    for (size_t i = 0; i < TD_COUNT(delays); i++)
        TD_SEND_AFTER(cx, probe->other, began + delays[i] * TD_MILLISECOND - td_now(), Note,
                      {delays[i]});
}

static void note_if_early(TdContext *cx, Probe *probe, int value)
{
    probe->signal += td_now() < probe->time + value * TD_MILLISECOND;
    if (probe->count == 7)
        td_stop(cx);
}

TEST(delayed_commands_are_never_early)
{
    Probe sender = {.start = send_shuffled};
    Probe receiver = {.note = note_if_early};
    run_pair(2, &sender, &receiver);
    assert_int_equal(receiver.count, 7);
    assert_int_equal(receiver.signal, 0);
}

enum { MANY = 2000 };

/* Each timer is due between two readings of the clock, plus its delay. */
typedef struct {
    TdNanos earliest[MANY], latest[MANY], passed;
    TdTimer timers[MANY];
    int pending, faults;
} Crowd;

static void set_many(TdContext *cx, Crowd *crowd)
{
    uint64_t random = 7;
    for (int i = 0; i < MANY; i++) {
        TdNanos delay = next_random(&random) % (10 * TD_MILLISECOND);
        crowd->earliest[i] = td_now() + delay;
        crowd->timers[i] = TD_SEND_AFTER(cx, td_self(cx), delay, Note, {i});
        crowd->latest[i] = td_now() + delay;
    }
    crowd->pending = MANY;
    for (int i = 0; i < MANY; i += 3)
        crowd->pending -= td_cancel(cx, crowd->timers[i]);
}

static void check_order(TdContext *cx, Crowd *crowd, const Note *note)
{
    int i = note->value;
    crowd->faults += i % 3 == 0 || crowd->latest[i] < crowd->passed;
    crowd->faults += td_cancel(cx, crowd->timers[i]);
    crowd->passed = crowd->earliest[i] > crowd->passed ? crowd->earliest[i] : crowd->passed;
    if (--crowd->pending == 0)
        td_exit(cx);
}
TD_SECTION(Crowd, TD_ON_START(set_many), TD_ON(Note, check_order));

TEST(timers_fire_in_order_of_their_times_and_cancelled_ones_never)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){0});
    Crowd crowd = {0};
    TD_SPAWN(rig.cx, Crowd, &crowd, {0});
    rig_finish(&rig, 0);
    assert_int_equal(crowd.faults, 0);
    assert_int_equal(rig.stats.commands, MANY - (MANY + 2) / 3);
}

static void start_beating(TdContext *cx, Probe *probe)
{
    probe->timer = TD_SEND_EVERY(cx, td_self(cx), 200 * TD_MICROSECOND, Note, {1});
}

/* The first beat outlasts many periods, and the third cancels. */
static void on_beat(TdContext *cx, Probe *probe, int value)
{
    if (probe->count == 1)
        sleep_for(5 * TD_MILLISECOND);
    if (probe->count == 3) {
        probe->signal = td_cancel(cx, probe->timer);
        TD_SEND_AFTER(cx, td_self(cx), 3 * TD_MILLISECOND, Note, {-1});
    }
    stop_at_negative(cx, probe, value);
}

TEST(repeating_command_does_not_pile_up_and_ends_when_cancelled)
{
    Probe idle = {0};
    Probe drummer = {.start = start_beating, .note = on_beat};
    assert_int_equal(run_pair(2, &idle, &drummer).commands, 4);
    ASSERT_LOG(drummer, 1, 1, 1, -1);
    assert_true(drummer.signal);
}

static void set_two_at_once(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, td_self(cx), Note, {1});
    TD_SEND_AFTER(cx, td_self(cx), -5, Note, {2});
    probe->timer = TD_SEND_AFTER(cx, td_self(cx), 0, Loan, {&probe->signal});
    sleep_for(TD_MILLISECOND);
}

static void cancel_the_other(TdContext *cx, Probe *probe, int value)
{
    if (value == 2) {
        probe_log(probe, td_cancel(cx, probe->timer));
        probe_log(probe, td_cancel(cx, probe->timer) || td_cancel(cx, (TdTimer){0}));
        TD_SEND(cx, td_self(cx), Note, {-1});
    }
    stop_at_negative(cx, probe, value);
}

TEST(cancel_catches_a_timer_that_is_already_queued)
{
    Probe probe = {.start = set_two_at_once, .note = cancel_the_other};
    Probe idle = {0};
    run_pair(1, &probe, &idle);
    ASSERT_LOG(probe, 1, 2, true, false, -1);
    assert_int_equal(probe.loans, 0);
    assert_int_equal(probe.signal, 1);
}

static void set_timers_and_exit(TdContext *cx, Probe *probe)
{
    TD_SEND_AFTER(cx, probe->other, INT64_MAX, Loan, {&probe->signal});
    TD_SEND_EVERY(cx, probe->other, 1, Note, {1});
    td_exit(cx);
}

static void stop_later(TdContext *cx, Probe *probe)
{
    (void)probe;
    TD_SEND_AFTER(cx, td_self(cx), 3 * TD_MILLISECOND, Note, {-1});
}

TEST(closing_cancels_timers_and_releases_their_commands)
{
    Probe owner = {.start = set_timers_and_exit};
    Probe other = {.start = stop_later, .note = stop_at_negative};
    run_pair(1, &owner, &other);
    ASSERT_LOG(other, -1);
    assert_int_equal(owner.signal, 1);
}

static void set_timer_and_shrink(TdContext *cx, Probe *probe)
{
    stop_later(cx, probe);
    td_resize(cx, 1);
}

TEST(timers_move_with_their_section)
{
    Probe idle = {0};
    Probe mover = {.start = set_timer_and_shrink, .note = stop_at_negative};
    assert_int_equal(run_pair(2, &idle, &mover).rendezvous, 1);
    ASSERT_LOG(mover, -1);
}

static void repeat_a_loan(void)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){0});
    TD_SEND_EVERY(rig.cx, (TdAddress){0}, TD_SECOND, Loan, {NULL});
}

TEST(command_with_a_release_hook_cannot_repeat)
{
    assert_fatal(repeat_a_loan, "Loan cannot repeat: it has a release hook");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delayed_commands_are_never_early),
        cmocka_unit_test(timers_fire_in_order_of_their_times_and_cancelled_ones_never),
        cmocka_unit_test(repeating_command_does_not_pile_up_and_ends_when_cancelled),
        cmocka_unit_test(cancel_catches_a_timer_that_is_already_queued),
        cmocka_unit_test(closing_cancels_timers_and_releases_their_commands),
        cmocka_unit_test(timers_move_with_their_section),
        cmocka_unit_test(command_with_a_release_hook_cannot_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
