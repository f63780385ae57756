// Growing arrays of any type. A zeroed list is empty.
#pragma once

#include <stdlib.h>

#include "base/memory.h"

#define LIST(Item)    \
    struct {          \
        Item *items;  \
        int count;    \
        int capacity; \
    }

typedef LIST(int) IntList;

static inline void *list_with_room(void *items, int count, int *capacity, size_t item_size) {
    if (items && count < *capacity)
        return items;
    *capacity = count < 4 ? 8 : count * 2;
    return reallocate(items, (size_t)*capacity * item_size);
}

// The item must not itself grow the list.
#define LIST_PUSH(list, ...)                                                                 \
    ((list).items =                                                                          \
         list_with_room((list).items, (list).count, &(list).capacity, sizeof *(list).items), \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
#define LIST_LAST(list) ((list).items[(list).count - 1])
#define LIST_FREE(list) \
    (free((list).items), (list).items = NULL, (list).count = (list).capacity = 0)
#define LIST_EACH(Item, item, list) \
    for (Item *item = (list).items; item && item < (list).items + (list).count; item++)
