// DEF FN. A call compiles the function's expression in place, after a test of which definition
// has run.
#pragma once

#include "compile/compiler.h"

// A call may stand before the definitions, so they are all noted first.
void def_fn_note(Compiler *compiler, const Node *definition);
void def_fn_define(Compiler *compiler, const Node *definition);
Operand def_fn_call(Compiler *compiler, const Node *call);
