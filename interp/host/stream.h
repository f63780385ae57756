// Buffered output to a file descriptor, which remembers its first failure. As a view of the PC, it
// carries the printed text and nothing else.
#pragma once

#include "pc/view.h"

typedef struct {
    int file; // -1 to drop everything
    Buffer unsent;
    int error;     // an errno, or 0
    bool is_dying; // the process was told to end, so a reader that has stalled is not waited for
} Stream;

View stream_view(Stream *stream);
void stream_add(Stream *stream, const char *bytes, size_t length);
// Adds and flushes.
void stream_print(Stream *stream, const char *format, ...) PRINTF_LIKE(2, 3);
// Waits for a slow reader, even on a descriptor that does not block. A failure posts
// SIGNAL_OUTPUT_FAILED.
void stream_flush(Stream *stream);
