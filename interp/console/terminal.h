// Shows the screen on a terminal. At first text scrolls as any command's does. Once a program
// positions the cursor, the terminal is painted from the screen's cells instead.
#pragma once

#include "base/codepage.h"
#include "console/screen.h"
#include "console/stream.h"

typedef struct {
    Stream *stream;
    const Codepage *codepage;
    bool obeys_codes; // false for TERM=dumb
    bool has_colour;
    bool positioned;
    int pen;     // the attribute that the terminal is set to, or USERS_COLOURS
    Page *shown; // what is painted, by the terminal's own rows; NULL when that is unknown
    int rows, columns;
    int rows_above; // how many of the screen's rows a short terminal leaves out at the top
} Terminal;

void terminal_init(Terminal *terminal, Stream *stream, const Codepage *codepage);
// Whether text that is written to a file may be coloured.
bool terminal_shows_colour(int file);
void terminal_measure(Terminal *terminal);

// While it scrolls. The plain attribute stands for the user's own colours.
void terminal_use_attribute(Terminal *terminal, int attribute);
void terminal_clear(Terminal *terminal);
// Moves the cursor left, and may erase what it passes.
void terminal_back_up(Terminal *terminal, int columns, bool erase);

// While it is positioned. Sends only what has changed.
void terminal_paint(Terminal *terminal, const Screen *screen, bool show_cursor);
// Makes the next painting start from nothing.
void terminal_forget(Terminal *terminal);
// Leaves the painting in sight, with a visible cursor on a free row below it.
void terminal_leave(Terminal *terminal, const Screen *screen);
