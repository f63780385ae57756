// The view of the PC in a window, through SDL2, with its keyboard and joysticks.
//
// SDL has no descriptor to wait on, so the host polls an open window, both while a program computes
// and while it waits. Closing the window posts SIGNAL_CLOSE, and Ctrl-C in it SIGNAL_INTERRUPT.
#pragma once

#include "pc/console.h"

typedef struct Window Window;

// Whether the environment names a display.
bool window_has_display(void);
// On failure, returns NULL and says why.
Window *window_open(Console *console, const char **cause);
// It may be NULL.
void window_close(Window *window);
// Shows the screen as it is now. Unless that has changed, only blinking can make a new picture.
void window_show(Window *window, bool has_changed);
// Passes on what the user has done. Says whether a key or a joystick has moved.
bool window_poll(Window *window);
// Shows a line in the title.
void window_notice(Window *window, const char *text);
