/* A writer stages records privately and files them, a batch at a time, in a hashed bucket. */
#include "state.h"

#include <string.h>

enum {
    /* Enough to make the lock's cost vanish, and little enough to stay in the first-level cache. */
    BATCH_SIZE = 8 * 1024,
    RECORD_HEAD_BOUND = 1 + MAX_VARINT_SIZE,
    BATCH_HEAD_BOUND = 3 * MAX_VARINT_SIZE,
};

/* The last step of SplitMix64. */
static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* How many ticks early a batch is filed: earlier, never later, so a reader knows when a tick is
 * whole. */
static uint32_t choose_age(uint32_t tick, uint32_t stamp, uint32_t epsilon)
{
    return (uint32_t)((mix((uint64_t)tick << 32 | stamp) >> 32) * epsilon >> 32);
}

/* A tick's buckets lie in at most two templates, so remembering two nearly always hits. */
static Bucket *find_bucket(TdWriter *writer, int64_t number)
{
    KnownTemplate *known = writer->known;
    for (size_t i = 0; i < TD_COUNT(writer->known); i++)
        if (number >= known[i].first && number < known[i].end)
            return &known[i].buckets[number - known[i].first];
    const Template *template = td_chain_reach(&writer->archive->chain, number, writer->tick);
    KnownTemplate *older = &known[known[1].end < known[0].end];
    *older = (KnownTemplate){template->first, template->end, template->buckets};
    return &older->buckets[number - older->first];
}

/* Waits for a busy bucket, because hashing again could starve. */
static void lock_bucket(TdArchive *archive, Bucket *bucket)
{
    if (pthread_mutex_trylock(&bucket->lock) == 0)
        return;
    atomic_fetch_add_explicit(&archive->busy_buckets, 1, memory_order_relaxed);
    pthread_mutex_lock(&bucket->lock);
}

static void file_batch(TdWriter *writer)
{
    Buffer *staged = &writer->staged;
    uint32_t stamp = writer->sequence++ * TD_MAX_WRITERS + writer->index;
    uint32_t age = choose_age(writer->tick, stamp, writer->archive->header.fields.epsilon);
    Bucket *bucket = find_bucket(writer, (int64_t)writer->tick - age);

    lock_bucket(writer->archive, bucket);
    uint8_t *to = buffer_reserve(&bucket->batches, BATCH_HEAD_BOUND + staged->size);
    to = store_varint(store_varint(store_varint(to, (uint32_t)staged->size), age), stamp);
    memcpy(to, staged->bytes, staged->size);
    buffer_commit(&bucket->batches, to + staged->size);
    bucket->batch_count++;
    pthread_mutex_unlock(&bucket->lock);

    staged->size = 0;
    writer->last_tick = writer->tick;
}

static void fail(TdWriter *writer, const char *what, size_t value, size_t limit)
{
    TdError reason;
    td_fail(&reason, "%s is %zu, and the limit is %zu", what, value, limit);
    td_archive_stop(writer->archive, TD_ARCHIVE_FAILED, &reason);
    writer->muted = writer->dropping = true;
}

/* See td_archive_seal() for why the pin comes before the clock. */
static uint32_t pin_tick(TdWriter *writer, uint32_t tick)
{
    tick = tick > writer->tick ? tick : writer->tick;
    atomic_store(&writer->pin, tick);
    uint32_t clock = atomic_load(&writer->archive->clock);
    if (clock <= tick)
        return tick;
    atomic_store(&writer->pin, clock);
    return clock;
}

uint32_t td_writer_begin(TdWriter *writer, uint32_t tick)
{
    TD_ASSERT(!writer->open);
    writer->open = true;
    uint32_t stamp = pin_tick(writer, tick < TD_MAX_TICK ? tick : TD_MAX_TICK);
    if (tick > TD_MAX_TICK)
        fail(writer, "the tick", tick, TD_MAX_TICK);
    if (stamp != writer->tick)
        writer->sequence = 0;
    writer->tick = stamp;
    writer->late = stamp != tick;
    writer->muted = archive_is_muted(writer->archive);
    writer->dropping = writer->muted || archive_drops(writer->archive, stamp);
    return stamp;
}

void td_writer_end(TdWriter *writer)
{
    TdArchive *archive = writer->archive;
    TD_ASSERT(writer->open);
    writer->open = false;
    if (writer->staged.size > 0)
        file_batch(writer);
    atomic_store(&writer->pin, NOT_PINNED);
    /* If things have moved on meanwhile, this writer may be all that they were waiting for. */
    if (atomic_load(&archive->finishing))
        td_archive_close_if_idle(archive);
    else if (atomic_load(&archive->clock) > writer->tick)
        td_archive_seal(archive);
}

static void end_record(TdWriter *writer, const uint8_t *end)
{
    buffer_commit(&writer->staged, end);
    if (writer->staged.size >= BATCH_SIZE)
        file_batch(writer);
}

void td_write(TdWriter *writer, uint32_t kind, const void *bytes, size_t size)
{
    TD_ASSERT(writer->open && kind <= TD_MAX_RECORD_KIND);
    if (size > TD_MAX_RECORD_SIZE)
        fail(writer, "a record's size", size, TD_MAX_RECORD_SIZE);
    if (writer->muted)
        return;
    uint8_t *to = buffer_reserve(&writer->staged, RECORD_HEAD_BOUND + size);
    *to = (uint8_t)kind;
    to = store_varint(to + 1, (uint32_t)size);
    if (size > 0)
        memcpy(to, bytes, size);
    end_record(writer, to + size);
}

void td_write_droppable(TdWriter *writer, uint32_t kind, const void *bytes, size_t size)
{
    if (!writer->dropping)
        td_write(writer, kind, bytes, size);
}

static void check_table_use(const TdWriter *writer, WrittenTable *table, const char *name)
{
    if (table->writer && table->writer != writer)
        td_fatal("table '%s' is written by two writers", name);
    if (writer->late || table->last_tick == writer->tick)
        td_fatal("table '%s' is written late or twice, on tick %u", name, writer->tick);
    table->writer = writer;
}

void td_write_table(TdWriter *writer, uint32_t table, uint32_t rows, const TdCells *columns)
{
    const TdArchiveHeader *header = &writer->archive->header.fields;
    TD_ASSERT(writer->open && table < header->table_count);
    if (rows > TD_MAX_ROWS)
        fail(writer, "a table's number of rows", rows, TD_MAX_ROWS);
    if (writer->dropping)
        return;
    WrittenTable *written = &writer->archive->tables[table];
    check_table_use(writer, written, header->tables[table].name);
    bool key = writer->tick % header->keyframe_ticks == 0 || written->last_tick + 1 != writer->tick;
    written->last_tick = writer->tick;

    /* The size comes first and is known last, so the body is coded further on and moved back. */
    size_t bound = RECORD_HEAD_BOUND + td_coded_size_bound(written->coder, rows);
    uint8_t *to = buffer_reserve(&writer->staged, bound), *body = to + RECORD_HEAD_BOUND;
    size_t size = (size_t)(td_encode_table(written->coder, body, key, rows, columns) - body);
    *to = (uint8_t)((key ? TAG_KEY : TAG_DELTA) + table);
    to = store_varint(to + 1, (uint32_t)size);
    memmove(to, body, size);
    end_record(writer, to + size);
}

bool td_write_marker(TdWriter *writer, uint32_t kind, int32_t value)
{
    TD_ASSERT(writer->open);
    _Atomic uint32_t *count = &writer->archive->marker_count;
    if (writer->muted || *count >= TD_MAX_MARKERS || (*count)++ >= TD_MAX_MARKERS)
        return false;
    td_chain_note(&writer->archive->chain, &(Note){NOTE_MARKER, writer->tick, kind, value});
    writer->last_tick = writer->tick;
    return true;
}
