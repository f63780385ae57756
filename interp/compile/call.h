// Calls of built-ins: choosing a row of the table, and passing the arguments. For a call that no
// row suits, it settles which error comes first.
#pragma once

#include "compile/compiler.h"

// A statement gives NO_OPERAND.
Operand call_compile(Compiler *compiler, const Node *call, Type wanted, bool is_statement);
Operand call_builtin(Compiler *compiler, Keyword builtin, int count, Operand *args);
