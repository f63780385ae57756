// Templates for jumps, loops and calls. A call pushes the VM's frame, and makes a real call as
// well, so that the processor can predict the return.
#pragma once

#include "native/x86/generator.h"

// Writes the step, or returns false if its opcode is none of these.
bool write_control_step(Generator *gen);
