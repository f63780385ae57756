// What a program reads and writes: its files, the printer, and the state of PRINT and INPUT.
//
// The screen, the keyboard, the printer and each open file are channels (channel.h). A PRINT or an
// INPUT is a chain of small built-ins. The first chooses the current channel, and the others work
// on it, so each is written once for all devices. File names are DOS's (paths.h).
#pragma once

#include "io/channel.h"

enum { FILE_LIMIT = 255 }; // a dialect may have fewer

// One variable of an INPUT statement, and what was typed for it.
typedef struct {
    Type type;
    int start, length; // in the answers' texts
    double real;
    int64_t whole;
} Answer;

struct Devices {
    Channel files[FILE_LIMIT]; // file number 1 comes first
    Channel screen, printer;
    Channel *current; // of the statement being run
    Buffer text;      // the line or item being read, or the text being laid out
    struct {
        Buffer format;
        int at;
    } using;
    struct {
        LIST(Answer) answers;
        Buffer texts;
        int taken;
        bool has_overflowed;
        bool is_asked; // the answers are of a statement that has read its line
    } input;
    int field_offset;
    bool is_putting; // the variable being moved goes to the file
    bool has_read_unicode;
    Buffer root, folder; // host paths without links; empty until a file is named
    Buffer path;         // the last one resolved
    Buffer spare_path;   // NAME has two
    Buffer name;   // the part of a DOS name being looked up, or other text on its way to UTF-8
    Texts matches; // of the last name with wildcards
    bool was_cut;  // the last name was matched only when it was cut to DOS's 8.3
    Texts environment;
    bool has_environment;
};

Devices *devices_new(void);
void devices_free(Devices *devices);
// Closes every file, and only then raises if one could not be written.
void devices_close_all(Runtime *runtime);
// Likewise, but leaves them open, and includes the printer.
void devices_flush(Runtime *runtime);
// The file that the printer has written to, or NULL.
const char *devices_printout(const Devices *devices);

// The channel with this file number, which may be closed.
Channel *devices_numbered(Runtime *runtime, int number);
// The open file with this number. Its mode must be among the bits of `modes`.
// A file that is not open is a Bad file number, unless CLOSED_IS_BAD_MODE is among the modes.
enum { CLOSED_IS_BAD_MODE = 1 << 8 };
Channel *devices_file(Runtime *runtime, int number, int modes);
// DEVICE_DISK for the name of a file. Raises for a device that is not there.
Device device_named(Runtime *runtime, const String *name);
