// Templates for the operators on Microsoft's singles, as runtime/arithmetic.h has them. Each
// returns the register with the result, which is not yet held to its limit.
#pragma once

#include "native/x86/generator.h"

// For SSE_ADD and SSE_SUB.
Register microsoft_addition(Generator *gen, int opcode, Register left, Register right);
Register microsoft_multiplication(Generator *gen, Register left, Register right);
// Makes a single of the double in XMM2.
Register microsoft_rounding(Generator *gen);
// Makes +0 of a product or a quotient that is too small.
Register microsoft_flushing(Generator *gen, Register value);
