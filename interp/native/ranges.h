// Range analysis: the least and the greatest value of each number at each step, so that a check
// for overflow or for a subscript is left out where it cannot fail.
//
// It is abstract interpretation over intervals. The steps are swept in order until nothing new
// arrives at the head of any loop. A range that keeps growing is widened to the loop's bound, or to
// the bounds of its type, so that the sweeps end.
#pragma once

#include "native/plan.h"

void ranges_run(Plan *plan);

bool ranges_prove_subscript(const Plan *plan, const Step *step, int operand);
