// Allocation for the interpreter's own structures. It succeeds or ends the process with a message.
// A program's strings and arrays go through runtime_resize, which raises a BASIC error instead.
#pragma once

#include <stddef.h>

// These two evaluate an argument twice.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof(array)[0]))
#define PRINTF_LIKE(format_at, first) __attribute__((format(printf, format_at, first)))

// The memory is zeroed.
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *block, size_t size) __attribute__((returns_nonnull));
char *copy_text(const char *text, size_t length);
char *copy_string(const char *text);
// For qsort, on an array of strings.
int compare_strings(const void *left, const void *right);

// Names what must still be done if the process ends for lack of memory. NULL takes that back.
void memory_set_cleanup(void (*cleanup)(void *context), void *context);
// Does that, and ends the process with a message. Also for a library that cannot go on.
_Noreturn void memory_abandon(const char *message);
