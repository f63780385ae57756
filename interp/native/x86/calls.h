// Calls of C functions. They are the ones that the VM calls, so meaning is written once.
#pragma once

#include "native/x86/generator.h"

typedef void CFunction(void);

// Stores the registers that the call will clobber, or that the VM would need if it raised. It comes
// before the arguments are loaded.
void begin_call(Generator *gen);
// Loads the runtime into RDI, and records the address and the exit in case the call raises.
void prepare_to_raise(Generator *gen);
// Calls it, and loads again what it may have clobbered.
void call_c(Generator *gen, CFunction *function);
void write_builtin(Generator *gen);
