// The model of the PC that a program drives: its screen, keyboard, clock, speaker and memory.
//
// The model is only state, and the built-ins that change it. It never touches a terminal or a file
// descriptor. What happens goes to its views, and input comes from a source (see view.h), so a run
// is the same on a terminal, in a pipe and under the comparer.
//
// The console is the screen and the keyboard together, as a teletype: it prints at the cursor,
// obeys the PC's control codes, and echoes what is typed.
#pragma once

#include <stdio.h>

#include "base/codepage.h"
#include "pc/controls.h"
#include "pc/screen.h"
#include "pc/view.h"
#include "runtime/runtime.h"

typedef struct {
    IntList keys; // pressed and not yet taken
    bool caps_lock;
    int scan_code;     // the second half of an extended key that is being read by bytes, or 0
    SoftKey expansion; // the text of a function key, of which `expanded` bytes have been taken
    int expanded;
    // For GETKEYSTATE: the key that counts as down, or 0, and the codes asked about since it came.
    int held_key;
    bool held_is_unread, was_asked[256];
    bool takes_speed_keys; // the run is paced, and the user has been told so
    int speed_steps;       // presses of the key for faster, less those for slower
} Keyboard;

struct Console {
    Screen screen;
    Keyboard keyboard;
    Controls controls;
    Codepage *codepage;
    LIST(View) views;
    InputSource source;
    bool wraps; // at the screen's edge; otherwise the views get lines of any length
    bool skips_after_full_row;
    bool joins_cr_lf; // an LF that directly follows a CR ends no second line
    bool follows_cr;
    bool line_is_open; // the last line that the views got has no end yet
    Buffer scratch;
};

// Calls one of the functions of every view that has it.
#define CONSOLE_TELL(console, function, ...) \
    LIST_EACH (View, view, (console)->views) \
        if (view->function)                  \
    view->function(view->context, __VA_ARGS__)

Console *console_new(Codepage *codepage);
void console_free(Console *console);

// Prints bytes as a PC's screen takes them, control codes included.
void console_write(Console *console, const char *bytes, size_t length);
// After a line that fills its row exactly, this may leave an empty row, as GW-BASIC does.
void console_newline(Console *console);
// Starts a new line unless the cursor is at the start of one.
void console_fresh_line(Console *console);
// Blanks the whole screen or the rows that scroll, and puts the cursor at the top of those.
void console_clear(Console *console, bool whole);
// Shows a passing notice, such as Overflow, and ends the line.
void console_notice(Console *console, const char *text);
// Call after changing the screen directly.
void console_changed(Console *console, ScreenChange change);
// Call after drawing.
static inline void console_drew(Console *console) {
    console->screen.has_drawn = true;
    CONSOLE_TELL(console, changed, CHANGE_PIXELS);
}

// This blanks the screen.
void console_set_mode(Console *console, const VideoMode *mode);
// Writes the rows as UTF-8 text. False on failure.
bool console_dump_screen(const Console *console, FILE *stream);

// Reads and echoes a line, in the code page. With keep_line the cursor stays after it.
ConsoleStatus console_read_line(Console *console, Buffer *line, bool keep_line);
// Tells the views of something that was typed, given in the code page.
void console_report_typed(Console *console, const char *bytes, size_t length);

// Takes in what the user has done meanwhile at the keyboard and the joysticks.
void console_collect_keys(Console *console);

// These halt the run if it is interrupted or ended, or finds no more input.
void console_obey(Runtime *runtime, ConsoleStatus status);
void console_attend(Runtime *runtime);
void console_wait(Runtime *runtime, double seconds, bool for_key);
