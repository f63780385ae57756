// The PC's screen and keyboard, shown on a terminal or carried by plain streams.
#pragma once

#include <signal.h>
#include <stdio.h>

#include "base/codepage.h"

typedef struct Console Console;

// Signal handlers set bits here. Both engines test it in loops, and then call console_attend.
extern volatile sig_atomic_t pending_signal;

typedef struct {
    Codepage *codepage;
    int input, output; // file descriptors, or -1 for none; terminals are found by themselves
} ConsoleOptions;

typedef enum {
    CONSOLE_OK,
    CONSOLE_BREAK,      // Ctrl-C
    CONSOLE_TERMINATED, // a signal to end, or the output cannot be written
    CONSOLE_NO_INPUT,
} ConsoleStatus;

// Lets another part of typein stand in for the user, or watch. Any of these may be NULL.
// Texts are UTF-8, and lines have no line end.
typedef struct {
    void *context;
    // Gets what a stream would carry, echoes included, as soon as it is printed.
    void (*printed)(void *context, const char *text, size_t length);
    // Gets each line (with LF) and each key that the program takes, so that they can be replayed.
    void (*typed)(void *context, const char *text, size_t length);
    // Is told of each poll of the keyboard that finds nothing.
    void (*found_no_key)(void *context);
    // Supply a line for INPUT, and one key's character, instead of the input.
    ConsoleStatus (*read_line)(void *context, Buffer *line);
    ConsoleStatus (*read_key)(void *context, Buffer *key);
    bool paces_keys; // read_key is asked at every poll, not at every second one
} ConsoleHooks;

Console *console_open(const ConsoleOptions *options);
void console_close(Console *console);
void console_set_hooks(Console *console, const ConsoleHooks *hooks);
Codepage *console_codepage(const Console *console);
bool console_is_terminal(const Console *console);

// Installs the handlers that set pending_signal. They do not restart system calls.
void console_catch_signals(void);
// Deals with pending_signal and clears it, suspending the process if that was asked.
ConsoleStatus console_attend(Console *console);
// After CONSOLE_TERMINATED: the signal, or 0 if output failed, and then the errno of that.
int console_final_signal(const Console *console);
int console_output_error(const Console *console);

// A run begins and ends. Between runs all output is flushed and the terminal is the user's again.
void console_begin_run(Console *console);
void console_end_run(Console *console);

// Shows what was printed and waits, unless a signal ends the wait.
ConsoleStatus console_sleep(Console *console, double seconds);
// A job in the background runs on, but leaves the terminal's keys and its mode alone.
bool console_is_in_background(const Console *console);
ConsoleStatus console_await_foreground(Console *console);
// Seconds from an arbitrary start, unmoved by changes to the system's clock.
double steady_seconds(void);

// Prints bytes as a PC's screen takes them, control codes included.
void console_write(Console *console, const char *bytes, size_t length);
// After a line that fills its row exactly, this leaves an empty row, as GW-BASIC does.
void console_newline(Console *console);
// Starts a new line unless the cursor is at the start of one.
void console_fresh_line(Console *console);
// Writes the 25 rows as UTF-8 text.
void console_dump_screen(const Console *console, FILE *stream);

// The cursor's column, from 1, as POS gives it, and how many columns there are.
int console_column(const Console *console);
int console_width(const Console *console);
// 40 or 80. A change clears the screen.
void console_set_width(Console *console, int width);
// Without wrapping, a stream's lines are as long as the program prints them. IBasic runs so.
void console_set_wrapping(Console *console, bool wraps);

// Reads and echoes a line, in the code page. With keep_line the cursor stays behind it.
ConsoleStatus console_read_line(Console *console, Buffer *line, bool keep_line);
// Whether more input is there already, so that reading it would not wait.
bool console_has_line(const Console *console);
// Reads a line of piped input as it stands, without echo or hooks.
ConsoleStatus console_read_command(Console *console, Buffer *line);
// Waits for one key, without echo. An extended key comes as a NUL and then its scan code.
ConsoleStatus console_read_key(Console *console, char *key);
