// Everything that a running program has, apart from its code and its place in it.
#pragma once

#include <setjmp.h>
#include <stdnoreturn.h>

#include "base/dialect.h"
#include "base/errors.h"
#include "runtime/data.h"
#include "runtime/variables.h"

typedef struct Console Console;   // console/console.h
typedef struct Clock Clock;       // runtime/clock.h
typedef struct Hardware Hardware; // runtime/hardware.h: memory, ports and sound
typedef struct Events Events;     // runtime/events.h: ON TIMER and ON KEY
typedef struct Devices Devices;   // runtime/devices.h: files, the printer, PRINT and INPUT

typedef struct {
    const char *clock; // "YYYY-MM-DD HH:MM:SS" for a repeatable clock, or NULL
    const char *start; // where to start if that is within the root, or NULL for the working folder
    const char *root;  // the folder that files stay within, or NULL for the working folder
    const char *printer;                     // the file that LPRINT writes
    bool (*holds_listing)(const char *path); // the printer does not replace one
    bool allow_shell;
    size_t memory_limit;
} RuntimeOptions;

// Why a run stops.
typedef enum {
    HALT_REQUEST,    // END, STOP, RUN, LIST...: see Machine.request
    HALT_ERROR,      // see Runtime.fault
    HALT_IDLE,       // it only waits for a key, and input is used up
    HALT_NO_INPUT,   // INPUT found no more input
    HALT_BREAK,      // Ctrl-C
    HALT_TERMINATED, // a signal to end, or output that cannot be written
} Halt;

typedef struct {
    ErrorCode code;
    char cause[240]; // what the original wording leaves unsaid; may be empty
    Position where;  // NOWHERE, unless it is not at the failing instruction: a bad DATA item
} Fault;

typedef struct {
    uint64_t polls, next_look, looks, remembered;
} Idleness;

typedef struct Runtime {
    const Dialect *dialect;
    RuntimeOptions options;
    Console *console;
    Clock *clock;
    Hardware *hardware;
    Events *events;
    Devices *devices;
    Variables variables;
    DataReader data;
    size_t memory_used;
    uint32_t random_seed;
    bool seeded;       // IBasic has drawn a number
    int option_base;   // 0 or 1, or -1 while neither OPTION BASE nor an array has fixed it
    int decimals;      // of a float in IBasic
    int error_handler; // the statement that ON ERROR names, or -1
    bool in_handler;   // between a trapped error and its RESUME
    int error_number;  // ERR
    int error_line;    // ERL
    int current_line;  // the last one typed, or with an error
    int address;       // of the instruction being run; kept up for built-ins and errors
    bool read_chance;  // RND or the clock has been read
    uint64_t progress; // counts what changes unseen by variables: file and clock readings
    Idleness idleness;
    Halt halt;
    Fault fault;
    jmp_buf *escape;
} Runtime;

Runtime *runtime_new(Console *console, const RuntimeOptions *options);
void runtime_free(Runtime *runtime);
// What CLEAR does: forgets variables and traps, and starts DATA and RND afresh. Files stay open.
// CHAIN marks the slots that it keeps; otherwise that is NULL.
void runtime_clear(Runtime *runtime, const bool *kept_slots);

// The one way out of a built-in. Nothing is unwound, so hold no memory of your own across these.
// The cause is in the program's code page.
noreturn void runtime_raise(Runtime *runtime, ErrorCode code, const char *cause, ...)
    PRINTF_LIKE(3, 4);
noreturn void runtime_raise_at(Runtime *runtime, Position where, ErrorCode code, const char *cause);
noreturn void runtime_halt(Runtime *runtime, Halt halt);
// Runs a task that may raise or halt. If it does, returns false, and `halt` says why.
bool runtime_protect(Runtime *runtime, void (*task)(void *context), void *context);
// Raises Illegal function call unless the value is in the range. `what` reads like "the row".
int runtime_require(Runtime *runtime, int value, int least, int most, const char *what);

// realloc for the program's data, counted against --memory. A new block is zeroed, and a new size
// of 0 frees.
void *runtime_resize(Runtime *runtime, void *block, size_t old_size, size_t new_size);

// Call when a poll of the keyboard finds nothing. True once the program is provably going round
// in circles, so that only a key can change anything.
bool runtime_is_idle(Runtime *runtime);
// Call when a key arrives.
void runtime_wake(Runtime *runtime);
