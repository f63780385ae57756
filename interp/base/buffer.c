#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *room_for(Buffer *buffer, size_t more) {
    if (buffer->length + more >= buffer->capacity) {
        buffer->capacity = (buffer->length + more) * 2 + 16;
        buffer->bytes = reallocate(buffer->bytes, buffer->capacity);
    }
    return buffer->bytes + buffer->length;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t length) {
    char *end = room_for(buffer, length);
    if (length)
        memcpy(end, bytes, length);
    end[length] = '\0';
    buffer->length += length;
}

void buffer_add_byte(Buffer *buffer, int byte) {
    buffer_add(buffer, &(char){(char)byte}, 1);
}

void buffer_add_string(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) {
    va_list trial;
    va_copy(trial, arguments);
    int length = vsnprintf(NULL, 0, format, trial);
    va_end(trial);
    if (length >= 0)
        buffer->length += vsnprintf(room_for(buffer, length), length + 1, format, arguments);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length < buffer->length)
        buffer->bytes[buffer->length = length] = '\0';
}

const char *buffer_string(const Buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
