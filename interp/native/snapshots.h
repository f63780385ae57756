// Finds the variables whose values the VM may read after each snapshot. Machine code need not keep
// the others. This is worked out before any step is dropped, since the VM runs them all.
#pragma once

#include "native/graph.h"

void snapshots_find_needed(Graph *graph);
