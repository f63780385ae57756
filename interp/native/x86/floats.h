// Templates for floats.
#pragma once

#include "native/x86/generator.h"

// Writes the step, or returns false if its opcode is none of these.
bool write_float_step(Generator *gen);
// Sets the flags, and returns the condition under which the relation holds.
Condition compare_floats(Generator *gen, int left, int right, Kind kind, Relation relation);
