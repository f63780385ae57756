// Finds the loops.
//
// Blocks are in the order of the text, so every loop has a jump back. Its target is the loop's
// head, and the loop is all that leads to such a jump from the head.
#pragma once

#include "native/graph.h"

// Sets each block's depth, and makes entries of the heads that the VM can come in at.
void loops_find(Graph *graph);
// The blocks of the loop, in their order. There are none if the block is no head.
BlockList loops_body(const Graph *graph, Block *head);
bool loops_has_one_way_in(const Graph *graph, const BlockList *body);
// Whether control passes straight on. A real call leads to its return point, unless it is a tail
// call.
bool leads_to(const Block *from, const Block *to);
