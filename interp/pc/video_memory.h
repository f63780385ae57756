// The screen as the video card's memory and ports. Pages are kept as cells and pixels, and a byte
// is put together from those when it is asked for.
#pragma once

#include "pc/screen.h"

// The address is within the megabyte. These return false if it is not the screen's.
bool video_peek(Screen *screen, int address, int *byte);
bool video_poke(Screen *screen, int address, int byte);
// Returns whether the colours may have changed.
bool video_port_out(Screen *screen, int port, int byte);
// What INP finds at a port of the card, or 0.
int video_port_in(Screen *screen, int port);
