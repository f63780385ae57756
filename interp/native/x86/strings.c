#include "native/x86/strings.h"

#include <stdlib.h>

#include "native/x86/calls.h"
#include "native/x86/exits.h"
#include "native/x86/operands.h"
#include "number/format.h"
#include "runtime/string.h"

enum { DIGITS = 6, BEYOND = 1000000 };
enum { VECTOR = 16, PAGE = 4096 }; // in bytes

static void call_formatter(Generator *gen) {
    Assembler *out = gen->out;
    const Instruction *code = &gen->step->code;
    bool is_single = code->op == OP_TEXT_F;
    begin_call(gen);
    if (is_single)
        load_float_into(gen, XMM0, code->b, KIND_SINGLE);
    else
        x86(out, X86_MOVSXD, RDX, direct(in_register(gen, code->b, RDX)));
    x86_load_bits(out, is_single ? RDX : RCX, code->c);
    load_into(gen, RSI, code->a);
    prepare_to_raise(gen);
    call_c(gen, is_single ? (CFunction *)string_set_single : (CFunction *)string_set_whole);
}

// From the number in RAX to its six characters in RDX, the first in the lowest byte.
static void look_digits_up(Assembler *out) {
    enum { SHIFT = 38, THOUSANDTH = ((int64_t)1 << SHIFT) / 1000 + 1 };
    x86_multiply(out, WIDE, RDX, direct(RAX), THOUSANDTH);
    x86_shift(out, WIDE, X86_SHR, RDX, SHIFT);
    x86_multiply(out, 0, RCX, direct(RDX), 1000);
    x86(out, X86_SUB, RAX, direct(RCX));
    x86_load_bits(out, RCX, (uintptr_t)digit_triples);
    x86(out, X86_LOAD, RDX, indexed(RCX, RDX, 4, 0));
    x86(out, X86_LOAD, RAX, indexed(RCX, RAX, 4, 0));
    x86_shift(out, WIDE, X86_SHL, RAX, 24);
    x86(out, WIDE | X86_OR, RDX, direct(RAX));
}

// Leaves their number in RCX. The last digit stays, even if it is a zero.
static void drop_leading_zeros(Assembler *out) {
    x86_load_bits(out, RCX, 0x3030303030);
    x86(out, WIDE | X86_XOR, RCX, direct(RDX));
    x86(out, WIDE | X86_LOWEST_BIT, RCX, direct(RCX));
    x86(out, X86_AND, RCX, immediate(~7));
    x86_shift_by_rcx(out, WIDE, X86_SHR, RDX);
    x86_shift(out, 0, X86_SHR, RCX, 3);
}

static void write_number_text(Generator *gen) {
    Assembler *out = gen->out;
    const Step *step = gen->step;
    if (is_held_as_float(vreg_of(gen, step->code.b))) {
        call_formatter(gen);
        return;
    }
    int general = x86_label(out), done = x86_label(out), blanks = step->code.c == SIGN_OR_BLANK;
    x86_immediate(out, X86_CMP, STRING_AT(in_register(gen, step->code.a, RAX), capacity),
                  sizeof(uint64_t));
    x86_jump(out, LESS, general);
    load_into(gen, RAX, step->code.b);
    if (!is_within(step->operands[1], (Range){0, BEYOND - 1})) {
        x86(out, X86_CMP, RAX, immediate(BEYOND));
        x86_jump(out, NOT_BELOW, general);
    }
    look_digits_up(out);
    drop_leading_zeros(out);
    if (blanks) {
        x86_shift(out, WIDE, X86_SHL, RDX, 8);
        x86(out, WIDE | X86_OR, RDX, immediate(' '));
    }
    Register string = in_register(gen, step->code.a, RAX);
    x86_unary(out, 0, X86_NEG, direct(RCX));
    x86(out, X86_ADD, RCX, immediate(DIGITS + blanks));
    x86(out, X86_STORE, RCX, STRING_AT(string, length));
    x86(out, WIDE | X86_LOAD, RCX, STRING_AT(string, buffer));
    x86(out, WIDE | X86_STORE, RCX, STRING_AT(string, text));
    x86(out, WIDE | X86_STORE, RDX, at(RCX, 0));
    x86_bind(out, done);

    begin_cold(gen, general);
    call_formatter(gen);
    end_cold(gen, done);
}

static void call_changer(Generator *gen, CFunction *function) {
    begin_call(gen);
    load_into(gen, RDX, gen->step->code.b);
    load_into(gen, RSI, gen->step->code.a);
    prepare_to_raise(gen);
    call_c(gen, function);
}

// The answer is in RAX.
static void call_reader(Generator *gen, CFunction *function, int first, int second) {
    begin_call(gen);
    load_into(gen, RDX, second);
    load_into(gen, RDI, first);
    x86(gen->out, WIDE | X86_LOAD, RSI, direct(RDX));
    call_c(gen, function);
}

// Into RDX, counted from 0.
static void load_position(Generator *gen, int vreg) {
    Place place = place_of(gen, vreg);
    if (place.mode == IMMEDIATE)
        x86_load_bits(gen->out, RDX, (uint32_t)place.number - 1);
    else
        x86(gen->out, X86_LEA, RDX, at(in_register(gen, vreg, RDX), -1));
}

static void write_character_at(Generator *gen) {
    Assembler *out = gen->out;
    const Instruction *code = &gen->step->code;
    Register string = in_register(gen, code->b, RAX), target = integer_target(gen);
    int outside = x86_label(out), done = x86_label(out);
    load_position(gen, code->c);
    x86(out, X86_CMP, RDX, STRING_AT(string, length));
    x86_jump(out, NOT_BELOW, outside);
    x86(out, WIDE | X86_LOAD, RAX, STRING_AT(string, text));
    x86(out, X86_MOVZX_BYTE, target, indexed(RAX, RDX, 1, 0));
    x86_bind(out, done);
    finish_integer(gen, target);

    begin_cold(gen, outside);
    x86(out, X86_CMP, RDX, immediate(gen->graph->runtime->dialect->string_limit));
    x86_jump(out, NOT_BELOW, side_exit(gen));
    x86(out, X86_LOAD, target, immediate(NO_CHARACTER));
    end_cold(gen, done);
}

static void check_operand(Generator *gen, int operand, Range limit) {
    const Step *step = gen->step;
    if (!is_within(step->operands[operand], limit))
        jump_unless_within(gen, place_of(gen, step->code.operand[operand]), 0,
                           step->operands[operand], limit, side_exit(gen));
}

static void write_slice(Generator *gen) {
    Assembler *out = gen->out;
    const Step *step = gen->step;
    int limit = gen->graph->runtime->dialect->string_limit;
    check_operand(gen, 2, (Range){1, limit});
    check_operand(gen, 3, (Range){0, limit});
    Register source = in_register(gen, step->code.b, RAX);
    load_position(gen, step->code.c);
    x86(out, X86_LOAD, RCX, STRING_AT(source, length));
    x86(out, X86_CMP, RDX, direct(RCX));
    x86(out, X86_CMOV + GREATER, RDX, direct(RCX));
    x86(out, X86_SUB, RCX, direct(RDX));
    x86(out, WIDE | X86_ADD, RDX, STRING_AT(source, text));
    Register count = in_register(gen, step->code.d, RAX);
    x86(out, X86_CMP, RCX, direct(count));
    x86(out, X86_CMOV + GREATER, RCX, direct(count));
    Register view = in_register(gen, step->code.a, RAX);
    x86(out, WIDE | X86_STORE, RDX, STRING_AT(view, text));
    x86(out, X86_STORE, RCX, STRING_AT(view, length));
}

// In line where the string's own buffer has room.
static void write_character(Generator *gen, bool appends) {
    Assembler *out = gen->out;
    const Step *step = gen->step;
    int general = x86_label(out), done = x86_label(out);
    if (step->operands[1].low < 0) {
        x86(out, X86_CMP, in_register(gen, step->code.b, RDX), immediate(0));
        x86_jump(out, LESS, general);
    }
    Register string = in_register(gen, step->code.a, RAX);
    x86(out, X86_LOAD, RDX, appends ? STRING_AT(string, length) : immediate(0));
    x86(out, X86_CMP, RDX, STRING_AT(string, capacity));
    x86_jump(out, NOT_LESS, general);
    x86(out, WIDE | X86_LOAD, RCX, STRING_AT(string, buffer));
    x86(out, WIDE | X86_CMP, RCX, STRING_AT(string, text));
    x86_jump(out, UNEQUAL, general);
    x86(out, X86_ADD, RDX, immediate(1));
    x86(out, X86_STORE, RDX, STRING_AT(string, length));
    x86(out, X86_STORE_BYTE, in_register(gen, step->code.b, RAX), indexed(RCX, RDX, 1, -1));
    x86_bind(out, done);

    begin_cold(gen, general);
    call_changer(gen, (CFunction *)(appends ? string_append_character : string_set_character));
    end_cold(gen, done);
}

// A short text is moved as 16 bytes, where the string's own buffer has room for that. Reading past
// its end is harmless within a page. An empty text may point anywhere, so it is not read.
static void write_copy(Generator *gen, bool appends) {
    Assembler *out = gen->out;
    const Instruction *code = &gen->step->code;
    int general = x86_label(out), done = x86_label(out);
    Register source = in_register(gen, code->b, RAX);
    x86(out, X86_LOAD, RDX, STRING_AT(source, length));
    x86(out, X86_CMP, RDX, immediate(VECTOR));
    x86_jump(out, ABOVE, general);
    x86(out, WIDE | X86_LOAD, RAX, STRING_AT(source, text));
    x86(out, X86_TEST, RDX, direct(RDX));
    x86(out, WIDE | (X86_CMOV + EQUAL), RAX, direct(HOMES));
    x86(out, X86_LEA, RCX, at(RAX, VECTOR));
    x86(out, X86_AND, RCX, immediate(PAGE - VECTOR));
    x86_jump(out, EQUAL, general);
    x86(out, SSE_LOAD_BYTES, XMM0, at(RAX, 0));
    Register string = in_register(gen, code->a, RAX);
    x86(out, X86_LOAD, RCX, STRING_AT(string, capacity));
    if (appends)
        x86(out, X86_SUB, RCX, STRING_AT(string, length));
    x86(out, X86_CMP, RCX, immediate(VECTOR));
    x86_jump(out, LESS, general);
    x86(out, WIDE | X86_LOAD, RCX, STRING_AT(string, buffer));
    if (appends) {
        x86(out, WIDE | X86_CMP, RCX, STRING_AT(string, text));
        x86_jump(out, UNEQUAL, general);
        x86(out, WIDE | X86_SUB, RCX, direct(RDX));
        x86(out, X86_ADD, RDX, STRING_AT(string, length));
    } else {
        x86(out, WIDE | X86_STORE, RCX, STRING_AT(string, text));
    }
    x86(out, X86_STORE, RDX, STRING_AT(string, length));
    x86(out, SSE_STORE_BYTES, XMM0, appends ? indexed(RCX, RDX, 1, 0) : at(RCX, 0));
    x86_bind(out, done);

    begin_cold(gen, general);
    call_changer(gen, (CFunction *)(appends ? string_append : string_copy));
    end_cold(gen, done);
}

// The string keeps its buffer, and shows none of it.
static void write_emptying(Generator *gen) {
    Register string = in_register(gen, gen->step->code.a, RAX);
    x86(gen->out, WIDE | X86_LOAD, RCX, STRING_AT(string, buffer));
    x86(gen->out, WIDE | X86_STORE, RCX, STRING_AT(string, text));
    x86_immediate(gen->out, X86_LOAD, STRING_AT(string, length), 0);
}

// A short string is searched all at once. Reading past its end is harmless within a page.
static void write_search(Generator *gen) {
    Assembler *out = gen->out;
    const Instruction *code = &gen->step->code;
    int general = x86_label(out), done = x86_label(out);
    Register character = in_register(gen, code->c, RAX);
    x86(out, X86_TEST, character, direct(character));
    x86_jump(out, LESS, general);
    x86(out, SSE_FROM_BITS, XMM0, direct(character));
    x86(out, SSE_XOR, XMM1, direct(XMM1));
    x86(out, SSE_SHUFFLE_BYTES, XMM0, direct(XMM1));
    Register string = in_register(gen, code->b, RAX);
    x86(out, X86_LOAD, RDX, STRING_AT(string, length));
    x86(out, WIDE | X86_LOAD, RAX, STRING_AT(string, text));
    x86(out, X86_LEA, RCX, at(RDX, -1));
    x86(out, X86_CMP, RCX, immediate(2 * VECTOR));
    x86_jump(out, NOT_BELOW, general);
    x86(out, X86_LEA, RCX, at(RAX, 2 * VECTOR));
    x86(out, X86_AND, RCX, immediate(PAGE - 2 * VECTOR));
    x86_jump(out, EQUAL, general);
    for (int offset = 0; offset <= VECTOR; offset += VECTOR) {
        x86(out, SSE_LOAD_BYTES, XMM1, at(RAX, offset));
        x86(out, SSE_EQUAL_BYTES, XMM1, direct(XMM0));
        x86(out, SSE_BYTE_SIGNS, offset ? RAX : RCX, direct(XMM1));
    }
    x86_shift(out, 0, X86_SHL, RAX, VECTOR);
    x86(out, X86_OR, RCX, direct(RAX));
    x86(out, X86_LOWEST_BIT, RAX, direct(RCX));
    x86(out, X86_CMOV + EQUAL, RAX, direct(RDX));
    x86(out, X86_XOR, RCX, direct(RCX));
    x86(out, X86_ADD, RAX, immediate(1));
    x86(out, X86_CMP, RAX, direct(RDX));
    x86(out, X86_CMOV + ABOVE, RAX, direct(RCX));
    x86_bind(out, done);
    finish_integer(gen, RAX);

    begin_cold(gen, general);
    call_reader(gen, (CFunction *)string_find_character, code->b, code->c);
    end_cold(gen, done);
}

// Only strings of one length, other than 0, need the call.
Condition compare_strings_for_equality(Generator *gen) {
    Assembler *out = gen->out;
    const Instruction *code = &gen->step->code;
    int done = x86_label(out);
    x86(out, X86_LOAD, RDX, STRING_AT(in_register(gen, code->a, RAX), length));
    x86(out, X86_CMP, RDX, STRING_AT(in_register(gen, code->b, RAX), length));
    x86_jump(out, UNEQUAL, done);
    x86(out, X86_TEST, RDX, direct(RDX));
    x86_jump(out, EQUAL, done);
    call_reader(gen, (CFunction *)string_compare, code->a, code->b);
    x86(out, X86_TEST, RAX, direct(RAX));
    x86_bind(out, done);
    return EQUAL;
}

void write_string_step(Generator *gen) {
    const Instruction *code = &gen->step->code;
    switch (code->op) {
    case OP_LENGTH: fetch_result(gen, STRING_AT(in_register(gen, code->b, RAX), length)); break;
    case OP_CHAR_AT: write_character_at(gen); break;
    case OP_SET_CHAR:
        if (gen->step->operands[1].high < 0)
            write_emptying(gen);
        else
            write_character(gen, false);
        break;
    case OP_APPEND_CHAR: write_character(gen, true); break;
    case OP_COPY_S: write_copy(gen, false); break;
    case OP_APPEND_S: write_copy(gen, true); break;
    case OP_SLICE_S: write_slice(gen); break;
    case OP_TEXT_I:
    case OP_TEXT_F: write_number_text(gen); break;
    case OP_FIND_CHAR: write_search(gen); break;
    case OP_ORDER_S:
        call_reader(gen, (CFunction *)string_compare, code->b, code->c);
        finish_integer(gen, RAX);
        break;
    default: abort();
    }
}
