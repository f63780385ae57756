// Integer division. Dividing by a constant is multiplying by its reciprocal, rounded up.
#include "native/x86/generator.h"

__extension__ typedef unsigned __int128 Wider;

enum { SMALL_BITS = 29 };

static int bits_for(uint64_t divisor) {
    return 64 - __builtin_clzll(divisor - 1);
}

static uint64_t reciprocal(int32_t divisor, int shift) {
    return ((uint64_t)1 << shift) / divisor + 1;
}

// A dividend from 0 to 2^29 allows a reciprocal that fits into the instruction.
static void divide_small(Assembler *out, Register quotient, Register dividend, int32_t divisor) {
    int shift = SMALL_BITS + bits_for(divisor);
    x86_multiply(out, WIDE, quotient, direct(dividend), (int32_t)reciprocal(divisor, shift));
    x86_shift(out, WIDE, X86_SHR, quotient, shift);
}

static void divide_rax(Assembler *out, int32_t divisor, Shift operation) {
    int shift = 31 + bits_for(divisor);
    x86_load_bits(out, RCX, reciprocal(divisor, shift));
    x86(out, WIDE | X86_IMUL, RAX, direct(RCX));
    x86_shift(out, WIDE, operation, RAX, shift);
}

// These three leave the quotient in RAX, and the dividend as it was.
static void floor_by_constant(Assembler *out, Register dividend, int32_t divisor) {
    x86(out, X86_LOAD, RAX, direct(dividend));
    // The floor of a negative number is the complement of that of its complement.
    x86_extend_into_rdx(out, 0);
    x86(out, X86_XOR, RAX, direct(RDX));
    divide_rax(out, divisor, X86_SHR);
    x86(out, X86_XOR, RAX, direct(RDX));
}

static void cut_by_constant(Assembler *out, Register dividend, int32_t divisor) {
    x86(out, X86_MOVSXD, RAX, direct(dividend));
    x86_extend_into_rdx(out, 0);
    divide_rax(out, divisor, X86_SAR);
    x86(out, X86_SUB, RAX, direct(RDX));
}

static void cut_wide_by_constant(Assembler *out, Register dividend, int32_t divisor) {
    int bits = bits_for(divisor);
    x86_load_bits(out, RAX, (uint64_t)(((Wider)1 << (63 + bits)) / (Wider)divisor + 1));
    x86_unary(out, WIDE, X86_IMUL_INTO_RDX, direct(dividend));
    x86(out, WIDE | X86_LEA, RAX, indexed(RDX, dividend, 1, 0));
    x86_shift(out, WIDE, X86_SAR, RAX, bits - 1);
    x86(out, WIDE | X86_LOAD, RDX, direct(dividend));
    x86_shift(out, WIDE, X86_SAR, RDX, 63);
    x86(out, WIDE | X86_SUB, RAX, direct(RDX));
}

static bool wants_remainder(Opcode op) {
    return op == OP_REMAINDER_I || op == OP_REMAINDER_L;
}

// For a power of two, where rounding down is what is wanted.
static void divide_by_shifting(Generator *generator, int32_t divisor) {
    const Instruction *code = &generator->step->code;
    Register target = integer_target(generator);
    load_into(generator, target, code->b);
    if (wants_remainder(code->op))
        x86(generator->out, X86_AND, target, immediate(divisor - 1));
    else
        x86_shift(generator->out, 0, X86_SAR, target, bits_for(divisor));
    finish_integer(generator, target);
}

static void divide_by_constant(Generator *generator, int width, int32_t divisor) {
    Assembler *out = generator->out;
    const Instruction *code = &generator->step->code;
    Range dividends = generator->step->operands[1];
    if (!width && !(divisor & (divisor - 1)) &&
        (dividends.low >= 0 || code->op == OP_FLOOR_DIV_I)) {
        divide_by_shifting(generator, divisor);
        return;
    }
    Register dividend = in_register(generator, code->b, width ? RCX : RAX), quotient = RAX;
    if (width) {
        cut_wide_by_constant(out, dividend, divisor);
    } else if (is_within(dividends, (Range){0, (1 << SMALL_BITS) - 1})) {
        quotient = wants_remainder(code->op) ? RAX : integer_target(generator);
        divide_small(out, quotient, dividend, divisor);
    } else {
        (code->op == OP_FLOOR_DIV_I ? floor_by_constant : cut_by_constant)(out, dividend, divisor);
    }
    if (wants_remainder(code->op)) {
        x86(out, width | X86_IMUL, RAX, immediate(-divisor));
        x86(out, width | X86_ADD, RAX, place_of(generator, code->b));
    }
    finish_integer(generator, quotient);
}

// A divisor that is not positive is left to the VM, or to floats if it is one.
void write_division(Generator *generator) {
    Assembler *out = generator->out;
    const Step *step = generator->step;
    Opcode op = step->code.op;
    int width = op == OP_QUOTIENT_L || op == OP_REMAINDER_L ? WIDE : 0;
    Place fixed = place_of(generator, step->code.c);
    if (fixed.mode == IMMEDIATE && fixed.number > 1) {
        divide_by_constant(generator, width, fixed.number);
        return;
    }
    Register divisor = in_register(generator, step->code.c, RCX);
    if (step->operands[2].low <= 0) {
        x86(out, width | X86_TEST, divisor, direct(divisor));
        x86_jump(out, NOT_GREATER,
                 to_vm_blaming(generator, step->is_whole ? BLAME_INSTRUCTION : BLAME_NOTHING));
    }
    load_into(generator, RAX, step->code.b);
    x86_extend_into_rdx(out, width);
    x86_unary(out, width, X86_IDIV, direct(divisor));
    if (op == OP_FLOOR_DIV_I && step->operands[1].low < 0) {
        x86_shift(out, 0, X86_SAR, RDX, 31);
        x86(out, X86_ADD, RAX, direct(RDX));
    }
    finish_integer(generator, wants_remainder(op) ? RDX : RAX);
}
