// Finds a listing's mistakes without running it.
#pragma once

#include "listing/listing.h"

// Adds every mistake to `found`, in the order of the text.
void check_listing(const Listing *listing, Diagnostics *found);
// Adds only what is wrong with one GW-BASIC line on its own, for a program that is still being
// typed: nothing about missing lines, functions or loop ends.
void check_line(const Listing *listing, int line_index, Diagnostics *found);

// Sorts the diagnostics from one on into the order of the text.
void sort_diagnostics(Diagnostics *diagnostics, int first);
