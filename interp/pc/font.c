#include "pc/font.h"

// A character without a drawing shows as a frame.
Glyph font_glyph(unsigned char character, int height) {
    Glyph glyph = {0};
    for (int y = 0; y < height - 1 && character % 255 && character != ' '; y++)
        glyph.rows[y] = y == 0 || y == height - 2 ? 0xfc : 0x84;
    return glyph;
}
