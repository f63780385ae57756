// Keeps a numeric parameter equal to the variable that was passed for it.
//
// Such a parameter is a copy (sub.h), which shows only if the sub can reach the variable in another
// way: because subs share it, or because it was passed twice. So the parameter notes each such
// variable that a call may pass, and every call also passes the slot number of the one that it
// does. A store to the parameter is then repeated in that variable. After a store to the variable,
// and after any call, the parameter is fetched from it again.
#pragma once

#include "compile/compiler.h"

// Whatever names a variable of the main program, or a STATIC one, calls this.
void alias_note_use(Compiler *compiler, int slot);
// Takes in that a call passes the variable in a slot, or a mere value for NO_SLOT. `twin` is an
// earlier parameter's slot that gets the same variable, or NO_SLOT. Returns what the call must move
// to the parameter's selector, or NO_OPERAND if that has none.
Operand alias_pass(Compiler *compiler, ParameterState *parameter, int slot, int twin);
// The slot that says which of its aliases a parameter stands for.
int alias_selector(Compiler *compiler, const ParameterState *parameter);
// Follows a store to a slot, or for NO_SLOT a call.
void alias_update(Compiler *compiler, int slot);
