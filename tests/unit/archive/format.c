/* Files put together byte by byte from docs/file-format.md, with none of the archive's own code.
 * They pin the format, and reach the checks that lie behind the checksums. */
#include "support.h"

#include <string.h>
#include <xxhash.h>

typedef struct File {
    uint8_t bytes[1024];
    size_t size;
    uint64_t seed;
} File;

static void put(File *file, const void *bytes, size_t size)
{
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void put_number(File *file, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        file->bytes[file->size++] = (uint8_t)(value >> 8 * i);
}

static uint64_t put_checksum(File *file, size_t start)
{
    uint64_t checksum = XXH3_64bits_withSeed(file->bytes + start, file->size - start, file->seed);
    put_number(file, checksum, 8);
    return checksum;
}

/* Text without its closing zero. */
#define TEXT(literal) literal, sizeof(literal) - 1

static const TdColumn columns[] = {{"x", TD_I32, 2}, {"h", TD_U8, 1}};
static const TdTable table = {"t", columns, 2};

// clang-format off
#define HEADER_FIELDS                                                                 \
    "\7\0\0\0" "\1\2\3\4\5\6\7\10" /* rules 7, a seed */                              \
    "\0\0\0\0" "\1\0\0\0" "\4\0\0\0" /* first tick 0, epsilon 1, keyframe every 4 */  \
    "\1" "\1" "n\0" "\376\377\377\377\377\377\377\377" /* one writer; n = -2 */

#define TABLES "\1" "t\0" "\2" "x\0\6\2" "h\0\1\1"

/* Five rows: x from {0, 1, -1, 200, 0} at speeds {0, 1, -1, 0, 0}, and h all 0 until one is 255. */
#define BUCKETS                                                                       \
    "\0"                                                     /* bucket -1 is empty */ \
    "\14\0\0" "\11\2hi" "\300\6" "\5\2" "\4\16\215\3" "\0"   /* a record, and a key */ \
    "\10\0\0" "\200\6" "\5\12" "\4\2" "\20\0" "\0"           /* crumbs twice */       \
    "\4\0\0" "\200\2" "\5\0" "\0"                            /* nothing unforeseen */
// clang-format on

static const int32_t expected_x[3][5] = {
    {0, 1, -1, 200, 0}, {0, 2, -2, 200, 0}, {0, 3, -3, 200, 0}};
static const uint8_t expected_h[3][5] = {{0}, {0, 0, 0, 0, 255}, {0, 0, 0, 0, 255}};

static File start_file(const char *fields, size_t size)
{
    File file = {0};
    put(&file, TEXT("\211TDM\r\n\32\n"));
    put_number(&file, 1, 4);
    put_number(&file, 16 + size + 8, 4);
    put(&file, fields, size);
    file.seed = put_checksum(&file, 0);
    return file;
}

typedef struct Chunk {
    int32_t first_bucket;
    uint32_t buckets;
    const char *raw;
    size_t size;
    const char *notes;
    size_t notes_size;
    uint32_t claimed_raw_size, idle_buckets;
} Chunk;

static void put_chunk(File *file, Chunk chunk)
{
    size_t start = file->size;
    put(file, TEXT("TDck"));
    put_number(file, (uint32_t)chunk.first_bucket, 4);
    put_number(file, chunk.buckets, 4);
    put_number(file, chunk.idle_buckets, 4);
    put_number(file, chunk.notes_size / 13, 4);
    put_number(file, chunk.size, 4);
    put_number(file, chunk.claimed_raw_size ? chunk.claimed_raw_size : chunk.size, 4);
    put_number(file, XXH3_64bits(chunk.notes, chunk.notes_size), 4);
    put_number(file, XXH3_64bits(chunk.raw, chunk.size), 8);
    put_checksum(file, start);
    put(file, chunk.notes ? chunk.notes : "", chunk.notes_size);
    put(file, chunk.raw, chunk.size);
}

static void put_end(File *file, const File *index, uint32_t last_tick)
{
    size_t offset = file->size;
    put(file, index->bytes, index->size);
    put(file, TEXT("\1s\0\11\0\0\0\0\0\0\0"));
    put(file, TEXT("TDix"));
    put_number(file, last_tick, 4);
    put_number(file, offset, 8);
    put_number(file, index->size, 4);
    put_number(file, 11, 4);
    put_number(file, XXH3_64bits(index->bytes, index->size), 8);
    put_checksum(file, offset + index->size);
}

#define MARKER "\1\2\0\0\0\3\0\0\0\377\377\377\377" /* on tick 2: kind 3, value -1 */

static File make_specimen(void)
{
    File file = start_file(TEXT(HEADER_FIELDS TABLES)), index = {0};
    put_number(&index, 1, 4);
    put_number(&index, (uint32_t)-2, 4);
    put_number(&index, file.size, 8);
    put_number(&index, 1, 4);
    put(&index, TEXT(MARKER));
    put_chunk(&file, (Chunk){-1, 4, TEXT(BUCKETS), TEXT(MARKER), 0, 0});
    put_end(&file, &index, 2);
    return file;
}

static TdRecording *open_file(const File *file, TdError *error)
{
    return td_recording_open_memory(file->bytes, file->size, TD_OPEN_CHECK, error);
}

TEST(writer_makes_exactly_the_specified_bytes)
{
    Disk *disk = disk_create(1024);
    TdArchive *archive = create_archive(&(TdArchiveDesc){
        .header = {7, 0x0807060504030201, &(TdNamedValue){"n", -2}, 1, &table, 1, 1, 0, 1, 4},
        .template_buckets = 8,
        .uncompressed = true,
        .sink = &disk->sink});
    TdWriter *writer = td_archive_writer(archive, 0);
    for (uint32_t tick = 0; tick < 3; tick++) {
        td_writer_begin(writer, tick);
        if (tick == 0)
            td_write(writer, 9, "hi", 2);
        if (tick == 2)
            td_write_marker(writer, 3, -1);
        td_write_table(writer, 0, 5, (TdCells[]){{.i32 = expected_x[tick]}, {expected_h[tick]}});
        td_writer_end(writer);
    }
    td_archive_finish(archive, &(TdNamedValue){"s", 9}, 1);
    assert_true(td_archive_destroy(archive, NULL));
    File specimen = make_specimen();
    assert_int_equal(disk->size, specimen.size);
    assert_memory_equal(disk->bytes, specimen.bytes, specimen.size);
    disk_destroy(disk);
}

TEST(reader_understands_the_specified_bytes)
{
    File file = make_specimen();
    TdRecording *recording = open_file(&file, NULL);
    assert_true(td_recording_info(recording)->complete);
    TdPlayer *player = td_player_create(recording, &table, 1, NULL);
    for (uint32_t tick = 0; tick < 3; tick++) {
        TdPlayed played;
        assert_int_equal(td_player_read(player, &played), TD_PLAY_TICK);
        assert_memory_equal(played.tables[0].columns[0].i32, expected_x[tick], sizeof *expected_x);
        assert_memory_equal(played.tables[0].columns[1].u8, expected_h[tick], sizeof *expected_h);
    }
    td_player_destroy(player);
    td_recording_close(recording);
}

/* Plays tick 0 of a file whose only chunk ends there. */
static TdPlayResult play_first(const File *file, int32_t last_row[2])
{
    TdRecording *recording = open_file(file, NULL);
    if (!recording)
        return TD_PLAY_END;
    TdPlayer *player = td_player_create(recording, &table, 1, NULL);
    TdPlayed played;
    TdPlayResult result = td_player_read(player, &played);
    if (result == TD_PLAY_TICK) {
        last_row[0] = played.tables[0].columns[0].i32[played.tables[0].rows - 1];
        last_row[1] = played.tables[0].columns[1].u8[played.tables[0].rows - 1];
    }
    td_player_destroy(player);
    td_recording_close(recording);
    return result;
}

TEST(what_a_later_version_may_add_is_skipped)
{
    // clang-format off
    File file = start_file(TEXT(HEADER_FIELDS "\1" "t\0" "\3" "new\0\77\11" "x\0\6\2" "h\0\1\1"
                                "more fields"));
    /* Filed a whole epsilon early. The third row has x = 4, sparse, and h = 128, in bytes. */
    put_chunk(&file, (Chunk){-1, 2, TEXT("\16\1\0" "\300\14" "\3\65" "\1\0\55" "\1\2\10"
                                         "\0\0\377\0" "\0" "\0"),
                             TEXT("\77\0\0\0\0\0\0\0\0\0\0\0\0"), 0, 0});
    // clang-format on
    int32_t row[2] = {0};
    assert_int_equal(play_first(&file, row), TD_PLAY_TICK);
    assert_int_equal(row[0], 4);
    assert_int_equal(row[1], 128);
}

static void expect_of_bucket(const char *raw, size_t size, uint32_t claimed, TdPlayResult result)
{
    File file = start_file(TEXT(HEADER_FIELDS TABLES));
    put_chunk(&file, (Chunk){0, 1, raw, size, .claimed_raw_size = claimed, .idle_buckets = 1});
    assert_int_equal(play_first(&file, (int32_t[2]){0}), result);
}

TEST(nonsense_under_a_right_checksum_is_damage)
{
    // clang-format off
    expect_of_bucket(TEXT("\4\0\0" "\300\2\1\0" "\0"), 0, TD_PLAY_TICK);
    expect_of_bucket(TEXT("\4\0\0" "\300\2\1\0" "\0"), UINT32_MAX, TD_PLAY_END); /* raw size */
    expect_of_bucket(TEXT("\4\0\0" "\300\2\1\0" "\0"), 1000, TD_PLAY_END);       /* not zstd */
    expect_of_bucket(TEXT("\4\2\0" "\300\2\1\0" "\0"), 0, TD_PLAY_END);          /* age */
    expect_of_bucket(TEXT("\4\0\1" "\300\2\1\0" "\0"), 0, TD_PLAY_END);          /* writer */
    expect_of_bucket(TEXT("\4\0\0" "\300\3\1\0" "\0"), 0, TD_PLAY_END);          /* record size */
    expect_of_bucket(TEXT("\4\0\0" "\200\2\1\0" "\0"), 0, TD_PLAY_DAMAGE);       /* no key */
    expect_of_bucket(TEXT("\6\0\0" "\300\4\201\200\20\0" "\0"), 0, TD_PLAY_DAMAGE);  /* rows */
    expect_of_bucket(TEXT("\7\0\0" "\300\5\1\1\1\1\1" "\0"), 0, TD_PLAY_DAMAGE);     /* sparse row */
    expect_of_bucket(TEXT("\10\0\0" "\300\2\1\0" "\300\2\1\0" "\0"), 0, TD_PLAY_DAMAGE); /* twice */
    // clang-format on
}

TEST(header_beyond_the_limits_is_refused)
{
    char fields[] = HEADER_FIELDS TABLES;
    fields[17] = 16;
    File file = start_file(fields, sizeof fields - 1);
    TdError error;
    assert_null(open_file(&file, &error));
    assert_string_equal(error.message, "epsilon is 4097, and must be from 1 to 1024");

    file = start_file(TEXT(HEADER_FIELDS "\101"));
    assert_null(open_file(&file, &error));
    assert_string_equal(error.message, "the header is malformed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writer_makes_exactly_the_specified_bytes),
        cmocka_unit_test(reader_understands_the_specified_bytes),
        cmocka_unit_test(what_a_later_version_may_add_is_skipped),
        cmocka_unit_test(nonsense_under_a_right_checksum_is_damage),
        cmocka_unit_test(header_beyond_the_limits_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
