/* The memory that writers stage records in. A record is written once, where it will stay until the
 * I/O thread has taken it: a bucket only links to it. */
#ifndef ARCHIVE_BLOCKS_H
#define ARCHIVE_BLOCKS_H

#include <tandem/base.h>

enum { BLOCK_SIZE = 256 * 1024 };

typedef struct Block Block;
struct Block {
    Block *next;
    size_t size; /* BLOCK_SIZE, unless it was made for one larger record */
    uint8_t bytes[];
};

Block *td_block_create(size_t size);
void td_blocks_free(Block *list);

/* Not thread-safe. It neither allocates nor frees, so that a lock around it is held briefly. */
typedef struct BlockPool {
    Block *spare;
    size_t count;
    size_t unneeded; /* the lowest count since the last trim */
} BlockPool;

/* NULL if it has none. */
Block *td_blocks_take(BlockPool *pool);

/* Keeps what fits in `most_bytes`, and returns the rest. */
Block *td_blocks_give(BlockPool *pool, Block *list, uint64_t most_bytes);

/* Returns the blocks that nobody has needed since the last call, such as a stall leaves behind. */
Block *td_blocks_trim(BlockPool *pool);

#endif
