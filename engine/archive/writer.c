/* A writer stages records privately and files them, a batch at a time, in a hashed bucket. */
#include "state.h"

#include <string.h>

enum { RECORD_HEAD_BOUND = 1 + MAX_VARINT_SIZE };

static Writer *writer_of(TdWriter *handle)
{
    return (Writer *)handle;
}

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
static Bucket *find_bucket(Writer *writer, int64_t number)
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

static void file_batch(Writer *writer)
{
    FiledBatch *batch = writer->batch;
    if (!batch)
        return;
    batch->size = (uint32_t)(writer->space.at - batch->records);
    batch->stamp = writer->sequence++ * TD_MAX_WRITERS + writer->index;
    batch->age = choose_age(writer->tick, batch->stamp, writer->archive->header.fields.epsilon);
    Bucket *bucket = find_bucket(writer, (int64_t)writer->tick - batch->age);

    lock_bucket(writer->archive, bucket);
    batch->next = bucket->newest;
    bucket->newest = batch;
    pthread_mutex_unlock(&bucket->lock);

    writer->batch = NULL;
    writer->space.end = writer->space.at;
    writer->last_tick = writer->tick;
}

/* Right after the last one if the block has room for `size` bytes of records, else in a new one. */
static void start_batch(Writer *writer, size_t size)
{
    size_t needed = sizeof(FiledBatch) + size;
    size_t used = (size_t)(writer->space.at - writer->block->bytes);
    used += -used % _Alignof(FiledBatch);
    if (used + needed > writer->block->size) {
        writer->block =
            td_chain_swap_block(&writer->archive->chain, writer->block, writer->tick, needed);
        used = 0;
    }
    writer->batch = (FiledBatch *)(writer->block->bytes + used);
    writer->space = (TdWriter){writer->batch->records, writer->block->bytes + writer->block->size};
}

static uint8_t *stage_record(Writer *writer, uint32_t tag, size_t size)
{
    if (RECORD_HEAD_BOUND + size > (size_t)(writer->space.end - writer->space.at)) {
        file_batch(writer);
        start_batch(writer, RECORD_HEAD_BOUND + size);
    }
    *writer->space.at = (uint8_t)tag;
    uint8_t *bytes = store_varint(writer->space.at + 1, (uint32_t)size);
    writer->space.at = bytes + size;
    return bytes;
}

static void fail(Writer *writer, const char *what, size_t value, size_t limit)
{
    TdError reason;
    td_fail(&reason, "%s is %zu, and the limit is %zu", what, value, limit);
    td_archive_stop(writer->archive, TD_ARCHIVE_FAILED, &reason);
    writer->muted = writer->dropping = true;
}

/* See td_archive_seal() for why the pin comes before the clock. */
static uint32_t pin_tick(Writer *writer, uint32_t tick)
{
    tick = tick > writer->tick ? tick : writer->tick;
    atomic_store(&writer->pin, tick);
    uint32_t clock = atomic_load(&writer->archive->clock);
    if (clock <= tick)
        return tick;
    atomic_store(&writer->pin, clock);
    return clock;
}

uint32_t td_writer_begin(TdWriter *handle, uint32_t tick)
{
    Writer *writer = writer_of(handle);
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

void td_writer_end(TdWriter *handle)
{
    Writer *writer = writer_of(handle);
    TdArchive *archive = writer->archive;
    TD_ASSERT(writer->open);
    writer->open = false;
    file_batch(writer);
    atomic_store(&writer->pin, NOT_PINNED);
    /* If things have moved on meanwhile, this writer may be all that they were waiting for. */
    if (atomic_load(&archive->finishing))
        td_archive_close_if_idle(archive);
    else if (atomic_load(&archive->clock) > writer->tick)
        td_archive_seal(archive);
}

uint8_t *td_write_space(TdWriter *handle, uint32_t kind, size_t size)
{
    Writer *writer = writer_of(handle);
    TD_ASSERT(writer->open && kind <= TD_MAX_RECORD_KIND);
    if (size > TD_MAX_RECORD_SIZE)
        fail(writer, "a record's size", size, TD_MAX_RECORD_SIZE);
    return writer->muted ? NULL : stage_record(writer, kind, size);
}

void td_write_droppable(TdWriter *handle, uint32_t kind, const void *bytes, size_t size)
{
    if (!writer_of(handle)->dropping)
        td_write(handle, kind, bytes, size);
}

static void check_table_use(const Writer *writer, WrittenTable *table, const char *name)
{
    if (table->writer && table->writer != writer)
        td_fatal("table '%s' is written by two writers", name);
    if (writer->late || table->last_tick == writer->tick)
        td_fatal("table '%s' is written late or twice, on tick %u", name, writer->tick);
    table->writer = writer;
}

void td_write_table(TdWriter *handle, uint32_t table, uint32_t rows, const TdCells *columns)
{
    Writer *writer = writer_of(handle);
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

    uint8_t *coded = buffer_reserve(&writer->coded, td_coded_size_bound(written->coder, rows));
    size_t size = (size_t)(td_encode_table(written->coder, coded, key, rows, columns) - coded);
    memcpy(stage_record(writer, (key ? TAG_KEY : TAG_DELTA) + table, size), coded, size);
}

bool td_write_marker(TdWriter *handle, uint32_t kind, int32_t value)
{
    Writer *writer = writer_of(handle);
    TD_ASSERT(writer->open);
    _Atomic uint32_t *count = &writer->archive->marker_count;
    if (writer->muted || *count >= TD_MAX_MARKERS || atomic_fetch_add(count, 1) >= TD_MAX_MARKERS)
        return false;
    td_chain_note(&writer->archive->chain, &(Note){NOTE_MARKER, writer->tick, kind, value});
    writer->last_tick = writer->tick;
    return true;
}
