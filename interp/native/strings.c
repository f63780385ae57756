// Templates for strings: single characters in line, and calls for the rest.
#include "native/generator.h"
#include "runtime/string.h"

#define STRING_AT(reg, member) FIELD_AT(reg, String, member)

// Passes the runtime and then all the operands.
static void call_changer(Generator *generator, CFunction *function) {
    static const Register arguments[] = {RSI, RDX, RCX, R8};
    const Instruction *code = &generator->step->code;
    prepare_to_raise(generator);
    for (int i = 0; i < COUNT_OF(arguments) && opcode_roles(code->op)[i]; i++)
        pass_cell(generator, arguments[i], code->operand[i]);
    call_c(generator, function);
}

// The answer is in RAX.
static void call_reader(Generator *generator, CFunction *function, int first, int second) {
    pass_cell(generator, RDI, first);
    pass_cell(generator, RSI, second);
    call_c(generator, function);
}

static void write_character_at(Generator *generator) {
    Assembler *out = generator->out;
    const Instruction *code = &generator->step->code;
    Register string = in_register(generator, code->b, RAX), target = integer_target(generator);
    int outside = x86_label(out), done = x86_label(out);
    x86(out, X86_LEA, RDX, at(in_register(generator, code->c, RDX), -1));
    x86(out, X86_CMP, RDX, STRING_AT(string, length));
    x86_jump(out, NOT_BELOW, outside);
    x86(out, WIDE | X86_LOAD, RAX, STRING_AT(string, text));
    x86(out, X86_MOVZX_BYTE, target, indexed(RAX, RDX, 1, 0));
    x86_bind(out, done);
    finish_integer(generator, target);

    begin_cold(generator, outside);
    x86(out, X86_CMP, RDX, immediate(generator->plan->runtime->dialect->string_limit));
    x86_jump(out, NOT_BELOW, to_vm(generator));
    x86(out, X86_LOAD, target, immediate(NO_CHARACTER));
    end_cold(generator, done);
}

// In line where the string's own buffer has room.
static void write_character(Generator *generator, bool appends) {
    Assembler *out = generator->out;
    const Instruction *code = &generator->step->code;
    Register string = in_register(generator, code->a, RAX);
    int general = x86_label(out), done = x86_label(out);
    Place character = place_of(generator, code->b);
    if (appends)
        x86(out, X86_LOAD, RDX, STRING_AT(string, length));
    else
        x86(out, X86_XOR, RDX, direct(RDX));
    x86(out, X86_CMP, RDX, STRING_AT(string, capacity));
    x86_jump(out, NOT_LESS, general);
    x86(out, WIDE | X86_LOAD, RCX, STRING_AT(string, buffer));
    x86(out, WIDE | X86_CMP, RCX, STRING_AT(string, text));
    x86_jump(out, UNEQUAL, general);
    // NO_CHARACTER is written too, but behind the end.
    x86(out, WIDE | X86_ADD, RCX, direct(RDX));
    x86(out, X86_STORE, RDX, STRING_AT(string, length));
    x86(out, X86_LOAD, RDX, character);
    x86(out, X86_STORE_BYTE, RDX, at(RCX, 0));
    x86(out, X86_TEST, RDX, direct(RDX));
    x86_jump(out, LESS, done);
    x86_immediate(out, X86_ADD, STRING_AT(string, length), 1);
    x86_bind(out, done);

    begin_cold(generator, general);
    call_changer(generator,
                 (CFunction *)(appends ? string_append_character : string_set_character));
    end_cold(generator, done);
}

// Strings of different lengths need no call.
static void write_equality(Generator *generator, bool when_equal) {
    Assembler *out = generator->out;
    const Instruction *code = &generator->step->code;
    int target = target_label(generator), past = x86_label(out);
    x86(out, X86_LOAD, RDX, STRING_AT(in_register(generator, code->a, RAX), length));
    x86(out, X86_CMP, RDX, STRING_AT(in_register(generator, code->b, RAX), length));
    x86_jump(out, UNEQUAL, when_equal ? past : target);
    call_reader(generator, (CFunction *)string_compare, code->a, code->b);
    x86(out, X86_TEST, RAX, direct(RAX));
    x86_jump(out, when_equal ? EQUAL : UNEQUAL, target);
    x86_bind(out, past);
}

bool write_string_step(Generator *generator) {
    const Instruction *code = &generator->step->code;
    switch (code->op) {
    case OP_LENGTH:
        fetch_result(generator, STRING_AT(in_register(generator, code->b, RAX), length));
        break;
    case OP_CHAR_AT: write_character_at(generator); break;
    case OP_SET_CHAR: write_character(generator, false); break;
    case OP_APPEND_CHAR: write_character(generator, true); break;
    case OP_IF_EQ_S: write_equality(generator, true); break;
    case OP_IF_NE_S: write_equality(generator, false); break;
    case OP_COPY_S: call_changer(generator, (CFunction *)string_copy); break;
    case OP_APPEND_S: call_changer(generator, (CFunction *)string_append); break;
    case OP_SLICE_S: call_changer(generator, (CFunction *)string_slice); break;
    case OP_ORDER_S:
    case OP_FIND_CHAR:
        call_reader(generator,
                    code->op == OP_ORDER_S ? (CFunction *)string_compare
                                           : (CFunction *)string_find_character,
                    code->b, code->c);
        finish_integer(generator, RAX);
        break;
    default: return false;
    }
    return true;
}
