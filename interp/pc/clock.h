// The program's clock. Setting it never touches the system's.
#pragma once

#include "runtime/runtime.h"

// A start, as "YYYY-MM-DD HH:MM:SS", makes it repeatable: it then moves only when it is read.
Clock *clock_new(const char *start);
bool clock_start_is_valid(const char *start);

bool clock_is_repeatable(const Clock *clock);
// Seconds from an arbitrary start, unmoved by TIME$ and DATE$. This does not count as a reading.
double clock_elapsed(const Clock *clock);
// The same, but time that is skipped counts on the repeatable clock too. Sound goes by this.
double clock_timeline(const Clock *clock);
// Lets time pass without waiting for it.
void clock_skip(Clock *clock, double seconds);
// How often the program has read it.
uint64_t clock_readings(const Clock *clock);

// What a program finds there depends on the moment at which it looks.
typedef enum {
    OBSERVE_CLOCK,       // hundredths of a second since 1970
    OBSERVE_TRAP,        // the event that interrupts a statement, or 0
    OBSERVE_NOTES,       // that are left to play
    OBSERVE_KEY_WAITING, // 1 if a key has been typed ahead
    OBSERVE_TRAP_DUE,    // 1 if a trap can still end a line that jumps to itself
    OBSERVE_CONTROL,     // a byte from the keys that are down, the keyboard's port or a joystick
    OBSERVE_COUNT
} Observable;

// Sees each such value first, and returns the one to use. This lets a sitting be replayed.
typedef struct {
    void *context;
    int64_t (*see)(void *context, Observable observable, int64_t value);
} ClockObserver;

void clock_set_observer(Clock *clock, ClockObserver observer);
int64_t clock_observe(const Clock *clock, Observable observable, int64_t value);

// A reading by the program: the seconds since midnight.
double clock_read_seconds(Runtime *runtime);
