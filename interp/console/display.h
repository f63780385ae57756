// The screen, for statements that do more than print.
#pragma once

#include "console/console.h"
#include "console/screen.h"

// For reading the screen, and for changes that a scrolling terminal need not show.
Screen *console_screen(Console *console);
// Call after such a change.
void console_touch(Console *console);
// Call after a change that only a painted terminal can show.
void console_position(Console *console);
// Call after blanking the whole screen.
void console_cleared(Console *console);
// What a change of mode does to the screen.
void console_reset_screen(Console *console, int width);
void console_ring_bell(Console *console);
