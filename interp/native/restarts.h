// Finds where the VM goes on after a side exit: the earliest step since which nothing has had an
// effect. The VM works the temporaries out again from there, so machine code need not store them.
#pragma once

#include "native/plan.h"

void restarts_run(Plan *plan);
