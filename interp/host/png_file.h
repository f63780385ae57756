// The screen as an indexed PNG, through libpng: one pixel to a pixel of the mode.
#pragma once

#include <stdio.h>

#include "pc/screen.h"

// Loads libpng, and says whether it is there.
bool png_file_is_possible(void);
// On failure, errno says why.
bool png_file_write(const Screen *screen, FILE *file);
