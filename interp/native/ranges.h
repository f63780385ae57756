// Works out the least and greatest value of each number at each step, so that a check which cannot
// fail is left out.
//
// The pass sweeps the blocks in order until nothing grows. A test or a check narrows what follows
// it. It starts from the present values, so what it finds at an entry must be checked on entering
// there.
#pragma once

#include "native/graph.h"

// A block that is never reached is left with no `known`. A branch that is never taken has its
// `next` or `target` cleared.
void ranges_run(Graph *graph);
