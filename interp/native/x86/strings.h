// Templates for strings: views, single characters and short numbers in line, and calls for the
// rest.
#pragma once

#include "native/x86/generator.h"

// Writes the step, or returns false if its opcode is none of these.
bool write_string_step(Generator *gen);
