// Forwards a store to the load that reads it in the loop's next turn, as in A(I) = A(I-1) + X.
//
// The value goes round in a variable of the compiler's own, so no turn waits for the memory. The
// first turn's value is loaded before the loop, under a check that counts as hoisted.
#pragma once

#include "native/graph.h"

// For an innermost loop, whose invariants are in the block before it. `writes` counts the steps in
// the loop that write each vreg.
void forward_stores(Graph *graph, Block *before, const BlockList *body, const int *writes);
