/* Opening, seeking and feeding, on sound files. */
#include "support.h"

#include <string.h>

/* Only glibc's own allocator can be asked what is in use. */
#if defined(__GLIBC__) && !SANITIZED
#if __GLIBC_PREREQ(2, 33)
#define CAN_MEASURE_HEAP
#include <malloc.h>
#endif
#endif

static void expect_tick(TdPlayer *player, uint32_t tick)
{
    TdPlayed played;
    assert_int_equal(td_player_read(player, &played), TD_PLAY_TICK);
    assert_int_equal(played.tick, tick);
    assert_false(played.in_gap);
    story_check(player, &played);
}

TEST(peek_gives_the_header_and_the_summary)
{
    TdArchiveDesc desc = story_desc(NULL);
    desc.header.rules_version = 9;
    desc.header.seed = UINT64_MAX - 1;
    desc.header.settings = (TdNamedValue[]){{"bots", 7}, {"lowest", INT64_MIN}};
    desc.header.setting_count = 2;
    Disk *disk = story_record(desc, 300);
    TdRecording *recording = disk_open(disk, TD_OPEN_PEEK);
    const TdRecordingInfo *info = td_recording_info(recording);
    assert_int_equal(info->format_version, 1);
    assert_int_equal(info->header.rules_version, 9);
    assert_int_equal(info->header.seed, UINT64_MAX - 1);
    assert_int_equal(info->header.epsilon, 16);
    assert_int_equal(info->header.writer_count, 2);
    assert_string_equal(info->header.tables[0].columns[1].name, "mood");
    assert_int_equal(td_named_value(info->header.settings, 2, "lowest", 0), INT64_MIN);
    assert_int_equal(td_named_value(info->header.settings, 2, "highest", 4), 4);
    assert_int_equal(td_named_value(info->summary, info->summary_count, "score", 0), -5);
    assert_true(info->complete);
    assert_int_equal(info->last_tick, 300);
    assert_int_equal(info->bytes, disk->size);
    td_recording_close(recording);
    disk_destroy(disk);
}

TEST(markers_are_listed_with_or_without_the_index)
{
    Disk *disk = story_record(story_desc(NULL), 300);
    for (int cut = 0; cut < 2; cut++, disk->size--) {
        TdRecording *recording = disk_open(disk, TD_OPEN_PLAY);
        const TdRecordingInfo *info = td_recording_info(recording);
        assert_int_equal(info->complete, !cut);
        assert_int_equal(info->marker_count, 7);
        for (uint32_t i = 0; i < info->marker_count; i++) {
            uint32_t tick = i * STORY_MARKER_TICKS;
            assert_memory_equal(&info->markers[i], (&(TdMarker){tick, 7, -(int32_t)tick}),
                                sizeof(TdMarker));
        }
        td_recording_close(recording);
    }
    disk_destroy(disk);
}

TEST(markers_past_the_limit_are_refused_and_the_recording_goes_on)
{
    Disk *disk = disk_create(4 * 1024 * 1024);
    TdArchive *archive = create_archive(&(TdArchiveDesc){.sink = &disk->sink});
    TdWriter *writer = td_archive_writer(archive, 0);
    td_writer_begin(writer, 4);
    for (int32_t i = 0; i <= TD_MAX_MARKERS; i++)
        assert_int_equal(td_write_marker(writer, 0, i), i < TD_MAX_MARKERS);
    td_writer_end(writer);
    assert_true(td_archive_destroy(archive, NULL));
    TdRecording *recording = disk_open(disk, TD_OPEN_CHECK);
    assert_int_equal(td_recording_info(recording)->marker_count, TD_MAX_MARKERS);
    td_recording_close(recording);
    disk_destroy(disk);
}

static void seek_about(uint64_t seed)
{
    enum { TICKS = 700 };
    uint64_t random = seed;
    TdArchiveDesc desc = story_desc(NULL);
    uint32_t first = desc.header.first_tick = random_below(&random, 2) * random_below(&random, 999);
    desc.header.epsilon = 1 + random_below(&random, 40);
    desc.header.keyframe_ticks = 1 + random_below(&random, 150);
    desc.template_buckets = desc.header.epsilon + 1 + random_below(&random, 80);
    Disk *disk = story_record(desc, first + TICKS);
    disk->size -= seed % 2; /* so that the index is rebuilt */
    TdRecording *recording = disk_open(disk, TD_OPEN_PLAY);
    assert_int_equal(story_play(recording).ticks_with_state, TICKS + 1);

    TdPlayer *player = story_player(recording);
    for (uint32_t i = 0, at = 0; i < 100; i++) {
        at = (at + random_below(&random, i % 2 ? TICKS : 10)) % TICKS;
        td_player_seek(player, first + at);
        if (random_below(&random, 4) == 0)
            continue;
        expect_tick(player, first + at);
        expect_tick(player, first + at + 1);
    }
    td_player_seek(player, first + TICKS + 1 + (uint32_t)(seed % 3) * 2000000000);
    assert_int_equal(td_player_read(player, &(TdPlayed){0}), TD_PLAY_END);
    td_player_seek(player, 0);
    expect_tick(player, first);
    td_player_destroy(player);
    td_recording_close(recording);
    disk_destroy(disk);
}

TEST(seek_gives_the_state_that_playing_from_the_start_gives)
{
    for (uint64_t seed = 0; seed < 60; seed += STRIDE)
        seek_about(seed);
}

static uint32_t chunks_to_reach(const TdRecording *recording, TdPlayer *player, uint32_t tick)
{
    td_player_seek(player, tick);
    TdPlayed played;
    uint32_t chunks = 0;
    for (; td_player_step(player, &played) == TD_PLAY_HUNGRY; chunks++)
        td_player_feed(player,
                       td_recording_load(recording, &(TdChunkPlace){td_player_wants(player)}));
    assert_int_equal(played.tick, tick);
    story_check(player, &played);
    return chunks;
}

TEST(seek_in_an_hour_loads_no_more_than_one_keyframe_interval)
{
    enum { HOUR = 216000 / STRIDE };
    Disk *disk = story_record(story_desc(NULL), HOUR);
    TdRecording *recording = disk_open(disk, TD_OPEN_PLAY);
    TdPlayer *player = story_player(recording);
    for (uint32_t tick = HOUR; tick > 1000; tick -= 997)
        assert_in_range(chunks_to_reach(recording, player, tick), 1, 5);
    assert_int_equal(chunks_to_reach(recording, player, 128 * 200), 1);
    assert_false(td_player_seek(player, 128 * 200 + 10));
    assert_int_equal(chunks_to_reach(recording, player, 128 * 200 + 10), 0);
    td_player_destroy(player);
    td_recording_close(recording);
    disk_destroy(disk);
}

#ifdef CAN_MEASURE_HEAP
static size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(memory_does_not_grow_with_length_apart_from_the_index)
{
    enum { EARLY = 60000, HOUR = 216000, INDEX_SIZE = 128 * 1024 };
    Disk *disk = disk_create(32 * 1024 * 1024);
    TdArchiveDesc desc = story_desc(&disk->sink);
    desc.max_lag_ticks = 600;
    TdArchive *archive = create_archive(&desc);
    story_write(archive, 0, EARLY);
    size_t early = heap_in_use();
    story_write(archive, EARLY + 1, HOUR);
    /* How many templates are pooled depends on how far the I/O thread once lagged. */
    assert_in_range(heap_in_use(), 1, early + INDEX_SIZE + 512 * 1024);
    assert_true(td_archive_destroy(archive, NULL));

    TdRecording *recording = disk_open(disk, TD_OPEN_PLAY);
    TdPlayer *player = story_player(recording);
    for (TdPlayed played; td_player_read(player, &played) == TD_PLAY_TICK;) {
        if (played.tick == EARLY)
            early = heap_in_use();
        if (played.tick == HOUR)
            assert_in_range(heap_in_use(), 1, early + 32 * 1024);
    }
    td_player_destroy(player);
    td_recording_close(recording);
    disk_destroy(disk);
}
#endif

TEST(chunks_loaded_before_a_seek_are_harmless)
{
    Disk *disk = story_record(story_desc(NULL), 1000);
    TdRecording *recording = disk_open(disk, TD_OPEN_PLAY);
    TdPlayer *player = story_player(recording);
    TdChunkPlace stale = td_player_wants(player);
    assert_true(td_player_seek(player, 700));
    TdChunkPlace fresh = td_player_wants(player);
    for (int i = 0; i < 3; i++)
        td_player_feed(player, td_recording_load(recording, &stale));
    assert_int_equal(td_player_chunks_ahead(player), 0);
    for (TdChunk *chunk; (chunk = td_recording_load(recording, &fresh));)
        td_player_feed(player, chunk);
    assert_int_equal(td_player_chunks_ahead(player), 12 + 1);

    TdPlayed played;
    for (uint32_t tick = 700; tick <= 1000; tick++) {
        assert_int_equal(td_player_step(player, &played), TD_PLAY_TICK);
        assert_int_equal(played.tick, tick);
        story_check(player, &played);
    }
    assert_int_equal(td_player_step(player, &played), TD_PLAY_END);
    td_player_destroy(player);
    td_recording_close(recording);
    disk_destroy(disk);
}

TEST(large_template_is_split_into_chunks_that_play_as_one)
{
    enum { SIZE = 300 * 1000, TICKS = 40 };
    static const uint8_t large[SIZE] = {1, 2, 3};
    Disk *disk = disk_create(1024 * 1024);
    TdArchive *archive = create_archive(&(TdArchiveDesc){.sink = &disk->sink});
    TdWriter *writer = td_archive_writer(archive, 0);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        td_writer_begin(writer, tick);
        td_write(writer, tick, large, SIZE);
        td_write_marker(writer, tick, 0);
        td_writer_end(writer);
    }
    assert_true(td_archive_destroy(archive, NULL));
    TdRecording *recording = disk_open(disk, TD_OPEN_CHECK);
    assert_int_equal(td_recording_info(recording)->marker_count, TICKS);
    TdPlayer *player = td_player_create(recording, NULL, 0, NULL);
    TdChunkPlace place = td_player_wants(player);
    while (place != TD_NO_MORE_CHUNKS)
        td_player_feed(player, td_recording_load(recording, &place));
    assert_true(td_player_chunks_ahead(player) > 2 + 1);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        TdRecord record;
        assert_int_equal(td_player_step(player, &(TdPlayed){0}), TD_PLAY_TICK);
        assert_true(td_player_record(player, &record));
        assert_true(record.kind == tick && record.size == SIZE &&
                    !memcmp(record.bytes, large, SIZE));
    }
    td_player_destroy(player);
    td_recording_close(recording);
    disk_destroy(disk);
}

static void expect_refusal(TdArchiveDesc desc, const char *message)
{
    TdError error;
    desc.path = "never-created.tdm";
    assert_null(td_archive_create(&desc, &error));
    assert_string_equal(error.message, message);
}

TEST(bad_description_is_refused_with_its_cause)
{
    expect_refusal((TdArchiveDesc){.header.writer_count = 65},
                   "the number of writers is 65, and must be from 1 to 64");
    expect_refusal((TdArchiveDesc){.header.epsilon = 1025},
                   "epsilon is 1025, and must be from 1 to 1024");
    expect_refusal((TdArchiveDesc){.template_buckets = 16},
                   "a template has 16 buckets, and must have from 17 to 4096");
    expect_refusal(
        (TdArchiveDesc){.header = {.settings = &(TdNamedValue){"a\nb", 0}, .setting_count = 1}},
        "a name must be 1 to 63 characters of printable ASCII");
    expect_refusal((TdArchiveDesc){.header = {.tables = (TdTable[]){story_table, story_table},
                                              .table_count = 2}},
                   "two tables are named 'things'");
    expect_refusal((TdArchiveDesc){.sink = &(TdSink){0}},
                   "an archive needs either a path or a sink");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(peek_gives_the_header_and_the_summary),
        cmocka_unit_test(markers_are_listed_with_or_without_the_index),
        cmocka_unit_test(markers_past_the_limit_are_refused_and_the_recording_goes_on),
        cmocka_unit_test(seek_gives_the_state_that_playing_from_the_start_gives),
        cmocka_unit_test(seek_in_an_hour_loads_no_more_than_one_keyframe_interval),
#ifdef CAN_MEASURE_HEAP
        cmocka_unit_test(memory_does_not_grow_with_length_apart_from_the_index),
#endif
        cmocka_unit_test(chunks_loaded_before_a_seek_are_harmless),
        cmocka_unit_test(large_template_is_split_into_chunks_that_play_as_one),
        cmocka_unit_test(bad_description_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
