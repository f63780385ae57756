#include "io/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/unicode.h"
#include "io/devices.h"
#include "io/paths.h"
#include "pc/keyboard.h"

static bool uses_record(const Channel *channel) {
    return channel->device == DEVICE_DISK && channel->mode == MODE_RANDOM;
}

static void require_record_room(Runtime *runtime, const Channel *channel, int length) {
    if (length > channel->record_length - channel->record_at)
        runtime_raise(runtime, ERROR_FIELD_OVERFLOW, "the record holds only %d bytes",
                      channel->record_length);
}

// Call when a stream has failed. The program may trap the error and try again.
static noreturn void raise_stream_error(Runtime *runtime, const Channel *channel) {
    int error = errno;
    clearerr(channel->stream);
    raise_system_error(runtime, error, channel->path.bytes);
}

static void put(Runtime *runtime, const Channel *channel, int byte) {
    if (putc_unlocked(byte, channel->stream) == EOF)
        raise_stream_error(runtime, channel);
}

// Control codes take no room. The original counts in a byte, which shows in a long line's zones.
static void advance_column(Channel *channel, unsigned char byte) {
    channel->column = byte == '\r' ? 0 : (channel->column + (byte >= ' ')) % 256;
}

static void write_to_disk(Runtime *runtime, Channel *channel, const char *bytes, int length) {
    if (uses_record(channel))
        require_record_room(runtime, channel, length);
    for (int i = 0; i < length; i++) {
        if (uses_record(channel))
            channel->record[channel->record_at++] = bytes[i];
        else
            put(runtime, channel, (unsigned char)bytes[i]);
        advance_column(channel, (unsigned char)bytes[i]);
        if (bytes[i] & 0x80 && channel->codepage) {
            channel->has_high_byte = true;
            channel->has_lent_byte |= codepage_is_lent(channel->codepage, bytes[i]);
        }
    }
}

// The paper is a UTF-8 text file, in which the codes that move the paper and the head are kept.
static void print_on_paper(Runtime *runtime, Channel *printer, char byte) {
    bool ends_pair = byte == '\n' && printer->after_return;
    printer->after_return = byte == '\r';
    if (ends_pair)
        return;
    if (byte == '\r' || byte == '\n' || byte == '\f') {
        put(runtime, printer, byte == '\f' ? '\f' : '\n');
        printer->column = 0;
        return;
    }
    Buffer *glyph = &runtime->devices->name;
    buffer_truncate(glyph, 0);
    if (byte == '\t')
        buffer_add_byte(glyph, byte);
    else
        codepage_show(runtime->console->codepage, &byte, 1, glyph);
    for (size_t i = 0; i < glyph->length; i++)
        put(runtime, printer, (unsigned char)glyph->bytes[i]);
    advance_column(printer, (unsigned char)byte);
}

static void write_to_printer(Runtime *runtime, int width, const char *bytes, int length) {
    Channel *printer = &runtime->devices->printer;
    if (!printer->stream) {
        buffer_truncate(&printer->path, 0);
        buffer_add_string(&printer->path, path_of_printer(runtime));
        int file = open(printer->path.bytes, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
        printer->stream = file < 0 ? NULL : fdopen(file, "wb");
        if (!printer->stream)
            raise_system_error(runtime, errno, printer->path.bytes);
    }
    for (int i = 0; i < length; i++) {
        if (width != ENDLESS_WIDTH && printer->column >= width && (unsigned char)bytes[i] >= ' ')
            print_on_paper(runtime, printer, '\n');
        print_on_paper(runtime, printer, bytes[i]);
    }
}

void channel_write(Runtime *runtime, Channel *channel, const char *bytes, int length) {
    if (length == 0)
        return;
    switch (channel->device) {
    case DEVICE_DISK: write_to_disk(runtime, channel, bytes, length); break;
    case DEVICE_SCREEN: console_write(runtime->console, bytes, (size_t)length); break;
    case DEVICE_PRINTER: write_to_printer(runtime, channel->width, bytes, length); break;
    default: break;
    }
}

void channel_write_blanks(Runtime *runtime, Channel *channel, int count) {
    char blanks[80];
    memset(blanks, ' ', sizeof blanks);
    for (; count > 0; count -= COUNT_OF(blanks))
        channel_write(runtime, channel, blanks,
                      count < COUNT_OF(blanks) ? count : COUNT_OF(blanks));
}

void channel_newline(Runtime *runtime, Channel *channel) {
    if (channel->device == DEVICE_SCREEN)
        console_newline(runtime->console);
    else
        channel_write(runtime, channel, "\r\n", 2);
}

int channel_column(const Runtime *runtime, const Channel *channel) {
    switch (channel->device) {
    case DEVICE_SCREEN: return screen_column(&runtime->console->screen) - 1;
    case DEVICE_PRINTER: return runtime->devices->printer.column;
    default: return channel->column;
    }
}

int channel_width(const Runtime *runtime, const Channel *channel) {
    return channel->width ? channel->width : runtime->console->screen.width;
}

int channel_read(Runtime *runtime, Channel *channel) {
    runtime->progress++;
    if (channel->device == DEVICE_KEYBOARD)
        return (unsigned char)keyboard_read_byte(runtime);
    if (channel->device != DEVICE_DISK)
        return EOF;
    if (uses_record(channel)) {
        require_record_room(runtime, channel, 1);
        return (unsigned char)channel->record[channel->record_at++];
    }
    if (channel->mode == MODE_BINARY) {
        unsigned char byte = 0;
        ssize_t found = pread(fileno(channel->stream), &byte, 1, channel->record_number);
        if (found < 0)
            raise_stream_error(runtime, channel);
        channel->record_number += found && channel->record_number < INT32_MAX;
        return found ? byte : EOF;
    }
    int byte = getc_unlocked(channel->stream);
    if (byte == EOF && ferror(channel->stream))
        raise_stream_error(runtime, channel);
    if (byte != END_MARK)
        return byte;
    ungetc(byte, channel->stream);
    return EOF;
}

int channel_peek(Runtime *runtime, Channel *channel) {
    if (channel->device != DEVICE_DISK)
        return EOF;
    if (!uses_record(channel))
        return ungetc(channel_read(runtime, channel), channel->stream);
    return channel->record_at < channel->record_length
               ? (unsigned char)channel->record[channel->record_at]
               : EOF;
}

static bool is_being_written(const Channel *channel) {
    return channel->stream && channel->mode & (MODE_OUTPUT | MODE_APPEND);
}

bool channel_flush(Channel *channel) {
    return !is_being_written(channel) || fflush(channel->stream) == 0;
}

void channel_copy_to_own_path(Runtime *runtime, Channel *channel) {
    Buffer *bytes = &runtime->devices->text;
    buffer_truncate(bytes, 0);
    if (!file_read(bytes, channel->path.bytes, SIZE_MAX) ||
        !file_replace(channel->own_path.bytes, bytes->bytes, bytes->length))
        raise_system_error(runtime, errno, channel->own_path.bytes);
    Buffer note = {0};
    utf8_add_plain(&note, strrchr(channel->own_path.bytes, '/') + 1);
    buffer_add_string(&note, " starts as a copy of ");
    utf8_add_plain(&note, strrchr(channel->path.bytes, '/') + 1);
    fprintf(stderr, "note: %s, which stays as it is\n", note.bytes);
    buffer_free(&note);
    buffer_free(&channel->path);
    channel->path = channel->own_path;
    channel->own_path = (Buffer){0};
}

static void warn_of_lent_bytes(const Channel *channel) {
    Buffer name = {0};
    utf8_add_plain(&name, strrchr(channel->path.bytes, '/') + 1);
    fprintf(stderr,
            "warning: %s holds the PC's bytes, so letters that code page 437 lacks will come back "
            "as others\n",
            name.bytes);
    buffer_free(&name);
}

// The text was written as the PC's bytes, since only at its end is it known to be text at all.
static bool store_as_unicode(const Channel *channel) {
    Buffer bytes = {0}, text = {0};
    bool stored = file_read(&bytes, channel->path.bytes, SIZE_MAX);
    size_t kept = channel->form.is_unicode ? (size_t)channel->appended_from : 0;
    if (stored && bytes.length >= kept && (kept || text_file_is_text(bytes.bytes, bytes.length))) {
        buffer_add(&text, kept ? bytes.bytes : UTF8_MARK, kept ? kept : strlen(UTF8_MARK));
        text_file_encode(channel->codepage, bytes.bytes + kept, bytes.length - kept, &text);
        stored = file_replace(channel->path.bytes, text.bytes, text.length);
    } else if (stored && channel->has_lent_byte) {
        warn_of_lent_bytes(channel);
    }
    buffer_free(&bytes);
    buffer_free(&text);
    return stored;
}

bool channel_close(Channel *channel) {
    bool was_written = is_being_written(channel);
    // A modern file that is added to gets no end mark, which would change how it is read.
    bool stored = !was_written || !channel->has_end_mark || channel->form.lf_ends_line ||
                  putc(END_MARK, channel->stream) != EOF;
    if (channel->stream && fclose(channel->stream) != 0)
        stored = false;
    if (was_written && stored && channel->has_high_byte &&
        (channel->has_lent_byte || channel->form.is_unicode || channel->prefers_unicode))
        stored = store_as_unicode(channel);
    else if (channel->stream && channel->has_lent_byte)
        warn_of_lent_bytes(channel);
    channel->stream = NULL;
    channel->mode = MODE_CLOSED;
    channel->locks.count = 0;
    buffer_free(&channel->decoded);
    buffer_free(&channel->own_path);
    return stored;
}

void channel_free(Channel *channel) {
    channel_close(channel);
    buffer_free(&channel->path);
    free(channel->record);
    LIST_FREE(channel->locks);
}
