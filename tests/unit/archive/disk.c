/* Disks that stall or fill, processes that are killed, and files that are in the way. */
#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DISK_SIZE = 16 * 1024 * 1024, SMALL_CAP = 64 * 1024, MOST_LOST_TICKS = 60 };

/* In the build folder, where the tests run. */
static const char PATH[] = "archive-test.tdm";

static int remove_file(__attribute__((unused)) void **state)
{
    remove(PATH);
    return 0;
}

static TdArchiveDesc file_desc(void)
{
    TdArchiveDesc desc = story_desc(NULL);
    desc.path = PATH;
    return desc;
}

static Told play_and_close(TdRecording *recording, bool complete)
{
    assert_non_null(recording);
    assert_int_equal(td_recording_info(recording)->complete, complete);
    Told told = story_play(recording);
    assert_int_equal(told.damage_reports, 0);
    td_recording_close(recording);
    return told;
}

static Told play_file(bool complete)
{
    return play_and_close(td_recording_open(PATH, TD_OPEN_CHECK, NULL), complete);
}

/* ---- A slow disk ---- */

static void expect_one_gap(const Disk *disk, uint32_t first, uint32_t last, bool complete)
{
    TdRecording *recording = disk_open(disk, TD_OPEN_PLAY);
    const TdRecordingInfo *info = td_recording_info(recording);
    assert_int_equal(info->gap_count, 1);
    assert_int_equal(info->gaps->first, first);
    assert_int_equal(info->gaps->last, last);
    assert_false(info->gaps->damaged);
    uint32_t ticks = info->last_tick + 1;
    Told told = play_and_close(recording, complete);
    assert_int_equal(told.ticks, ticks);
    assert_int_equal(told.ticks_with_state, ticks - (last - first + 1));
}

TEST(stalled_disk_delays_nobody_and_costs_state_but_no_input)
{
    Disk *disk = disk_create(DISK_SIZE);
    disk->stalled = true;
    TdArchiveDesc desc = story_desc(&disk->sink);
    desc.memory_cap = SMALL_CAP;
    TdArchive *archive = create_archive(&desc);
    uint32_t tick = 0;
    for (; !td_archive_health(archive).dropping; tick++)
        story_write(archive, tick, tick);
    assert_in_range(td_archive_health(archive).bytes_waiting, SMALL_CAP, SMALL_CAP * 5 / 4);
    story_write(archive, tick, 2000);

    disk->stalled = false;
    AWAIT(td_archive_health(archive).bytes_waiting == 0);
    story_write(archive, 2001, 2200);
    assert_false(td_archive_health(archive).dropping);
    assert_int_equal(td_archive_health(archive).gaps, 1);
    assert_true(td_archive_destroy(archive, NULL));

    expect_one_gap(disk, tick - 1, 2047, true);
    disk->size--;
    expect_one_gap(disk, tick - 1, 2047, false);
    disk_destroy(disk);
}

TEST(memory_stops_growing_with_droppable_data_at_the_cap)
{
    enum { CAP = 4 * 1024 * 1024, SIZE = 16 * 1024 };
    static const uint8_t bulk[SIZE];
    Disk *disk = disk_create(DISK_SIZE);
    disk->stalled = true;
    TdArchive *archive = create_archive(&(TdArchiveDesc){.sink = &disk->sink, .memory_cap = CAP});
    TdWriter *writer = td_archive_writer(archive, 0);
    for (uint32_t tick = 0; tick < 5000; tick++) {
        td_archive_advance(archive, tick);
        td_writer_begin(writer, tick);
        td_write_droppable(writer, 0, bulk, SIZE);
        td_writer_end(writer);
    }
    assert_in_range(td_archive_health(archive).bytes_waiting, CAP, CAP * 3 / 2);
    td_archive_finish(archive, NULL, 0);
    assert_int_equal(td_archive_health(archive).state, TD_ARCHIVE_RECORDING);
    disk->stalled = false;
    assert_true(td_archive_destroy(archive, NULL));
    disk_destroy(disk);
}

typedef struct SlowDisk {
    TdSink sink;
    Disk *disk;
} SlowDisk;

static bool write_slowly(TdSink *sink, const uint8_t *bytes, size_t size, TdError *error)
{
    TdSink *inner = &((SlowDisk *)sink)->disk->sink;
    for (int i = 0; i < 5; i++)
        nap();
    return inner->write(inner, bytes, size, error);
}

TEST(unwatched_run_waits_for_a_slow_disk_instead)
{
    SlowDisk slow = {{.write = write_slowly}, disk_create(DISK_SIZE)};
    TdArchiveDesc desc = story_desc(&slow.sink);
    desc.memory_cap = 1;
    desc.max_lag_ticks = 100000;
    TdArchive *archive = create_archive(&desc);
    for (uint32_t tick = 0; tick < 1000; tick++) {
        story_write(archive, tick, tick);
        assert_int_equal(td_archive_health(archive).bytes_waiting, 0);
    }
    assert_true(td_archive_destroy(archive, NULL));
    Told told = play_and_close(disk_open(slow.disk, TD_OPEN_CHECK), true);
    assert_int_equal(told.ticks_with_state, 1000);
    disk_destroy(slow.disk);
}

TEST(paused_recording_is_synced_and_at_most_48_ticks_behind)
{
    Disk *disk = disk_create(DISK_SIZE);
    TdArchiveDesc desc = story_desc(&disk->sink);
    TdArchive *archive = create_archive(&desc);
    for (uint32_t tick = 0; tick < 200; tick++) {
        story_write(archive, tick, tick);
        AWAIT(td_archive_health(archive).bytes_waiting == 0);
        if (tick >= 48)
            assert_true(play_and_close(disk_open(disk, TD_OPEN_PLAY), false).last_tick + 48 >=
                        tick);
    }
    AWAIT(disk->synced_size == disk->size);
    assert_true(td_archive_destroy(archive, NULL));
    assert_int_equal(disk->synced_size, disk->size);
    disk_destroy(disk);
}

/* ---- A disk that fails ---- */

TEST(disk_that_fills_at_any_point_leaves_a_playable_file_and_one_reason)
{
    Disk *whole = story_record(story_desc(NULL), 500);
    uint32_t playable = 0;
    for (size_t room = 0; room < whole->size - 20; room += 61) {
        Disk *disk = disk_create(room);
        TdArchiveDesc desc = story_desc(&disk->sink);
        desc.max_lag_ticks = room % 2 * MOST_LOST_TICKS;
        TdArchive *archive = create_archive(&desc);
        story_write(archive, 0, 500);
        TdError error;
        assert_false(td_archive_destroy(archive, &error));
        assert_string_equal(error.message, "the simulated disk is full");
        TdRecording *recording = td_recording_open_memory(disk->bytes, room, TD_OPEN_PLAY, NULL);
        uint32_t ticks = recording ? play_and_close(recording, false).ticks_with_state : 0;
        assert_in_range(ticks, playable, playable + 32);
        playable = ticks;
        disk_destroy(disk);
    }
    assert_int_equal(playable, 501);
    disk_destroy(whole);
}

TEST(failed_recording_holds_no_more_memory)
{
    Disk *disk = disk_create(1000);
    TdArchiveDesc desc = story_desc(&disk->sink);
    TdArchive *archive = create_archive(&desc);
    story_write(archive, 0, 500);
    AWAIT(td_archive_health(archive).state == TD_ARCHIVE_FAILED);
    assert_string_equal(td_archive_health(archive).reason, "the simulated disk is full");
    story_write(archive, 501, 5000);
    AWAIT(td_archive_health(archive).bytes_waiting == 0);
    assert_false(td_archive_destroy(archive, NULL));
    disk_destroy(disk);
}

TEST(failed_sync_fails_the_recording)
{
    Disk *disk = disk_create(DISK_SIZE);
    disk->sync_fails = true;
    TdError error;
    assert_false(td_archive_destroy(create_archive(&(TdArchiveDesc){.sink = &disk->sink}), &error));
    assert_string_equal(error.message, "the simulated disk cannot sync");
    disk_destroy(disk);
}

TEST(oversized_record_ends_the_file_before_its_tick)
{
    TdArchiveDesc desc = file_desc();
    desc.max_lag_ticks = 1;
    TdArchive *archive = create_archive(&desc);
    story_write(archive, 0, 100);
    TdWriter *writer = td_archive_writer(archive, 0);
    td_writer_begin(writer, 100);
    assert_null(td_write_space(writer, 0, TD_MAX_RECORD_SIZE + 1));
    td_writer_end(writer);
    story_write(archive, 101, 200);
    TdError error;
    assert_false(td_archive_destroy(archive, &error));
    assert_string_equal(error.message, "a record's size is 16777217, and the limit is 16777216");
    assert_int_equal(play_file(false).last_tick, 79);
}

TEST(file_size_limit_is_an_error_not_a_signal)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){5000, limit.rlim_max});
    TdArchiveDesc desc = file_desc();
    TdArchive *archive = create_archive(&desc);
    story_write(archive, 0, 2000);
    TdError error;
    bool ok = td_archive_destroy(archive, &error);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(ok);
    assert_string_equal(error.message, "cannot write archive-test.tdm: File too large");
    assert_in_range(play_file(false).ticks_with_state, 100, 1000);
}

TEST(pipe_without_a_reader_is_an_error_not_a_hang_or_a_signal)
{
    assert_int_equal(mkfifo(PATH, 0600), 0);
    TdArchiveDesc desc = file_desc();
    desc.overwrite = true;
    assert_null(td_archive_create(&desc, NULL));
    assert_null(td_recording_open(PATH, TD_OPEN_PEEK, NULL));
    int reader = open(PATH, O_RDONLY | O_NONBLOCK);
    TdArchive *archive = create_archive(&desc);
    close(reader);
    TdError error;
    assert_false(td_archive_destroy(archive, &error));
    assert_string_equal(error.message, "cannot write archive-test.tdm: Broken pipe");
}

/* ---- Limits that end it cleanly ---- */

static void record_to_limit(TdArchiveDesc desc, const char *reason)
{
    TdArchive *archive = create_archive(&desc);
    story_write(archive, 0, 3000);
    AWAIT(td_archive_health(archive).state != TD_ARCHIVE_RECORDING);
    assert_int_equal(td_archive_health(archive).state, TD_ARCHIVE_AT_LIMIT);
    assert_non_null(strstr(td_archive_health(archive).reason, reason));
    assert_false(td_archive_is_locked(PATH));
    assert_true(td_archive_destroy(archive, NULL));
}

static size_t file_size(void)
{
    struct stat status;
    assert_int_equal(stat(PATH, &status), 0);
    return (size_t)status.st_size;
}

TEST(byte_limit_ends_the_recording_complete)
{
    TdArchiveDesc desc = file_desc();
    desc.max_bytes = 20000;
    record_to_limit(desc, "its limit of 20000 bytes");
    assert_in_range(file_size(), 14000, 20000);
    assert_in_range(play_file(true).ticks_with_state, 300, 2900);
}

static bool allow_a_little(TdQuota *quota, uint64_t file_bytes, TdError *reason)
{
    (void)quota;
    return file_bytes <= 10000 || td_fail(reason, "over the quota");
}

TEST(quota_ends_the_recording_complete)
{
    TdArchiveDesc desc = file_desc();
    desc.quota = &(TdQuota){allow_a_little};
    record_to_limit(desc, "over the quota");
    assert_in_range(file_size(), 4000, 10000);
    assert_in_range(play_file(true).ticks_with_state, 100, 2900);
}

TEST(recording_stops_before_the_disk_is_full)
{
    TdArchiveDesc desc = file_desc();
    desc.min_free_bytes = UINT64_MAX / 2;
    record_to_limit(desc, "the disk is nearly full");
}

/* ---- Other programs ---- */

TEST(file_is_replaced_only_on_request_and_never_while_in_use)
{
    TdArchiveDesc desc = file_desc();
    TdArchive *archive = create_archive(&desc);
    story_write(archive, 0, 300);
    assert_true(td_archive_is_locked(PATH));
    TdError error;
    assert_null(td_archive_create(&desc, &error));
    assert_int_equal(errno, EEXIST);
    assert_string_equal(error.message, "cannot create archive-test.tdm: File exists");
    desc.overwrite = true;
    assert_null(td_archive_create(&desc, &error));
    assert_string_equal(error.message,
                        "cannot overwrite archive-test.tdm: it is being recorded or played");
    assert_true(td_archive_destroy(archive, NULL));

    TdRecording *recording = td_recording_open(PATH, TD_OPEN_PLAY, NULL);
    assert_false(td_archive_is_locked(PATH));
    assert_null(td_archive_create(&desc, NULL));
    assert_int_equal(play_and_close(recording, true).ticks_with_state, 301);

    archive = create_archive(&desc);
    story_write(archive, 0, 9);
    assert_true(td_archive_destroy(archive, NULL));
    assert_int_equal(play_file(true).ticks_with_state, 10);
}

TEST(file_that_shrinks_while_playing_is_damage)
{
    TdArchiveDesc desc = file_desc();
    TdArchive *archive = create_archive(&desc);
    story_write(archive, 0, 1000);
    assert_true(td_archive_destroy(archive, NULL));
    TdRecording *recording = td_recording_open(PATH, TD_OPEN_PLAY, NULL);
    assert_int_equal(truncate(PATH, (off_t)file_size() / 2), 0);
    Told told = story_play(recording);
    assert_int_equal(told.damage_reports, 1);
    assert_int_equal(told.first_damage.last, 1000);
    td_recording_close(recording);
}

static void record_until_killed(_Atomic uint32_t *reached, pid_t parent)
{
    TdArchiveDesc desc = file_desc();
    desc.max_lag_ticks = MOST_LOST_TICKS;
    TdArchive *archive = td_archive_create(&desc, NULL);
    for (uint32_t tick = 0; archive && getppid() == parent; tick++) {
        story_write(archive, tick, tick);
        *reached = tick;
    }
    _exit(1);
}

TEST(kill_at_any_moment_loses_at_most_60_ticks)
{
    _Atomic uint32_t *reached =
        mmap(NULL, sizeof *reached, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t parent = getpid();
    for (uint64_t seed = 0; seed < 25; seed++) {
        *reached = 0;
        remove(PATH);
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0)
            record_until_killed(reached, parent);
        AWAIT(*reached > MOST_LOST_TICKS + hash_of(seed, 0) % 500);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        assert_false(td_archive_is_locked(PATH));
        Told told = play_file(false);
        assert_int_equal(told.ticks_with_state, told.last_tick + 1);
        assert_in_range(*reached - told.last_tick, 0, MOST_LOST_TICKS);
    }
    munmap(reached, sizeof *reached);
}

#define FILE_TEST(name) cmocka_unit_test_setup_teardown(name, remove_file, remove_file)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FILE_TEST(kill_at_any_moment_loses_at_most_60_ticks),
        cmocka_unit_test(stalled_disk_delays_nobody_and_costs_state_but_no_input),
        cmocka_unit_test(memory_stops_growing_with_droppable_data_at_the_cap),
        cmocka_unit_test(unwatched_run_waits_for_a_slow_disk_instead),
        cmocka_unit_test(paused_recording_is_synced_and_at_most_48_ticks_behind),
        cmocka_unit_test(disk_that_fills_at_any_point_leaves_a_playable_file_and_one_reason),
        cmocka_unit_test(failed_recording_holds_no_more_memory),
        cmocka_unit_test(failed_sync_fails_the_recording),
        FILE_TEST(oversized_record_ends_the_file_before_its_tick),
        FILE_TEST(file_size_limit_is_an_error_not_a_signal),
        FILE_TEST(pipe_without_a_reader_is_an_error_not_a_hang_or_a_signal),
        FILE_TEST(byte_limit_ends_the_recording_complete),
        FILE_TEST(quota_ends_the_recording_complete),
        FILE_TEST(recording_stops_before_the_disk_is_full),
        FILE_TEST(file_is_replaced_only_on_request_and_never_while_in_use),
        FILE_TEST(file_that_shrinks_while_playing_is_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
