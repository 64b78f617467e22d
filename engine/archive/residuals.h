/* Packs a column's residuals, which are mostly tiny, into bytes that zstd does well on. */
#ifndef ARCHIVE_RESIDUALS_H
#define ARCHIVE_RESIDUALS_H

#include "bytes.h"

typedef enum { PACKING_ZERO, PACKING_SPARSE, PACKING_NIBBLES, PACKING_BYTES } Packing;

/* An array of residuals has this many more elements than rows, for loops that work in groups. */
enum { RESIDUAL_PADDING = 8 };

static inline size_t packed_size_bound(uint32_t rows)
{
    return (size_t)rows * (1 + MAX_VARINT_SIZE) + MAX_VARINT_SIZE;
}

/* Moves *to past what it wrote, and returns the packing that it chose. */
Packing td_pack_residuals(uint8_t **to, uint32_t *residuals, uint32_t rows);

void td_unpack_residuals(Cursor *cursor, Packing packing, uint32_t *residuals, uint32_t rows);

#endif
