#include "probe.h"

#include <stdlib.h>

static void send_three(TdContext *cx, Probe *probe)
{
    Note second = {2};
    TD_SEND(cx, probe->other, Note, {.value = 1});
    TD_SEND(cx, probe->other, Note, second);
    TD_SEND(cx, probe->other, Note, {-1});
}

TEST(commands_arrive_in_order_on_any_pool)
{
    const int sizes[] = {1, 2, TD_MAX_THREADS};
    for (size_t i = 0; i < TD_COUNT(sizes); i++) {
        Probe sender = {.start = send_three};
        Probe receiver = {.note = stop_at_negative};
        assert_int_equal(run_pair(sizes[i], &sender, &receiver).commands, 3);
        ASSERT_LOG(receiver, 1, 2, -1);
    }
}

static int send_and_publish(TdContext *cx, TdAddress to)
{
    TD_SEND(cx, to, Note, {1});
    td_publish(cx);
    return -2;
}

static void send_nested(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, probe->other, Note, {send_and_publish(cx, probe->other)});
}

TEST(payload_expression_may_itself_send)
{
    Probe sender = {.start = send_nested};
    Probe receiver = {.note = stop_at_negative};
    run_pair(2, &sender, &receiver);
    ASSERT_LOG(receiver, 1, -2);
}

typedef struct {
    uint8_t bytes[300001];
} Huge;
typedef struct {
    _Alignas(32) uint32_t number;
} Row;
typedef struct {
    uint8_t odd;
} Rows;
TD_COMMAND(Huge);
TD_COMMAND_WITH_TAIL(Rows, Row);

typedef struct {
    size_t rows, batches, huge, faults;
} Sink;

static void on_huge(TdContext *cx, Sink *sink, const Huge *huge)
{
    for (size_t i = 0; i < sizeof huge->bytes; i++)
        sink->huge += huge->bytes[i] == (uint8_t)i;
    td_stop(cx);
}

static void on_rows(TdContext *cx, Sink *sink, const Rows *header)
{
    const Row *rows = TD_TAIL(cx, Rows);
    size_t count = td_tail_count(cx);
    sink->faults += header->odd != 7 || !rows || (count && (uintptr_t)rows % _Alignof(Row) != 0);
    for (size_t i = 0; rows && i < count; i++)
        sink->faults += rows[i].number != sink->rows++;
    sink->batches++;
}
TD_SECTION(Sink, TD_ON(Huge, on_huge), TD_ON(Rows, on_rows));

static void number_rows(Row *rows, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        rows[i].number = first + i;
}

/* The first tail is filled last, after later sends have filled several blocks. */
static void send_rows(TdContext *cx, Probe *probe)
{
    Row *first = TD_SEND_TAIL(cx, probe->other, Rows, 3, {7});
    number_rows(TD_SEND_TAIL(cx, probe->other, Rows, 50000, {7}), 3, 50000);
    number_rows(TD_SEND_TAIL(cx, probe->other, Rows, 50000, {7}), 50003, 10);
    td_trim_tail(cx, 10);
    TD_SEND(cx, probe->other, Rows, {7});
    sleep_for(5 * TD_MILLISECOND);
    number_rows(first, 0, 3);

    Huge *huge = TD_NEW(Huge, 1);
    for (size_t i = 0; i < sizeof huge->bytes; i++)
        huge->bytes[i] = (uint8_t)i;
    TD_SEND(cx, probe->other, Huge, *huge);
    free(huge);
}

TEST(tails_and_commands_larger_than_a_block_arrive_whole_and_aligned)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 2});
    Sink sink = {0};
    Probe sender = {.start = send_rows, .other = TD_SPAWN(rig.cx, Sink, &sink, {.thread = 1})};
    probe_spawn(rig.cx, &sender, (TdSectionDesc){0});
    rig_finish(&rig, 0);
    assert_int_equal(sink.faults, 0);
    assert_int_equal(sink.rows, 50013);
    assert_int_equal(sink.batches, 4);
    assert_int_equal(sink.huge, sizeof(Huge));
}

static void ask_twice(TdContext *cx, Probe *probe)
{
    TD_SEND_REQUEST(cx, probe->other, 100, Question, {1});
    TD_SEND_REQUEST(cx, probe->other, 200, Question, {2});
}

static void answer_second_first(TdContext *cx, Probe *probe, int value)
{
    if (value == 1) {
        probe->ticket = td_ticket(cx);
        return;
    }
    TD_REPLY(cx, Question, {20});
    TD_REPLY_TO(cx, probe->ticket, Question, {10});
}

static void log_answer(TdContext *cx, Probe *probe, int value)
{
    probe_log(probe, value + (int)td_ticket(cx).id);
    if (probe->count == 2 && td_same_address(td_sender(cx), probe->other))
        td_stop(cx);
}

TEST(reply_sent_later_carries_its_own_id)
{
    Probe asker = {.start = ask_twice, .answer = log_answer};
    Probe answerer = {.question = answer_second_first};
    run_pair(2, &asker, &answerer);
    ASSERT_LOG(asker, 220, 110);
}

static void route(TdContext *cx, void *user, uint64_t id, const void *reply, size_t size)
{
    (void)cx;
    const Answer *answer = reply;
    probe_log(user, id == (TD_ROUTED_ID | 5) && size == sizeof *answer ? -answer->value : 0);
}

static void ask_through_router(TdContext *cx, Probe *probe)
{
    td_route_replies(cx, route, probe);
    TD_SEND_REQUEST(cx, probe->other, TD_ROUTED_ID | 5, Question, {3});
    TD_SEND(cx, probe->other, Question, {4});
}

static void echo(TdContext *cx, Probe *probe, int value)
{
    (void)probe;
    TD_REPLY(cx, Question, {value});
}

TEST(only_routed_replies_go_to_the_router)
{
    Probe asker = {.start = ask_through_router, .answer = log_answer};
    Probe answerer = {.question = echo};
    run_pair(2, &asker, &answerer);
    ASSERT_LOG(asker, -3, 4);
}

static void lend(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, probe->other, Loan, {&probe->signal});
}

static void keep(TdContext *cx, Probe *probe)
{
    td_keep(cx);
    stop_now(cx, probe);
}

TEST(loan_is_released_after_its_reaction_unless_kept)
{
    for (int kept = 0; kept <= 1; kept++) {
        Probe lender = {.start = lend};
        Probe borrower = {.loan = kept ? keep : stop_now};
        run_pair(2, &lender, &borrower);
        assert_int_equal(borrower.loans, 1);
        assert_int_equal(lender.signal, !kept);
    }
}

TEST(loan_is_released_when_the_pool_stops_or_never_runs)
{
    Probe lender = {.start = stop_now, .close = lend};
    Probe borrower = {0};
    run_pair(2, &lender, &borrower);
    assert_int_equal(borrower.loans, 0);
    assert_int_equal(lender.signal, 1);

    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 2});
    probe_pair(&rig, &lender, &borrower);
    lend(rig.cx, &lender);
    TD_SEND_AFTER(rig.cx, lender.other, TD_SECOND, Loan, {&lender.signal});
    td_pool_destroy(rig.pool);
    assert_int_equal(lender.signal, 3);
}

static void lend_then_ask_for_receipt(TdContext *cx, Probe *probe)
{
    lend(cx, probe);
    lend(cx, probe);
    TD_SEND_RECEIPT(cx, probe->other, Note, {-1});
}

TEST(commands_to_a_closed_section_are_counted_released_and_reported_once)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 2});
    Probe lender = {.start = lend_then_ask_for_receipt, .note = stop_at_negative};
    Probe gone = {.start = exit_now};
    probe_pair(&rig, &lender, &gone);
    rig_finish(&rig, 1);
    assert_finding(&rig.findings[0], TD_DEAD_ADDRESS, "second", "Loan", "first");
    assert_int_equal(rig.stats.dead_address, 2);
    assert_int_equal(lender.signal, 2);
}

TEST(commands_without_a_reaction_are_counted_released_and_reported_once)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 2});
    Sink sink = {0};
    Probe lender = {.start = lend_then_ask_for_receipt,
                    .note = stop_at_negative,
                    .other = TD_SPAWN(rig.cx, Sink, &sink, {.thread = 1})};
    probe_spawn(rig.cx, &lender, (TdSectionDesc){0});
    rig_finish(&rig, 1);
    assert_finding(&rig.findings[0], TD_NO_REACTION, "Sink", "Loan", "Probe");
    assert_int_equal(rig.stats.no_reaction, 2);
    assert_int_equal(lender.signal, 2);
}

TEST(zeroed_and_made_up_addresses_reach_nobody)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 1});
    Probe probe = {.note = stop_at_negative};
    TdAddress address = probe_spawn(rig.cx, &probe, (TdSectionDesc){0});
    TD_SEND(rig.cx, (TdAddress){0}, Note, {1});
    TD_SEND(rig.cx, (TdAddress){UINT64_MAX}, Note, {2});
    TD_SEND(rig.cx, address, Note, {-1});
    rig_finish(&rig, 1);
    assert_finding(&rig.findings[0], TD_DEAD_ADDRESS, "nobody", "Note", "nobody");
    assert_int_equal(rig.stats.dead_address, 2);
    ASSERT_LOG(probe, -1);
}

/* What TD_COMMAND(Note) would make in other source files, one of them for another struct. */
TEST(type_is_known_by_name_and_size_among_any_number_of_descriptors)
{
    enum { FILES = 500 };
    TdCommandType copies[FILES];
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 1});
    Probe probe = {.note = stop_at_negative};
    TdAddress address = probe_spawn(rig.cx, &probe, (TdSectionDesc){0});
    for (int i = 0; i < FILES; i++)
        copies[i] = td_command_Note;
    copies[7].size *= 2;
    for (int i = 0; i < 2 * FILES; i++)
        td_send_request_(rig.cx, address, 0, &copies[i % FILES], (const int[2]){1, 1});
    TD_SEND(rig.cx, address, Note, {-1});
    rig_finish(&rig, 1);
    assert_int_equal(rig.stats.no_reaction, 2);
    assert_int_equal(probe.count, 2 * FILES - 2 + 1);
}

enum { LOT = 1000, LOTS = 300 };

static void send_lot(TdContext *cx, Probe *probe)
{
    for (int i = 0; i < LOT; i++)
        TD_SEND(cx, probe->other, Note, {i});
    TD_SEND_RECEIPT(cx, probe->other, Note, {0});
}

static void on_receipt(TdContext *cx, Probe *probe, int value)
{
    (void)value;
    if (probe->count == LOTS || probe->peer->count != probe->count * LOT)
        td_stop(cx);
    else
        send_lot(cx, probe);
}

TEST(receipts_keep_a_fast_sender_under_a_small_cap)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 2, .max_queue_bytes = 512 * 1024});
    Probe sender = {.start = send_lot, .note = on_receipt};
    Probe receiver = {0};
    probe_pair(&rig, &sender, &receiver);
    rig_finish(&rig, 0);
    assert_int_equal(receiver.count, LOT * LOTS);
}

static void run_alone(Hook *start)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.max_queue_bytes = 512 * 1024});
    Probe first = {.start = start};
    Probe second = {.start = stop_now};
    probe_pair(&rig, &first, &second);
    rig_finish(&rig, 0);
}

static void flood(TdContext *cx, Probe *probe)
{
    for (int i = 0; i < LOT * LOTS; i++)
        TD_SEND(cx, probe->other, Note, {i});
}

static void send_endless_tail(TdContext *cx, Probe *probe)
{
    TD_SEND_TAIL(cx, probe->other, Rows, SIZE_MAX / sizeof(Row) + 2, {7});
}

static void run_flood(void)
{
    run_alone(flood);
}

static void run_endless_tail(void)
{
    run_alone(send_endless_tail);
}

TEST(passing_the_cap_is_fatal_and_names_the_sender)
{
    assert_fatal(run_flood, "section \"first\", sending to \"second\", passed the cap of 524288");
    assert_fatal(run_endless_tail, "section \"first\", sending to \"second\", passed the cap");
}

static void publish_and_wait(TdContext *cx, Probe *probe)
{
    TD_SEND(cx, probe->other, Note, {1});
    td_publish(cx);
    probe_log(probe, await_at_least(&probe->peer->signal, 1));
    TD_SEND(cx, probe->other, Note, {2});
    td_blocking_begin(cx, "swap");
    probe_log(probe, await_at_least(&probe->peer->signal, 2));
    td_blocking_end(cx);
    td_stop(cx);
}

static void raise_signal(TdContext *cx, Probe *probe, int value)
{
    (void)cx;
    atomic_store(&probe->signal, value);
}

TEST(published_commands_are_handled_while_the_sender_is_still_in_its_reaction)
{
    Probe game = {.note = raise_signal};
    Probe render = {.start = publish_and_wait};
    run_pair(2, &game, &render);
    ASSERT_LOG(render, true, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_arrive_in_order_on_any_pool),
        cmocka_unit_test(payload_expression_may_itself_send),
        cmocka_unit_test(tails_and_commands_larger_than_a_block_arrive_whole_and_aligned),
        cmocka_unit_test(reply_sent_later_carries_its_own_id),
        cmocka_unit_test(only_routed_replies_go_to_the_router),
        cmocka_unit_test(loan_is_released_after_its_reaction_unless_kept),
        cmocka_unit_test(loan_is_released_when_the_pool_stops_or_never_runs),
        cmocka_unit_test(commands_to_a_closed_section_are_counted_released_and_reported_once),
        cmocka_unit_test(commands_without_a_reaction_are_counted_released_and_reported_once),
        cmocka_unit_test(zeroed_and_made_up_addresses_reach_nobody),
        cmocka_unit_test(type_is_known_by_name_and_size_among_any_number_of_descriptors),
        cmocka_unit_test(receipts_keep_a_fast_sender_under_a_small_cap),
        cmocka_unit_test(passing_the_cap_is_fatal_and_names_the_sender),
        cmocka_unit_test(published_commands_are_handled_while_the_sender_is_still_in_its_reaction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
