#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A global, since any allocation may be the one that fails, and malloc carries no context.
static struct {
    void (*cleanup)(void *context);
    void *context;
} on_exhaustion;

void memory_set_cleanup(void (*cleanup)(void *context), void *context) {
    on_exhaustion.cleanup = cleanup;
    on_exhaustion.context = context;
}

void memory_abandon(const char *message) {
    void (*cleanup)(void *context) = on_exhaustion.cleanup;
    on_exhaustion.cleanup = NULL; // it may run out of memory itself
    if (cleanup)
        cleanup(on_exhaustion.context);
    fprintf(stderr, "typein: %s\n", message);
    exit(1);
}

static void *checked(void *block) {
    if (!block)
        memory_abandon("Out of memory: the system has no more to give");
    return block;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *reallocate(void *block, size_t size) {
    return checked(realloc(block, size ? size : 1));
}

char *copy_text(const char *text, size_t length) {
    char *copy = allocate(length + 1, 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *copy_string(const char *text) {
    return copy_text(text, strlen(text));
}

int compare_strings(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}
