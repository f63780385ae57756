#include "compile/emit.h"

#include "compile/operand.h"

void emit_instruction(Compiler *compiler, Instruction instruction) {
    LIST_PUSH(compiler->code.instructions, instruction);
    LIST_PUSH(compiler->code.origins, (Origin){compiler->statement, compiler->where});
}

Operand emit_value(Compiler *compiler, Opcode op, Type type, int b, int c) {
    Operand result = operand_temporary(compiler, type);
    emit(compiler, op, result.slot, b, c);
    return result;
}

Opcode opcode_for_type(Opcode for_integers, Type type) {
    return for_integers + kind_of(type);
}

Opcode opcode_for_size(Opcode for_32_bits, Kind kind) {
    return for_32_bits + (kind != KIND_INTEGER && kind != KIND_SINGLE);
}

void emit_move(Compiler *compiler, int to, Operand from) {
    if (from.type && from.slot != to)
        emit(compiler, opcode_for_size(OP_MOVE_32, operand_slot(compiler, from.slot)->kind), to,
             from.slot);
}

int emit_new_label(Compiler *compiler) {
    LIST_PUSH(compiler->labels, NO_ADDRESS);
    return compiler->program->statements.count + compiler->labels.count - 1;
}

void emit_label(Compiler *compiler, int label) {
    int address = compiler->barrier = compiler->code.instructions.count,
        statements = compiler->program->statements.count;
    if (label < statements)
        compiler->code.statements.items[label].address = address;
    else
        compiler->labels.items[label - statements] = address;
}

Instruction *emit_producer(Compiler *compiler, Operand operand) {
    if (!compiler->options.optimize || !operand.type ||
        compiler->code.instructions.count <= compiler->barrier)
        return NULL;
    Instruction *last = &LIST_LAST(compiler->code.instructions);
    bool makes_value = operand_slot(compiler, operand.slot)->role == SLOT_TEMPORARY &&
                       *opcode_roles(last->op) == 'w';
    bool makes_string = last->op == OP_BUILTIN_S || writes_number_text(last->op);
    return last->a == operand.slot && (makes_value || makes_string) ? last : NULL;
}

void emit_undo(Compiler *compiler) {
    compiler->code.instructions.count--;
    compiler->code.origins.count--;
}

int emit_builtin_index(Compiler *compiler, const Builtin *row) {
    for (int i = 0; i < compiler->code.builtins.count; i++)
        if (compiler->code.builtins.items[i] == row)
            return i;
    LIST_PUSH(compiler->code.builtins, row);
    return compiler->code.builtins.count - 1;
}

void emit_builtin(Compiler *compiler, Keyword builtin, int result) {
    emit(compiler, OP_BUILTIN, result,
         emit_builtin_index(compiler, find_builtin(compiler, builtin)));
}

int emit_fault_index(Compiler *compiler, CodeFault fault) {
    LIST_PUSH(compiler->code.faults, fault);
    return compiler->code.faults.count - 1;
}

Operand emit_mistake(Compiler *compiler, ErrorCode error, const char *cause, ...) {
    va_list args;
    va_start(args, cause);
    const char *text = cause ? arena_vformat(&compiler->texts, cause, args) : NULL;
    va_end(args);
    emit(compiler, OP_RAISE,
         emit_fault_index(compiler, (CodeFault){error, text, compiler->where, FAULT_MISTAKE}));
    return NO_OPERAND;
}
