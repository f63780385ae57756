// Gives each call of a sub its own locals. Every local has one fixed slot, so a sub empties those
// that it may read before writing, and around a call that may come back into it, saves those that
// it still needs. The strings and arrays of such a sub are borrowed for each call.
#pragma once

#include "compile/compile.h"

// The code of the subs must follow that of the main program.
void locals_protect(Compiler *compiler, int unit_start, int first_sub_address);
