// Lays a region out: the trampoline, the steps, the entries and the exits.
#pragma once

#include "native/x86/generator.h"

// Fills in the region, apart from its code, which it returns.
Buffer generate_region(Plan *plan, NativeState *state, Region *region);

// These give labels.
int target_label(Generator *gen);
// Leaves the step to the VM.
int side_exit(Generator *gen);
// The same, and corrects the guess that has failed.
int guard_exit(Generator *gen, Guard guard);
// Jumps, unless the label comes next anyway.
void continue_at(Generator *gen, int label);
// Starts cold code that the hot code enters at a label.
void begin_cold(Generator *gen, int label);
void end_cold(Generator *gen, int next_label);
// Whether the processor is an x86-64 with SSE4.1, which the templates need.
bool generate_is_possible(void);
