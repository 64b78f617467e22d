/* The numbers and strings that records are made of. Private to game/record. */
#ifndef RECORD_BYTES_H
#define RECORD_BYTES_H

#include <tandem/base.h>

enum { MAX_VARINT_SIZE = 10 };

/* Grows as needed, and keeps its memory when `size` is set back to 0. */
typedef struct Bytes {
    uint8_t *data;
    size_t size, capacity;
} Bytes;

/* The put_ functions do not check for room, so reserve the most that they may need first. */
void bytes_reserve(Bytes *bytes, size_t more);
void bytes_free(Bytes *bytes);

static inline void put_byte(Bytes *bytes, uint8_t value)
{
    bytes->data[bytes->size++] = value;
}

static inline void put_varint(Bytes *bytes, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        put_byte(bytes, (uint8_t)(value | 0x80));
    put_byte(bytes, (uint8_t)value);
}

static inline void put_signed(Bytes *bytes, int64_t value)
{
    put_varint(bytes, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

void put_u64(Bytes *bytes, uint64_t value);

/* Past the end or out of range, the take_ functions return 0 and set `failed`, which stays set. */
typedef struct Cursor {
    const uint8_t *at;
    size_t left;
    bool failed;
} Cursor;

uint8_t take_byte(Cursor *cursor);
uint64_t take_u64(Cursor *cursor);
uint64_t take_varint(Cursor *cursor, uint64_t limit);
int64_t take_signed(Cursor *cursor, int64_t limit); /* from -limit - 1 to limit */

/* Returns room for one more than `count` items, having moved them if need be. */
#define GROW(Type, items, count, capacity) \
    ((Type *)grow_array((items), (count), (capacity), sizeof(Type), TD_ALIGNOF(Type)))
void *grow_array(void *items, size_t count, size_t *capacity, size_t size, size_t alignment);

#endif
