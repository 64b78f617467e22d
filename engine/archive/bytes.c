#include "bytes.h"

#include <stdlib.h>
#include <string.h>
#include <tandem/archive.h>

void *td_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return items;
    size_t grown = *capacity + *capacity / 2;
    *capacity = wanted > grown ? wanted : grown;
    items = realloc(items, *capacity * item_size);
    if (!items)
        td_fatal("out of memory: %zu bytes", *capacity * item_size);
    return items;
}

void td_put_bytes(Buffer *buffer, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    memcpy(buffer_reserve(buffer, size), bytes, size);
    buffer->size += size;
}

static void put_integer(Buffer *buffer, uint64_t value, size_t size)
{
    uint8_t *to = buffer_reserve(buffer, size);
    for (size_t i = 0; i < size; i++)
        to[i] = (uint8_t)(value >> 8 * i);
    buffer->size += size;
}

void td_put_u8(Buffer *buffer, uint32_t value)
{
    put_integer(buffer, value, 1);
}

void td_put_u32(Buffer *buffer, uint32_t value)
{
    put_integer(buffer, value, 4);
}

void td_put_u64(Buffer *buffer, uint64_t value)
{
    put_integer(buffer, value, 8);
}

void td_put_name(Buffer *buffer, const char *name)
{
    td_put_bytes(buffer, name, strlen(name) + 1);
}

uint32_t td_take_u32(Cursor *cursor)
{
    const uint8_t *from = take_bytes(cursor, 4);
    if (!from)
        return 0;
    return from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 | (uint32_t)from[3] << 24;
}

uint64_t td_take_u64(Cursor *cursor)
{
    uint64_t low = td_take_u32(cursor);
    return low | (uint64_t)td_take_u32(cursor) << 32;
}

const char *td_take_name(Cursor *cursor)
{
    const char *name = (const char *)cursor->at;
    if (memchr(name, 0, cursor_left(cursor)) && td_name_is_valid(name)) {
        take_bytes(cursor, strlen(name) + 1);
        return name;
    }
    cursor_fail(cursor);
    return "";
}

bool td_name_is_valid(const char *name)
{
    size_t length = 0;
    for (; name && name[length]; length++)
        if (length == TD_MAX_NAME || name[length] < ' ' || name[length] > '~')
            return false;
    return length > 0;
}
