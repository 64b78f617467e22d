#include "columns.h"

#include "residuals.h"

#include <stdlib.h>
#include <string.h>

/* The loops for one width. Arithmetic wraps at that width, so a heading that turns past zero is a
 * small step, and a signed column is coded as its unsigned twin. A miss m becomes the residual
 * 2m or -2m - 1, which keeps small misses small whatever their sign. */
// NOLINTBEGIN(bugprone-macro-parentheses): Cell is a type
#define DEFINE_PREDICTION(bits, Cell)                                                           \
    static Cell fold_##bits(Cell miss)                                                          \
    {                                                                                           \
        return (Cell)((Cell)(miss << 1) ^ (Cell)(0U - (miss >> (bits - 1))));                   \
    }                                                                                           \
    static Cell unfold_##bits(Cell residual)                                                    \
    {                                                                                           \
        return (Cell)((residual >> 1) ^ (Cell)(0U - (residual & 1U)));                          \
    }                                                                                           \
    static void predict_##bits(Cell *restrict values, Cell *restrict speeds, const Cell *cells, \
                               uint32_t *restrict residuals, size_t rows)                       \
    {                                                                                           \
        for (size_t i = 0; i < rows; i++) {                                                     \
            Cell step = (Cell)(cells[i] - values[i]);                                           \
            residuals[i] = fold_##bits(speeds ? (Cell)(step - speeds[i]) : step);               \
            values[i] = cells[i];                                                               \
            if (speeds)                                                                         \
                speeds[i] = step;                                                               \
        }                                                                                       \
    }                                                                                           \
    static void restore_##bits(Cell *restrict values, Cell *restrict speeds,                    \
                               const uint32_t *restrict residuals, size_t rows)                 \
    {                                                                                           \
        for (size_t i = 0; i < rows; i++) {                                                     \
            Cell step = unfold_##bits((Cell)residuals[i]);                                      \
            if (speeds)                                                                         \
                step = speeds[i] = (Cell)(speeds[i] + step);                                    \
            values[i] = (Cell)(values[i] + step);                                               \
        }                                                                                       \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_PREDICTION(8, uint8_t)
DEFINE_PREDICTION(16, uint16_t)
DEFINE_PREDICTION(32, uint32_t)

/* A key record's step is from zero, which is no speed. */
static void *speeds_of(const ColumnHistory *column, bool key)
{
    return key ? NULL : column->speeds;
}

static void predict(ColumnHistory *column, bool key, TdCells cells, uint32_t *residuals,
                    uint32_t rows)
{
    void *values = column->values, *speeds = speeds_of(column, key);
    if (column->width == 1)
        predict_8(values, speeds, cells.u8, residuals, rows);
    else if (column->width == 2)
        predict_16(values, speeds, cells.u16, residuals, rows);
    else
        predict_32(values, speeds, cells.u32, residuals, rows);
}

static void restore(ColumnHistory *column, bool key, const uint32_t *residuals, uint32_t rows)
{
    void *values = column->values, *speeds = speeds_of(column, key);
    if (column->width == 1)
        restore_8(values, speeds, residuals, rows);
    else if (column->width == 2)
        restore_16(values, speeds, residuals, rows);
    else if (column->width == 4)
        restore_32(values, speeds, residuals, rows);
}

TableCoder *td_coder_create(uint32_t coded_columns)
{
    TableCoder *coder = TD_NEW(TableCoder, 1);
    coder->coded_columns = coder->column_count = coded_columns;
    return coder;
}

void td_coder_keep(TableCoder *coder, uint32_t column, const TdColumn *how)
{
    coder->columns[column].width = how->type <= TD_I8 ? 1 : how->type <= TD_I16 ? 2 : 4;
    coder->columns[column].order = how->order;
    if (column >= coder->column_count)
        coder->column_count = column + 1;
}

void td_coder_destroy(TableCoder *coder)
{
    if (!coder)
        return;
    for (uint32_t i = 0; i < coder->column_count; i++) {
        free(coder->columns[i].values);
        free(coder->columns[i].speeds);
    }
    free(coder->residuals);
    free(coder);
}

/* Makes an array fit `rows`, with zeros from row `kept` on. */
static uint8_t *fit(uint8_t *array, size_t capacity, size_t width, uint32_t kept, uint32_t rows)
{
    array = td_grow(array, &capacity, (size_t)rows + RESIDUAL_PADDING, width);
    memset(array + kept * width, 0, (rows - kept) * width);
    return array;
}

/* Rows that the previous tick did not have are predicted from zero. */
static void set_rows(TableCoder *coder, bool key, uint32_t rows)
{
    uint32_t kept = key ? 0 : coder->rows;
    coder->rows = rows;
    if (rows <= kept && coder->residuals)
        return;
    for (uint32_t i = 0; i < coder->column_count; i++) {
        ColumnHistory *column = &coder->columns[i];
        if (column->width)
            column->values = fit(column->values, coder->capacity, column->width, kept, rows);
        if (column->order == 2)
            column->speeds = fit(column->speeds, coder->capacity, column->width, kept, rows);
    }
    GROW(coder->residuals, coder->capacity, (size_t)rows + RESIDUAL_PADDING);
}

static size_t packings_size(const TableCoder *coder)
{
    return (coder->coded_columns + 3) / 4;
}

size_t td_coded_size_bound(const TableCoder *coder, uint32_t rows)
{
    return MAX_VARINT_SIZE + packings_size(coder) + coder->coded_columns * packed_size_bound(rows);
}

uint8_t *td_encode_table(TableCoder *coder, uint8_t *to, bool key, uint32_t rows,
                         const TdCells *columns)
{
    set_rows(coder, key, rows);
    uint8_t *packings = store_varint(to, rows);
    memset(packings, 0, packings_size(coder));
    to = packings + packings_size(coder);
    for (uint32_t i = 0; i < coder->coded_columns && rows > 0; i++) {
        predict(&coder->columns[i], key, columns[i], coder->residuals, rows);
        packings[i / 4] |= (uint8_t)(td_pack_residuals(&to, coder->residuals, rows) << i % 4 * 2);
    }
    return to;
}

bool td_decode_table(TableCoder *coder, Cursor record, bool key)
{
    uint32_t rows = take_varint(&record);
    const uint8_t *packings = take_bytes(&record, packings_size(coder));
    if (record.failed || rows > TD_MAX_ROWS)
        return false;
    set_rows(coder, key, rows);
    for (uint32_t i = 0; i < coder->coded_columns; i++) {
        Packing packing = (Packing)(packings[i / 4] >> i % 4 * 2 & 3);
        if (packing == PACKING_ZERO && coder->columns[i].order != 2)
            continue;
        td_unpack_residuals(&record, packing, coder->residuals, rows);
        if (record.failed)
            return false;
        restore(&coder->columns[i], key, coder->residuals, rows);
    }
    return cursor_finished(&record);
}
