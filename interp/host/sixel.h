// Sixel, the pictures of DEC's terminals. A picture is sent in bands of six rows. Each band is gone
// over once for each of its colours, with a character for each column of six dots.
#pragma once

#include "base/buffer.h"
#include "pc/screen.h"

typedef struct Sixel Sixel;

// A picture of 4:3 over a terminal's first lines, each of which is so many pixels high.
Sixel *sixel_new(int lines, int line_height);
// It may be NULL.
void sixel_free(Sixel *sixel);
// Adds the codes that paint the lines which have changed.
void sixel_paint(Sixel *sixel, const Screen *screen, Buffer *codes);
