// Decides where and when the screen is shown. host.h declares the part that others use.
//
// Graphics go to a window if there can be one, and otherwise to the terminal. The window opens when
// there is first something to see, and the terminal goes on showing the text.
// A change only marks a view as stale. It is brought up to date when the program waits, or has
// computed for a frame.
#pragma once

#include "host/host.h"

// Sends what was printed, and shows the screen, unless it is too soon for another picture.
void host_show(Host *host);
void host_show_at_once(Host *host);
// How long a wait may last before host_attend has something to show or to poll.
double host_patience(const Host *host);
