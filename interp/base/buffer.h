// Growing bytes, always followed by a NUL. A zeroed buffer is empty.
#pragma once

#include <stdarg.h>

#include "base/memory.h"

typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t length);
void buffer_add_byte(Buffer *buffer, int byte);
void buffer_add_string(Buffer *buffer, const char *text);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void buffer_truncate(Buffer *buffer, size_t length);
// Never NULL, unlike the bytes of a buffer that nothing was added to.
const char *buffer_string(const Buffer *buffer);
void buffer_free(Buffer *buffer);
