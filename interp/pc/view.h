// How the model of the PC meets the world. It does no input or output of its own. It tells its
// views what happens, and asks one source for input and for time to pass.
//
// A view shows or keeps what it is told: a stream, a terminal, a recording. Views that need more
// than the printed text read the Screen, both after `printed` and after `changed`.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

typedef enum {
    CHANGE_CELLS,   // cells have changed otherwise than by printing, as in the key line
    CHANGE_LAYOUT,  // something that only a view of the whole screen can show, such as a LOCATE
    CHANGE_CLEARED, // the whole screen has been blanked
    CHANGE_PIXELS,  // something has been drawn, or the palette has changed; see frame.h
    CHANGE_MODE,    // the mode is about to change
    CHANGE_BELL,
} ScreenChange;

// Any of the functions may be NULL. Texts are UTF-8.
typedef struct {
    void *context;
    // All that is printed, in order, with the echo of input. A line end comes by itself, as LF.
    void (*printed)(void *context, const char *text, size_t length);
    void (*changed)(void *context, ScreenChange change);
    // Each line, with LF, and each key that the program takes.
    void (*typed)(void *context, const char *text, size_t length);
    // Each poll of the keyboard that finds nothing.
    void (*found_no_key)(void *context);
} View;

// How a wait has ended.
typedef enum {
    CONSOLE_OK,
    CONSOLE_BREAK,      // Ctrl-C
    CONSOLE_TERMINATED, // a signal to end, or the output cannot be written
    CONSOLE_NO_INPUT,
} ConsoleStatus;

typedef struct {
    void *context;
    bool has_keyboard; // keys come from a person, so waiting can bring one
    bool is_attended;  // and that person sees the screen
    // Reads a line in the code page, and leaves the screen as it was.
    ConsoleStatus (*read_line)(void *context, Buffer *line);
    // Unless it waits, it may leave the key as NO_KEY.
    ConsoleStatus (*read_key)(void *context, bool waits, int *key);
    // Shows what was printed, and waits. The time may be INFINITY, if a key is to end the wait.
    ConsoleStatus (*wait)(void *context, double seconds, bool for_key);
    // Deals with pending_signal and clears it.
    ConsoleStatus (*attend)(void *context);
    // Passes the keys that were pressed meanwhile to keyboard_press, or with `discards` drops them.
    void (*collect_keys)(void *context, bool discards);
} InputSource;
