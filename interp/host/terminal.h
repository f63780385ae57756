// The view of the PC on a terminal. At first text scrolls as any command's does. Once a program
// positions the cursor, the terminal is painted from the screen's cells instead. Painting waits for
// the end of a frame, or for the program to wait, and sends only the cells that have changed.
#pragma once

#include "host/stream.h"
#include "pc/console.h"

typedef struct {
    Stream *stream;
    Console *console; // NULL if the output is no terminal
    bool obeys_codes; // false for TERM=dumb
    bool has_colour;
    bool is_muted; // the bell is not rung
    bool positioned;
    bool is_stale;   // it lags behind the screen, and a reminder is on its way
    bool is_echoed;  // the line that is being printed is on it already, from typing
    bool is_editing; // the cursor must show
    int pen;         // the attribute that the terminal is set to, or USERS_COLOURS
    Page *shown;     // what is painted, by the terminal's own rows; NULL when that is unknown
    int rows, columns;
    int rows_above; // how many of the screen's rows a short terminal leaves out at the top
} Terminal;

void terminal_init(Terminal *terminal, Stream *stream, Console *console);
View terminal_view(Terminal *terminal);
// Whether text that is written to a file may be coloured.
bool terminal_shows_colour(int file);
void terminal_measure(Terminal *terminal);

// While it scrolls. The plain attribute stands for the user's own colours.
void terminal_use_attribute(Terminal *terminal, int attribute);
// Moves the cursor left, and may erase what it passes.
void terminal_back_up(Terminal *terminal, int columns, bool erase);

// Brings it up to date.
void terminal_refresh(Terminal *terminal);
// Makes the next painting start from nothing.
void terminal_forget(Terminal *terminal);
// Leaves the painting in sight, with a visible cursor on a free row below it.
void terminal_leave(Terminal *terminal);
