// Lines to a tree. Parsing never fails: a mistake becomes a NODE_FAULT where it stands.
#pragma once

#include "intake/draft.h"
#include "syntax/tree.h"

Program parse_listing(const Listing *listing);
// Adds lines typed for immediate execution, and returns the index of their first statement.
// Their dialect need not be the program's: the prompt's commands are always GW-BASIC's.
int parse_direct(Program *program, const Listing *typed);

// What one line is when taken alone, for repairs, indentation and the prompt.
typedef struct {
    int fault_column; // where its first syntax error is, or -1 if it has none
    int closes;       // the IBasic blocks of earlier lines that it closes; ELSE closes and opens
    int opens;        // the blocks that it leaves open
    bool starts_sub, ends_sub;
} LineShape;

LineShape parse_line_shape(const char *text, const Dialect *dialect);
