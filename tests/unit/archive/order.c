/* Placement, sealing, and the order in which records come back. */
#include "support.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WRITERS = 12, DISK_SIZE = 64 * 1024 * 1024, LARGEST_RECORD = 300000 };

/* A record says who wrote it, when, and how many that writer had written before. */
typedef struct Stamp {
    uint32_t writer, tick, serial;
} Stamp;

typedef struct Author {
    TdWriter *writer;
    uint32_t index, tick, written;
    bool open;
    uint64_t random;
} Author;

typedef struct Trial {
    Disk *disk;
    TdArchive *archive;
    uint32_t writer_count, epsilon, first_tick;
    Author authors[MAX_WRITERS];
} Trial;

static void start_trial(Trial *trial, uint64_t *random, uint32_t writers)
{
    *trial = (Trial){.disk = disk_create(DISK_SIZE), .writer_count = writers};
    trial->epsilon = 1 + random_below(random, random_below(random, 4) ? 20 : 200);
    trial->first_tick = random_below(random, 2) * random_below(random, 100000);
    trial->archive = create_archive(
        &(TdArchiveDesc){.header = {.writer_count = writers,
                                    .epsilon = trial->epsilon,
                                    .first_tick = trial->first_tick,
                                    .keyframe_ticks = 1 + random_below(random, 200)},
                         .template_buckets = trial->epsilon + 1 +
                                             random_below(random, 2) * random_below(random, 300),
                         .uncompressed = random_below(random, 2),
                         .sink = &trial->disk->sink});
    for (uint32_t i = 0; i < writers; i++)
        trial->authors[i] = (Author){.writer = td_archive_writer(trial->archive, i),
                                     .index = i,
                                     .random = random_below(random, UINT32_MAX)};
}

static void begin(Author *author, uint32_t tick)
{
    author->tick = td_writer_begin(author->writer, tick);
    author->open = true;
}

static void end(Author *author)
{
    if (author->open)
        td_writer_end(author->writer);
    author->open = false;
}

/* Some are large enough to split a writer's tick over several buckets. */
static void write_some(Author *author)
{
    for (uint32_t count = random_below(&author->random, 4); count > 0; count--) {
        uint32_t spread = random_below(&author->random, 100) ? 200 : LARGEST_RECORD - sizeof(Stamp);
        size_t size = sizeof(Stamp) + random_below(&author->random, spread);
        Stamp stamp = {author->index, author->tick, author->written++};
        uint8_t *bytes = memset(TD_NEW(uint8_t, size), (uint8_t)stamp.serial, size);
        memcpy(bytes, &stamp, sizeof stamp);
        td_write(author->writer, stamp.serial % (TD_MAX_RECORD_KIND + 1), bytes, size);
        free(bytes);
    }
}

static void check_record(const Trial *trial, const TdRecord *record, uint32_t tick, uint32_t serial)
{
    Stamp stamp;
    assert_true(record->size >= sizeof stamp);
    memcpy(&stamp, record->bytes, sizeof stamp);
    assert_int_equal(stamp.writer, record->writer);
    assert_int_equal(stamp.tick, tick);
    assert_int_equal(stamp.serial, serial);
    assert_int_equal(record->kind, serial % (TD_MAX_RECORD_KIND + 1));
    assert_true(record->size == sizeof stamp || record->bytes[record->size - 1] == (uint8_t)serial);
    assert_in_range((int64_t)tick - record->bucket, 0, trial->epsilon);
}

static void finish_trial(Trial *trial)
{
    assert_true(td_archive_destroy(trial->archive, NULL));
    TdRecording *recording = disk_open(trial->disk, TD_OPEN_CHECK);
    assert_true(td_recording_info(recording)->complete);
    assert_int_equal(td_recording_info(recording)->gap_count, 0);
    TdPlayer *player = td_player_create(recording, NULL, 0, NULL);
    uint32_t seen[MAX_WRITERS] = {0};
    int64_t previous_tick = -1;
    TdPlayed played;
    for (TdPlayResult result; (result = td_player_read(player, &played)) != TD_PLAY_END;) {
        assert_int_equal(result, TD_PLAY_TICK);
        assert_true(played.tick > previous_tick);
        previous_tick = played.tick;
        uint32_t writer = 0;
        for (TdRecord record; td_player_record(player, &record); writer = record.writer) {
            assert_in_range(record.writer, writer, trial->writer_count - 1);
            check_record(trial, &record, played.tick, seen[record.writer]++);
        }
    }
    for (uint32_t i = 0; i < trial->writer_count; i++)
        assert_int_equal(seen[i], trial->authors[i].written);
    td_player_destroy(player);
    td_recording_close(recording);
    disk_destroy(trial->disk);
}

/* Mostly one tick, sometimes none, a few, or an idle gap. */
static uint32_t random_step(uint64_t *random)
{
    uint32_t dice = random_below(random, 100);
    return dice < 90 ? dice > 10 : random_below(random, dice < 98 ? 100 : 1000000);
}

/* One thread plays all parts, so a seed gives one exact interleaving. A writer that is passed over
 * keeps its tick open, as if descheduled. */
static void run_scripted_trial(uint64_t seed)
{
    uint64_t random = seed;
    Trial trial;
    start_trial(&trial, &random, 1 + random_below(&random, MAX_WRITERS));
    uint32_t clock = trial.first_tick, stalled = 0, stalled_until = 0;
    for (uint32_t step = 0; step < 600; step++) {
        clock += random_step(&random);
        td_archive_advance(trial.archive, clock);
        if (step >= stalled_until && random_below(&random, 30) == 0) {
            stalled = random_below(&random, trial.writer_count);
            stalled_until = step + random_below(&random, 300);
        }
        Author *author = &trial.authors[random_below(&random, trial.writer_count)];
        if (author->index == stalled && step < stalled_until)
            continue;
        uint32_t late = random_below(&random, 50) % (clock + 1), early = random_step(&random);
        if (!author->open)
            begin(author, random_below(&random, 4) ? clock + early : clock - late);
        assert_true(author->tick >= trial.first_tick);
        write_some(author);
        if (random_below(&random, 3))
            end(author);
    }
    for (uint32_t i = 0; i < trial.writer_count; i++)
        end(&trial.authors[i]);
    finish_trial(&trial);
}

TEST(every_record_is_filed_within_epsilon_and_restored_once_in_order)
{
    for (uint64_t seed = 0; seed < 150; seed += STRIDE)
        run_scripted_trial(seed);
}

typedef struct Racer {
    pthread_t thread;
    Author *author;
    const _Atomic uint32_t *clock;
    _Atomic uint32_t *running;
} Racer;

/* Naps both between reading the clock and beginning, and in the middle of a tick. */
static void *race(void *argument)
{
    Racer *racer = argument;
    Author *author = racer->author;
    for (int round = 0; round < 500; round++) {
        uint32_t tick = atomic_load_explicit(racer->clock, memory_order_relaxed);
        if (random_below(&author->random, 50) == 0)
            nap();
        begin(author, tick);
        if (random_below(&author->random, 50) == 0)
            nap();
        write_some(author);
        end(author);
    }
    atomic_fetch_sub_explicit(racer->running, 1, memory_order_relaxed);
    return NULL;
}

static void run_threaded_trial(uint64_t seed)
{
    uint64_t random = seed;
    Trial trial;
    start_trial(&trial, &random, 2 + random_below(&random, 5));
    _Atomic uint32_t clock = trial.first_tick, running = trial.writer_count;
    Racer racers[MAX_WRITERS];
    for (uint32_t i = 0; i < trial.writer_count; i++) {
        racers[i] = (Racer){.author = &trial.authors[i], .clock = &clock, .running = &running};
        assert_int_equal(pthread_create(&racers[i].thread, NULL, race, &racers[i]), 0);
    }
    for (int step = 0; step < 20000 && running > 0; step++) {
        clock += random_step(&random);
        td_archive_advance(trial.archive, clock);
        if (step % 200 == 0)
            nap();
    }
    for (uint32_t i = 0; i < trial.writer_count; i++)
        pthread_join(racers[i].thread, NULL);
    finish_trial(&trial);
}

TEST(writers_that_race_the_clock_lose_nothing)
{
    for (uint64_t seed = 0; seed < (SANITIZED ? 8 : 20); seed++)
        run_threaded_trial(seed);
}

static uint32_t last_tick_on(const Disk *disk)
{
    TdRecording *recording = td_recording_open_memory(disk->bytes, disk->size, TD_OPEN_PLAY, NULL);
    uint32_t last_tick = recording ? td_recording_info(recording)->last_tick : 0;
    td_recording_close(recording);
    return last_tick;
}

TEST(open_tick_holds_its_templates_back_until_it_ends)
{
    Disk *disk = disk_create(DISK_SIZE);
    TdArchiveDesc desc = story_desc(&disk->sink);
    desc.header.writer_count = 3;
    desc.max_lag_ticks = 1;
    TdArchive *archive = create_archive(&desc);
    TdWriter *slow = td_archive_writer(archive, 2);
    story_write(archive, 0, 100);
    td_writer_begin(slow, 100);
    story_write(archive, 101, 1000);
    assert_int_equal(last_tick_on(disk), 79);
    td_writer_end(slow);
    AWAIT(last_tick_on(disk) == 975);
    assert_true(td_archive_destroy(archive, NULL));
    disk_destroy(disk);
}

TEST(late_writer_is_stamped_with_the_clock)
{
    Disk *disk = disk_create(DISK_SIZE);
    TdArchive *archive = create_archive(&(TdArchiveDesc){.sink = &disk->sink});
    TdWriter *writer = td_archive_writer(archive, 0);
    td_archive_advance(archive, 500);
    static const uint32_t asked[] = {3, 510, 505}, stamped[] = {500, 510, 510};
    for (size_t i = 0; i < TD_COUNT(asked); i++) {
        assert_int_equal(td_writer_begin(writer, asked[i]), stamped[i]);
        td_writer_end(writer);
    }
    assert_true(td_archive_destroy(archive, NULL));
    disk_destroy(disk);
}

TEST(idle_gap_costs_neither_space_nor_time)
{
    Disk *disk = disk_create(DISK_SIZE);
    TdArchiveDesc desc = story_desc(&disk->sink);
    TdArchive *archive = create_archive(&desc);
    story_write(archive, 0, 0);
    story_write(archive, TD_MAX_TICK, TD_MAX_TICK);
    assert_true(td_archive_destroy(archive, NULL));
    assert_in_range(disk->size, 1, 600);

    TdRecording *recording = disk_open(disk, TD_OPEN_PLAY);
    TdPlayer *player = story_player(recording);
    TdPlayed played;
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(td_player_read(player, &played), TD_PLAY_TICK);
        assert_int_equal(played.tick, i * TD_MAX_TICK);
        story_check(player, &played);
    }
    assert_int_equal(td_player_read(player, &played), TD_PLAY_END);
    td_player_destroy(player);
    td_recording_close(recording);
    disk_destroy(disk);
}

TEST(finish_keeps_an_open_tick_and_ignores_later_ones)
{
    uint64_t random = 1;
    Trial trial;
    start_trial(&trial, &random, 2);
    begin(&trial.authors[0], trial.first_tick + 5);
    td_archive_finish(trial.archive, NULL, 0);
    td_writer_begin(trial.authors[1].writer, trial.first_tick + 5);
    td_write(trial.authors[1].writer, 0, "ignored", 7);
    td_writer_end(trial.authors[1].writer);
    while (trial.authors[0].written == 0)
        write_some(&trial.authors[0]);
    end(&trial.authors[0]);
    AWAIT(td_archive_health(trial.archive).state == TD_ARCHIVE_FINISHED);
    finish_trial(&trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_record_is_filed_within_epsilon_and_restored_once_in_order),
        cmocka_unit_test(writers_that_race_the_clock_lose_nothing),
        cmocka_unit_test(open_tick_holds_its_templates_back_until_it_ends),
        cmocka_unit_test(late_writer_is_stamped_with_the_clock),
        cmocka_unit_test(idle_gap_costs_neither_space_nor_time),
        cmocka_unit_test(finish_keeps_an_open_tick_and_ignores_later_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
