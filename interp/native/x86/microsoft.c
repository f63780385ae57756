#include "native/x86/microsoft.h"

#include "native/x86/exits.h"
#include "native/x86/operands.h"
#include "number/doubts.h"

// Jumps if a single is nearer to zero than `least`, unless it is a zero without a sign.
static void jump_if_tiny(Generator *gen, Register value, float least, int label) {
    x86(gen->out, SSE_TO_BITS, value, direct(RCX));
    x86_shift(gen->out, 0, X86_ROL, RCX, 1);
    x86(gen->out, X86_SUB, RCX, immediate(1));
    x86(gen->out, X86_CMP, RCX, immediate((Value){.single = least}.integer * 2 - 1));
    x86_jump(gen->out, BELOW, label);
}

static bool may_be_tiny(const Generator *gen) {
    return gen->step->smallest == 0 || op_of(gen->step) == OP_FLOOR_DIV_F;
}

static bool has_no_sign(const Generator *gen) {
    return gen->step->operands[1].low >= 0 && gen->step->operands[2].low >= 0;
}

// Zero times a negative number is -0, and adding +0 mends that.
Register microsoft_flushing(Generator *gen, Register value) {
    const Step *step = gen->step;
    if (!may_be_tiny(gen)) {
        if (!has_no_sign(gen) && step->code.b != step->code.c && step->operands[1].low <= 0 &&
            step->operands[2].low <= 0)
            x86(gen->out, SCALAR_SINGLE | SSE_ADD, value, x86_constant(gen->out, 0));
        return value;
    }
    int tiny = x86_label(gen->out), done = x86_label(gen->out);
    jump_if_tiny(gen, value, (float)MICROSOFT_SMALLEST, tiny);
    x86_bind(gen->out, done);
    begin_cold(gen, tiny);
    x86(gen->out, SSE_XOR, value, direct(value));
    end_cold(gen, done);
    return value;
}

Register microsoft_rounding(Generator *gen) {
    x86(gen->out, SSE_AND, XMM2, x86_constant(gen->out, -LAST_GUARD_BIT));
    x86(gen->out, SCALAR_DOUBLE | SSE_TO_OTHER, XMM2, direct(XMM2));
    return XMM2;
}

// Leaves the result as a double in XMM2.
static void combine_widened(Generator *gen, int opcode, Register left, Register right) {
    x86(gen->out, SSE_WIDEN, XMM2, direct(left));
    if (right != left)
        x86(gen->out, SSE_WIDEN, XMM3, direct(right));
    x86(gen->out, SCALAR_DOUBLE | opcode, XMM2, direct(right != left ? XMM3 : XMM2));
}

Register microsoft_multiplication(Generator *gen, Register left, Register right) {
    combine_widened(gen, SSE_MUL, left, right);
    return microsoft_flushing(gen, microsoft_rounding(gen));
}

// Of the singles whose bits are in RAX and RDX. Rotated by one bit, they compare by magnitude.
// Which is larger cannot be predicted, so there is no jump.
static void sum_of_bits(Generator *gen) {
    Assembler *out = gen->out;
    x86_shift(out, 0, X86_ROL, RAX, 1);
    x86_shift(out, 0, X86_ROL, RDX, 1);
    x86(out, X86_CMP, RAX, direct(RDX));
    x86(out, X86_LOAD, RCX, direct(RAX));
    x86(out, X86_CMOV + BELOW, RAX, direct(RDX));
    x86(out, X86_CMOV + BELOW, RDX, direct(RCX));
    x86(out, X86_LOAD, RCX, direct(RAX));
    x86_shift(out, 0, X86_ROR, RAX, 1);
    x86(out, SSE_FROM_BITS, XMM0, direct(RAX));

    x86(out, X86_OR, RCX, immediate(0xffffff));
    x86(out, X86_SUB, RCX, direct(RDX));
    x86_shift(out, 0, X86_SHR, RCX, 24);
    x86_load_bits(out, RAX, OUT_OF_REACH);
    x86(out, X86_CMP, RCX, direct(RAX));
    x86(out, X86_CMOV + NOT_BELOW, RCX, direct(RAX));
    x86_shift(out, 0, X86_SHL, RCX, __builtin_ctz(sizeof(Alignment)));
    x86_load_bits(out, RAX, (uintptr_t)microsoft_alignments);
    x86(out, WIDE | X86_ADD, RCX, direct(RAX));

    x86_shift(out, 0, X86_ROR, RDX, 1);
    x86(out, X86_LOAD, RAX, direct(RDX));
    x86(out, X86_OR, RAX, FIELD_AT(RCX, Alignment, forced));
    x86(out, X86_AND, RAX, FIELD_AT(RCX, Alignment, kept));
    x86(out, X86_TEST, RDX, FIELD_AT(RCX, Alignment, lost));
    x86(out, X86_CMOV + UNEQUAL, RDX, direct(RAX));
    x86(out, SSE_FROM_BITS, XMM1, direct(RDX));
    combine_widened(gen, SSE_ADD, XMM0, XMM1);
    microsoft_rounding(gen);
}

// RAX has the exact sum, less what doubt_of takes off. With like signs the table's rows come to one
// mask.
static void jump_if_doubted(Generator *gen, int opcode, Register left, Register right, int label) {
    Assembler *out = gen->out;
    if (has_no_sign(gen) && opcode == SSE_ADD) {
        x86(out, WIDE | X86_TEST, RAX, x86_constant(out, SURE_OF_LIKE_SIGNS));
        x86_jump(out, EQUAL, label);
        return;
    }
    x86(out, WIDE | X86_LOAD, RCX, direct(RAX));
    x86_shift(out, WIDE, X86_SHR, RCX, 48);
    x86(out, X86_AND, RCX, immediate(15));
    if (!has_no_sign(gen)) { // the carry tells whether the signs differ, as they are added
        x86(out, SSE_COPY, XMM3, direct(left));
        x86(out, SSE_XOR, XMM3, direct(right));
        x86(out, SSE_TO_BITS, XMM3, direct(RDX));
        x86(out, opcode == SSE_ADD ? X86_ADD : X86_CMP, RDX,
            opcode == SSE_ADD ? direct(RDX) : immediate(INT32_MIN));
        x86(out, X86_ADC, RCX, direct(RCX));
    }
    Place table = fixed_place(gen, &doubts_of_sums[0][has_no_sign(gen)], RDX);
    x86_shift(out, 0, X86_SHL, RAX, 2);
    x86(out, X86_CMP, RAX, indexed(table.base, RCX, has_no_sign(gen) ? 8 : 4, table.number));
    x86_jump(out, BELOW, label);
}

// The processor's own sum is nearly always right, and what follows need not wait for the test of
// that. See doubts_of_sums.
Register microsoft_addition(Generator *gen, int opcode, Register left, Register right) {
    Assembler *out = gen->out;
    int doubtful = x86_label(out), done = x86_label(out);
    combine_widened(gen, opcode, left, right);
    x86(out, WIDE | SSE_TO_BITS, XMM2, direct(RAX));
    x86(out, SSE_COPY, XMM2, direct(left));
    x86(out, SCALAR_SINGLE | opcode, XMM2, direct(right));
    if (may_be_tiny(gen))
        jump_if_tiny(gen, XMM2, LEAST_SURE_SUM, doubtful);
    x86(out, WIDE | X86_SUB, RAX, immediate(LAST_SINGLE_BIT / 2 + 1));
    jump_if_doubted(gen, opcode, left, right, doubtful);
    x86_bind(out, done);

    begin_cold(gen, doubtful);
    x86(out, SSE_TO_BITS, left, direct(RAX));
    x86(out, SSE_TO_BITS, right, direct(RDX));
    if (opcode == SSE_SUB)
        x86(out, X86_XOR, RDX, immediate(INT32_MIN));
    sum_of_bits(gen);
    int tiny = x86_label(out);
    jump_if_tiny(gen, XMM2, (float)MICROSOFT_SMALLEST, tiny);
    x86_jump(out, ALWAYS, done);
    x86_bind(out, tiny);
    x86(out, SSE_XOR, XMM2, direct(XMM2));
    end_cold(gen, done);
    return XMM2;
}
