// The modes that SCREEN chooses from, and their colours.
#pragma once

#include <stdbool.h>

typedef struct {
    unsigned char red, green, blue;
} Rgb;

// The card that brought a mode. It decides how the pixels lie in memory, and what COLOR and PALETTE
// mean. typein's PC has all four.
typedef enum { CARD_CGA, CARD_PCJR, CARD_EGA, CARD_VGA } Card;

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
} VideoMode;

// NULL if there is no such mode. Only the text mode has a choice of columns, 40 or 80.
const VideoMode *video_mode_find(int number, int columns);

static inline int video_mode_colours(const VideoMode *mode) {
    return mode->depth ? 1 << mode->depth : 16;
}

// One of the 16 colours that COLOR numbers.
Rgb video_cga_colour(int number);
// The colour that PALETTE means by a number, or false if it means none in this mode.
bool video_mode_colour(const VideoMode *mode, int number, Rgb *colour);
// Fills in the colours that the mode starts with.
void video_mode_palette(const VideoMode *mode, Rgb *palette);
