// Templates for integers, pointers and the floats that are held as integers.
#pragma once

#include "native/x86/generator.h"

// Writes the step, or returns false if its opcode is none of these.
bool write_integer_step(Generator *gen);
// Sets the flags, and returns the condition under which the relation holds.
Condition compare_integers(Generator *gen, int left, int right, int width, Relation relation);
