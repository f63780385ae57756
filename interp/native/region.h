// A compiled region: its machine code, the ways in and the ways out.
#pragma once

#include "native/guesses.h"

// Which guess a step's check protects. If the check fails, that guess is given up.
typedef enum { GUARDS_NOTHING, GUARDS_VARIABLE, GUARDS_INSTRUCTION } Guard;

typedef struct {
    int address;  // where the VM goes on
    bool is_edge; // a plain jump out, after which another region may take over
    Guard guard;
    int subject;        // a slot or an address
    Guess weaker_guess; // to compile the variable with next time
} Exit;

enum { UNKNOWN_FRAME = INT32_MIN };

// What every open loop with this tag must be like.
typedef struct {
    int tag, below; // the tag of the frame below it, or UNKNOWN_FRAME
    bool has_limit;
    Range limit;
} Loop;

typedef LIST(Loop) LoopList;

typedef struct {
    int slot;
    Range range;
} Precondition;

typedef struct {
    int address, offset; // in the bytecode and in the machine code
    int top_frame;       // the tag that must be on top of the stack, or UNKNOWN_FRAME
    LIST(Precondition) preconditions;
} Entry;

// What machine code needs besides the slots. It lies at a fixed address.
typedef struct {
    const Frame *frame_limit;
    void *saved_stack_pointer;
    int32_t turns_left; // of any loop, until the VM polls for events
} NativeState;

// The machine code starts with one of these, which returns an index in the exits.
typedef int Trampoline(Value *slots, const void *entry);

typedef struct {
    unsigned char *code;
    size_t size;
    int instructions; // of bytecode
    LIST(Entry) entries;
    LIST(Exit) exits;
    GuessedList guessed;
    LoopList loops;
} Region;

// Compiles from Runtime.address. Returns NULL if the system gives no pages that can be run.
Region *region_compile(Machine *machine, const Guesses *guesses, NativeState *state);
// Whether the variables and the open loops are as the code after the entry takes them to be.
bool region_admits(const Region *region, const Entry *entry, const Machine *machine);
void region_free(Region *region);
