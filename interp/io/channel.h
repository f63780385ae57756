// A stream of bytes to or from a file or a device, which knows its column.
#pragma once

#include <stdio.h>

#include "base/file_modes.h"
#include "io/text_file.h"
#include "runtime/runtime.h"

typedef enum {
    DEVICE_DISK,
    DEVICE_SCREEN,
    DEVICE_KEYBOARD,
    DEVICE_PRINTER,
    DEVICE_NOTHING, // NUL
} Device;

enum {
    ENDLESS_WIDTH = 255,
    RECORD_LIMIT = 32767,
};

typedef struct {
    int32_t first, last;
} RecordRange;

typedef struct {
    Device device;
    Mode mode;
    Access access;
    Sharing sharing;
    FILE *stream;
    Buffer path;       // on the host
    int width;         // 0 on the screen means the screen's own
    int column;        // from 0
    bool after_return; // the printer's last byte was CR

    // A sequential file. See text_file.h.
    TextForm form;
    bool has_end_mark;        // it gets one when it is closed
    Buffer decoded;           // what the stream reads, where the file is Unicode
    const Codepage *codepage; // NULL if what is written must stay the PC's bytes
    off_t appended_from;
    bool prefers_unicode;              // the program has read Unicode, and may be writing that back
    bool has_high_byte, has_lent_byte; // in what has been written

    Buffer own_path; // of a random file that was found by a cut name, until it is first written
    // PRINT# and INPUT# on a random file work on its record. FIELD variables point into the
    // record, so it stays where it is when the file is closed.
    char *record;
    int record_length, record_at;
    int32_t record_number; // of the last GET or PUT
    bool past_end;
    LIST(RecordRange) locks;
} Channel;

void channel_write(Runtime *runtime, Channel *channel, const char *bytes, int length);
void channel_write_blanks(Runtime *runtime, Channel *channel, int count);
void channel_newline(Runtime *runtime, Channel *channel);
// From 0.
int channel_column(const Runtime *runtime, const Channel *channel);
int channel_width(const Runtime *runtime, const Channel *channel);

// The next byte, or EOF.
int channel_read(Runtime *runtime, Channel *channel);
// The same without taking it. It never waits for a key.
int channel_peek(Runtime *runtime, Channel *channel);

// Gives a file that was found by a cut name a copy under its full name, to be changed instead.
void channel_copy_to_own_path(Runtime *runtime, Channel *channel);
// Both return false, with errno set, if what was written could not be stored.
bool channel_flush(Channel *channel);
bool channel_close(Channel *channel);
void channel_free(Channel *channel);
