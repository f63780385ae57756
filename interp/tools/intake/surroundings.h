// What comes along when a listing is copied from a page or a terminal.
#pragma once

#include "tools/intake/draft.h"

void surroundings_remove_colours(Draft *draft);
void surroundings_remove(Draft *draft);
