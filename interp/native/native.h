// The native tier: compiles hot bytecode to x86-64, and runs it.
//
// The VM offers its place every few dozen jumps. Once a place is hot, the loops through it and the
// routines that they call are compiled as one region. The compiler speculates: it takes the present
// values for typical, so that a float which has always been whole becomes an integer. Guards check
// each such guess, on entry and as the code runs.
//
// Machine code never raises an error. When a guard fails, or anything else is unusual, it takes a
// side exit, and the VM does the work again from a safe point shortly before.
#pragma once

#include "vm/machine.h"

typedef struct Native Native;

typedef struct {
    int regions, instructions, wrong_guesses;
    size_t bytes, entries;
    double seconds;
    bool is_refused; // the system gives no pages that can be run
} NativeTotals;

// An eager one compiles all code when it is first reached. NULL on other processors.
Native *native_new(bool eager);
Accelerator native_accelerator(Native *native);
NativeTotals native_totals(const Native *native);
// These accept NULL.
void native_free(Native *native);
// Throws away all machine code, since the bytecode has changed.
void native_forget(Native *native);
