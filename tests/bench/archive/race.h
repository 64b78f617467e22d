/* Threads that append the same records, tick by tick, to whichever log they are given. */
#ifndef BENCH_ARCHIVE_RACE_H
#define BENCH_ARCHIVE_RACE_H

#include <tandem/base.h>

enum {
    MAX_THREADS = 4,
    TICKS = 512,
    RECORDS_PER_TICK = 4096, /* of all threads together */
    RECORDS = TICKS * RECORDS_PER_TICK,
};

typedef struct Record {
    uint64_t words[4];
} Record;

static inline Record make_record(uint32_t thread, uint32_t tick, uint32_t serial)
{
    return (Record){{thread, tick, serial, (uint64_t)tick * serial}};
}

/* The first member of each contestant. */
typedef struct Log Log;
struct Log {
    void (*write_tick)(Log *log, uint32_t thread, uint32_t tick, uint32_t records);
    void (*advance)(Log *log, uint32_t tick); /* to the slowest thread's; may be NULL */
};

typedef struct Race {
    uint32_t threads;
    bool lockstep; /* nobody starts a tick until all have ended the one before, as in a game */
    uint32_t records_per_tick;
} Race;

/* Returns the seconds that TICKS ticks took. */
double race_run(Race race, Log *log);

/* The contestants. Each keeps every record in memory that it has used before, and afterwards checks
 * that none is missing. */
double tandem_in_memory(Race race);
double mutex_append(Race race);
double staged_mutex(Race race);
double random_bucket(Race race);
double private_buffer(Race race);

/* With an epsilon of 1, so that all writers of a tick meet at one lock: staging alone. */
double tandem_one_bucket(Race race);

/* With the I/O thread at work too, making checksummed chunks for a sink that discards them. */
double tandem_written(Race race);

/* How many of four writers a tick pick a bucket that another has picked, read from a recording, and
 * how many then really find it locked. */
double shared_buckets(uint32_t epsilon);
double busy_buckets(uint32_t epsilon);

#endif
