/* The pooled memory of all buffers. Any thread may take and give back. */
#ifndef CORE_BLOCKS_H
#define CORE_BLOCKS_H

#include "system.h"

enum { BLOCK_CLASSES = 48, SMALLEST_BLOCK = 4096 };

typedef struct Block {
    struct Block *next;
    size_t size; /* this header included; SMALLEST_BLOCK << size_class */
    int size_class;
    _Alignas(CACHE_LINE) unsigned char bytes[];
} Block;

typedef struct Blocks {
    pthread_mutex_t mutex;
    Block *spare[BLOCK_CLASSES];
    size_t cap;
    _Atomic size_t held; /* written under the mutex */
} Blocks;

void td_blocks_init(Blocks *blocks, size_t cap);

/* Every block must have been given back. */
void td_blocks_destroy(Blocks *blocks);

/* A block of at least `size` bytes, header included, or NULL if that would pass the cap. */
Block *td_block_take(Blocks *blocks, size_t size);
void td_block_give_back(Blocks *blocks, Block *block);

#endif
