/* Little-endian fields and varints: a buffer that grows as they are put, and a cursor that never
 * reads past its end. */
#ifndef ARCHIVE_BYTES_H
#define ARCHIVE_BYTES_H

#include <tandem/base.h>

enum { MAX_VARINT_SIZE = 5 };

typedef struct Buffer {
    uint8_t *bytes;
    size_t size, capacity;
} Buffer;

/* Gives an array room for `wanted` items, keeping those that it has. Running out is fatal. */
void *td_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);
#define GROW(items, capacity, wanted) \
    ((items) = td_grow((items), &(capacity), (wanted), sizeof *(items)))

/* Makes room after the last byte and returns it. buffer_commit() says how much was used. */
static inline uint8_t *buffer_reserve(Buffer *buffer, size_t size)
{
    if (size >= buffer->capacity - buffer->size)
        GROW(buffer->bytes, buffer->capacity, buffer->size + size + 1);
    return buffer->bytes + buffer->size;
}

static inline void buffer_commit(Buffer *buffer, const uint8_t *end)
{
    buffer->size = (size_t)(end - buffer->bytes);
}

static inline uint8_t *store_varint(uint8_t *to, uint32_t value)
{
    for (; value >= 0x80; value >>= 7)
        *to++ = (uint8_t)(value | 0x80);
    *to++ = (uint8_t)value;
    return to;
}

void td_put_bytes(Buffer *buffer, const void *bytes, size_t size);
void td_put_u8(Buffer *buffer, uint32_t value);
void td_put_u32(Buffer *buffer, uint32_t value);
void td_put_u64(Buffer *buffer, uint64_t value);
void td_put_name(Buffer *buffer, const char *name);

/* A read past the end, or of something malformed, gives zero and sets `failed` for good. So a
 * parser reads straight through and checks once. */
typedef struct Cursor {
    const uint8_t *at, *end;
    bool failed;
} Cursor;

static inline Cursor cursor_over(const uint8_t *bytes, size_t size)
{
    return (Cursor){bytes, bytes + size, false};
}

static inline size_t cursor_left(const Cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

static inline bool cursor_finished(const Cursor *cursor)
{
    return !cursor->failed && cursor->at == cursor->end;
}

static inline uint32_t cursor_fail(Cursor *cursor)
{
    cursor->at = cursor->end;
    cursor->failed = true;
    return 0;
}

/* Returns NULL if there are not that many. */
static inline const uint8_t *take_bytes(Cursor *cursor, size_t size)
{
    if (size > cursor_left(cursor)) {
        cursor_fail(cursor);
        return NULL;
    }
    cursor->at += size;
    return cursor->at - size;
}

static inline uint32_t take_u8(Cursor *cursor)
{
    return cursor->at < cursor->end ? *cursor->at++ : cursor_fail(cursor);
}

static inline uint32_t take_varint(Cursor *cursor)
{
    uint32_t value = 0;
    for (int shift = 0; shift < 28; shift += 7) {
        uint32_t byte = take_u8(cursor);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    uint32_t top = take_u8(cursor);
    return top < 0x10 ? value | top << 28 : cursor_fail(cursor);
}

uint32_t td_take_u32(Cursor *cursor);
uint64_t td_take_u64(Cursor *cursor);

/* The name stays in the cursor's bytes. */
const char *td_take_name(Cursor *cursor);

bool td_name_is_valid(const char *name);

#endif
