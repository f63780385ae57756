// What the engines need to know of the process that they run in.
#pragma once

#include <signal.h>

// Signal handlers set bits here. Both engines test it in loops, and then let the platform attend.
extern volatile sig_atomic_t pending_signal;

// Seconds from an arbitrary start, unmoved by changes to the system's clock.
double process_seconds(void);
