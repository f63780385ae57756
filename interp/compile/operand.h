// Slots for constants, temporaries and the compiler's own variables.
#pragma once

#include "compile/compiler.h"

const Slot *operand_slot(const Compiler *compiler, int slot);
Operand operand_in(const Compiler *compiler, int slot);
Operand operand_temporary(Compiler *compiler, Type type);
Operand operand_pointer(Compiler *compiler);
// A variable of the compiler's own, in the current sub. Without a name it lasts for one action.
Operand operand_hidden(Compiler *compiler, const char *name, Type type, Ownership ownership);
// Keeps a value safe over the call of a sub.
Operand operand_hold(Compiler *compiler, Operand value);
void operand_set_owner(Compiler *compiler, int slot, Ownership ownership);
Operand operand_whole(Compiler *compiler, Type type, int64_t value);
Operand operand_real(Compiler *compiler, Type type, long double value);
Operand operand_string(Compiler *compiler, const char *text);
int operand_int_slot(Compiler *compiler, int value);
bool operand_is_constant(const Compiler *compiler, Operand operand);
double operand_value(const Compiler *compiler, Operand operand);
// With all the bits of a Microsoft double.
long double operand_exact(const Compiler *compiler, Operand operand);
