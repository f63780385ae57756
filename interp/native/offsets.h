// Where no check is needed, the 1 of A(I+1) becomes a part of the address. So the neighbours of an
// element in two dimensions share one offset.
#pragma once

#include "native/plan.h"

void offsets_run(Plan *plan);
