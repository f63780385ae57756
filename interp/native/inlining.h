// Copies small routines to their calls. The copy still pushes the VM's frame, so it can be left at
// any point, but the call and its returns are plain jumps.
#pragma once

#include "native/plan.h"

void inlining_run(Plan *plan);
