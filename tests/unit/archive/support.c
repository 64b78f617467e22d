#include "support.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

uint32_t hash_of(uint64_t a, uint64_t b)
{
    uint64_t bits = (a + 1) * 0x9e3779b97f4a7c15 + b;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
    return (uint32_t)(bits >> 32);
}

uint32_t random_below(uint64_t *state, uint32_t bound)
{
    *state = *state * 6364136223846793005 + 1;
    return hash_of(*state, 0) % bound;
}

void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 100 * TD_MICROSECOND}, NULL);
}

static bool disk_write(TdSink *sink, const uint8_t *bytes, size_t size, TdError *error)
{
    Disk *disk = (Disk *)sink;
    AWAIT(!disk->stalled);
    size_t room = disk->capacity - disk->size, taken = size < room ? size : room;
    memcpy(disk->bytes + disk->size, bytes, taken);
    disk->size += taken;
    return taken == size || td_fail(error, "the simulated disk is full");
}

static bool disk_sync(TdSink *sink, TdError *error)
{
    Disk *disk = (Disk *)sink;
    disk->synced_size = disk->size;
    return !disk->sync_fails || td_fail(error, "the simulated disk cannot sync");
}

Disk *disk_create(size_t capacity)
{
    Disk *disk = TD_NEW(Disk, 1);
    disk->sink = (TdSink){disk_write, disk_sync};
    disk->bytes = malloc(capacity + 1);
    disk->capacity = capacity;
    return disk;
}

void disk_destroy(Disk *disk)
{
    free(disk->bytes);
    free(disk);
}

TdRecording *disk_open(const Disk *disk, TdOpenMode mode)
{
    TdError error;
    TdRecording *recording = td_recording_open_memory(disk->bytes, disk->size, mode, &error);
    if (!recording)
        fail_msg("%s", error.message);
    return recording;
}

static const TdColumn story_columns[] = {{"x", TD_I32, 2}, {"mood", TD_U8, 1}};
const TdTable story_table = {"things", story_columns, TD_COUNT(story_columns)};

typedef struct Things {
    uint32_t rows;
    int32_t x[STORY_MAX_ROWS];
    uint8_t mood[STORY_MAX_ROWS];
} Things;

static void make_things(Things *things, uint32_t tick)
{
    things->rows = 5 + tick / 16 % 7;
    for (uint32_t row = 0; row < things->rows; row++) {
        things->x[row] = (int32_t)(tick % 100000 * row) - (int32_t)(hash_of(tick, row) % 3);
        things->mood[row] = (uint8_t)hash_of(tick / 40, row);
    }
}

TdArchiveDesc story_desc(TdSink *sink)
{
    return (TdArchiveDesc){.header = {.tables = &story_table, .table_count = 1, .writer_count = 2},
                           .sink = sink};
}

TdArchive *create_archive(const TdArchiveDesc *desc)
{
    TdError error;
    TdArchive *archive = td_archive_create(desc, &error);
    if (!archive)
        fail_msg("%s", error.message);
    return archive;
}

void story_write(TdArchive *archive, uint32_t first_tick, uint32_t last_tick)
{
    TdWriter *player = td_archive_writer(archive, 0), *world = td_archive_writer(archive, 1);
    for (uint32_t tick = first_tick; tick <= last_tick; tick++) {
        td_archive_advance(archive, tick);
        td_writer_begin(player, tick);
        td_write(player, STORY_INPUT, &tick, sizeof tick);
        if (tick % STORY_MARKER_TICKS == 0)
            td_write_marker(player, 7, -(int32_t)tick);
        td_writer_end(player);

        Things things;
        make_things(&things, tick);
        td_writer_begin(world, tick);
        td_write_table(world, 0, things.rows, (TdCells[]){{.i32 = things.x}, {.u8 = things.mood}});
        td_write_droppable(world, STORY_EXTRA, NULL, 0);
        td_writer_end(world);
    }
}

Disk *story_record(TdArchiveDesc desc, uint32_t last_tick)
{
    Disk *disk = disk_create(4096 + (size_t)(last_tick - desc.header.first_tick + 1) * 256);
    desc.sink = &disk->sink;
    TdArchive *archive = create_archive(&desc);
    story_write(archive, desc.header.first_tick, last_tick);
    td_archive_finish(archive, &(TdNamedValue){"score", -5}, 1);
    assert_true(td_archive_destroy(archive, NULL));
    return disk;
}

TdPlayer *story_player(const TdRecording *recording)
{
    TdPlayer *player = td_player_create(recording, &story_table, 1, NULL);
    assert_non_null(player);
    return player;
}

void story_check(TdPlayer *player, const TdPlayed *played)
{
    TdRecord record;
    assert_true(td_player_record(player, &record));
    assert_int_equal(record.kind, STORY_INPUT);
    assert_int_equal(record.size, sizeof played->tick);
    assert_memory_equal(record.bytes, &played->tick, record.size);
    if (td_player_record(player, &record))
        assert_int_equal(record.kind, STORY_EXTRA);
    else
        assert_true(played->in_gap);
    assert_false(td_player_record(player, &record));

    const TdTableState *table = &played->tables[0];
    assert_int_equal(table->valid, !played->in_gap);
    if (!table->valid)
        return;
    Things things;
    make_things(&things, played->tick);
    assert_int_equal(table->rows, things.rows);
    assert_memory_equal(table->columns[0].i32, things.x, things.rows * sizeof(int32_t));
    assert_memory_equal(table->columns[1].u8, things.mood, things.rows);
}

static bool is_listed(const TdRecordingInfo *info, uint32_t tick)
{
    for (uint32_t i = 0; i < info->gap_count; i++)
        if (tick >= info->gaps[i].first && tick <= info->gaps[i].last)
            return true;
    return false;
}

Told story_play(const TdRecording *recording)
{
    const TdRecordingInfo *info = td_recording_info(recording);
    TdPlayer *player = story_player(recording);
    Told told = {0};
    uint32_t next = info->header.first_tick, excused_until = next;
    TdPlayed played;
    for (TdPlayResult result; (result = td_player_read(player, &played)) != TD_PLAY_END;) {
        if (result == TD_PLAY_DAMAGE) {
            assert_true(played.damage.first <= next || played.damage.first <= excused_until);
            excused_until = played.damage.last + 1;
            if (told.damage_reports++ == 0)
                told.first_damage = played.damage;
            continue;
        }
        assert_true(played.tick == next || (played.tick > next && played.tick <= excused_until));
        assert_int_equal(played.in_gap,
                         played.tick < excused_until || is_listed(info, played.tick));
        story_check(player, &played);
        next = played.tick + 1;
        told.ticks++;
        told.ticks_with_state += !played.in_gap;
        told.last_tick = played.tick;
    }
    assert_int_equal(next > excused_until ? next : excused_until, info->last_tick + 1);
    td_player_destroy(player);
    return told;
}
