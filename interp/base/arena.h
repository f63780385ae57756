// Many small allocations that are freed together. A zeroed arena is empty.
#pragma once

#include <stdarg.h>

#include "base/memory.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
    size_t used, size; // of the newest block
} Arena;

// The memory is zeroed.
void *arena_allocate(Arena *arena, size_t size);
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void arena_free(Arena *arena);
