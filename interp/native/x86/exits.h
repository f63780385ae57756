// The ways out of a step: to the VM, and to another block. Both may have registers to store.
#pragma once

#include "native/x86/generator.h"

// These three give labels. The first leaves the step to the VM.
int side_exit(Generator *gen);
// The same, and corrects the guess that has failed.
int guard_exit(Generator *gen, Guard guard);
int way_to(Generator *gen, const Block *block);
// The index of the step's plain exit.
int exit_index(Generator *gen);
// Whether the block itself stores what the way to it must, as there is no other.
bool stores_on_arrival(const Block *block);

// Starts cold code that the hot code enters at a label.
void begin_cold(Generator *gen, int label);
void end_cold(Generator *gen, int next_label);
void store_held(Generator *gen, Held held);
// Each ends with a jump to the label.
void write_exit_stubs(Generator *gen, int leave);
