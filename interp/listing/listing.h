// A listing: clean lines of text, in the order in which they run.
//
// It is the only lasting form of a program. The tree and the bytecode are made from it when they
// are needed. Each line remembers where it stood in its file, so a message can point there.
#pragma once

#include "base/codepage.h"
#include "base/diagnostic.h"

// CURRENT_LINE is what the point of LIST . stands for until it is run.
enum { NO_NUMBER = -1, CURRENT_LINE = -2, LAST_LINE_NUMBER = 65529 };
enum { MOST_SHOWN = 20 }; // diagnostics at one time

typedef struct {
    char *text;      // the whole line, its number included, in the listing's code page
    int number;      // NO_NUMBER in a direct statement; in IBasic, only the prompt gives one
    int file_line;   // where it starts in its file, from 1; 0 if it was typed
    int file_column; // from 0; not 0 where the file had lost its line breaks
} Line;

typedef struct {
    char *name; // of its file, for messages; NULL if it has none
    const Dialect *dialect;
    Codepage *codepage; // shared with the console
    LIST(Line) lines;
} Listing;

// Returns the number that starts a line, or NO_NUMBER, and where the statements begin.
int line_number_of(const char *text, int *body);

// These two copy the line's text.
void listing_append(Listing *listing, Line line);
// Puts a numbered line in its place, instead of any with the same number.
void listing_store(Listing *listing, Line line);
// The index of the first line whose number is at least this; the count if there is none.
int listing_seek(const Listing *listing, int number);
void listing_remove(Listing *listing, int first_index, int count);
Listing listing_copy(const Listing *listing);
// Frees the lines and the name. The dialect and the code page stay.
void listing_clear(Listing *listing);

// Adds `file:line:column: error: message`, the line, a caret and the hint.
void listing_describe(const Listing *listing, const Diagnostic *diagnostic, Buffer *out);
// Likewise for up to `most` of them, errors before all others, and says how many more there are.
void listing_describe_all(const Listing *listing, const Diagnostics *diagnostics, int most,
                          Buffer *out);
// Shows the first MOST_SHOWN on standard error, and frees them all.
void report_diagnostics(const Listing *listing, Diagnostics *diagnostics);
