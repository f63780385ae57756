// Lowering: gives each instruction virtual registers in the place of its slots.
//
// Work on floats that are guessed to be whole becomes work on integers, with a limit within which
// the result is exact. If a step shows that a guess cannot hold, the guess is weakened and the pass
// starts again. A whole variable that the region only reads becomes a constant, and a part of an
// expression that has been worked out already is not worked out again.
#pragma once

#include "native/plan.h"

void lower_run(Plan *plan);
// The step before `step`. NULL if that one jumps, lies before the restart point of `from`, or is
// more than `farthest` steps from it.
Step *step_before(const Plan *plan, const Step *step, const Step *from, int farthest);
// Whether its result serves only the steps after it, and never the VM.
bool makes_plain_temporary(const Plan *plan, const Step *step);

// What any variable of the kind stays within.
Range range_of_kind(const Plan *plan, Kind kind);
