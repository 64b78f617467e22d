#include "sim/list.h"

#include <tandem/base.h>

#include <stdlib.h>

void *list_grow(void *items, uint32_t *capacity, size_t item_size)
{
    *capacity = *capacity ? 2 * *capacity : 256;
    void *larger = realloc(items, *capacity * item_size);
    if (!larger)
        td_fatal("out of memory: %zu bytes", *capacity * item_size);
    return larger;
}
