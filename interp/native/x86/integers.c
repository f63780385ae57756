// Templates for integers, pointers and the floats that are held as integers.
#include "native/x86/generator.h"

Condition compare_integers(Generator *generator, int left, int right, int width,
                           Relation relation) {
    static const Condition straight[] = {EQUAL, UNEQUAL, LESS, NOT_GREATER},
                           swapped[] = {EQUAL, UNEQUAL, GREATER, NOT_LESS};
    bool swaps = place_of(generator, left).mode == IMMEDIATE;
    x86(generator->out, width | X86_CMP, in_register(generator, swaps ? right : left, RAX),
        place_of(generator, swaps ? left : right));
    return (swaps ? swapped : straight)[relation];
}

static Register combine(Generator *generator, int opcode) {
    const Step *step = generator->step;
    int left = step->code.b, right = step->code.c;
    Register target = integer_target(generator);
    bool commutes = (opcode & ~WIDE) != X86_SUB;
    if (commutes && (is_in(place_of(generator, right), target) ||
                     place_of(generator, left).mode == IMMEDIATE)) {
        left = step->code.c;
        right = step->code.b;
    }
    if (is_in(place_of(generator, right), target) && left != right)
        target = RAX;
    Place first = place_of(generator, left), second = place_of(generator, right);
    if ((opcode == X86_ADD || opcode == X86_SUB) && !may_overflow(step) &&
        first.mode == IN_REGISTER && first.base != target && second.mode == IMMEDIATE &&
        second.number != INT32_MIN) {
        x86(generator->out, X86_LEA, target,
            at(first.base, opcode == X86_ADD ? second.number : -second.number));
        return target;
    }
    if (opcode == X86_ADD && !may_overflow(step) && first.mode == IN_REGISTER &&
        first.base != target && second.mode == IN_REGISTER) {
        x86(generator->out, X86_LEA, target, indexed(first.base, second.base, 1, 0));
        return target;
    }
    if (opcode == X86_IMUL && second.mode == IMMEDIATE && first.mode != IMMEDIATE) {
        x86_multiply(generator->out, 0, target, first, second.number);
    } else {
        load_into(generator, target, left);
        x86(generator->out, opcode, target, second);
    }
    if (may_overflow(step))
        x86_jump(generator->out, OVERFLOWED, to_vm_blaming(generator, step->blame));
    return target;
}

static void write_absolute(Generator *generator) {
    const Step *step = generator->step;
    Register target = integer_target(generator);
    load_into(generator, target, step->code.b);
    x86(generator->out, X86_LOAD, RDX, direct(target));
    x86_unary(generator->out, 0, X86_NEG, direct(target));
    if (may_overflow(step))
        x86_jump(generator->out, OVERFLOWED, to_vm_blaming(generator, step->blame));
    x86(generator->out, X86_CMOV + LESS, target, direct(RDX));
    finish_integer(generator, target);
}

static void multiply_power(Generator *generator) {
    const Step *step = generator->step;
    x86(generator->out, X86_IMUL, RAX, place_of(generator, step->code.b));
    if (may_overflow(step))
        x86_jump(generator->out, OVERFLOWED, to_vm_blaming(generator, step->blame));
}

static void write_power(Generator *generator) {
    enum { UNROLLED = 6, LARGEST = 31 };
    Assembler *out = generator->out;
    const Step *step = generator->step;
    Place exponent = place_of(generator, step->code.c);
    if (exponent.mode == IMMEDIATE && exponent.number > 0 && exponent.number <= UNROLLED) {
        load_into(generator, RAX, step->code.b);
        for (int i = 1; i < exponent.number; i++)
            multiply_power(generator);
    } else {
        int again = x86_label(out), test = x86_label(out);
        load_into(generator, RDX, step->code.c);
        x86(out, X86_CMP, RDX, immediate(LARGEST));
        x86_jump(out, ABOVE, to_vm_blaming(generator, step->blame));
        x86_load_bits(out, RAX, 1);
        x86_jump(out, ALWAYS, test);
        x86_bind(out, again);
        multiply_power(generator);
        x86_bind(out, test);
        x86(out, X86_SUB, RDX, immediate(1));
        x86_jump(out, NOT_BELOW, again);
    }
    finish_integer(generator, RAX);
}

static void write_move(Generator *generator) {
    const Step *step = generator->step;
    const Cell *result = cell_of(generator, step->code.a);
    if (result->role == SLOT_ARGUMENT)
        store_as(generator, slot_place(result), step->code.b, step->source);
    else
        finish_integer(generator, in_register(generator, step->code.b, integer_target(generator)));
}

static void write_resize(Generator *generator, int opcode) {
    Register target = integer_target(generator);
    x86(generator->out, opcode, target,
        direct(in_register(generator, generator->step->code.b, RAX)));
    finish_integer(generator, target);
}

static void write_guard(Generator *generator) {
    const Step *step = generator->step;
    if (!is_within(step->operands[0], step->operands[1]))
        x86_jump(generator->out,
                 compare_integers(generator, step->code.a, step->code.b, 0, RELATION_NE),
                 to_vm(generator));
}

static void write_truth(Generator *generator) {
    const Instruction *code = &generator->step->code;
    Kind kind = code->op - OP_COMPARE_I;
    Condition condition =
        is_float_kind(kind)
            ? compare_floats(generator, code->b, code->c, kind, code->d)
            : compare_integers(generator, code->b, code->c, kind == KIND_WIDE ? WIDE : 0, code->d);
    x86_load_bits(generator->out, RAX, 0);
    x86(generator->out, X86_SET + condition, RAX, direct(RAX));
    x86_unary(generator->out, 0, X86_NEG, direct(RAX));
    finish_integer(generator, RAX);
}

static void write_digit(Generator *generator) {
    Assembler *out = generator->out;
    x86(out, X86_LEA, RAX, at(in_register(generator, generator->step->code.b, RAX), -'0'));
    x86(out, X86_XOR, RCX, direct(RCX));
    x86(out, X86_CMP, RAX, immediate(9));
    x86(out, X86_CMOV + ABOVE, RAX, direct(RCX));
    finish_integer(generator, RAX);
}

bool write_integer_step(Generator *generator) {
    static const int opcodes[OPCODE_COUNT] = {
        [OP_ADD_I] = X86_ADD,        [OP_ADD_L] = WIDE | X86_ADD, [OP_SUB_I] = X86_SUB,
        [OP_SUB_L] = WIDE | X86_SUB, [OP_MUL_I] = X86_IMUL,       [OP_MUL_L] = WIDE | X86_IMUL,
        [OP_AND_I] = X86_AND,        [OP_AND_L] = WIDE | X86_AND, [OP_OR_I] = X86_OR,
        [OP_OR_L] = WIDE | X86_OR,   [OP_XOR_I] = X86_XOR,        [OP_XOR_L] = WIDE | X86_XOR};
    const Instruction *code = &generator->step->code;
    // clang-format off
    switch (code->op) {
    case OP_MOVE_32: case OP_MOVE_64: write_move(generator); break;
    case OP_QUOTIENT_I: case OP_QUOTIENT_L: case OP_REMAINDER_I: case OP_REMAINDER_L:
    case OP_FLOOR_DIV_I: write_division(generator); break;
    case OP_POWER_F: case OP_POWER_D: write_power(generator); break;
    case OP_ABS_I: write_absolute(generator); break;
    case OP_I_TO_L: write_resize(generator, X86_MOVSXD); break;
    case OP_L_TO_I: write_resize(generator, X86_LOAD); break;
    case OP_REQUIRE: check_limit(generator, place_of(generator, code->a)); break;
    case OP_RAISE_UNLESS: write_guard(generator); break;
    case OP_COMPARE_I: case OP_COMPARE_L: case OP_COMPARE_F: case OP_COMPARE_D:
        write_truth(generator);
        break;
    case OP_DIGIT: write_digit(generator); break;
    default:
        if (!opcodes[code->op])
            return false;
        finish_integer(generator, combine(generator, opcodes[code->op]));
    }
    // clang-format on
    return true;
}
