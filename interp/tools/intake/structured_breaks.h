// Finds where an IBasic listing had its line breaks. Each word is code, comment or a mistake, and
// each choice has a cost. The text is read once, keeping the few cheapest readings at each word.
// Where a break could as well have stood elsewhere, the line gets a warning.
#pragma once

#include "tools/intake/draft.h"

// Adds the lines that a flattened text most likely had. Returns how many of them are no IBasic.
int structured_breaks_restore(Draft *draft, const DraftLine *flat, DraftLines *pieces);
