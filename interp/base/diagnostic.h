// What is wrong with a listing, and where. listing_describe shows one beside its line.
#pragma once

#include "base/arena.h"
#include "base/keywords.h"
#include "base/list.h"

// Both count from zero: the index of a line in its listing, and a byte in that line's text.
typedef struct {
    int line, column;
} Position;

#define NOWHERE ((Position){-1, 0})

int compare_positions(Position first, Position second);

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    Severity severity;
    Position where;
    const char *message; // in the listing's code page, since it may quote the listing
    const char *hint;    // the likely fix, or NULL
    ErrorCode error;     // that a run would raise, if that is known
    Keyword proposal;    // the keyword that the hint proposes, if it does
} Diagnostic;

typedef struct {
    LIST(Diagnostic) list;
    Arena texts;
} Diagnostics;

// The result is good until the next one is added.
Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, Position where,
                     const char *format, ...) PRINTF_LIKE(4, 5);
// Adds a copy of one from another list.
void diagnostics_add(Diagnostics *diagnostics, const Diagnostic *other);
int diagnostics_count_errors(const Diagnostics *diagnostics);
// Sorts them from one on into the order of the text.
void diagnostics_sort(Diagnostics *diagnostics, int first);
void diagnostics_free(Diagnostics *diagnostics);
