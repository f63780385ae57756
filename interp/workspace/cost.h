// What a statement cost on the first PC, in instructions of the original.
//
// Each kind of node has a weight. They are chosen to give 370 for a NEXT, 740 for A=K+1 and 1,900
// for A=K/2*3+4-5. Those of printing and drawing are estimates.
#pragma once

#include "syntax/tree.h"

// Apart from the characters that it prints.
int cost_of(const Node *node);
