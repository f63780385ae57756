// Which operands are subscripts, and what their checks make sure of.
#pragma once

#include "native/plan.h"

void ranges_run(Plan *plan);

bool ranges_prove_subscript(const Plan *plan, const Step *step, int operand);
