// Finds where a line-numbered listing had its line breaks. Any number before a word could start a
// line; the best choice is the one that makes most lines valid and their numbers rise evenly.
#pragma once

#include "tools/intake/draft.h"

// For a listing that lost its line breaks and then gained others. Returns whether it is one.
bool numbered_breaks_reflow(Draft *draft);
void numbered_breaks_restore(Draft *draft);
