/* Arrays that start as {0}, grow as needed, and keep their memory when emptied. */
#ifndef SIM_LIST_H
#define SIM_LIST_H

#include <stddef.h>
#include <stdint.h>

#define LIST(Type)                \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }

#define LIST_PUSH(list, ...)                                                                    \
    do {                                                                                        \
        if ((list)->count == (list)->capacity)                                                  \
            (list)->items = list_grow((list)->items, &(list)->capacity, sizeof *(list)->items); \
        (list)->items[(list)->count++] = (__VA_ARGS__);                                         \
    } while (0)

void *list_grow(void *items, uint32_t *capacity, size_t item_size);

#endif
