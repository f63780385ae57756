// IBasic listings: titles, wrapped lines, and which lines have lost their breaks.
#pragma once

#include "tools/intake/draft.h"

void structured_repair(Draft *draft);
