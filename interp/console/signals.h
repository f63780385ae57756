// Signals only set bits in pending_signal; the work is done when the console attends to them.
#pragma once

#include "console/console.h"

#define SIGNAL_BIT(number) (1 << (number))

enum {
    OUTPUT_FAILED = SIGNAL_BIT(0),
    TIME_TO_SHOW = SIGNAL_BIT(SIGVTALRM),
    ENDING_SIGNALS = SIGNAL_BIT(SIGHUP) | SIGNAL_BIT(SIGTERM) | SIGNAL_BIT(SIGQUIT) |
                     SIGNAL_BIT(SIGALRM) | SIGNAL_BIT(SIGUSR1) | SIGNAL_BIT(SIGUSR2) |
                     SIGNAL_BIT(SIGXCPU),
};

void signals_post(int bits);
// Returns the pending bits, and clears them.
int signals_take(void);
// While the terminal is not as the user left it, every signal that would stop or end the process
// has to be caught.
void signals_guard_terminal(bool guard);
// Posts TIME_TO_SHOW once the program has computed for about a frame.
void signals_remind_to_show(void);

// Waits until a file can be read, and says whether it can. A pending signal cuts the wait short.
// The file may be -1, and the time INFINITY.
bool signals_wait(int file, double seconds);
