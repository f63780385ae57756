// Templates for tests, calls and returns.
#pragma once

#include "native/x86/generator.h"

// Whether the step chooses between its block's target and next.
bool is_test(const Step *step);
// Sets the flags, and returns the condition for the target.
Condition write_test(Generator *gen);
// Returns false if the step is of another kind.
bool write_control_step(Generator *gen);
// Where the code goes on after the block's last step, unless a test jumps. It may be NULL.
const Block *block_after(const Graph *graph, const Block *block);
