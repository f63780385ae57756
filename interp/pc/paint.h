// PAINT's flood fill.
#pragma once

#include "pc/screen.h"
#include "runtime/value.h"

// Fills outwards from a physical point as far as the border's colour, in the ink or with a tile.
// Either string may be NULL. Where the tile's row equals the background, filling goes on although
// the screen looks painted already.
void paint_fill(Screen *screen, Point start, int border, const String *tile,
                const String *background);
// How many rows of the tile in succession are like the background.
int paint_rows_like(const VideoMode *mode, const String *tile, const String *background);
