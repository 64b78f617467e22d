#include "blocks.h"

#include <stdlib.h>

Block *td_block_create(size_t size)
{
    enum { SLACK = 2048 }; /* td_write() prefetches this far ahead */
    Block *block = malloc(sizeof *block + size + SLACK);
    if (!block)
        td_fatal("out of memory: %zu bytes", size);
    block->next = NULL;
    block->size = size;
    return block;
}

static Block *pop(Block **list)
{
    Block *first = *list;
    *list = first->next;
    first->next = NULL;
    return first;
}

static void push(Block **list, Block *block)
{
    block->next = *list;
    *list = block;
}

void td_blocks_free(Block *list)
{
    while (list)
        free(pop(&list));
}

Block *td_blocks_take(BlockPool *pool)
{
    if (!pool->spare)
        return NULL;
    if (--pool->count < pool->unneeded)
        pool->unneeded = pool->count;
    return pop(&pool->spare);
}

Block *td_blocks_give(BlockPool *pool, Block *list, uint64_t most_bytes)
{
    Block *rest = NULL;
    while (list) {
        bool keep = list->size == BLOCK_SIZE && pool->count < most_bytes / BLOCK_SIZE;
        pool->count += keep;
        push(keep ? &pool->spare : &rest, pop(&list));
    }
    return rest;
}

Block *td_blocks_trim(BlockPool *pool)
{
    enum { RESERVE = 16 };
    Block *rest = NULL;
    for (size_t left = pool->unneeded; left > RESERVE; left--, pool->count--)
        push(&rest, pop(&pool->spare));
    pool->unneeded = pool->count;
    return rest;
}
