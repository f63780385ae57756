// Moves what does not change in an innermost loop to a block before it, with its checks.
//
// Such a check may fail although the loop would never have reached it. The VM then starts the loop,
// and it is compiled again with nothing moved.
#pragma once

#include "native/graph.h"

void hoist_run(Graph *graph);
