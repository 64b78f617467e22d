#include "harness.h"
#include "work.h"

static void handle_0(Totals *totals, const Body *body)
{
    handle(totals, body, 0);
}

static void handle_1(Totals *totals, const Body *body)
{
    handle(totals, body, 1);
}

static void handle_2(Totals *totals, const Body *body)
{
    handle(totals, body, 2);
}

static void handle_3(Totals *totals, const Body *body)
{
    handle(totals, body, 3);
}

Handler *const handlers[4] = {handle_0, handle_1, handle_2, handle_3};

double stream_rate(const Totals *totals, uint64_t count, TdNanos elapsed)
{
    /* Kind k gets the numbers k, k + 4, ..., and adds twice the number and 3 for each. */
    uint64_t each = count / 4;
    for (uint64_t kind = 0; kind < 4; kind++)
        TD_ASSERT(totals->sums[kind] == each * (4 * (each - 1) + 2 * kind + 3));
    return (double)count * 1e3 / (double)elapsed;
}

int main(int argc, char **argv)
{
    static const BenchCase cases[] = {
        {"stream",
         "million/s",
         {{"tandem", tandem_stream},
          {"mutex_queue", mutex_queue_stream},
          {"caf", caf_stream},
          {"concurrentqueue_bulk", concurrentqueue_stream},
          {"bare_ring", bare_ring_stream}}},
        {"round_trip",
         "ns",
         {{"tandem", tandem_round_trip}, {"spin", spin_round_trip}, {"caf", caf_round_trip}}},
        {"local_round_trip",
         "ns",
         {{"tandem", tandem_local_round_trip}, {"caf", caf_local_round_trip}}},
        {"crowded_hop", "ns", {{"tandem", tandem_crowded_hop}, {"condvar", condvar_crowded_hop}}},
        {"idle", "% of a core", {{"tandem", tandem_idle}}},
        {"toggle", "us", {{"tandem", tandem_toggle}}},
        {"timer_lateness", "us", {{"tandem", tandem_timer_lateness}}},
    };
    return bench_main(argc, argv, cases, TD_COUNT(cases));
}
