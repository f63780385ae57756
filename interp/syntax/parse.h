// Lines to a tree. Parsing never fails: a mistake becomes a NODE_FAULT where it stands.
#pragma once

#include "syntax/tree.h"

Program parse_listing(const Listing *listing);
// Adds lines typed for immediate execution, and returns the index of their first statement.
// Their dialect need not be the program's: the prompt's commands are always GW-BASIC's.
int parse_direct(Program *program, const Listing *typed);

LineShape parse_line_shape(const char *text, const Dialect *dialect);
