// What the files of the console share.
#pragma once

#include "console/console.h"
#include "console/keyboard.h"
#include "console/terminal.h"

struct Console {
    Codepage *codepage;
    ConsoleHooks hooks;
    Screen screen;
    Stream stream;
    Terminal terminal;
    Keyboard keyboard;
    Buffer scratch;
    int final_signal;

    bool on_terminal;    // the output is one
    bool holds_terminal; // it has to be restored
    bool wraps;
    bool line_is_open; // the stream's last line has no end yet
    bool is_echoed;    // what is being written is on the terminal already
    bool is_editing;
    bool is_stale; // the terminal lags behind the screen, and a reminder is on its way

    bool polled;       // INKEY$ has had its empty turn
    bool stalled;      // a stream is open but has kept INKEY$ waiting
    double next_look;  // when the terminal is next asked for keys
    int scan_code;     // the second half of an extended key that is being read by bytes, or 0
    SoftKey expansion; // the text of a function key, of which `expanded` bytes have been taken
    int expanded;
};

// Sends all that is due, to the terminal or the stream.
// Switches the terminal to single keys, until it is released.
void console_hold_terminal(Console *console);
void console_release_terminal(Console *console);
// Shows the screen, and waits until more input has been read or the time is up.
ConsoleStatus console_await_input(Console *console, double seconds, bool by_keys);

// Waits for a key from the terminal.
ConsoleStatus console_next_key(Console *console, int *key);
// Lets the user edit a line, in the code page, and leaves no trace of it on the screen.
ConsoleStatus console_edit_line(Console *console, Buffer *line);
// Tells the hook of something typed, given in the code page.
void console_report_typed(Console *console, const char *bytes, size_t length);
