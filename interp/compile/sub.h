// Subs and functions. Parameters, locals and the result have fixed slots; locals.c makes that safe
// for recursion.
//
// Where every call passes the same variable of the main program, the parameter is that variable.
// Any other number that goes by reference is copied in, and copied back only if the sub may change
// it. alias.h keeps that from showing for a variable. An element is copied by the original too.
#pragma once

#include "compile/compiler.h"

// The sub that a call or a bare name means, or NOT_FOUND.
int sub_find(const Compiler *compiler, const Node *node);
bool sub_is_called(const Compiler *compiler, const Node *node);
// The same for a node and those that follow it.
bool sub_is_called_later(const Compiler *compiler, const Node *first);
Operand sub_call(Compiler *compiler, const Node *call, bool is_statement);
// The parameter of the current sub that is in a slot, or NULL.
ParameterState *sub_parameter_in(Compiler *compiler, int slot);
void sub_note_change(Compiler *compiler, const Node *place);
void sub_begin(Compiler *compiler, int sub);
void sub_leave(Compiler *compiler, const Node *value);
void sub_end(Compiler *compiler);
// Gives INT to what no call or RETURN has given a type. Returns whether there was any.
bool sub_settle_types(Compiler *compiler);
