// Work on whole floats becomes work on integers, with a limit that keeps the result exact.
#pragma once

#include "native/plan.h"

void lower_run(Plan *plan);
// Walks back from a step, at most so far, while no variable changes and nothing jumps; then NULL.
Step *step_before(const Plan *plan, const Step *step, const Step *from, int farthest);
// Whether its result serves only the steps behind it, and never the VM.
bool makes_plain_temporary(const Plan *plan, const Step *step);

// What any variable of the kind stays within.
Range range_of_kind(const Plan *plan, Kind kind);
