// Finds where a listing's lines began and ended, in any dialect.
//
// A reading decides at each place whether a line starts there, and if not whether a blank belongs
// there. It costs what its repairs cost (places.h), what its lines cost (score.h), and what does
// not fit between the lines (reading.h).
//
// The cheapest reading is found by a beam search, the Viterbi algorithm with a few states kept at
// each place. A line is of bounded length, so the time is in proportion to the text's. When two
// readings reach a place in the same state, the dearer one is dropped. If it was nearly as cheap,
// and would have run differently, the place where they parted gets a warning.
#pragma once

#include "tools/intake/draft.h"

// Replaces the draft's lines by those of the cheapest reading. The vocabulary must be learnt.
// Returns how many of them are not valid, or have a warning.
int search_lines(Draft *draft);
