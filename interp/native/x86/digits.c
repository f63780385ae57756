// The template for STR$. A whole number from 0 to 999,999 is written in line, in one store.
#include "native/x86/generator.h"
#include "number/format.h"
#include "runtime/string.h"

enum { DIGITS = 6, BEYOND = 1000000 };

static void write_call(Generator *generator) {
    Assembler *out = generator->out;
    const Instruction *code = &generator->step->code;
    bool is_single = code->op == OP_TEXT_F;
    if (is_single) {
        load_float_into(generator, XMM0, code->b, KIND_SINGLE);
        x86(out, SCALAR_SINGLE | SSE_TO_OTHER, XMM0, direct(XMM0));
        x86_load_bits(out, RDX, TYPE_SINGLE);
    } else {
        x86(out, X86_MOVSXD, RDX, direct(in_register(generator, code->b, RDX)));
    }
    x86_load_bits(out, RCX, code->c);
    prepare_to_raise(generator);
    pass_cell(generator, RSI, code->a);
    call_c(generator, is_single ? (CFunction *)string_set_float : (CFunction *)string_set_whole);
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

void write_number_text(Generator *generator) {
    Assembler *out = generator->out;
    const Step *step = generator->step;
    if (is_held_as_float(cell_of(generator, step->code.b))) {
        write_call(generator);
        return;
    }
    int general = x86_label(out), done = x86_label(out), blanks = step->code.c == SIGN_OR_BLANK;
    x86_immediate(out, X86_CMP, STRING_AT(in_register(generator, step->code.a, RAX), capacity),
                  sizeof(uint64_t));
    x86_jump(out, LESS, general);
    load_into(generator, RAX, step->code.b);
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
    Register string = in_register(generator, step->code.a, RAX);
    x86_unary(out, 0, X86_NEG, direct(RCX));
    x86(out, X86_ADD, RCX, immediate(DIGITS + blanks));
    x86(out, X86_STORE, RCX, STRING_AT(string, length));
    x86(out, WIDE | X86_LOAD, RCX, STRING_AT(string, buffer));
    x86(out, WIDE | X86_STORE, RCX, STRING_AT(string, text));
    x86(out, WIDE | X86_STORE, RDX, at(RCX, 0));
    x86_bind(out, done);

    begin_cold(generator, general);
    write_call(generator);
    end_cold(generator, done);
}
