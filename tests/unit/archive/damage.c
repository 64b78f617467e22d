/* Files that were cut, flipped, torn or replaced. story_play() fails on any wrong state. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { LAST_TICK = 99, KEYFRAME_TICKS = 16, MAX_CHUNKS = 64 };

/* A short story in small chunks, and where they lie. */
typedef struct Sample {
    Disk *disk;
    size_t starts[MAX_CHUNKS]; /* the last is where the index starts */
    uint32_t chunk_count;
} Sample;

/* With epsilon 4, chunk i holds the buckets from 8i - 4 to 8i + 3. */
static Sample make_sample(void)
{
    TdArchiveDesc desc = story_desc(NULL);
    desc.header.epsilon = 4;
    desc.header.keyframe_ticks = KEYFRAME_TICKS;
    Sample sample = {.disk = story_record(desc, LAST_TICK)};
    TdRecording *recording = disk_open(sample.disk, TD_OPEN_PLAY);
    TdPlayer *player = story_player(recording);
    for (TdChunkPlace place = td_player_wants(player); place != TD_NO_MORE_CHUNKS;) {
        sample.starts[sample.chunk_count++] = (size_t)place;
        td_chunk_free(td_recording_load(recording, &place));
    }
    sample.chunk_count--;
    assert_int_equal(sample.chunk_count, 13);
    td_player_destroy(player);
    td_recording_close(recording);
    return sample;
}

static uint32_t chunks_before(const Sample *sample, size_t offset)
{
    uint32_t count = 0;
    while (count < sample->chunk_count && sample->starts[count + 1] <= offset)
        count++;
    return count;
}

TEST(file_cut_at_any_length_plays_up_to_the_cut)
{
    Sample sample = make_sample();
    for (size_t length = 0; length < sample.disk->size; length += STRIDE) {
        /* A copy, so that a sanitizer sees any read past the cut. */
        uint8_t *cut = memcpy(TD_NEW(uint8_t, length), sample.disk->bytes, length);
        uint32_t whole_chunks = chunks_before(&sample, length);
        TdError error = {""};
        TdRecording *recording = td_recording_open_memory(cut, length, TD_OPEN_PLAY, &error);
        assert_int_equal(recording != NULL, whole_chunks > 0);
        if (recording) {
            assert_false(td_recording_info(recording)->complete);
            assert_int_equal(td_recording_info(recording)->gap_count, 0);
            assert_int_equal(story_play(recording).ticks_with_state, whole_chunks * 8 - 4);
        } else {
            assert_non_null(strstr(error.message, length ? "cut" : "empty"));
        }
        td_recording_close(recording);
        free(cut);
    }
    disk_destroy(sample.disk);
}

static void expect_loss_of_chunks(const Sample *sample, uint32_t first, uint32_t last)
{
    uint32_t resumes = (last * 8 + 3 + 4) / KEYFRAME_TICKS * KEYFRAME_TICKS + KEYFRAME_TICKS;
    TdGap lost = {first ? first * 8 - 4 : 0, resumes > LAST_TICK ? LAST_TICK : resumes - 1, true};
    uint32_t good_ticks = LAST_TICK - (lost.last - lost.first);

    TdRecording *recording = disk_open(sample->disk, TD_OPEN_PLAY);
    Told told = story_play(recording);
    assert_int_equal(told.damage_reports, 1);
    assert_int_equal(told.first_damage.first, lost.first);
    assert_int_equal(told.first_damage.last, lost.last);
    assert_int_equal(told.ticks_with_state, good_ticks);
    td_recording_close(recording);

    recording = disk_open(sample->disk, TD_OPEN_CHECK);
    const TdRecordingInfo *info = td_recording_info(recording);
    if (last == sample->chunk_count - 1) {
        assert_true(!info->complete && info->last_tick == lost.first - 1);
    } else {
        assert_int_equal(info->gap_count, 1);
        assert_true(info->gaps->damaged);
        assert_true(info->gaps->first == lost.first && info->gaps->last == lost.last);
    }
    assert_int_equal(story_play(recording).ticks_with_state, good_ticks);
    td_recording_close(recording);
}

TEST(any_flipped_byte_is_reported_and_costs_only_up_to_the_next_keyframe)
{
    Sample sample = make_sample();
    Disk *disk = sample.disk;
    for (size_t at = 0; at < disk->size; at += STRIDE) {
        uint8_t flip = (uint8_t)(1U << hash_of(at, 0) % 8);
        disk->bytes[at] ^= flip;
        uint32_t chunk = chunks_before(&sample, at);
        if (at < sample.starts[0]) {
            assert_null(td_recording_open_memory(disk->bytes, disk->size, TD_OPEN_PLAY, NULL));
        } else if (chunk < sample.chunk_count) {
            expect_loss_of_chunks(&sample, chunk, chunk);
        } else {
            TdRecording *recording = disk_open(disk, TD_OPEN_PLAY);
            assert_false(td_recording_info(recording)->complete);
            assert_int_equal(story_play(recording).ticks_with_state, LAST_TICK + 1);
            td_recording_close(recording);
        }
        disk->bytes[at] ^= flip;
    }
    disk_destroy(disk);
}

TEST(zeroed_stretch_is_one_report)
{
    Sample sample = make_sample();
    memset(sample.disk->bytes + sample.starts[3] + 60, 0, sample.starts[6] - sample.starts[3]);
    expect_loss_of_chunks(&sample, 3, 6);
    disk_destroy(sample.disk);
}

TEST(chunk_is_found_after_junk_of_any_length)
{
    Sample sample = make_sample();
    size_t size = sample.disk->size, at = sample.starts[5];
    for (size_t junk = 16 * 1024 - 100; junk < 16 * 1024 + 10; junk += STRIDE) {
        uint8_t *bytes = memset(TD_NEW(uint8_t, size + junk), 'T', size + junk);
        memcpy(bytes, sample.disk->bytes, at);
        memcpy(bytes + at + junk, sample.disk->bytes + at, size - at);
        TdRecording *recording = td_recording_open_memory(bytes, size + junk, TD_OPEN_PLAY, NULL);
        assert_false(td_recording_info(recording)->complete);
        assert_int_equal(story_play(recording).ticks_with_state, LAST_TICK + 1);
        td_recording_close(recording);
        free(bytes);
    }
    disk_destroy(sample.disk);
}

/* Returns for how many ticks a seek gives the state. */
static uint32_t seek_everywhere(const TdRecording *recording)
{
    TdPlayer *player = story_player(recording);
    uint32_t arrivals = 0;
    for (uint32_t tick = LAST_TICK + 1; tick-- > 0;) {
        TdPlayed played;
        td_player_seek(player, tick);
        if (td_player_read(player, &played) != TD_PLAY_TICK)
            continue;
        story_check(player, &played);
        arrivals += played.tick == tick && !played.in_gap;
    }
    td_player_destroy(player);
    return arrivals;
}

TEST(seek_finds_every_tick_that_damage_has_spared)
{
    Sample sample = make_sample();
    for (uint32_t chunk = 0; chunk < sample.chunk_count; chunk++) {
        sample.disk->bytes[sample.starts[chunk]] ^= 1;
        for (int checked = 0; checked < 2; checked++) {
            TdRecording *recording = disk_open(sample.disk, checked ? TD_OPEN_CHECK : TD_OPEN_PLAY);
            assert_int_equal(seek_everywhere(recording), story_play(recording).ticks_with_state);
            td_recording_close(recording);
        }
        sample.disk->bytes[sample.starts[chunk]] ^= 1;
    }
    disk_destroy(sample.disk);
}

TEST(torn_or_repeated_stretches_never_give_wrong_state)
{
    Sample sample = make_sample();
    size_t size = sample.disk->size, start = sample.starts[1];
    uint8_t *bytes = TD_NEW(uint8_t, size);
    for (uint64_t seed = 0; seed < 150; seed += STRIDE) {
        uint64_t random = seed;
        memcpy(bytes, sample.disk->bytes, size);
        for (uint32_t tears = 1 + random_below(&random, 3); tears > 0; tears--) {
            uint32_t length = 1 + random_below(&random, 900);
            uint32_t places = (uint32_t)(size - start - length);
            size_t from = start + random_below(&random, places);
            memmove(bytes + start + random_below(&random, places), bytes + from, length);
        }
        TdOpenMode mode = seed % 2 ? TD_OPEN_PLAY : TD_OPEN_CHECK;
        TdRecording *recording = td_recording_open_memory(bytes, size, mode, NULL);
        assert_true(story_play(recording).ticks_with_state >= 4);
        assert_true(seek_everywhere(recording) >= 4);
        td_recording_close(recording);
    }
    free(bytes);
    disk_destroy(sample.disk);
}

static void expect_refusal(const uint8_t *bytes, size_t size, const char *message)
{
    TdError error;
    assert_null(td_recording_open_memory(bytes, size, TD_OPEN_PEEK, &error));
    assert_string_equal(error.message, message);
}

TEST(newer_format_is_refused_with_both_versions_named)
{
    Disk *disk = make_sample().disk;
    disk->bytes[8] = 2;
    expect_refusal(disk->bytes, disk->size,
                   "it has format version 2, and this program reads up to version 1");
    disk_destroy(disk);
}

TEST(other_files_are_refused_by_name)
{
    expect_refusal((const uint8_t *)"PK\3\4 and so on, at some length", 30,
                   "not a Tandem recording");
    TdError error;
    assert_null(td_recording_open("/", TD_OPEN_PLAY, &error));
    assert_string_equal(error.message, "cannot open /: not a regular file");
    assert_null(td_recording_open("missing.tdm", TD_OPEN_PLAY, &error));
    assert_string_equal(error.message, "cannot open missing.tdm: No such file or directory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(file_cut_at_any_length_plays_up_to_the_cut),
        cmocka_unit_test(any_flipped_byte_is_reported_and_costs_only_up_to_the_next_keyframe),
        cmocka_unit_test(zeroed_stretch_is_one_report),
        cmocka_unit_test(chunk_is_found_after_junk_of_any_length),
        cmocka_unit_test(seek_finds_every_tick_that_damage_has_spared),
        cmocka_unit_test(torn_or_repeated_stretches_never_give_wrong_state),
        cmocka_unit_test(newer_format_is_refused_with_both_versions_named),
        cmocka_unit_test(other_files_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
