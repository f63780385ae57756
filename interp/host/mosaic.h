// A picture made of a terminal's characters.
//
// Each tile covers many pixels, and has two colours and four quarters to show them with. It takes
// the two commonest colours there, however rare the second is, so that a thin line stays in sight.
// Text would not survive that. So the glyphs that still stand whole in the picture are lifted out
// of it first, and written over the tiles as characters.
#pragma once

#include "pc/console.h"

typedef struct {
    uint32_t glyph;
    Rgb ink, paper;
} Tile;

typedef struct {
    int columns, rows;
    Tile *tiles;                   // row by row
    int cursor_column, cursor_row; // from 0
} Mosaic;

// Fills as much of the room as a picture of 4:3 can. The caller frees the tiles.
Mosaic mosaic_make(const Console *console, int columns, int rows);
