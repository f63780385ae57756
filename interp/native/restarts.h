// Where the VM goes on when a step cannot. It goes back as far as it safely may and works the
// temporaries out again, so machine code is free to share them, skip them and hold them as it
// likes.
#pragma once

#include "native/plan.h"

void restarts_run(Plan *plan);
