#include "base/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

enum { BLOCK_SIZE = 8192, ALIGNMENT = alignof(max_align_t) };

struct ArenaBlock {
    ArenaBlock *older;
    alignas(ALIGNMENT) char bytes[];
};

void *arena_allocate(Arena *arena, size_t size) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->newest || size > arena->size - arena->used) {
        size_t room = MAX(size, BLOCK_SIZE);
        ArenaBlock *block = allocate(1, sizeof *block + room);
        block->older = arena->newest;
        *arena = (Arena){.newest = block, .size = room};
    }
    arena->used += size;
    return arena->newest->bytes + arena->used - size;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    Buffer buffer = {0};
    buffer_vformat(&buffer, format, arguments);
    char *text = arena_text(arena, buffer.bytes, buffer.length);
    buffer_free(&buffer);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
