#include "residuals.h"

#include <string.h>

enum { NIBBLE_ESCAPE = 15, BYTE_ESCAPE = 255, GROUP = RESIDUAL_PADDING };

static Packing choose_packing(const uint32_t *residuals, uint32_t rows, uint32_t *nonzero)
{
    uint32_t set = 0, large = 0;
    for (size_t i = 0; i < rows; i++) {
        set += residuals[i] != 0;
        large += residuals[i] >= NIBBLE_ESCAPE;
    }
    *nonzero = set;
    if (set == 0)
        return PACKING_ZERO;
    if (set <= rows / 8)
        return PACKING_SPARSE;
    return large <= rows / 3 ? PACKING_NIBBLES : PACKING_BYTES;
}

static uint32_t group_bits(const uint32_t *residuals)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < GROUP; i++)
        bits |= residuals[i];
    return bits;
}

static uint8_t *pack_sparse(uint8_t *to, const uint32_t *residuals, uint32_t rows, uint32_t count)
{
    to = store_varint(to, count);
    for (uint32_t group = 0, next = 0; group < rows; group += GROUP) {
        if (!group_bits(residuals + group))
            continue;
        for (uint32_t row = group; row < group + GROUP; row++) {
            if (residuals[row]) {
                to = store_varint(store_varint(to, row - next), residuals[row]);
                next = row + 1;
            }
        }
    }
    return to;
}

static uint8_t *pack_escapes(uint8_t *to, const uint32_t *residuals, uint32_t rows, uint32_t escape)
{
    for (size_t i = 0; i < rows; i++)
        if (residuals[i] >= escape)
            to = store_varint(to, residuals[i] - escape);
    return to;
}

static uint32_t at_most(uint32_t value, uint32_t limit)
{
    return value < limit ? value : limit;
}

static uint8_t *pack_nibbles(uint8_t *restrict to, const uint32_t *residuals, uint32_t rows)
{
    size_t size = (rows + 1) / 2;
    for (size_t i = 0; i < size; i++)
        to[i] = (uint8_t)(at_most(residuals[2 * i], NIBBLE_ESCAPE) |
                          at_most(residuals[2 * i + 1], NIBBLE_ESCAPE) << 4);
    return pack_escapes(to + size, residuals, rows, NIBBLE_ESCAPE);
}

static uint8_t *pack_bytes(uint8_t *restrict to, const uint32_t *residuals, uint32_t rows)
{
    for (size_t i = 0; i < rows; i++)
        to[i] = (uint8_t)at_most(residuals[i], BYTE_ESCAPE);
    return pack_escapes(to + rows, residuals, rows, BYTE_ESCAPE);
}

Packing td_pack_residuals(uint8_t **to, uint32_t *residuals, uint32_t rows)
{
    memset(residuals + rows, 0, RESIDUAL_PADDING * sizeof *residuals);
    uint32_t nonzero;
    Packing packing = choose_packing(residuals, rows, &nonzero);
    if (packing == PACKING_SPARSE)
        *to = pack_sparse(*to, residuals, rows, nonzero);
    else if (packing == PACKING_NIBBLES)
        *to = pack_nibbles(*to, residuals, rows);
    else if (packing == PACKING_BYTES)
        *to = pack_bytes(*to, residuals, rows);
    return packing;
}

static void unpack_sparse(Cursor *cursor, uint32_t *residuals, uint32_t rows)
{
    for (uint32_t count = take_varint(cursor), row = 0; count > 0 && !cursor->failed; count--) {
        uint32_t skip = take_varint(cursor);
        if (skip >= rows - row) {
            cursor_fail(cursor);
            return;
        }
        row += skip;
        residuals[row++] = take_varint(cursor);
    }
}

static void unpack_escapes(Cursor *cursor, uint32_t *residuals, uint32_t rows, uint32_t escape)
{
    for (size_t i = 0; i < rows; i++)
        if (residuals[i] == escape)
            residuals[i] += take_varint(cursor);
}

static void unpack_nibbles(Cursor *cursor, uint32_t *restrict residuals, uint32_t rows)
{
    size_t size = (rows + 1) / 2;
    const uint8_t *from = take_bytes(cursor, size);
    if (!from)
        return;
    for (size_t i = 0; i < size; i++) {
        residuals[2 * i] = from[i] & 15;
        residuals[2 * i + 1] = from[i] >> 4;
    }
    unpack_escapes(cursor, residuals, rows, NIBBLE_ESCAPE);
}

static void unpack_bytes(Cursor *cursor, uint32_t *restrict residuals, uint32_t rows)
{
    const uint8_t *from = take_bytes(cursor, rows);
    if (!from)
        return;
    for (size_t i = 0; i < rows; i++)
        residuals[i] = from[i];
    unpack_escapes(cursor, residuals, rows, BYTE_ESCAPE);
}

void td_unpack_residuals(Cursor *cursor, Packing packing, uint32_t *residuals, uint32_t rows)
{
    if (packing == PACKING_ZERO || packing == PACKING_SPARSE)
        memset(residuals, 0, rows * sizeof *residuals);
    if (packing == PACKING_SPARSE)
        unpack_sparse(cursor, residuals, rows);
    else if (packing == PACKING_NIBBLES)
        unpack_nibbles(cursor, residuals, rows);
    else if (packing == PACKING_BYTES)
        unpack_bytes(cursor, residuals, rows);
}
