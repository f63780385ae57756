// Virtual registers: what machine code works on in the place of the VM's slots.
//
// Each has a home in its region's memory, and may have one of the processor's registers too. A
// float is called whole if it is guessed to have no fraction. It is then held as an integer of its
// size.
#pragma once

#include "native/guesses.h"

enum { NO_VREG = NO_SLOT, NOT_IN_REGISTER = -1 };

// A variable, a constant, an argument of built-ins, or one value of a temporary.
typedef struct {
    int slot; // see slot_value; NO_SLOT if the VM has no such value
    SlotRole role;
    Kind kind;
    Ownership ownership;
    bool is_written; // anywhere in the region
    bool is_whole;
    Guess guess;        // for a variable or an array of floats
    Range range;        // of all its values, or its elements
    double smallest;    // the least magnitude of those but +0, or 0 if that is not known
    Value value;        // of a constant, as machine code holds it
    const Array *shape; // of an array, if that is compiled in
    int reg;            // in the processor's numbering, or NOT_IN_REGISTER
    bool is_stored;     // in its home at each change, and not only when it leaves its register
} Vreg;

typedef LIST(Vreg) VregList;

static inline bool is_float_kind(Kind kind) {
    return kind == KIND_SINGLE || kind == KIND_DOUBLE;
}

static inline bool is_held_as_float(const Vreg *vreg) {
    return is_float_kind(vreg->kind) && !vreg->is_whole;
}

// Whether it takes 64 bits as an integer.
static inline bool is_wide_kind(Kind kind) {
    return kind != KIND_INTEGER && kind != KIND_SINGLE;
}
