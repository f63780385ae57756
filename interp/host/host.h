// The PC's views on the host, and the source of its input.
//
// The host gives the console one view for standard output: a stream, which carries the printed
// text, or a terminal, which also paints the screen. A window may join it (host_display.h). Input
// comes from the keys of either, from a stream, or from a script that stands in for the user.
// Signals only set a flag, and everything that waits comes through here, so there is one place
// where the terminal is given back.
#pragma once

#include "host/terminal.h"
#include "host/tty.h"
#include "host/window.h"

// Stands in for the user. Texts are UTF-8, and a line has no line end.
typedef struct {
    void *context;
    ConsoleStatus (*read_line)(void *context, Buffer *line);
    ConsoleStatus (*read_key)(void *context, Buffer *key); // may leave it empty
    bool paces_keys; // read_key is asked at every poll, not at every second one
} Script;

// Where graphics are shown.
typedef enum { DISPLAY_AUTO, DISPLAY_WINDOW, DISPLAY_TERMINAL, DISPLAY_NONE } Display;

typedef struct {
    Console *console;
    Display display;
    Window *window;        // NULL until one is open
    unsigned other_inputs; // counts the keys and moves that a wait on standard input misses
    bool may_open_window;
    bool window_is_stale; // it lags behind the screen, or has yet to open
    double next_frame;    // when a picture may next be shown
    bool told_of_rows, asked_terminal;
    bool window_was_closed; // by the user, which has interrupted the run
    Stream stream;
    Terminal terminal;
    Tty tty;
    Script script;       // all NULL without one
    int final_signal;    // after CONSOLE_TERMINATED; 0 if it was the output that failed
    bool holds_terminal; // it has to be restored
    bool polled;         // the last poll gave no key, so the next may take piped input
    bool stalled;        // a stream is open but has kept INKEY$ waiting
    double next_look;    // when the terminal is next asked for keys
} Host;

// Makes a console too. Either file descriptor may be -1.
Host *host_new(Codepage *codepage, int input, int output);
void host_free(Host *host);
// Flushes all output, and gives the terminal back to the user.
void host_end_run(Host *host);
// Deals with pending_signal and clears it, suspending the process if that was asked.
ConsoleStatus host_attend(Host *host);
// Switches the terminal to single keys, until it is released.
void host_hold_terminal(Host *host);
void host_release_terminal(Host *host);

// These show what was printed, and wait, unless a signal ends the wait.
ConsoleStatus host_sleep(Host *host, double seconds);
// Until more input has been read, or the time is up.
ConsoleStatus host_await_input(Host *host, double seconds, bool by_keys);
// Until no other job has the terminal.
ConsoleStatus host_await_foreground(Host *host);
