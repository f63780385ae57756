// The native tier: compiles hot bytecode to x86-64, and runs it.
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
