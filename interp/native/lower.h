// Lowering: settles how each vreg is held, how each step computes, and what it must check.
//
// Work on floats that are guessed to be whole becomes work on integers, with a limit within which
// the result is exact. If a step shows that a guess cannot hold, the guess is weakened and the pass
// starts again.
#pragma once

#include "native/graph.h"

void lower_run(Graph *graph);
// What the program's variables of the kind stay within. An integer of the compiler's own need not.
Range range_of_kind(const Graph *graph, Kind kind);
