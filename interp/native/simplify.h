// Value numbering: a step that has been done already is not done again.
//
// The pass follows each run of blocks that have one way in, and keeps a list of the steps whose
// results still hold. On the way it takes the accesses to arrays of a known shape apart into checks
// and arithmetic. A constant in a subscript moves into the check and the address, so A(I-1,J) and
// A(I,J+1) share all their work.
#pragma once

#include "native/graph.h"

void simplify_run(Graph *graph);
