/* The archive as a contestant, through its public interface. */
#include "race.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <tandem/recording.h>
#include <time.h>

enum {
    /* Between rounds, enough idle ticks to seal all of one. A multiple of the template's size. */
    ROUND_TICKS = TICKS + 256,
};

/* While it is held, the I/O thread sleeps here and everything stays in memory. */
typedef struct Drain {
    TdSink sink;
    _Atomic bool held;
} Drain;

typedef struct Archived {
    Log log;
    Drain drain;
    TdArchive *archive;
    uint32_t first_tick; /* of this round */
} Archived;

static void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 2 * TD_MILLISECOND}, NULL);
}

static bool discard(TdSink *sink, const uint8_t *bytes, size_t size, TdError *error)
{
    (void)bytes, (void)size, (void)error;
    while (((Drain *)sink)->held)
        nap();
    return true;
}

static void write_tick(Log *log, uint32_t thread, uint32_t tick, uint32_t count)
{
    const Archived *archived = (Archived *)log;
    TdWriter *writer = td_archive_writer(archived->archive, thread);
    td_writer_begin(writer, archived->first_tick + tick);
    for (uint32_t i = 0; i < count; i++) {
        Record record = make_record(thread, tick, i);
        td_write(writer, 0, &record, sizeof record);
    }
    td_writer_end(writer);
}

static void advance(Log *log, uint32_t tick)
{
    const Archived *archived = (Archived *)log;
    td_archive_advance(archived->archive, archived->first_tick + tick);
}

static void start(Archived *archived, uint32_t epsilon, TdSink *sink)
{
    *archived = (Archived){.log = {write_tick, advance}, .drain.sink.write = discard};
    TdArchiveDesc desc = {.header = {.writer_count = MAX_THREADS, .epsilon = epsilon},
                          .template_buckets = epsilon < 32 ? 32 : 0,
                          .sink = sink ? sink : &archived->drain.sink,
                          .uncompressed = true,
                          .memory_cap = UINT32_MAX};
    archived->archive = td_archive_create(&desc, NULL);
    TD_ASSERT(archived->archive);
}

static double run_round(Archived *archived, Race race, bool held)
{
    uint64_t before = td_archive_health(archived->archive).bytes_written;
    archived->drain.held = held;
    double seconds = race_run(race, &archived->log);
    archived->drain.held = false;

    TdNanos ended = td_now();
    td_archive_advance(archived->archive, archived->first_tick += ROUND_TICKS);
    while (td_archive_health(archived->archive).bytes_waiting > 0)
        nanosleep(&(struct timespec){.tv_nsec = 50 * TD_MICROSECOND}, NULL);
    uint64_t written = td_archive_health(archived->archive).bytes_written - before;
    TD_ASSERT(written >= (uint64_t)TICKS * race.records_per_tick * sizeof(Record));
    return held ? seconds : seconds + (double)(td_now() - ended) / (double)TD_SECOND;
}

/* One archive serves every round, as one serves a whole match, so its pools are warm. */
static Archived *the_archive(bool one_bucket)
{
    static Archived archives[2];
    Archived *archived = &archives[one_bucket];
    if (!archived->archive)
        start(archived, one_bucket ? 1 : 16, NULL);
    return archived;
}

double tandem_in_memory(Race race)
{
    return run_round(the_archive(false), race, true);
}

double tandem_one_bucket(Race race)
{
    return run_round(the_archive(true), race, true);
}

double tandem_written(Race race)
{
    return run_round(the_archive(false), race, false);
}

double busy_buckets(uint32_t epsilon)
{
    Archived archived;
    start(&archived, epsilon, NULL);
    /* Few enough records for one batch a writer and tick, which is what the formula is about. */
    race_run((Race){MAX_THREADS, true, MAX_THREADS * 200}, &archived.log);
    uint64_t waits = td_archive_health(archived.archive).busy_buckets;
    TD_ASSERT(td_archive_destroy(archived.archive, NULL));
    return (double)waits / TICKS;
}

typedef struct Keeper {
    TdSink sink;
    size_t size;
    uint8_t bytes[1024 * 1024];
} Keeper;

static bool keep(TdSink *sink, const uint8_t *bytes, size_t size, TdError *error)
{
    Keeper *keeper = (Keeper *)sink;
    if (size > sizeof keeper->bytes - keeper->size)
        return td_fail(error, "the recording is larger than expected");
    memcpy(keeper->bytes + keeper->size, bytes, size);
    keeper->size += size;
    return true;
}

static uint32_t count_shared(TdPlayer *player)
{
    int32_t picked[MAX_THREADS];
    uint32_t shared = 0, count = 0;
    for (TdRecord record; count < MAX_THREADS && td_player_record(player, &record); count++) {
        bool taken = false;
        for (uint32_t i = 0; i < count; i++)
            taken |= picked[i] == record.bucket;
        shared += taken;
        picked[count] = record.bucket;
    }
    return shared;
}

double shared_buckets(uint32_t epsilon)
{
    enum { SAMPLE_TICKS = 6000 };
    Keeper *keeper = TD_NEW(Keeper, 1);
    keeper->sink.write = keep;
    Archived archived;
    start(&archived, epsilon, &keeper->sink);
    for (uint32_t tick = 0; tick < SAMPLE_TICKS; tick++) {
        advance(&archived.log, tick);
        for (uint32_t thread = 0; thread < MAX_THREADS; thread++)
            write_tick(&archived.log, thread, tick, 1);
    }
    TD_ASSERT(td_archive_destroy(archived.archive, NULL));

    TdRecording *recording =
        td_recording_open_memory(keeper->bytes, keeper->size, TD_OPEN_PLAY, NULL);
    TdPlayer *player = td_player_create(recording, NULL, 0, NULL);
    uint32_t shared = 0;
    for (TdPlayed played; td_player_read(player, &played) == TD_PLAY_TICK;)
        shared += count_shared(player);
    td_player_destroy(player);
    td_recording_close(recording);
    free(keeper);
    return (double)shared / SAMPLE_TICKS;
}
