// Builds the graph from the bytecode, by following it from the start.
//
// A block is made for each address and each state of the control stack in which it is reached. So a
// NEXT or a RETURN always knows its frame, and becomes plain arithmetic and jumps. Inlining is no
// more than following a call with its frame pushed. What the VM had better do becomes an exit.
//
// A snapshot is taken at the start of each block and statement, and after each effect. Until the
// next one, the VM can do all the work again, so few temporaries need to be kept for it.
#pragma once

#include "native/graph.h"

// Starts at Runtime.address, with the loops that are open there.
void build_graph(Graph *graph);
