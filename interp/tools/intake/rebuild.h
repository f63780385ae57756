// Makes the lines that the search has chosen, with their notes and warnings.
#pragma once

#include "tools/intake/places.h"

// Replaces the draft's lines by those that start at the marked places. Empty lines stay.
void rebuild_lines(Draft *draft, const Places *places);
