// Adds instructions, labels and faults to the code.
#pragma once

#include "compile/compiler.h"

#define emit(compiler, opcode, ...) \
    emit_instruction(compiler, (Instruction){.op = opcode, .operand = {__VA_ARGS__}})
void emit_instruction(Compiler *compiler, Instruction instruction);
// Emits `result = opcode(b, c)` into a new temporary.
Operand emit_value(Compiler *compiler, Opcode op, Type type, int b, int c);
void emit_move(Compiler *compiler, int to, Operand from);
// The opcode for a type, in a run that is ordered I, L, F, D.
Opcode opcode_for_type(Opcode for_integers, Type type);
// The opcode for a slot's size, in a pair that is ordered 32, 64.
Opcode opcode_for_size(Opcode for_32_bits, Kind kind);
// A statement's index is its label. Other labels come from here.
int emit_new_label(Compiler *compiler);
void emit_label(Compiler *compiler, int label);
// The last instruction, if it made this operand and may still be rewritten.
Instruction *emit_producer(Compiler *compiler, Operand operand);
void emit_undo(Compiler *compiler);
int emit_builtin_index(Compiler *compiler, const Builtin *row);
// Calls a built-in whose arguments are in place. The result may be NO_SLOT.
void emit_builtin(Compiler *compiler, Keyword builtin, int result);
Operand emit_mistake(Compiler *compiler, ErrorCode error, const char *cause, ...) PRINTF_LIKE(3, 4);
int emit_fault_index(Compiler *compiler, CodeFault fault);
