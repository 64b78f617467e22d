/* The usual ways to share a log. They store the bare 32 bytes, with no kind, size or tick, in
 * memory that is sized in advance, and their code is inlined into the loop. */
#include "race.h"

#include <pthread.h>
#include <string.h>

enum {
    STAGED_RECORDS = 64,
    EPSILON = 16,
    BUCKETS = TICKS + EPSILON,
    BUCKET_RECORDS = RECORDS_PER_TICK * 5 / 4,
};

typedef struct Lane {
    _Alignas(64) pthread_mutex_t lock;
    Record *records;
    size_t count;
} Lane;

typedef struct Peer {
    Log log;
    Lane lanes[BUCKETS];
} Peer;

static void append_locked(Lane *lane, const Record *records, size_t count)
{
    pthread_mutex_lock(&lane->lock);
    memcpy(lane->records + lane->count, records, count * sizeof *records);
    lane->count += count;
    pthread_mutex_unlock(&lane->lock);
}

static void write_to_one_log(Log *log, uint32_t thread, uint32_t tick, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        Record record = make_record(thread, tick, i);
        append_locked(((Peer *)log)->lanes, &record, 1);
    }
}

static void write_staged(Log *log, uint32_t thread, uint32_t tick, uint32_t count)
{
    Record staged[STAGED_RECORDS];
    for (uint32_t i = 0; i < count; i += STAGED_RECORDS) {
        for (uint32_t j = 0; j < STAGED_RECORDS; j++)
            staged[j] = make_record(thread, tick, i + j);
        append_locked(((Peer *)log)->lanes, staged, STAGED_RECORDS);
    }
}

static void write_to_random_buckets(Log *log, uint32_t thread, uint32_t tick, uint32_t count)
{
    uint64_t random = tick * MAX_THREADS + thread;
    for (uint32_t i = 0; i < count; i++) {
        random = random * 6364136223846793005 + 1442695040888963407;
        Record record = make_record(thread, tick, i);
        append_locked(&((Peer *)log)->lanes[tick + (random >> 32) % EPSILON], &record, 1);
    }
}

static void write_privately(Log *log, uint32_t thread, uint32_t tick, uint32_t count)
{
    Lane *lane = &((Peer *)log)->lanes[thread];
    Record *to = lane->records + lane->count;
    for (uint32_t i = 0; i < count; i++)
        to[i] = make_record(thread, tick, i);
    lane->count += count;
}

static double run_peer(Race race, Log log, size_t lanes)
{
    static Record memory[BUCKETS * BUCKET_RECORDS];
    static bool touched;
    if (!touched)
        memset(memory, 1, sizeof memory);
    touched = true;

    Peer peer = {.log = log};
    for (size_t i = 0; i < lanes; i++) {
        pthread_mutex_init(&peer.lanes[i].lock, NULL);
        peer.lanes[i].records = memory + TD_COUNT(memory) / lanes * i;
    }
    double seconds = race_run(race, &peer.log);
    size_t kept = 0;
    for (size_t i = 0; i < lanes; i++) {
        TD_ASSERT(peer.lanes[i].count <= TD_COUNT(memory) / lanes);
        kept += peer.lanes[i].count;
        pthread_mutex_destroy(&peer.lanes[i].lock);
    }
    TD_ASSERT(kept == RECORDS);
    return seconds;
}

double mutex_append(Race race)
{
    return run_peer(race, (Log){.write_tick = write_to_one_log}, 1);
}

double staged_mutex(Race race)
{
    return run_peer(race, (Log){.write_tick = write_staged}, 1);
}

double random_bucket(Race race)
{
    return run_peer(race, (Log){.write_tick = write_to_random_buckets}, BUCKETS);
}

double private_buffer(Race race)
{
    return run_peer(race, (Log){.write_tick = write_privately}, race.threads);
}
