// The shapes of code page 437's characters. A glyph is 8 dots wide, and 8, 14 or 16 high.
#pragma once

#include <stdbool.h>

enum { FONT_WIDTH = 8, FONT_MAX_HEIGHT = 16 };

// One byte for each row, from the top. The highest bit is the leftmost dot.
typedef struct {
    unsigned char rows[FONT_MAX_HEIGHT];
} Glyph;

Glyph font_glyph(unsigned char character, int height);
// Fills a cell of pixels, whose rows are `stride` bytes apart.
void font_draw(unsigned char character, int height, int ink, int paper, unsigned char *corner,
               int stride);

// Whether it is one of the shades, boxes and blocks, which join their neighbours.
static inline bool font_joins(unsigned char character) {
    return character >= 176 && character <= 223;
}

// The drawings. A line holds one row of each of a band's glyphs, as # and ., with a blank between.
enum { FONT_BAND = 8, FONT_BANDS = 256 / FONT_BAND };
typedef char FontLine[FONT_BAND * (FONT_WIDTH + 1)];
extern const FontLine font_sheet_8[FONT_BANDS * 8], font_sheet_14[FONT_BANDS * 14];
