// Expressions and conditions.
//
// The tree is walked from left to right. Each node gives an Operand: the slot that has its value,
// and its type. An operator first converts its operands to the type that it works in, so every
// opcode has one type. A comparison that only decides a jump never becomes a value.
#pragma once

#include "compile/compiler.h"

Operand expression_binary(Compiler *compiler, Operator operation, Operand left, Operand right);
void expression_append(Compiler *compiler, int string, Operand tail);

void expression_jump_if(Compiler *compiler, Operator operation, Operand left, Operand right,
                        int label);
void expression_branch(Compiler *compiler, const Node *condition, bool when, int label);

// `wanted` only helps to choose among built-ins and divisions, and may be TYPE_NONE.
Operand expression_compile(Compiler *compiler, const Node *node, Type wanted);
Operand expression_as(Compiler *compiler, const Node *node, Type type);
Operand expression_call(Compiler *compiler, const Node *call, Type wanted, bool is_statement);
// Compiles one of a list of operands, and holds it if a later one calls a sub.
Operand expression_in_list(Compiler *compiler, const Node *node, Type wanted);
