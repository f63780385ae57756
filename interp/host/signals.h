// Signals only set bits in pending_signal. The work is done when the host attends to them.
#pragma once

#include <stdbool.h>

enum {
    SIGNAL_INTERRUPT = 1,
    SIGNAL_END = 2, // any signal that asks the process to end
    SIGNAL_SUSPEND = 4,
    SIGNAL_CONTINUE = 8,
    SIGNAL_RESIZE = 16,
    SIGNAL_FRAME = 32, // it is time to show what has been printed
    SIGNAL_OUTPUT_FAILED = 64,
    SIGNAL_CLOSE = 128, // the user has closed the window
};

// Installs the handlers. They do not restart system calls.
void signals_catch(void);
void signals_post(int bits);
// Does what the handler of this signal would.
void signals_note(int number);
// Returns the pending bits, and clears them.
int signals_take(void);
// The number of the signal that last set SIGNAL_END.
int signals_last_ending(void);
// While the terminal is not as the user left it, stopping the process has to wait for us.
void signals_guard_terminal(bool guard);
// Posts SIGNAL_FRAME once the program has computed for about a frame.
void signals_remind_to_show(void);
// Waits until a file can be read, and says whether it can. A pending signal cuts the wait short.
// The file may be -1, and the time INFINITY.
bool signals_wait(int file, double seconds);
