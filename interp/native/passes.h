// The passes, in their order.
#pragma once

#include "native/region.h"

// Compiles from Runtime.address. Returns NULL if the system gives no pages that can be run.
Region *passes_run(Machine *machine, const Guesses *guesses);
