// What is known of GW-BASIC's control stack: which frame is on top at each step, and which lies
// below each loop's. Where that is known, FOR, NEXT and RETURN need not search.
#pragma once

#include "native/plan.h"

void loop_stack_run(Plan *plan);
// NULL if nothing is known of it.
Loop *loop_stack_find(const Plan *plan, int tag);
// How many loops are open above the latest GOSUB, or -1 if that is not known.
int loop_stack_depth(const Plan *plan, const Step *step);
// Whether a FOR's loop is certainly not open already.
bool loop_stack_is_closed(const Plan *plan, const Step *step);
