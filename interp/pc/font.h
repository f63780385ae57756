// The shapes of code page 437's characters. A glyph is 8 dots wide, and 8, 14 or 16 high.
#pragma once

enum { FONT_WIDTH = 8, FONT_MAX_HEIGHT = 16 };

// One byte for each row, from the top. The highest bit is the leftmost dot.
typedef struct {
    unsigned char rows[FONT_MAX_HEIGHT];
} Glyph;

Glyph font_glyph(unsigned char character, int height);
