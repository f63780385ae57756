// Finds a listing's mistakes without running it.
#pragma once

#include "syntax/tree.h"

// Adds every mistake to `found`, in the order of the text.
void check_listing(const Listing *listing, Diagnostics *found);
// Adds only what is wrong with one GW-BASIC line on its own, for a program that is still being
// typed: nothing about missing lines, functions or loop ends.
void check_line(const Listing *listing, int line_index, Diagnostics *found);

// Gives the errors of a run, which are in the order of the text, the fixes that a check finds for
// their statements. A lone error's code may lead to a note about another line.
void add_hints(const Program *program, ErrorCode code, Diagnostics *errors);
