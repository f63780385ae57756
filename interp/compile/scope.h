// What a name means. IBasic's names get their types from declarations and first values, which may
// come later in the text; whenever one changes, the compiler makes another pass.
#pragma once

#include "compile/compiler.h"

Type scope_type_of_name(const Variables *variables, const char *name);
Symbol *scope_find(Compiler *compiler, const char *name);
Symbol *scope_declare(Compiler *compiler, const char *name, Type type, int rank);
// Makes sure that a variable exists to take a value of this type.
void scope_note_value(Compiler *compiler, const char *name, Operand value);
void scope_note_reference(Compiler *compiler, const char *name);
int scope_local_slot(Compiler *compiler, int sub, const char *name, Type type, bool is_array);
// These two return NO_OPERAND after a mistake. An array's type is that of its elements.
Operand scope_variable(Compiler *compiler, const char *name);
Operand scope_array(Compiler *compiler, const char *name, int rank);
Type scope_type_of(Compiler *compiler, const Node *place);
