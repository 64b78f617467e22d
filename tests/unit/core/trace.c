#include "probe.h"

#include <stdlib.h>

static void send_notes(TdContext *cx, Probe *probe)
{
    for (int i = 2; i >= -1; i--)
        TD_SEND(cx, probe->other, Note, {i});
}

static void draw_and_swap(TdContext *cx, Probe *probe, int value)
{
    if (value >= 0)
        return;
    td_span_begin(cx, "frame");
    td_blocking_begin(cx, "swap");
    sleep_for(2 * TD_MILLISECOND);
    td_blocking_end(cx);
    probe->time = td_span_end(cx);
    td_stop(cx);
}

static const TdSpan *named(const TdSpan *spans, size_t count, const char *name)
{
    while (count > 0 && strcmp(spans[count - 1].name, name) != 0)
        count--;
    assert_int_not_equal(count, 0);
    return &spans[count - 1];
}

static void assert_inside(const TdSpan *inner, const TdSpan *outer)
{
    assert_true(outer->start <= inner->start && inner->end <= outer->end && inner < outer);
}

TEST(spans_nest_and_say_who_ran_what_for_whom)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 2});
    Probe game = {.start = send_notes};
    Probe render = {.note = draw_and_swap};
    probe_pair(&rig, &game, &render);
    assert_true(td_pool_run(rig.pool, NULL));

    TdTraceCursor cursor = {0};
    TdSpan spans[32];
    size_t count = td_trace_read(rig.cx, &cursor, spans, 2);
    count += td_trace_read(rig.cx, &cursor, spans + count, TD_COUNT(spans) - count);
    const TdSpan *batch = named(spans, count, "Note");
    const TdSpan *frame = named(spans, count, "frame");
    const TdSpan *swap = named(spans, count, "swap");
    assert_inside(swap, frame);
    assert_inside(frame, batch);
    assert_true(batch->kind == TD_SPAN_BATCH && frame->kind == TD_SPAN_NAMED);
    assert_int_equal(swap->kind, TD_SPAN_BLOCKING);
    assert_int_equal(frame->end - frame->start, render.time);
    assert_int_equal(batch->commands, 4);
    assert_int_equal(batch->thread, 1);
    assert_string_equal(batch->section_name, "second");
    assert_true(td_same_address(batch->section, render.address));
    assert_true(td_same_address(batch->sender, game.address));

    TdNanos total = 0;
    for (size_t i = 0; i < count; i++)
        total += spans[i].kind == TD_SPAN_BATCH ? spans[i].end - spans[i].start : 0;
    TdPoolStats stats = td_pool_stats(rig.cx);
    assert_int_equal(stats.blocked, swap->end - swap->start);
    assert_int_equal(stats.busy + stats.blocked, total);
    assert_int_equal(td_trace_read(rig.cx, &cursor, spans, TD_COUNT(spans)), 0);
    td_pool_destroy(rig.pool);
}

static void log_counters(TdContext *cx, Probe *probe)
{
    TdSectionStats stats = {0};
    TdAddress open[4];
    td_section_stats(cx, probe->other, &stats);
    probe_log(probe, (int)stats.queued);
    probe_log(probe, (int)stats.commands);
    probe_log(probe, stats.blocked >= TD_MILLISECOND);
    probe_log(probe, (int)td_list_sections(cx, open, TD_COUNT(open)));
}

static void send_and_count(TdContext *cx, Probe *probe)
{
    send_notes(cx, probe);
    td_publish(cx);
    log_counters(cx, probe);
    TD_SEND_RECEIPT(cx, probe->other, Question, {0});
}

static void count_again(TdContext *cx, Probe *probe, int value)
{
    (void)value;
    log_counters(cx, probe);
    td_stop(cx);
}

static void block_briefly(TdContext *cx, Probe *probe, int value)
{
    (void)probe;
    td_blocking_begin(cx, "swap");
    sleep_for(value > 0 ? TD_MILLISECOND : 0);
    td_blocking_end(cx);
}

TEST(counters_follow_commands_from_queued_to_handled)
{
    Probe counter = {.start = send_and_count, .question = count_again};
    Probe counted = {.note = block_briefly};
    run_pair(1, &counter, &counted);
    ASSERT_LOG(counter, 4, 0, false, 2, 0, 5, true, 2);
}

enum { LAPS = 10 * TD_TRACE_SPANS };

static void run_laps(TdContext *cx, Probe *probe, int value)
{
    (void)value;
    if (probe->count == LAPS) {
        TD_SEND(cx, probe->other, Note, {-1});
        return;
    }
    td_span_begin(cx, "lap");
    td_span_end(cx);
    TD_SEND(cx, td_self(cx), Note, {0});
}

typedef struct {
    TdTraceCursor cursor;
    TdNanos last_end;
    uint64_t read, torn;
} Reader;

static void read_spans(TdContext *cx, Reader *reader, const Note *note)
{
    TdSpan spans[64];
    memset(reader->cursor.next, 0x7F, sizeof reader->cursor.next[0]); /* only thread 1's */
    size_t count = td_trace_read(cx, &reader->cursor, spans, TD_COUNT(spans));
    for (const TdSpan *span = spans; span < spans + count; span++) {
        bool is_lap = strcmp(span->name, "lap") == 0;
        reader->torn += span->start > span->end || span->end < reader->last_end;
        reader->torn += is_lap != (span->kind == TD_SPAN_NAMED) || (is_lap && span->commands);
        reader->last_end = span->end;
    }
    reader->read += count;
    td_progress(cx);
    if (note->value < 0)
        td_stop(cx);
    else
        TD_SEND(cx, td_self(cx), Note, {0});
}
TD_SECTION(Reader, TD_ON(Note, read_spans));

TEST(reader_that_is_lapped_sees_no_torn_span_and_counts_its_losses)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 2});
    Reader reader = {0};
    Probe runner = {.note = run_laps, .other = TD_SPAWN(rig.cx, Reader, &reader, {0})};
    TD_SEND(rig.cx, probe_spawn(rig.cx, &runner, (TdSectionDesc){.thread = 1}), Note, {0});
    TD_SEND(rig.cx, runner.other, Note, {0});
    assert_true(td_pool_run(rig.pool, NULL));
    assert_int_equal(reader.torn, 0);

    enum { SPANS = 2 * LAPS - 1 + 2 }; /* a lap and a batch each but the last, start and close */
    TdSpan *spans = TD_NEW(TdSpan, TD_TRACE_SPANS);
    reader.read += td_trace_read(rig.cx, &reader.cursor, spans, TD_TRACE_SPANS);
    assert_int_equal(reader.read + reader.cursor.lost, SPANS);
    free(spans);
    td_pool_destroy(rig.pool);
}

static void forget_to_end(TdContext *cx, Probe *probe)
{
    td_span_begin(cx, "draw");
    stop_now(cx, probe);
}

static void run_with_open_span(void)
{
    Probe first = {.start = forget_to_end};
    Probe second = {0};
    run_pair(1, &first, &second);
}

TEST(span_left_open_is_fatal)
{
    assert_fatal(run_with_open_span, "section \"first\" left its span \"draw\" open");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spans_nest_and_say_who_ran_what_for_whom),
        cmocka_unit_test(counters_follow_commands_from_queued_to_handled),
        cmocka_unit_test(reader_that_is_lapped_sees_no_torn_span_and_counts_its_losses),
        cmocka_unit_test(span_left_open_is_fatal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
