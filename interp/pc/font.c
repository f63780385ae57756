#include "pc/font.h"

Glyph font_glyph(unsigned char character, int height) {
    int drawn = height == 8 ? 8 : 14, margin = (height - drawn) / 2;
    const FontLine *band =
        &(drawn == 8 ? font_sheet_8 : font_sheet_14)[character / FONT_BAND * drawn];
    Glyph glyph = {0};
    for (int y = 0; y < drawn; y++)
        for (int x = 0; x < FONT_WIDTH; x++)
            glyph.rows[margin + y] |= (band[y][character % FONT_BAND * (FONT_WIDTH + 1) + x] == '#')
                                      << (7 - x);
    // A cell of 16 has a row more above and below. Lines and shades must go on into those.
    if (margin && font_joins(character)) {
        glyph.rows[0] = glyph.rows[2];
        glyph.rows[height - 1] = glyph.rows[height - 3];
    }
    return glyph;
}

void font_draw(unsigned char character, int height, int ink, int paper, unsigned char *corner,
               int stride) {
    Glyph glyph = font_glyph(character, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < FONT_WIDTH; x++)
            corner[y * stride + x] = (unsigned char)(glyph.rows[y] << x & 0x80 ? ink : paper);
}
