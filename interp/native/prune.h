// Puts the ranges to use. A number that has but one value becomes a constant. Blocks that are never
// reached are dropped, and so are tests that go one way, and steps whose results nothing reads. The
// entries get the preconditions on which all that rests.
#pragma once

#include "native/graph.h"

void prune_run(Graph *graph);
