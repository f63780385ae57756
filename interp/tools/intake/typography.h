// Curly quotes, dashes and hard spaces. What strings and comments hold is left as it is.
#pragma once

#include "tools/intake/draft.h"

// Whether a byte is this plain character or a typesetter's form of it.
bool typography_matches(const Draft *draft, char byte, char plain);
// The line with the typesetter's characters in its code made plain. Good until the next call.
const char *typography_plain(Draft *draft, const char *text);
void typography_repair(Draft *draft);
