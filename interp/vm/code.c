#include "vm/code.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/arithmetic.h"
#include "runtime/builtins.h"

static const struct {
    char name[12], roles[OPERAND_COUNT + 1];
} opcodes[] = {
#define OPCODE(name, roles) {#name, roles},
#include "vm/opcodes.h"
#undef OPCODE
};

const char *opcode_roles(Opcode op) {
    return opcodes[op].roles;
}

bool opcode_falls_through(Opcode op) {
    return op != OP_JUMP && op != OP_GOSUB && op != OP_RETURN && op != OP_RESUME &&
           op != OP_LEAVE && op != OP_RAISE;
}

int instruction_target(const Instruction *instruction) {
    const char *roles = opcode_roles(instruction->op), *target = strchr(roles, 't');
    return target ? instruction->operand[target - roles] : NO_ADDRESS;
}

bool instruction_has_slot(const Instruction *instruction, int index) {
    return strchr("rwx", opcode_roles(instruction->op)[index]) &&
           instruction->operand[index] != NO_SLOT;
}

static void add_slot(const Runtime *runtime, const Codepage *page, int index, Buffer *out) {
    const Slot *slot = &runtime->variables.slots.items[index];
    Value value = runtime->variables.values.items[index];
    if (slot->role != SLOT_CONSTANT) {
        buffer_format(out, "%s%s", slot->name, slot->kind == KIND_ARRAY ? "()" : "");
    } else if (slot->kind == KIND_STRING) {
        buffer_add_byte(out, '"');
        codepage_show(page, value.string->text, value.string->length, out);
        buffer_add_byte(out, '"');
    } else if (is_float(slot->type)) {
        buffer_format(out, "%.9g",
                      slot->kind == KIND_SINGLE ? value.single : double_meant(runtime, value.real));
    } else {
        buffer_format(out, "%" PRId64, slot->kind == KIND_INTEGER ? value.integer : value.wide);
    }
}

void code_disassemble(const Code *code, const Runtime *runtime, const Codepage *page, int address,
                      Buffer *text) {
    const Instruction *instruction = &code->instructions.items[address];
    Opcode op = instruction->op;
    const char *roles = opcode_roles(op);
    Buffer out = {0};
    for (int i = 0; roles[i]; i++) {
        int operand = instruction->operand[i];
        buffer_add_string(&out, i ? ", " : " ");
        if (operand < 0 && roles[i] != 'n')
            buffer_add_byte(&out, '-');
        else if (roles[i] == 't')
            buffer_format(&out, "@%d", operand);
        else if (roles[i] != 'n')
            add_slot(runtime, page, operand, &out);
        else if (op == OP_BUILTIN || op == OP_BUILTIN_S || op == OP_REQUEST)
            buffer_add_string(&out, keywords[code->builtins.items[operand]->keyword].text);
        else if (op == OP_RAISE)
            buffer_add_string(&out, error_wording(code->faults.items[operand].error));
        else
            buffer_format(&out, "%d", operand);
    }
    buffer_format(text, "%6d  %-*s%s\n", address, out.length ? 11 : 0, opcodes[op].name,
                  buffer_string(&out));
    buffer_free(&out);
}

void code_free(Code *code) {
    LIST_FREE(code->instructions);
    LIST_FREE(code->origins);
    LIST_FREE(code->statements);
    LIST_FREE(code->faults);
    LIST_FREE(code->builtins);
    LIST_FREE(code->line_numbers);
}
