#include "reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <tandem/recording.h>
#include <unistd.h>

enum { ROWS = 200, SEEKS = 128, TICKS_PER_MINUTE = 3600 };

static const TdColumn columns[] = {{"x", TD_I32, 2}, {"y", TD_I32, 2}};
static const TdTable table = {"bodies", columns, TD_COUNT(columns)};

typedef struct Sample {
    uint32_t ticks;
    char path[512];
} Sample;

static Sample hour = {.ticks = 60 * TICKS_PER_MINUTE};
static Sample six_minutes = {.ticks = 6 * TICKS_PER_MINUTE};

static void record_circles(TdArchive *archive, uint32_t ticks)
{
    TdWriter *writer = td_archive_writer(archive, 0);
    int32_t fine_x[ROWS], fine_y[ROWS] = {0}, x[ROWS], y[ROWS];
    for (int32_t row = 0; row < ROWS; row++)
        fine_x[row] = 50000 + 997 * row;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (int row = 0; row < ROWS; row++) {
            x[row] = (fine_x[row] -= fine_y[row] / 128) / 256;
            y[row] = (fine_y[row] += fine_x[row] / 128) / 256;
        }
        td_archive_advance(archive, tick);
        td_writer_begin(writer, tick);
        td_write_table(writer, 0, ROWS, (TdCells[]){{.i32 = x}, {.i32 = y}});
        if (tick % 600 == 0)
            td_write_marker(writer, 0, 0);
        td_writer_end(writer);
    }
}

static void record(Sample *sample)
{
    const char *folder = getenv("TMPDIR");
    snprintf(sample->path, sizeof sample->path, "%s/tandem-bench-%ld-%u.tdm",
             folder && *folder ? folder : "/tmp", (long)getpid(), sample->ticks);
    TdArchiveDesc desc = {.header = {.tables = &table, .table_count = 1},
                          .path = sample->path,
                          .max_lag_ticks = 10000};
    TdError error;
    TdArchive *archive = td_archive_create(&desc, &error);
    if (archive)
        record_circles(archive, sample->ticks);
    if (!archive || !td_archive_destroy(archive, &error))
        td_fatal("%s", error.message);
}

static double open_and_seek(Sample *sample)
{
    if (!sample->path[0])
        record(sample);
    TdNanos start = td_now();
    for (uint32_t i = 0; i < SEEKS; i++) {
        /* All over the file, and once at every distance from a keyframe. */
        uint32_t tick = (sample->ticks / 128 - 1) * i / SEEKS * 128 + i * 37 % 128;
        TdRecording *recording = td_recording_open(sample->path, TD_OPEN_PLAY, NULL);
        TD_ASSERT(recording);
        TdPlayer *player = td_player_create(recording, &table, 1, NULL);
        td_player_seek(player, tick);
        TdPlayed played;
        TdPlayResult result = td_player_read(player, &played);
        TD_ASSERT(result == TD_PLAY_TICK && played.tick == tick && played.tables[0].valid);
        td_player_destroy(player);
        td_recording_close(recording);
    }
    return (double)(td_now() - start) / SEEKS / (double)TD_MICROSECOND;
}

double open_and_seek_hour(void)
{
    return open_and_seek(&hour);
}

double open_and_seek_six_minutes(void)
{
    return open_and_seek(&six_minutes);
}

void remove_recordings(void)
{
    remove(hour.path);
    remove(six_minutes.path);
}
