// A compiled region: its machine code, the ways in and the ways out.
//
// Machine code works on copies of the variables, in a form of its own. Entering fills their homes
// from the slots. Leaving writes back what has changed, and the frames that were only virtual.
#pragma once

#include "native/frames.h"

// A temporary that the VM will read.
typedef struct {
    int slot, vreg;
} Binding;

// A place where the VM can go on, and what it needs there besides the variables.
typedef struct {
    int address, frame;
    int first_binding, bindings;
} Snapshot;

// Which guess a check protects. If the check fails, that guess is given up.
typedef enum { GUARDS_NOTHING, GUARDS_VARIABLE, GUARDS_RESULT, GUARDS_HOISTING } Guard;

typedef struct {
    int snapshot;
    bool is_boundary; // a plain jump out, after which another region may take over
    Guard guard;
    int subject; // a vreg or an address
} Exit;

typedef struct {
    int slot;
    Range range;
} Precondition;

typedef struct Region Region;

typedef struct Entry {
    Region *region;
    int address, offset; // in the bytecode and in the machine code
    int frame;
    LIST(Precondition) preconditions;
    struct Entry *next; // at the same address
} Entry;

// The memory that machine code works in.
typedef struct {
    Frame *base;              // the real place of the running routine's base frame
    const Frame *frame_limit; // a real call needs the base to be below this
    void *saved_stack_pointer;
    int32_t exit;       // the one taken, or the one that applies if a C function raises
    int32_t turns_left; // of any loop, until the VM polls for events
    Value result;       // of a built-in
    Value homes[];      // for each vreg
} State;

// The machine code starts with one of these.
typedef void Trampoline(Value *homes, const void *entry);

struct Region {
    unsigned char *code;
    size_t size;
    int steps;
    State *state;
    VregList vregs;
    int variables; // the vregs that are not temporaries come first
    FrameTree frames;
    int depth;     // the most that any frame has
    bool recurses; // a routine calls itself
    LIST(Entry) entries;
    LIST(Exit) exits;
    LIST(Snapshot) snapshots;
    LIST(Binding) bindings;
    Frame *root; // while it runs
};

// Whether the variables are as the code after the entry takes them to be.
bool region_admits(const Entry *entry, const Machine *machine);
// Whether all its guesses hold. Those that do not are corrected.
bool region_guesses_hold(const Region *region, const Machine *machine, Guesses *guesses);
// Runs the machine code, and returns the exit taken. The stack must have room for the region's
// frames. If a built-in raises, the caller must still call region_leave.
Exit region_run(const Entry *entry, Machine *machine);
// Gives the VM its variables and its stack back. Returns the address to go on at.
int region_leave(Region *region, Machine *machine);
// The region stays without code if the system gives no pages that can be run.
void region_set_code(Region *region, const Buffer *code);
void region_free(Region *region);
