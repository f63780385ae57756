#include "native/x86/integers.h"

#include <stdlib.h>

#include "native/x86/exits.h"
#include "native/x86/floats.h"
#include "native/x86/operands.h"

__extension__ typedef unsigned __int128 Wider;

static int bits_for(uint64_t divisor) {
    return 64 - __builtin_clzll(divisor - 1);
}

static uint64_t reciprocal(int32_t divisor, int shift) {
    return ((uint64_t)1 << shift) / divisor + 1;
}

static void divide_rax(Assembler *out, int32_t divisor, Shift operation) {
    int shift = 31 + bits_for(divisor);
    x86_load_bits(out, RCX, reciprocal(divisor, shift));
    x86(out, WIDE | X86_IMUL, RAX, direct(RCX));
    x86_shift(out, WIDE, operation, RAX, shift);
}

// These four leave the quotient in RAX, and the dividend as it was.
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

// For a whole double, which leaves room for a reciprocal that needs no correction.
static void floor_wide_by_constant(Assembler *out, Register dividend, int32_t divisor,
                                   bool is_signed) {
    int bits = bits_for(divisor);
    x86(out, WIDE | X86_LOAD, RAX, direct(dividend));
    if (is_signed) {
        x86_extend_into_rdx(out, WIDE);
        x86(out, WIDE | X86_XOR, RAX, direct(RDX));
        x86(out, WIDE | X86_LOAD, RCX, direct(RDX));
    }
    x86_load_bits(out, RDX, (uint64_t)(((Wider)1 << (62 + bits)) / (Wider)divisor + 1));
    x86_unary(out, WIDE, X86_IMUL_INTO_RDX, direct(RDX));
    x86_shift(out, WIDE, X86_SAR, RDX, bits - 2);
    x86(out, WIDE | X86_LOAD, RAX, direct(RDX));
    if (is_signed)
        x86(out, WIDE | X86_XOR, RAX, direct(RCX));
}

static bool wants_remainder(Opcode op) {
    return op == OP_REMAINDER_I || op == OP_REMAINDER_L;
}

// For a power of two, where rounding down is what is wanted.
static void floor_by_shifting(Generator *gen, int32_t divisor) {
    const Instruction *code = &gen->step->code;
    Register target = integer_target(gen);
    load_into(gen, target, code->b);
    if (wants_remainder(code->op))
        x86(gen->out, X86_AND, target, immediate(divisor - 1));
    else
        x86_shift(gen->out, width_for(gen->step->source), X86_SAR, target, bits_for(divisor));
    finish_integer(gen, target);
}

// For a power of two. A negative dividend is first raised by one less than that.
static void cut_by_shifting(Generator *gen, int width, int32_t divisor) {
    Assembler *out = gen->out;
    load_into(gen, RAX, gen->step->code.b);
    x86_extend_into_rdx(out, width);
    x86(out, X86_AND, RDX, immediate(divisor - 1));
    x86(out, width | X86_ADD, RAX, direct(RDX));
    if (wants_remainder(gen->step->code.op)) {
        x86(out, X86_AND, RAX, immediate(divisor - 1));
        x86(out, width | X86_SUB, RAX, direct(RDX));
    } else {
        x86_shift(out, width, X86_SAR, RAX, bits_for(divisor));
    }
    finish_integer(gen, RAX);
}

static void divide_by_constant(Generator *gen, int width, int32_t divisor) {
    Assembler *out = gen->out;
    const Instruction *code = &gen->step->code;
    Range dividends = gen->step->operands[1];
    if (!(divisor & (divisor - 1))) {
        if (dividends.low >= 0 || code->op == OP_FLOOR_DIV_I)
            floor_by_shifting(gen, divisor);
        else
            cut_by_shifting(gen, width, divisor);
        return;
    }
    Register dividend = in_register(gen, code->b, width ? RCX : RAX);
    if (width && code->op == OP_FLOOR_DIV_I) {
        floor_wide_by_constant(out, dividend, divisor, dividends.low < 0);
    } else if (width) {
        cut_wide_by_constant(out, dividend, divisor);
    } else if (dividends.low >= 0) {
        x86(out, X86_LOAD, RAX, direct(dividend));
        divide_rax(out, divisor, X86_SHR);
    } else {
        (code->op == OP_FLOOR_DIV_I ? floor_by_constant : cut_by_constant)(out, dividend, divisor);
    }
    if (wants_remainder(code->op)) {
        x86(out, width | X86_IMUL, RAX, immediate(-divisor));
        x86(out, width | X86_ADD, RAX, place_of(gen, code->b));
    }
    finish_integer(gen, RAX);
}

// A divisor that is not positive is left to the VM, or to floats if it is one.
static void write_division(Generator *gen) {
    Assembler *out = gen->out;
    const Step *step = gen->step;
    Opcode op = step->code.op;
    int width = width_for(step->source);
    Place fixed = place_of(gen, step->code.c);
    if (fixed.mode == IMMEDIATE && fixed.number > 1) {
        divide_by_constant(gen, width, fixed.number);
        return;
    }
    Register divisor = in_register(gen, step->code.c, RCX);
    if (step->operands[2].low <= 0) {
        x86(out, width | X86_TEST, divisor, direct(divisor));
        x86_jump(out, NOT_GREATER,
                 guard_exit(gen, step->is_whole ? GUARDS_RESULT : GUARDS_NOTHING));
    }
    load_into(gen, RAX, step->code.b);
    x86_extend_into_rdx(out, width);
    x86_unary(out, width, X86_IDIV, direct(divisor));
    if (op == OP_FLOOR_DIV_I && step->operands[1].low < 0) {
        int negative = x86_label(out), done = x86_label(out);
        x86(out, width | X86_TEST, RDX, direct(RDX));
        x86_jump(out, NEGATIVE, negative);
        x86_bind(out, done);
        begin_cold(gen, negative);
        x86(out, width | X86_SUB, RAX, immediate(1));
        end_cold(gen, done);
    }
    finish_integer(gen, wants_remainder(op) ? RDX : RAX);
}

Condition compare_integers(Generator *gen, int left, int right, int width, Relation relation) {
    static const Condition straight[] = {EQUAL, UNEQUAL, LESS, NOT_GREATER},
                           swapped[] = {EQUAL, UNEQUAL, GREATER, NOT_LESS};
    bool swaps = place_of(gen, left).mode == IMMEDIATE;
    x86(gen->out, width | X86_CMP, in_register(gen, swaps ? right : left, RAX),
        place_of(gen, swaps ? left : right));
    return (swaps ? swapped : straight)[relation];
}

static Register combine(Generator *gen, int opcode) {
    const Step *step = gen->step;
    int left = step->code.b, right = step->code.c;
    Register target = integer_target(gen);
    int width = width_for(step->source);
    bool commutes = opcode != X86_SUB;
    if (commutes &&
        (is_in(place_of(gen, right), target) || place_of(gen, left).mode == IMMEDIATE)) {
        left = step->code.c;
        right = step->code.b;
    }
    if (is_in(place_of(gen, right), target) && left != right)
        target = RAX;
    Place first = place_of(gen, left), second = place_of(gen, right);
    if ((opcode == X86_ADD || opcode == X86_SUB) && !may_overflow(step) &&
        first.mode == IN_REGISTER && first.base != target && second.mode == IMMEDIATE &&
        second.number != INT32_MIN) {
        x86(gen->out, width | X86_LEA, target,
            at(first.base, opcode == X86_ADD ? second.number : -second.number));
        return target;
    }
    if (opcode == X86_ADD && !may_overflow(step) && first.mode == IN_REGISTER &&
        first.base != target && second.mode == IN_REGISTER) {
        x86(gen->out, width | X86_LEA, target, indexed(first.base, second.base, 1, 0));
        return target;
    }
    if (opcode == X86_IMUL && second.mode == IMMEDIATE && first.mode != IMMEDIATE) {
        x86_multiply(gen->out, width, target, first, second.number);
    } else {
        load_into(gen, target, left);
        x86(gen->out, width | opcode, target, second);
    }
    if (may_overflow(step))
        x86_jump(gen->out, OVERFLOWED, guard_exit(gen, step->guard));
    return target;
}

static void write_absolute(Generator *gen) {
    const Step *step = gen->step;
    Register target = integer_target(gen);
    int width = width_for(step->source);
    load_into(gen, target, step->code.b);
    x86(gen->out, width | X86_LOAD, RDX, direct(target));
    x86_unary(gen->out, width, X86_NEG, direct(target));
    if (may_overflow(step))
        x86_jump(gen->out, OVERFLOWED, guard_exit(gen, step->guard));
    x86(gen->out, width | (X86_CMOV + LESS), target, direct(RDX));
    finish_integer(gen, target);
}

static void write_power(Generator *gen) {
    enum { LARGEST = 63 };
    Assembler *out = gen->out;
    const Step *step = gen->step;
    int again = x86_label(out), test = x86_label(out), width = width_for(step->source);
    load_into(gen, RDX, step->code.c);
    x86(out, width | X86_CMP, RDX, immediate(LARGEST));
    x86_jump(out, ABOVE, guard_exit(gen, step->guard));
    x86_load_bits(out, RAX, 1);
    x86_jump(out, ALWAYS, test);
    x86_bind(out, again);
    x86(out, width | X86_IMUL, RAX, place_of(gen, step->code.b));
    if (may_overflow(step))
        x86_jump(out, OVERFLOWED, guard_exit(gen, step->guard));
    x86_bind(out, test);
    x86(out, X86_SUB, RDX, immediate(1));
    x86_jump(out, NOT_BELOW, again);
    finish_integer(gen, RAX);
}

// It also changes an integer's size.
static void write_move(Generator *gen) {
    const Step *step = gen->step;
    const Vreg *result = vreg_of(gen, step->code.a);
    if (result->role == SLOT_ARGUMENT) {
        store_as(gen, home_of(step->code.a), step->code.b, step->source);
        return;
    }
    Register target = integer_target(gen), value = in_register(gen, step->code.b, target);
    if (is_wide_kind(step->source) == is_wide_kind(result->kind)) {
        finish_integer(gen, value);
        return;
    }
    check_limit(gen, direct(value), width_for(step->source));
    x86(gen->out, is_wide_kind(step->source) ? X86_LOAD : X86_MOVSXD, target, direct(value));
    put_integer(gen, target);
}

static void write_raise_unless(Generator *gen) {
    const Step *step = gen->step;
    if (step->operands[1].low != step->operands[1].high ||
        !is_within(step->operands[0], step->operands[1]))
        x86_jump(gen->out, compare_integers(gen, step->code.a, step->code.b, 0, RELATION_NE),
                 side_exit(gen));
}

static void write_truth(Generator *gen) {
    const Instruction *code = &gen->step->code;
    Kind kind = code->op - OP_COMPARE_I;
    Condition condition =
        is_float_kind(kind)
            ? compare_floats(gen, code->b, code->c, kind, code->d)
            : compare_integers(gen, code->b, code->c, width_for(gen->step->source), code->d);
    x86_load_bits(gen->out, RAX, 0);
    x86(gen->out, X86_SET + condition, RAX, direct(RAX));
    x86_unary(gen->out, 0, X86_NEG, direct(RAX));
    finish_integer(gen, RAX);
}

static void write_digit(Generator *gen) {
    Assembler *out = gen->out;
    x86(out, X86_LEA, RAX, at(in_register(gen, gen->step->code.b, RAX), -'0'));
    x86(out, X86_XOR, RCX, direct(RCX));
    x86(out, X86_CMP, RAX, immediate(9));
    x86(out, X86_CMOV + ABOVE, RAX, direct(RCX));
    finish_integer(gen, RAX);
}

// With a constant, the check can come first, and the sum can then be made in place.
static bool adds_in_place(Generator *gen, int opcode) {
    const Step *step = gen->step;
    Place sum = place_of(gen, step->code.a), added = place_of(gen, step->code.c);
    if ((opcode != X86_ADD && opcode != X86_SUB) || step->code.a != step->code.b ||
        sum.mode != IN_REGISTER || sum.base >= XMM0 || added.mode != IMMEDIATE ||
        !is_within(step->limit, up_to_magnitude(is_wide_kind(step->source) ? 0x1p52 : 0x1p29)) ||
        abs(added.number / 2) > 1 << 28)
        return false;
    int width = width_for(step->source), change = opcode == X86_ADD ? added.number : -added.number;
    Range limit = sum_of(step->limit, exactly(-change));
    if (needs_check(step))
        jump_unless_within(gen, sum, width, step->operands[1], limit, guard_exit(gen, step->guard));
    x86(gen->out, width | X86_ADD, sum.base, immediate(change));
    put_integer(gen, sum.base);
    return true;
}

bool write_integer_step(Generator *gen) {
    static const int opcodes[STEP_KINDS] = {
        [OP_ADD_I] = X86_ADD,  [OP_ADD_L] = X86_ADD,  [OP_SUB_I] = X86_SUB, [OP_SUB_L] = X86_SUB,
        [OP_MUL_I] = X86_IMUL, [OP_MUL_L] = X86_IMUL, [OP_AND_I] = X86_AND, [OP_AND_L] = X86_AND,
        [OP_OR_I] = X86_OR,    [OP_OR_L] = X86_OR,    [OP_XOR_I] = X86_XOR, [OP_XOR_L] = X86_XOR};
    const Instruction *code = &gen->step->code;
    // clang-format off
    switch (code->op) {
    case OP_MOVE_32: case OP_MOVE_64: case OP_I_TO_L: case OP_L_TO_I: write_move(gen); break;
    case OP_QUOTIENT_I: case OP_QUOTIENT_L: case OP_REMAINDER_I: case OP_REMAINDER_L:
    case OP_FLOOR_DIV_I: write_division(gen); break;
    case OP_POWER_F: case OP_POWER_D: write_power(gen); break;
    case OP_ABS_I: write_absolute(gen); break;
    case OP_REQUIRE: check_limit(gen, place_of(gen, code->a), width_for(gen->step->source)); break;
    case OP_RAISE_UNLESS: write_raise_unless(gen); break;
    case OP_COMPARE_I: case OP_COMPARE_L: case OP_COMPARE_F: case OP_COMPARE_D:
        write_truth(gen);
        break;
    case OP_DIGIT: write_digit(gen); break;
    default:
        if (!opcodes[code->op])
            return false;
        if (!adds_in_place(gen, opcodes[code->op]))
            finish_integer(gen, combine(gen, opcodes[code->op]));
    }
    // clang-format on
    return true;
}
