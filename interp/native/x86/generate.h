// Lays a region out: the trampoline, the blocks, the entries and the exits.
#pragma once

#include "native/graph.h"

// Gives the registers out, and fills in the region's exits and the offsets of its entries. Returns
// the code.
Buffer generate_region(Graph *graph);
// Whether the processor is an x86-64 with SSE4.1, which the templates need.
bool generate_is_possible(void);
