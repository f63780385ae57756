// The program's clock. Setting it never touches the system's.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Clock Clock;

// A start, as "YYYY-MM-DD HH:MM:SS", makes it repeatable: it then moves only when it is read.
Clock *clock_new(const char *start);
bool clock_start_is_valid(const char *start);
void clock_free(Clock *clock);

bool clock_is_repeatable(const Clock *clock);
// Seconds from an arbitrary start, unmoved by TIME$ and DATE$. This does not count as a reading.
double clock_elapsed(const Clock *clock);
// Lets time pass without waiting for it.
void clock_skip(Clock *clock, double seconds);
// How often the program has read it.
uint64_t clock_readings(const Clock *clock);

typedef struct Runtime Runtime;
// A reading by the program: the seconds since midnight.
double clock_read_seconds(Runtime *runtime);
