// Decides where and when the screen is shown.
//
// Graphics go to a window if there can be one, and otherwise to the terminal. The window opens when
// there is first something to see, and the terminal goes on showing the text.
// A change only marks a view as stale. It is brought up to date when the program waits, or has
// computed for a frame.
#pragma once

#include "host/host.h"

// A new host has DISPLAY_NONE. Returns why the display cannot be had, or NULL.
const char *host_choose_display(Host *host, Display display);
// Whether the program has drawn something that no display could show.
bool host_missed_drawing(const Host *host);
// Leaves a window's picture in sight until a key is pressed.
void host_linger(Host *host);
// Tells the user one line during a run, without changing the PC's screen. The text is ASCII.
void host_notice(Host *host, const char *format, ...) PRINTF_LIKE(2, 3);

// Sends what was printed, and shows the screen, unless it is too soon for another picture.
void host_show(Host *host);
void host_show_at_once(Host *host);
// How long a wait may last before host_attend has something to show or to poll.
double host_longest_wait(const Host *host);
