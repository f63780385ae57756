// Numbers as they stand in printed text. A sign is no part of one.
#pragma once

#include "tools/compare/text.h"

// The end of the number that starts here, or the same place if none does.
int figure_end(Text text, int at);
// Whether a place lies in a row of digits so long that it is text, which a page may break anywhere.
bool figure_is_endless(Text text, int at);
// Whether two machines could have printed these for the same result. Unless `digits` is 0, it says
// in how many digits fractions must agree.
bool figures_are_close(Text a, Text b, int digits);
