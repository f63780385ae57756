// The modes that SCREEN chooses from, and their colours.
//
// The screen keeps a byte for each pixel in every mode. A mode's row also says how its card packed
// those into bytes and planes, which only PEEK, POKE, GET, PUT and PAINT's tiles can see.
#pragma once

#include <stdbool.h>

typedef struct {
    unsigned char red, green, blue;
} Rgb;

// The card that brought a mode. It decides how the pixels lie in memory, and what COLOR and PALETTE
// mean. typein's PC has all four.
typedef enum { CARD_CGA, CARD_PCJR, CARD_EGA, CARD_VGA } Card;

enum { MOST_PLANES = 4 };

typedef struct {
    int number;      // as SCREEN takes it
    int bios_number; // as PEEK finds it
    Card card;
    int width, height; // in pixels; the picture always fills a screen of 4:3
    int depth;         // bits to a pixel, or 0 for text
    int planes;        // over which those bits are spread
    int rows;          // of text; a column is always 8 pixels wide
    int pages;
    int page_size; // in bytes of a plane
    int aspect;    // a pixel's width in 256ths of its height, as CIRCLE and DRAW take it
} VideoMode;

// NULL if there is no such mode. Only the text mode has a choice of columns, 40 or 80.
const VideoMode *video_mode_find(int number, int columns);
// The same mode with another number of rows, or NULL.
const VideoMode *video_mode_with_rows(const VideoMode *like, int rows);
// The mode that WIDTH leads to. It keeps the number of rows if it can.
const VideoMode *video_mode_with_columns(const VideoMode *like, int columns);

static inline int video_mode_colours(const VideoMode *mode) {
    return mode->depth ? 1 << mode->depth : 16;
}

static inline int video_pixels_to_byte(const VideoMode *mode) {
    return 8 * mode->planes / mode->depth;
}

// A byte of one plane, from up to a byte's worth of pixels. The leftmost has the highest bits.
unsigned char video_pack(const VideoMode *mode, const unsigned char *pixels, int count, int plane);
// A pixel from a row of such bytes, in which each plane follows `stride` bytes after the last.
unsigned char video_unpack(const VideoMode *mode, const unsigned char *bytes, int stride, int x);

// One of the 16 colours that COLOR numbers.
Rgb video_cga_colour(int number);
// SCREEN 1 has green, red and brown, or as its second set cyan, magenta and white.
void video_cga_palette(Rgb *palette, int background, bool is_second, bool is_bright);
// The colour that PALETTE means by a number, or false if it means none in this mode.
bool video_mode_colour(const VideoMode *mode, int number, Rgb *colour);
// Fills in the colours that the mode starts with.
void video_mode_palette(const VideoMode *mode, Rgb *palette);
