// The compiler, from the tree to bytecode.
//
// The bytecode is a register machine's. Every variable, constant and temporary has a numbered slot,
// and every opcode works on one type, so values carry no tags. The compiler walks each statement
// once and emits as it goes. Most of its optimisations only look back at the last instruction.
//
// IBasic does not declare the types of all its names, so the whole walk is repeated until no type
// changes. Compiling never fails: a mistake becomes a RAISE, and is listed in the code's faults.
#pragma once

#include "syntax/tree.h"
#include "vm/code.h"

typedef struct Compiler Compiler;

typedef struct {
    bool optimize;
    bool watch; // a WATCH before each statement, for TRON and pacing; a trap switched on implies it
    const IntList *triggers; // or NULL: a statement whose entry is not 0 has a WATCH in any case
    // For checking without running: DEFINT and its siblings act where they stand in the text.
    bool types_by_text;
} CompileOptions;

// The code depends on the runtime's DEFINT table, so it must be compiled afresh when that changes.
Compiler *compiler_new(const Program *program, Runtime *runtime, CompileOptions options);
// Compiles the statements that the program has gained. Earlier code keeps its addresses.
const Code *compiler_update(Compiler *compiler);
// Likewise for a direct statement. It may be of another dialect, and sees these subs' locals.
const Code *compiler_add_direct(Compiler *compiler, const Dialect *dialect, const IntList *subs);
void compiler_free(Compiler *compiler);

// A GW-BASIC variable's slot, by its name as written.
int gw_variable_slot(Variables *variables, const char *name, bool is_array);
// Whether a slot records which DEF FN of a name has run.
bool is_function_slot(const Slot *slot);
