// Templates for strings: views and single characters in line, and calls for the rest.
#include "native/x86/generator.h"
#include "runtime/string.h"

static void call_changer(Generator *generator, CFunction *function) {
    prepare_to_raise(generator);
    pass_cell(generator, RSI, generator->step->code.a);
    pass_cell(generator, RDX, generator->step->code.b);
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

static void check_operand(Generator *generator, int operand, Range limit) {
    const Step *step = generator->step;
    if (!is_within(step->operands[operand], limit))
        jump_unless_within(generator, place_of(generator, step->code.operand[operand]),
                           step->operands[operand], limit, to_vm(generator));
}

static void write_slice(Generator *generator) {
    Assembler *out = generator->out;
    const Step *step = generator->step;
    int limit = generator->plan->runtime->dialect->string_limit;
    check_operand(generator, 2, (Range){1, limit});
    check_operand(generator, 3, (Range){0, limit});
    Register source = in_register(generator, step->code.b, RAX);
    x86(out, X86_LEA, RDX, at(in_register(generator, step->code.c, RDX), -1));
    x86(out, X86_LOAD, RCX, STRING_AT(source, length));
    x86(out, X86_CMP, RDX, direct(RCX));
    x86(out, X86_CMOV + GREATER, RDX, direct(RCX));
    x86(out, X86_SUB, RCX, direct(RDX));
    x86(out, WIDE | X86_ADD, RDX, STRING_AT(source, text));
    Register count = in_register(generator, step->code.d, RAX);
    x86(out, X86_CMP, RCX, direct(count));
    x86(out, X86_CMOV + GREATER, RCX, direct(count));
    Register view = in_register(generator, step->code.a, RAX);
    x86(out, WIDE | X86_STORE, RDX, STRING_AT(view, text));
    x86(out, X86_STORE, RCX, STRING_AT(view, length));
}

// In line where the string's own buffer has room.
static void write_character(Generator *generator, bool appends) {
    Assembler *out = generator->out;
    const Step *step = generator->step;
    int general = x86_label(out), done = x86_label(out);
    if (step->operands[1].low < 0) {
        x86(out, X86_CMP, in_register(generator, step->code.b, RDX), immediate(0));
        x86_jump(out, LESS, general);
    }
    Register string = in_register(generator, step->code.a, RAX);
    x86(out, X86_LOAD, RDX, appends ? STRING_AT(string, length) : immediate(0));
    x86(out, X86_CMP, RDX, STRING_AT(string, capacity));
    x86_jump(out, NOT_LESS, general);
    x86(out, WIDE | X86_LOAD, RCX, STRING_AT(string, buffer));
    x86(out, WIDE | X86_CMP, RCX, STRING_AT(string, text));
    x86_jump(out, UNEQUAL, general);
    x86(out, X86_ADD, RDX, immediate(1));
    x86(out, X86_STORE, RDX, STRING_AT(string, length));
    x86(out, X86_STORE_BYTE, in_register(generator, step->code.b, RAX), indexed(RCX, RDX, 1, -1));
    x86_bind(out, done);

    begin_cold(generator, general);
    call_changer(generator,
                 (CFunction *)(appends ? string_append_character : string_set_character));
    end_cold(generator, done);
}

// The string keeps its buffer, and shows none of it.
static void write_emptying(Generator *generator) {
    Register string = in_register(generator, generator->step->code.a, RAX);
    x86(generator->out, WIDE | X86_LOAD, RCX, STRING_AT(string, buffer));
    x86(generator->out, WIDE | X86_STORE, RCX, STRING_AT(string, text));
    x86_immediate(generator->out, X86_LOAD, STRING_AT(string, length), 0);
}

// A short string is searched all at once. Reading past its end is harmless within a page.
static void write_search(Generator *generator) {
    enum { HALF = 16, PAGE = 4096 };
    Assembler *out = generator->out;
    const Instruction *code = &generator->step->code;
    int general = x86_label(out), done = x86_label(out);
    Register character = in_register(generator, code->c, RAX);
    x86(out, X86_TEST, character, direct(character));
    x86_jump(out, LESS, general);
    x86(out, SSE_FROM_BITS, XMM0, direct(character));
    x86(out, SSE_XOR, XMM1, direct(XMM1));
    x86(out, SSE_SHUFFLE_BYTES, XMM0, direct(XMM1));
    Register string = in_register(generator, code->b, RAX);
    x86(out, X86_LOAD, RDX, STRING_AT(string, length));
    x86(out, WIDE | X86_LOAD, RAX, STRING_AT(string, text));
    x86(out, X86_LEA, RCX, at(RDX, -1));
    x86(out, X86_CMP, RCX, immediate(2 * HALF));
    x86_jump(out, NOT_BELOW, general);
    x86(out, X86_LEA, RCX, at(RAX, 2 * HALF));
    x86(out, X86_AND, RCX, immediate(PAGE - 2 * HALF));
    x86_jump(out, EQUAL, general);
    for (int offset = 0; offset <= HALF; offset += HALF) {
        x86(out, SSE_LOAD_BYTES, XMM1, at(RAX, offset));
        x86(out, SSE_EQUAL_BYTES, XMM1, direct(XMM0));
        x86(out, SSE_BYTE_SIGNS, offset ? RAX : RCX, direct(XMM1));
    }
    x86_shift(out, 0, X86_SHL, RAX, HALF);
    x86(out, X86_OR, RCX, direct(RAX));
    x86(out, X86_LOWEST_BIT, RAX, direct(RCX));
    x86(out, X86_CMOV + EQUAL, RAX, direct(RDX));
    x86(out, X86_XOR, RCX, direct(RCX));
    x86(out, X86_ADD, RAX, immediate(1));
    x86(out, X86_CMP, RAX, direct(RDX));
    x86(out, X86_CMOV + ABOVE, RAX, direct(RCX));
    x86_bind(out, done);
    finish_integer(generator, RAX);

    begin_cold(generator, general);
    call_reader(generator, (CFunction *)string_find_character, code->b, code->c);
    end_cold(generator, done);
}

// Only strings that agree in their length and their first character, and have more, need the call.
static void write_equality(Generator *generator, bool when_equal) {
    Assembler *out = generator->out;
    const Instruction *code = &generator->step->code;
    int target = target_label(generator), past = x86_label(out);
    int equal = when_equal ? target : past, unequal = when_equal ? past : target;
    Register left = in_register(generator, code->a, RAX),
             right = in_register(generator, code->b, RCX);
    x86(out, X86_LOAD, RDX, STRING_AT(left, length));
    x86(out, X86_CMP, RDX, STRING_AT(right, length));
    x86_jump(out, UNEQUAL, unequal);
    x86(out, X86_TEST, RDX, direct(RDX));
    x86_jump(out, EQUAL, equal);
    x86(out, WIDE | X86_LOAD, RAX, STRING_AT(left, text));
    x86(out, WIDE | X86_LOAD, RCX, STRING_AT(right, text));
    x86(out, X86_MOVZX_BYTE, RAX, at(RAX, 0));
    x86(out, X86_MOVZX_BYTE, RCX, at(RCX, 0));
    x86(out, X86_CMP, RAX, direct(RCX));
    x86_jump(out, UNEQUAL, unequal);
    x86(out, X86_CMP, RDX, immediate(1));
    x86_jump(out, EQUAL, equal);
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
    case OP_SET_CHAR:
        if (generator->step->operands[1].high < 0)
            write_emptying(generator);
        else
            write_character(generator, false);
        break;
    case OP_APPEND_CHAR: write_character(generator, true); break;
    case OP_IF_EQ_S: write_equality(generator, true); break;
    case OP_IF_NE_S: write_equality(generator, false); break;
    case OP_COPY_S: call_changer(generator, (CFunction *)string_copy); break;
    case OP_APPEND_S: call_changer(generator, (CFunction *)string_append); break;
    case OP_SLICE_S: write_slice(generator); break;
    case OP_TEXT_I:
    case OP_TEXT_F: write_number_text(generator); break;
    case OP_FIND_CHAR: write_search(generator); break;
    case OP_ORDER_S:
        call_reader(generator, (CFunction *)string_compare, code->b, code->c);
        finish_integer(generator, RAX);
        break;
    default: return false;
    }
    return true;
}
