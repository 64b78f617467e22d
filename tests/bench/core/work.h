/* The work that every contestant does. */
#ifndef BENCH_CORE_WORK_H
#define BENCH_CORE_WORK_H

#include <tandem/base.h>

TD_BEGIN_C

/* A stream is 32-byte commands of four kinds in turn, each of which a handler adds to a total. */
typedef struct Body {
    uint64_t words[4];
} Body;

typedef struct Totals {
    uint64_t sums[4];
} Totals;

/* For queues that carry one type: the kind takes the place of Tandem's header word. */
typedef struct Message {
    uint64_t kind;
    Body body;
} Message;

typedef void Handler(Totals *totals, const Body *body);

/* Defined in main.c, so that no contestant can fold its calls away. */
extern Handler *const handlers[4];

static inline Body body_number(uint64_t number)
{
    Body body = {{number, number + 1, number + 2, number + 3}};
    return body;
}

static inline void handle(Totals *totals, const Body *body, int kind)
{
    totals->sums[kind] += body->words[kind] + body->words[3 - kind];
}

/* Checks that all `count` commands were handled, and returns millions a second. */
double stream_rate(const Totals *totals, uint64_t count, TdNanos elapsed);

/* Slow contestants get a shorter stream, so that each takes a similar time. */
enum { LONG_STREAM = 1 << 24, SHORT_STREAM = 1 << 19, BULK = 256 };

/* How far a producer may run ahead, where the contestant can bound that. */
enum { WINDOW = 8192 };

enum { TRIPS = 100000, SLOW_TRIPS = 5000, LOCAL_TRIPS = 200000 };

double tandem_stream(void);
double mutex_queue_stream(void);
double caf_stream(void);
double concurrentqueue_stream(void);
double bare_ring_stream(void);

double tandem_round_trip(void);
double caf_round_trip(void);
double spin_round_trip(void);

double tandem_local_round_trip(void);
double caf_local_round_trip(void);

/* A token goes round more threads than there are cores, where any spinning would be in the way. */
enum { CROWDED_HOPS = 10000 };
double tandem_crowded_hop(void);
double condvar_crowded_hop(void);

double tandem_idle(void);
double tandem_toggle(void);
double tandem_timer_lateness(void);

TD_END_C

#endif
