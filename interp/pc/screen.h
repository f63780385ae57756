// The PC's screen: its mode, its pages, its cursor and its line of function keys. Rows and columns
// count from 1, and pixels from 0. Nothing here does any output.
//
// A page has cells of text in every mode. In a graphics mode it also has pixels, and what is
// printed goes to both.
#pragma once

#include "base/memory.h"
#include "pc/video_mode.h"

enum { SCREEN_ROWS = 25, SCREEN_COLUMNS = 80, SCREEN_PAGES = 8 };
enum { SCREEN_MOST_ROWS = 60, SCREEN_COLOURS = 256 };
enum { SOFT_KEYS = 10, SOFT_KEY_LENGTH = 15 };

// An attribute is blink, three bits of background, and four of foreground. In a graphics mode it is
// only the colour of the text.
enum { ATTRIBUTE_PLAIN = 0x07, ATTRIBUTE_REVERSE = 0x70, ATTRIBUTE_BLINK = 0x80 };

static inline int attribute_foreground(int attribute) {
    return attribute & 15;
}

static inline int attribute_background(int attribute) {
    return attribute >> 4 & 7;
}

typedef struct {
    unsigned char character, attribute;
} ScreenCell;

typedef struct {
    ScreenCell rows[SCREEN_MOST_ROWS][SCREEN_COLUMNS];
    unsigned char *pixels; // in a graphics mode: a byte for each, row by row
} Page;

// A rectangle of pixels, with its edges.
typedef struct {
    int left, top, right, bottom;
} Area;

static inline bool area_is_empty(Area area) {
    return area.left > area.right || area.top > area.bottom;
}

typedef struct {
    int x, y;
} Point;

// How WINDOW maps x or y.
typedef struct {
    float start, end; // the world's coordinates at the left or top of the view, and opposite
    float scale, offset;
    float last;    // of the last point, which DRAW does not move
    int remainder; // what rounding has left of DRAW's turned steps, in 256ths of a pixel
} Axis;

// See canvas.h.
typedef struct {
    Area view;    // on the screen
    Point origin; // likewise
    bool has_view, is_absolute, has_window;
    Axis axes[2];
    Point last, previous; // physical: the last two points that were named
    int ink;              // the colour last drawn with
    int scale, angle;     // DRAW's, in quarters and degrees
} Canvas;

// What OUT has told the card.
typedef struct {
    int sequencer_index, controller_index;
    int masked_planes, read_plane;
    int dac_written, dac_read; // places in the palette, with three to a colour
    int dac_colour;            // the last three bytes that were written
} VideoPorts;

typedef struct {
    int row, column;
    bool past_edge; // the last column is filled, and the next character starts a new row
} Cursor;

typedef struct {
    char text[SOFT_KEY_LENGTH];
    int length;
    bool redefined;
} SoftKey;

typedef struct {
    Page *pages[SCREEN_PAGES]; // made when first used
    Page *active, *visible;
    const VideoMode *mode;
    Rgb palette[SCREEN_COLOURS];
    bool has_drawn;      // a pixel has been set otherwise than by printing
    int width, height;   // in cells
    int top, bottom;     // the rows that scroll
    bool has_print_view; // VIEW PRINT has set them
    Cursor cursor;
    Canvas canvas;
    VideoPorts ports;
    unsigned char attribute;
    bool cursor_visible, colour_burst, key_line_visible;
    bool is_editing; // a line is being typed at the cursor
    SoftKey soft_keys[SOFT_KEYS];
} Screen;

void screen_init(Screen *screen);
void screen_free(Screen *screen);
// What a change of mode does: blank pages, plain colours, no view and no window.
void screen_reset(Screen *screen, const VideoMode *mode);

Page *screen_page(Screen *screen, int number);
// A copy of a page, to be freed with free, and the way back from it.
Page *screen_save_page(const Screen *screen, const Page *page);
void screen_copy_page(const Screen *screen, Page *target, const Page *source);

static inline int screen_cell_height(const Screen *screen) {
    return screen->mode->height / screen->height;
}

static inline bool screen_shows_cursor(const Screen *screen) {
    return screen->is_editing || (screen->cursor_visible && !screen->mode->depth);
}

// How many cells of a row are left without the blanks at its end.
int screen_row_length(const Screen *screen, const Page *page, int row);

// What SCREEN() finds. In a graphics mode it is the character that the pixels look like, or 0.
ScreenCell screen_read_cell(const Screen *screen, int row, int column);

// Blanks rows in the current colours.
void screen_erase(Screen *screen, int first_row, int last_row);
void screen_move(Screen *screen, int row, int column);
// One step of the cursor. It wraps at the sides, and stops at the ends of the rows that scroll.
void screen_step(Screen *screen, int down, int right);
void screen_next_row(Screen *screen);
// Stores as many characters as the row has room for, wrapping first if need be. Returns how many.
int screen_put(Screen *screen, const char *characters, int count);

// The cursor's place as CSRLIN and POS give it.
int screen_row(const Screen *screen);
int screen_column(const Screen *screen);

// How a key's character appears in the key line and in KEY LIST.
char soft_key_picture(char character);
// Draws row 25 if the key line is on.
void screen_draw_key_line(Screen *screen);
