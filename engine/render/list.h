/* A growing array that keeps its memory, so that a steady frame allocates nothing. */
#ifndef TANDEM_RENDER_LIST_H
#define TANDEM_RENDER_LIST_H

#include <tandem/base.h>

#include <stdlib.h>

#define LIST(Type)              \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

/* Appends `n` unset items and returns the first. `list` and `n` are evaluated more than once. */
#define LIST_EXTEND(list, n)                                                            \
    ((list).items = td_list_reserve((list).items, &(list).capacity, (list).count + (n), \
                                    sizeof *(list).items),                              \
     (list).count += (n), &(list).items[(list).count - (n)])

#define LIST_PUSH(list) (*LIST_EXTEND(list, 1))

#define LIST_BYTES(list) ((list).count * sizeof *(list).items)

static inline void *td_list_reserve(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (items && wanted <= *capacity)
        return items;
    *capacity = 2 * wanted + 16;
    void *grown = realloc(items, *capacity * item_size);
    if (!grown)
        td_fatal("out of memory for %zu items of %zu bytes", *capacity, item_size);
    return grown;
}

#endif
