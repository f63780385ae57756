#include "host/mosaic.h"

#include <string.h>

#include "pc/font.h"
#include "pc/frame.h"

// Returns the colour of a cell's character and wipes it out, or returns -1 if the picture has none
// there. All the glyph's dots must have one colour, which few other dots of the cell may share.
// Boxes and blocks stay pixels, since they have to meet their neighbours.
static int lift_glyph(Frame *frame, const Screen *screen, int row, int column) {
    unsigned char character = screen->visible->rows[row][column].character;
    if (character == ' ' || font_joins(character))
        return -1;
    int height = screen_cell_height(screen), ink = -1, paper = -1, strays = 0;
    unsigned char *corner =
        frame->pixels + (size_t)(row * height * frame->width + column * FONT_WIDTH);
    Glyph glyph = font_glyph(character, height);
    for (int dot = 0; dot < height * FONT_WIDTH; dot++) {
        int y = dot / FONT_WIDTH, x = dot % FONT_WIDTH, colour = corner[y * frame->width + x];
        if (!(glyph.rows[y] << x & 0x80)) {
            strays += colour == ink;
            paper = colour == ink ? paper : colour;
        } else if (ink < 0) {
            ink = colour;
        } else if (colour != ink) {
            return -1;
        }
    }
    if (ink < 0 || paper < 0 || paper == ink || strays > FONT_WIDTH)
        return -1;
    for (int y = 0; y < height; y++)
        memset(corner + (size_t)y * frame->width, paper, FONT_WIDTH);
    return ink;
}

static Tile make_tile(const Frame *frame, const Mosaic *mosaic, int row, int column) {
    // By quarters: 1 is the upper left, 2 the upper right, 4 and 8 those below.
    static const uint32_t shapes[] = {' ',    0x2598, 0x259d, 0x2580, 0x2596, 0x258c,
                                      0x259e, 0x259b, 0x2597, 0x259a, 0x2590, 0x259c,
                                      0x2584, 0x2599, 0x259f, 0x2588};
    int counts[4][SCREEN_COLOURS], totals[SCREEN_COLOURS] = {0}, sizes[4] = {0};
    for (int quarter = 0; quarter < 4; quarter++) {
        int across = 2 * column + quarter % 2, down = 2 * row + quarter / 2;
        int left = across * frame->width / (2 * mosaic->columns),
            top = down * frame->height / (2 * mosaic->rows);
        int right = MAX(left + 1, (across + 1) * frame->width / (2 * mosaic->columns));
        int bottom = MAX(top + 1, (down + 1) * frame->height / (2 * mosaic->rows));
        memset(counts[quarter], 0, frame->colours * sizeof(int));
        for (int y = top; y < bottom; y++)
            for (int x = left; x < right; x++, sizes[quarter]++) {
                counts[quarter][frame->pixels[y * frame->width + x]]++;
                totals[frame->pixels[y * frame->width + x]]++;
            }
    }
    int paper = 0, ink = 0, shape = 0;
    for (int colour = 0; colour < frame->colours; colour++)
        paper = totals[colour] > totals[paper] ? colour : paper;
    totals[paper] = 0;
    for (int colour = 0; colour < frame->colours; colour++)
        ink = totals[colour] > totals[ink] ? colour : ink;
    // A quarter is inked if it has more than half the share of ink that the fullest has.
    double shares[4], most = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        shares[quarter] = 1 - (double)counts[quarter][paper] / sizes[quarter];
        most = MAX(most, shares[quarter]);
    }
    for (int quarter = 0; quarter < 4; quarter++)
        shape |= (2 * shares[quarter] > most) << quarter;
    // Ink in every quarter is a fine pattern, which a shade shows best.
    return (Tile){shape == 15 ? 0x2592 : shapes[shape], frame->palette[shape ? ink : paper],
                  frame->palette[paper]};
}

// A phrase is written without gaps, from where it starts in the picture. Single characters with a
// blank between are more likely labels, and keep their places. An ink is -1 where no text is.
static void write_row(Mosaic *mosaic, const Console *console, int row, const int *inks) {
    const Screen *screen = &console->screen;
    int line = (2 * row + 1) * mosaic->rows / (2 * screen->height), at = 0;
    for (int i = 0; i < screen->width; i++) {
        bool after_blank = inks[i - 1] < 0;
        bool goes_on =
            !after_blank ||
            (inks[i] >= 0 && inks[i - 2] >= 0 && (inks[i - 3] >= 0 || inks[i + 1] >= 0)) ||
            (inks[i] < 0 && inks[i - 2] >= 0 && screen->cursor.column == i + 1);
        at = goes_on ? at + 1 : (2 * i + 1) * mosaic->columns / (2 * screen->width);
        if (row + 1 == screen->cursor.row && i + 1 == screen->cursor.column) {
            mosaic->cursor_row = line;
            mosaic->cursor_column = at;
        }
        if (inks[i] < 0 || at >= mosaic->columns)
            continue;
        Tile *tile = &mosaic->tiles[line * mosaic->columns + at];
        tile->glyph = console->codepage->glyph[screen->visible->rows[row][i].character];
        tile->ink = screen->palette[inks[i]];
    }
}

Mosaic mosaic_make(const Console *console, int columns, int rows) {
    enum { MARGIN = 3 }; // of cells without text, for write_row to look at
    const Screen *screen = &console->screen;
    // A tile is twice as high as it is wide. Room for all the text goes before the right shape.
    Mosaic mosaic = {.columns = MIN(columns, MAX(rows * 8 / 3, screen->width)),
                     .rows = MIN(rows, MAX(columns * 3 / 8, screen->height))};
    mosaic.tiles = allocate((size_t)mosaic.rows * mosaic.columns, sizeof(Tile));
    Frame frame = {0};
    frame_update(&frame, screen, 0);
    int inks[SCREEN_MOST_ROWS][SCREEN_COLUMNS + 2 * MARGIN];
    memset(inks, -1, sizeof inks);
    for (int row = 0; row < screen->height; row++)
        for (int column = 0; column < screen->width; column++)
            inks[row][MARGIN + column] = lift_glyph(&frame, screen, row, column);
    for (int i = 0; i < mosaic.rows * mosaic.columns; i++)
        mosaic.tiles[i] = make_tile(&frame, &mosaic, i / mosaic.columns, i % mosaic.columns);
    for (int row = 0; row < screen->height; row++)
        write_row(&mosaic, console, row, inks[row] + MARGIN);
    frame_free(&frame);
    return mosaic;
}
