// The runtime: everything that a running program has, apart from its code and its place in it.
//
// Every value lives in a slot (variables.h). Types are known when compiling, so a value has no tag.
// Slots own their strings and arrays, so nothing needs collecting, and an error can simply longjmp:
// runtime_raise is the one way to fail, and whoever runs the machine catches it.
//
// The language core ends here. It reaches the PC, its files and the built-ins that use them only
// through the Platform that it is given.
#pragma once

#include <setjmp.h>
#include <stdnoreturn.h>

#include "base/item.h"
#include "runtime/variables.h"

// These belong to the platform. The core only carries them for its built-ins.
typedef struct Console Console;   // pc/console.h: the screen and the keyboard
typedef struct Clock Clock;       // pc/clock.h
typedef struct Hardware Hardware; // pc/hardware.h: memory, ports and sound
typedef struct Events Events;     // pc/events.h: ON TIMER and ON KEY
typedef struct Devices Devices;   // io/devices.h: files, the printer, PRINT and INPUT

typedef struct Builtin Builtin;

enum { SEED_LIMIT = 1 << 24 }; // RND has this many states

// All that the core asks of the machine around it. Any of the functions may halt the run.
typedef struct {
    const Builtin *const *builtins;   // the families of the table, and then NULL
    void (*attend)(Runtime *runtime); // to pending_signal
    void (*print)(Runtime *runtime, const char *text, bool ends_line); // for notices and TRON
    double (*read_clock)(Runtime *runtime);                            // seconds since midnight
    // Returns an event and gives the statement that handles it, or returns -1.
    int (*poll_event)(Runtime *runtime, int *statement);
    void (*end_event)(Runtime *runtime, int event); // its handler has returned
} Platform;

typedef struct {
    const char *clock; // "YYYY-MM-DD HH:MM:SS" for a repeatable clock, or NULL
    const char *start; // where to start if that is within the root, or NULL for the working folder
    const char *root;  // the folder that files stay within, or NULL for the working folder
    const char *printer;                     // the file that LPRINT writes
    bool (*holds_listing)(const char *path); // neither the printer nor BSAVE replaces one
    bool allow_shell;
    size_t memory_limit;
    Arithmetic arithmetic;
    uint32_t seed; // 1 more than that of --seed, or 0
} RuntimeOptions;

// Why a run stops.
typedef enum {
    HALT_REQUEST,    // END, STOP, RUN, LIST...: see Machine.request
    HALT_RECOMPILE,  // before a statement, for pacing; the run goes on with it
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
    FaultKind kind;
} Fault;

typedef struct {
    uint64_t polls, next_look, looks, remembered;
} Idleness;

typedef struct Runtime {
    const Dialect *dialect;
    RuntimeOptions options;
    const Platform *platform;
    Console *console;
    Clock *clock;
    Hardware *hardware;
    Events *events;
    Devices *devices;
    Variables variables;
    struct {
        const DataItem *items; // the program's own
        int count, next;
    } data;
    size_t memory_used;
    uint32_t random_seed;
    bool seeded;            // IBasic has drawn a number
    int option_base;        // 0 or 1, or -1 while neither OPTION BASE nor an array has fixed it
    int decimals;           // of a float in IBasic
    int error_handler;      // the statement that ON ERROR names, or -1
    bool in_handler;        // between a trapped error and its RESUME
    int error_number;       // ERR
    int error_line;         // ERL
    int current_line;       // the last one typed, or with an error
    int address;            // of the instruction being run; kept up for built-ins and errors
    bool counts_polls;      // for events, as a recording does
    bool used_rnd_or_clock; // RND or the clock has been read
    uint64_t progress; // counts work that the variables do not show: on files, the clock, memory
    Idleness idleness;
    Halt halt;
    Fault fault;
    Fault swallowed;    // the first thing that typein lacks, of those that ON ERROR has trapped
    int swallowed_line; // its number, since the listing may be replaced before the run ends
    jmp_buf *escape;
} Runtime;

Runtime *runtime_new(const Platform *platform, const RuntimeOptions *options);
void runtime_free(Runtime *runtime);
// What CLEAR does: forgets variables and ON ERROR, and starts DATA and RND afresh. Files stay open.
// CHAIN marks the slots that it keeps; otherwise that is NULL.
void runtime_clear(Runtime *runtime, const bool *kept_slots);

// The one way out of a built-in. Nothing is unwound, so hold no memory of your own across these.
// The cause is in the program's code page.
noreturn void runtime_raise(Runtime *runtime, ErrorCode code, const char *cause, ...)
    PRINTF_LIKE(3, 4);
noreturn void runtime_raise_at(Runtime *runtime, Position where, ErrorCode code, const char *cause);
// Raises an error that reads "<feature> is not supported".
noreturn void runtime_lack(Runtime *runtime, ErrorCode code, const char *feature, ...)
    PRINTF_LIKE(3, 4);
noreturn void runtime_raise_fault(Runtime *runtime, Fault fault, const char *cause);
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
