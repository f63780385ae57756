// The checker: finds a listing's mistakes without running it.
//
// It has no grammar of its own. The parser and the compiler find the faults. For each fault it
// tries small edits, and proposes the likeliest one that makes the statement valid. It makes that
// edit in its own copy and looks again, so one typo neither hides another nor is reported twice.
// Then it looks for what is valid but suspect, such as a name that nothing sets.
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
