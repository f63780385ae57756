// Variables and array elements: loading, storing and dimensioning them.
#pragma once

#include "compile/compiler.h"

Operand place_load(Compiler *compiler, const Node *place);
// A string variable or element itself, to be changed.
Operand place_refer(Compiler *compiler, const Node *place);
void place_store(Compiler *compiler, Operand variable, Operand value);
void place_assign(Compiler *compiler, const Node *node);
void place_swap(Compiler *compiler, const Node *node);
void place_dimension(Compiler *compiler, const Node *node, Keyword builtin);
