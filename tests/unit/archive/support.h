/* What the archive's tests share: a simulated disk, and a story whose every tick can be worked out
 * from its number alone, so that whatever a player gives can be checked. */
#ifndef TESTS_ARCHIVE_SUPPORT_H
#define TESTS_ARCHIVE_SUPPORT_H

#include "check.h"

#include <stdatomic.h>
#include <tandem/recording.h>

/* Under a sanitizer, the long loops try every seventh seed or position. */
enum { STRIDE = SANITIZED ? 7 : 1 };

uint32_t hash_of(uint64_t a, uint64_t b);
uint32_t random_below(uint64_t *state, uint32_t bound);

/* Polls until a condition holds. CTest's time limit ends a wait that never would. */
void nap(void);
#define AWAIT(condition) \
    while (!(condition)) \
    nap()

/* Memory that can be made to stall or to fill up. */
typedef struct Disk {
    TdSink sink;
    uint8_t *bytes;
    size_t capacity; /* writes past this are cut short and fail */
    _Atomic size_t size, synced_size;
    _Atomic bool stalled, sync_fails;
} Disk;

Disk *disk_create(size_t capacity);
void disk_destroy(Disk *disk);
TdRecording *disk_open(const Disk *disk, TdOpenMode mode);

/* Two writers. The first writes an input and, now and then, a marker; the second a table and a
 * droppable record. */
enum { STORY_INPUT = 3, STORY_EXTRA = 4, STORY_MARKER_TICKS = 50, STORY_MAX_ROWS = 512 };

extern const TdTable story_table;
TdArchiveDesc story_desc(TdSink *sink);
TdArchive *create_archive(const TdArchiveDesc *desc);
void story_write(TdArchive *archive, uint32_t first_tick, uint32_t last_tick);
Disk *story_record(TdArchiveDesc desc, uint32_t last_tick);

TdPlayer *story_player(const TdRecording *recording);

/* Fails the test unless the tick has exactly what was written, less what a gap excuses. */
void story_check(TdPlayer *player, const TdPlayed *played);

typedef struct Told {
    uint32_t ticks, ticks_with_state, last_tick;
    uint32_t damage_reports;
    TdGap first_damage;
} Told;

/* Plays and checks it all. Every tick must come with its state, or lie in reported damage or in a
 * listed gap. */
Told story_play(const TdRecording *recording);

#endif
