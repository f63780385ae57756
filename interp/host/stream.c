#include "host/stream.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>

#include "base/process.h"
#include "host/signals.h"

enum { FLUSH_SIZE = 1 << 15, LAST_WAIT_MILLISECONDS = 500 };

void stream_add(Stream *stream, const char *bytes, size_t length) {
    buffer_add(&stream->unsent, bytes, length);
    if (stream->unsent.length >= FLUSH_SIZE)
        stream_flush(stream);
}

static void take_printed(void *stream, const char *text, size_t length) {
    stream_add(stream, text, length);
}

View stream_view(Stream *stream) {
    return (View){stream, .printed = take_printed};
}

static bool has_room(int file, int milliseconds) {
    return poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, milliseconds) != 0;
}

// Returns how many bytes went out.
static size_t send_some(Stream *stream, const char *bytes, size_t length) {
    if (stream->is_dying || pending_signal & SIGNAL_END) {
        if (!has_room(stream->file, LAST_WAIT_MILLISECONDS)) {
            stream->file = -1;
            return 0;
        }
        length = MIN(length, _POSIX_PIPE_BUF);
    }
    ssize_t sent = write(stream->file, bytes, length);
    if (sent >= 0)
        return (size_t)sent;
    if (errno == EAGAIN) {
        has_room(stream->file, -1);
    } else if (errno != EINTR) {
        stream->error = errno;
        stream->file = -1;
        signals_post(SIGNAL_OUTPUT_FAILED);
    }
    return 0;
}

void stream_flush(Stream *stream) {
    Buffer *unsent = &stream->unsent;
    if (!unsent->length)
        return;
    for (size_t sent = 0; sent < unsent->length && stream->file >= 0;)
        sent += send_some(stream, unsent->bytes + sent, unsent->length - sent);
    buffer_truncate(unsent, 0);
}

void stream_print(Stream *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&stream->unsent, format, arguments);
    va_end(arguments);
    stream_flush(stream);
}
