// From one type to another.
#pragma once

#include "compile/compiler.h"

static inline bool can_be_text(Type type) {
    return is_text(type) || type == TYPE_BYTE;
}

Operand convert(Compiler *compiler, Operand value, Type type);
// Holds the result of an operation on INTEGERs to 16 bits, or on LONGs to 32.
Operand convert_narrow(Compiler *compiler, Operand value);
// Whether QBasic makes a single of it, rather than a double, where a float is needed.
bool convert_fits_single(const Compiler *compiler, Operand value);
// The type that the program sees: a GW-BASIC integer beyond 16 bits has become a single.
Type convert_seen_type(const Compiler *compiler, Operand value);
// The value as a TYPE_CHARACTER, if it is known to be no longer than one; otherwise as it is.
Operand convert_to_character(Compiler *compiler, Operand value);
// Where a double is one integer divided by another, finds those, and takes the division back.
bool convert_undo_division(Compiler *compiler, Operand ratio, bool by_constant, int *dividend,
                           int *divisor);
