#include "record/bytes.h"

#include <stdlib.h>
#include <string.h>

void *grow_array(void *items, size_t count, size_t *capacity, size_t size, size_t alignment)
{
    if (count < *capacity)
        return items;
    size_t larger = 2 * count + 16;
    void *moved = td_allocate(larger, size, alignment);
    if (items)
        memcpy(moved, items, *capacity * size);
    free(items);
    *capacity = larger;
    return moved;
}

void bytes_reserve(Bytes *bytes, size_t more)
{
    bytes->data = GROW(uint8_t, bytes->data, bytes->size + more, &bytes->capacity);
}

void bytes_free(Bytes *bytes)
{
    free(bytes->data);
    *bytes = (Bytes){0};
}

void put_u64(Bytes *bytes, uint64_t value)
{
    for (int shift = 0; shift < 64; shift += 8)
        put_byte(bytes, (uint8_t)(value >> shift));
}

static uint8_t refuse(Cursor *cursor)
{
    *cursor = (Cursor){.failed = true};
    return 0;
}

uint8_t take_byte(Cursor *cursor)
{
    if (cursor->left == 0)
        return refuse(cursor);
    cursor->left--;
    return *cursor->at++;
}

uint64_t take_u64(Cursor *cursor)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 8)
        value |= (uint64_t)take_byte(cursor) << shift;
    return value;
}

uint64_t take_varint(Cursor *cursor, uint64_t limit)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = take_byte(cursor);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value <= limit ? value : refuse(cursor);
    }
    return refuse(cursor);
}

int64_t take_signed(Cursor *cursor, int64_t limit)
{
    uint64_t folded = take_varint(cursor, 2 * (uint64_t)limit + 1);
    return folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
}
