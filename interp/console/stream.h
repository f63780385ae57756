// Buffered output to a file descriptor, which remembers its first failure.
#pragma once

#include "base/buffer.h"

typedef struct {
    int file; // -1 to drop everything
    Buffer unsent;
    int error;     // an errno, or 0
    bool is_dying; // the process was told to end, so a reader that has stalled is not waited for
} Stream;

void stream_add(Stream *stream, const char *bytes, size_t length);
// A failure posts OUTPUT_FAILED.
void stream_flush(Stream *stream);
