// Growing arrays of any type. A zeroed list is empty.
#pragma once

#include <stdlib.h>

#include "base/memory.h"

#define LIST(Element)   \
    struct {            \
        Element *items; \
        int count;      \
        int capacity;   \
    }

typedef LIST(int) IntList;
typedef LIST(char *) Texts; // each is its own allocation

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
#define LIST_EACH(Element, item, list) \
    for (Element *item = (list).items; item && item < (list).items + (list).count; item++)

static inline void texts_clear(Texts *texts) {
    LIST_EACH (char *, text, *texts)
        free(*text);
    LIST_FREE(*texts);
}
