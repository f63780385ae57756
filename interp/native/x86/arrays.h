// Templates for arrays. The vreg of an array with a fixed shape holds the address of its elements.
#pragma once

#include "native/x86/generator.h"

// Writes the step, or returns false if its opcode is none of these.
bool write_array_step(Generator *gen);
