// Chooses what to compile. A region is left only between statements, where no temporary is alive.
#pragma once

#include "native/plan.h"

// Chooses the steps: the loops through the start and what they call. If the start is in no loop,
// they are the code from it up to the next loops.
void selection_run(Plan *plan);
// The address that runs next if the instruction does not jump, or when its call has returned.
int address_after(const Plan *plan, int address);
