// Templates for strings: views, single characters and short numbers in line, and calls for the
// rest.
#pragma once

#include "native/x86/generator.h"

// Returns the condition for equal.
Condition compare_strings_for_equality(Generator *gen);
void write_string_step(Generator *gen);
