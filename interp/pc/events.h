// Event traps: ON KEY, ON TIMER, ON PLAY and ON STRIG. Those of a pen or a serial port can be set,
// and never fire.
//
// A trap that is on or stopped is armed: its event is noted when it happens. The machine polls
// between statements, and calls the handler of an event that has happened once its trap is on.
#pragma once

#include "runtime/runtime.h"

Events *events_new(void);
void events_reset(Events *events);

// Whether any trap is on or stopped.
bool events_armed(const Events *events);
// Call before each statement. Returns an event and gives its handler, or returns -1. The event is
// then held until its handler returns.
int events_poll(Runtime *runtime, int *statement);
void events_return(Runtime *runtime, int id);
// Whether the next poll will find an event.
bool events_are_ready(Runtime *runtime);
// Whether the passing of time alone can bring an event. The next poll will look for it.
bool events_expected(Runtime *runtime);
// Collects the keys and buttons that have been pressed, and takes out those that are trapped.
void events_collect_input(Runtime *runtime);
// KEY n, CHR$(shifts) + CHR$(scan_code)
void events_define_key(Events *events, int number, int shifts, int scan_code);
