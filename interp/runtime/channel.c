#include "runtime/channel.h"

#include <errno.h>
#include <string.h>

#include "console/console.h"
#include "runtime/devices.h"
#include "runtime/keyboard.h"
#include "runtime/paths.h"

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
        codepage_show(console_codepage(runtime->console), &byte, 1, glyph);
    for (size_t i = 0; i < glyph->length; i++)
        put(runtime, printer, (unsigned char)glyph->bytes[i]);
    advance_column(printer, (unsigned char)byte);
}

static void write_to_printer(Runtime *runtime, int width, const char *bytes, int length) {
    Channel *printer = &runtime->devices->printer;
    if (!printer->stream) {
        buffer_truncate(&printer->path, 0);
        buffer_add_string(&printer->path, path_of_printer(runtime));
        printer->stream = fopen(printer->path.bytes, "wbe");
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
    case DEVICE_SCREEN: return console_column(runtime->console) - 1;
    case DEVICE_PRINTER: return runtime->devices->printer.column;
    default: return channel->column;
    }
}

int channel_width(const Runtime *runtime, const Channel *channel) {
    return channel->width ? channel->width : console_width(runtime->console);
}

int channel_read(Runtime *runtime, Channel *channel) {
    runtime->progress++;
    if (channel->device == DEVICE_KEYBOARD) {
        char key = 0;
        runtime_obey(runtime, console_read_key(runtime->console, &key));
        return (unsigned char)key;
    }
    if (channel->device != DEVICE_DISK)
        return EOF;
    if (uses_record(channel)) {
        require_record_room(runtime, channel, 1);
        return (unsigned char)channel->record[channel->record_at++];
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

bool channel_close(Channel *channel) {
    bool stored = !is_being_written(channel) || putc(END_MARK, channel->stream) != EOF;
    if (channel->stream && fclose(channel->stream) != 0)
        stored = false;
    channel->stream = NULL;
    channel->mode = MODE_CLOSED;
    channel->locks.count = 0;
    return stored;
}

void channel_free(Channel *channel) {
    channel_close(channel);
    buffer_free(&channel->path);
    free(channel->record);
    LIST_FREE(channel->locks);
}
