// Finds the loops, and makes those that could run for long test for Ctrl-C and events.
//
// Blocks are in the order of the text, so every loop has a jump back. Its target is the loop's head,
// and the loop is all that leads to such a jump from the head.
#pragma once

#include "native/graph.h"

// Sets each block's depth, and makes entries of the heads that the VM can come in at.
void loops_find(Graph *graph);
// The blocks of the loop, in their order. There are none if the block is no head.
BlockList loops_body(const Graph *graph, Block *head);
// Needs the ranges.
void loops_place_polls(Graph *graph);
