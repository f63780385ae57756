// The view of the PC on a terminal. At first text scrolls as any command's does. Once a program
// positions the cursor, the terminal is painted from the screen's cells instead. Painting waits for
// the end of a frame, or for the program to wait, and sends only the cells that have changed.
// A graphics mode is painted in sixel, or else as a mosaic of block characters.
#pragma once

#include "host/sixel.h"
#include "host/stream.h"
#include "pc/console.h"

// One character of the terminal. A zeroed one is blank, in the user's colours.
typedef struct {
    uint32_t glyph;
    int pen;
} TerminalCell;

typedef struct {
    Stream *stream;
    Console *console; // NULL if the output is no terminal
    bool obeys_codes; // false for TERM=dumb
    bool has_colour;
    bool is_muted;       // the bell is not rung
    bool shows_pictures; // otherwise only the text of a graphics mode
    bool has_sixel;
    bool positioned; // it is painted, and no longer scrolls
    bool is_stale;   // it lags behind the screen, and a reminder is on its way
    bool is_echoed;  // the line that is being printed is on it already, from typing
    int pen;         // what the terminal is set to: an attribute, or a value of terminal.c's own
    TerminalCell *shown; // what is painted; NULL when that is unknown
    Sixel *sixel;        // and what is, in sixel
    int rows, columns, cell_width, cell_height;
    int rows_used;  // by the painting
    int rows_above; // how many of the screen's rows a short terminal leaves out at the top
    Texts notices;  // the first lies over one line of the painting for a while
    int notice_line;
    double notice_end;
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

// Whether the next painting is of pixels.
bool terminal_has_picture(const Terminal *terminal);
// Whether the painting lacks a row for something that the screen shows.
bool terminal_is_too_short(const Terminal *terminal);
// While it is positioned. The text is ASCII, and waits for earlier ones to have been read.
void terminal_notice(Terminal *terminal, const char *text);
void terminal_drop_notices(Terminal *terminal);
// Brings it up to date.
void terminal_refresh(Terminal *terminal);
// Makes the next painting start from nothing.
void terminal_forget(Terminal *terminal);
// Leaves the painting in sight, with a visible cursor on a free row below it.
void terminal_leave(Terminal *terminal);
