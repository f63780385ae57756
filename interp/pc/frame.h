// What the monitor shows: the visible page of any mode, text included, as colour indexes.
//
// A view keeps a Frame, and brings it up to date when it is ready to show something. So a program
// draws at full speed however slow the view is, and any number of views can look on.
#pragma once

#include "pc/screen.h"

// A zeroed frame is empty. Whatever its size, it fills a screen of 4:3.
typedef struct {
    int width, height;
    unsigned char *pixels; // row by row from the top; in a graphics mode, what POINT gives
    int colours;
    Rgb palette[SCREEN_COLOURS];
} Frame;

typedef enum {
    FRAME_CURSOR = 1,    // draw the cursor, if the screen shows one
    FRAME_BLINK_OFF = 2, // hide blinking text
} FrameFlag;

// Returns the area that looks different now, which may be empty (see area_is_empty). It is the
// whole frame if the size or the palette has changed.
Area frame_update(Frame *frame, const Screen *screen, unsigned flags);
void frame_free(Frame *frame);
