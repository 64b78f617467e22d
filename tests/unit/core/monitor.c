#include "probe.h"

#define PATIENCE (40 * TD_MILLISECOND)

/* On a loaded machine any reaction can be slow, so a test looks only for its own finding. */
static const Finding *only_finding(const Rig *rig, TdFindingKind kind, const char *command)
{
    const Finding *found = NULL;
    for (size_t i = 0; i < (size_t)rig->finding_count && i < TD_COUNT(rig->findings); i++) {
        const Finding *finding = &rig->findings[i];
        if (finding->kind == kind && strcmp(finding->command, command) == 0) {
            assert_null(found);
            found = finding;
        }
    }
    return found;
}

static void watch_pair(Rig *rig, TdMonitorDesc monitor, Probe *first, Probe *second)
{
    rig_open(rig, (TdPoolDesc){.threads = 2, .monitor = monitor});
    probe_pair(rig, first, second);
}

static void send_note(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, probe->other, Note, {1});
}

static void hang(TdContext *cx, Probe *probe, int value)
{
    (void)value;
    await_at_least(&probe->rig->finding_count, probe->rig->finding_count + 1);
    sleep_for(3 * PATIENCE);
    td_stop(cx);
}

TEST(slow_reaction_is_reported_once_with_section_command_and_sender)
{
    Rig rig;
    Probe sender = {.start = send_note};
    Probe sluggard = {.note = hang};
    watch_pair(&rig, (TdMonitorDesc){.patience = PATIENCE}, &sender, &sluggard);
    rig_finish(&rig, -1);
    assert_finding(only_finding(&rig, TD_SLOW_REACTION, "Note"), TD_SLOW_REACTION, "second", "Note",
                   "first");
}

static void start_pouring(TdContext *cx, Probe *probe)
{
    probe->time = td_now() + 15 * TD_SECOND;
    TD_SEND_EVERY(cx, td_self(cx), TD_MILLISECOND, Note, {1});
}

static void pour(TdContext *cx, Probe *probe, int value)
{
    for (int i = 0; i < 50; i++)
        TD_SEND(cx, probe->other, Question, {value});
    if (td_now() > probe->time)
        td_stop(cx);
}

static void sip(TdContext *cx, Probe *probe, int value)
{
    (void)cx;
    (void)probe;
    sleep_for(value * TD_MILLISECOND / 4);
}

TEST(growing_queue_names_who_fills_it_and_with_what)
{
    Rig rig;
    Probe pourer = {.start = start_pouring, .note = pour};
    Probe sipper = {.question = sip};
    watch_pair(&rig, (TdMonitorDesc){.patience = PATIENCE}, &pourer, &sipper);
    rig.stop_at = 1U << TD_GROWING_QUEUE;
    rig_finish(&rig, -1);
    assert_finding(only_finding(&rig, TD_GROWING_QUEUE, "Question"), TD_GROWING_QUEUE, "second",
                   "Question", "first");
}

static void bounce(TdContext *cx, Probe *probe, int value)
{
    TD_SEND(cx, probe->other, Note, {value < 3000 ? value + 1 : -1});
    stop_at_negative(cx, probe, value);
}

static void bounce_with_progress(TdContext *cx, Probe *probe, int value)
{
    td_progress(cx);
    bounce(cx, probe, value);
}

static void bounce_and_swap(TdContext *cx, Probe *probe, int value)
{
    bounce(cx, probe, value);
    td_publish(cx);
    td_blocking_begin(cx, "swap");
    td_blocking_end(cx);
}

TEST(spinning_cycle_names_a_link_of_it)
{
    Rig rig;
    Probe first = {.start = send_note, .note = bounce};
    Probe second = {.note = bounce};
    watch_pair(&rig, (TdMonitorDesc){.max_chain = 1000}, &first, &second);
    rig.stop_at = 1U << TD_SPINNING_CYCLE;
    rig_finish(&rig, 1);
    assert_finding(&rig.findings[0], TD_SPINNING_CYCLE, "second", "Note", "first");
}

TEST(cycle_that_makes_progress_or_swaps_is_no_finding)
{
    Reaction *const healthy[] = {bounce_with_progress, bounce_and_swap};
    for (size_t i = 0; i < TD_COUNT(healthy); i++) {
        Rig rig;
        Probe first = {.start = send_note, .note = bounce};
        Probe second = {.note = healthy[i]};
        watch_pair(&rig, (TdMonitorDesc){.max_chain = 1000}, &first, &second);
        rig_finish(&rig, 0);
        assert_true(second.count >= 1500);
    }
}

static void ask(TdContext *cx, Probe *probe, int value)
{
    TD_SEND(cx, probe->other, Question, {value});
    td_publish(cx);
}

static void take_a_while(TdContext *cx, Probe *probe, int value)
{
    (void)value;
    TdSectionStats asker;
    while (td_section_stats(cx, probe->other, &asker) && asker.commands == 0)
        sleep_for(TD_MILLISECOND);
    sleep_for(TD_MILLISECOND);
}

TEST(stall_names_the_section_that_dropped_the_ball_and_ends_the_run)
{
    Rig rig;
    Probe asker = {.note = ask};
    Probe silent = {.start = send_note, .question = take_a_while};
    watch_pair(&rig, (TdMonitorDesc){.patience = PATIENCE}, &asker, &silent);
    TdError error;
    assert_false(td_pool_run(rig.pool, &error));
    td_pool_destroy(rig.pool);
    assert_string_equal(error.message,
                        "the pool stalled: nothing was left that could wake \"first\", \"second\"");
    assert_finding(only_finding(&rig, TD_STALLED_POOL, "Question"), TD_STALLED_POOL, "second",
                   "Question", "first");
    assert_int_equal(asker.closes + silent.closes, 2);
}

#define LONG_PATIENCE (500 * TD_MILLISECOND)

static void pause_for_long(TdContext *cx, Probe *probe)
{
    TD_SEND_AFTER(cx, probe->other, 3 * LONG_PATIENCE / 2, Note, {1});
}

/* As in a minimised window, with a steady backlog behind it. */
static void swap_for_long(TdContext *cx, Probe *probe, int value)
{
    (void)probe;
    for (int i = 0; i < 5000; i++)
        TD_SEND(cx, td_self(cx), Question, {value});
    td_blocking_begin(cx, "swap");
    sleep_for(3 * LONG_PATIENCE / 2);
    td_blocking_end(cx);
    td_stop(cx);
}

TEST(long_pause_long_swap_and_steady_backlog_are_no_findings)
{
    Rig rig;
    Probe game = {.start = pause_for_long};
    Probe render = {.note = swap_for_long};
    watch_pair(&rig, (TdMonitorDesc){.patience = LONG_PATIENCE}, &game, &render);
    rig_finish(&rig, 0);
    ASSERT_LOG(render, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_reaction_is_reported_once_with_section_command_and_sender),
        cmocka_unit_test(growing_queue_names_who_fills_it_and_with_what),
        cmocka_unit_test(spinning_cycle_names_a_link_of_it),
        cmocka_unit_test(cycle_that_makes_progress_or_swaps_is_no_finding),
        cmocka_unit_test(stall_names_the_section_that_dropped_the_ball_and_ends_the_run),
        cmocka_unit_test(long_pause_long_swap_and_steady_backlog_are_no_findings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
