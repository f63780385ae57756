// Decides which calls are replaced by a copy of their routine.
#pragma once

#include "native/selection.h"

// The instructions that copying the routine adds for this call, or 0 if it is to be a real call.
int inlining_cost(const Graph *graph, const Selection *selection, int call, int frame);
