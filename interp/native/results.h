// What a step's result can be, given what is known of its operands.
#pragma once

#include "native/graph.h"

Range result_range(const Graph *graph, const Step *step);
// For a single; see Vreg.smallest. It also serves for what a step stores.
double result_smallest(const Graph *graph, const Step *step);
