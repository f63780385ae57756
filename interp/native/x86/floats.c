#include "native/x86/floats.h"

#include "native/x86/generate.h"
#include "native/x86/operands.h"
#include "runtime/arithmetic.h"

static int width_of_bits(Kind kind) {
    return kind == KIND_SINGLE ? 0 : WIDE;
}

static int comparison_of(Kind kind) {
    return kind == KIND_SINGLE ? SSE_COMPARE_SINGLE : SSE_COMPARE_DOUBLE;
}

Condition compare_floats(Generator *gen, int left, int right, Kind kind, Relation relation) {
    static const Condition conditions[] = {EQUAL, UNEQUAL, BELOW, NOT_ABOVE};
    Register first = float_in_register(gen, left, kind, XMM0);
    x86(gen->out, comparison_of(kind), first, float_place(gen, right, kind, XMM1));
    return conditions[relation];
}

static Register combine(Generator *gen, int opcode, Kind kind) {
    const Instruction *code = &gen->step->code;
    int left = code->b, right = code->c;
    Register target = float_target(gen);
    if (vreg_of(gen, right)->reg == target && left != right) {
        if (opcode == SSE_ADD || opcode == SSE_MUL) {
            left = code->c;
            right = code->b;
        } else {
            target = XMM0;
        }
    }
    load_float_into(gen, target, left, kind);
    x86(gen->out, scalar_of(kind) | opcode, target, float_place(gen, right, kind, XMM1));
    return target;
}

// What is too large to convert becomes the least integer.
static void cut(Generator *gen, Register value, Kind kind, int width, Guard guard) {
    x86(gen->out, width | scalar_of(kind) | SSE_CUT_TO_INTEGER, RAX, direct(value));
    if (!is_within(gen->step->unchecked, ANY_INTEGER)) {
        x86(gen->out, width | X86_CMP, RAX, immediate(1));
        x86_jump(gen->out, OVERFLOWED, guard_exit(gen, guard));
    }
    finish_integer(gen, RAX);
}

static void finish_floor(Generator *gen, Register value, Kind kind) {
    const Step *step = gen->step;
    Register target = float_target(gen);
    if (target != value)
        x86(gen->out, SSE_COPY, target, direct(value));
    x86_floor(gen->out, scalar_of(kind), target, target);
    if (step->is_whole)
        cut(gen, target, kind, 0, step->guard);
    else
        finish_float(gen, target);
}

// As `rounded` does it: adds the largest float below a half, with the number's sign.
static void write_rounding(Generator *gen, Kind kind) {
    Assembler *out = gen->out;
    Register value = float_in_register(gen, gen->step->code.b, kind, XMM0);
    int width = width_of_bits(kind), sign = width ? 63 : 31;
    x86(out, width | SSE_TO_BITS, value, direct(RAX));
    x86_shift(out, width, X86_SHR, RAX, sign);
    x86_shift(out, width, X86_SHL, RAX, sign);
    x86_load_bits(out, RDX, width ? 0x3fdfffffffffffff : 0x3effffff);
    x86(out, width | X86_OR, RAX, direct(RDX));
    x86(out, width | SSE_FROM_BITS, XMM1, direct(RAX));
    x86(out, scalar_of(kind) | SSE_ADD, XMM1, direct(value));
    x86(out, scalar_of(kind) | SSE_CUT_TO_INTEGER, RDX, direct(XMM1));
    finish_integer(gen, RDX);
}

static Register operand_in_target(Generator *gen, Kind kind) {
    load_float_into(gen, float_target(gen), gen->step->code.b, kind);
    return float_target(gen);
}

static void write_absolute(Generator *gen, Kind kind) {
    Register target = operand_in_target(gen, kind);
    x86_load_bits(gen->out, RAX, kind == KIND_SINGLE ? INT32_MAX : INT64_MAX);
    x86(gen->out, width_of_bits(kind) | SSE_FROM_BITS, XMM1, direct(RAX));
    x86(gen->out, SSE_AND, target, direct(XMM1));
    finish_float(gen, target);
}

static void write_square_root(Generator *gen, Kind kind) {
    Register target = operand_in_target(gen, kind);
    x86(gen->out, SSE_XOR, XMM1, direct(XMM1));
    x86(gen->out, comparison_of(kind), target, direct(XMM1));
    x86_jump(gen->out, BELOW, side_exit(gen));
    x86(gen->out, scalar_of(kind) | SSE_SQRT, target, direct(target));
    finish_float(gen, target);
}

static void write_power(Generator *gen, Kind kind) {
    load_float_into(gen, XMM0, gen->step->code.b, kind);
    load_float_into(gen, XMM1, gen->step->code.c, kind);
    call_c(gen, kind == KIND_SINGLE ? (CFunction *)single_power : (CFunction *)double_power);
    finish_float(gen, XMM0);
}

static void write_conversion(Generator *gen) {
    const Step *step = gen->step;
    Register target = float_target(gen);
    if (is_float_kind(step->source))
        x86(gen->out, scalar_of(step->source) | SSE_TO_OTHER, target,
            direct(operand_in_target(gen, step->source)));
    else
        convert_to_float(gen, target, place_of(gen, step->code.b), vreg_of(gen, step->code.a)->kind,
                         step->source == KIND_WIDE ? WIDE : 0);
    finish_float(gen, target);
}

bool write_float_step(Generator *gen) {
    const Step *step = gen->step;
    Kind kind = step->source;
    // clang-format off
    switch (step->code.op) {
    case OP_MOVE_32: case OP_MOVE_64:
        if (step->is_whole || !is_float_kind(vreg_of(gen, step->code.a)->kind))
            return false;
        finish_float(gen, operand_in_target(gen, kind));
        break;
    case OP_ADD_F: case OP_ADD_D: finish_float(gen, combine(gen, SSE_ADD, kind)); break;
    case OP_SUB_F: case OP_SUB_D: finish_float(gen, combine(gen, SSE_SUB, kind)); break;
    case OP_MUL_F: case OP_MUL_D: finish_float(gen, combine(gen, SSE_MUL, kind)); break;
    case OP_DIV_F: case OP_DIV_D: finish_float(gen, combine(gen, SSE_DIV, kind)); break;
    case OP_POWER_F: case OP_POWER_D:
        if (step->is_whole)
            return false;
        write_power(gen, kind);
        break;
    case OP_FLOOR_DIV_F: finish_floor(gen, combine(gen, SSE_DIV, kind), kind); break;
    case OP_FLOOR_F: case OP_FLOOR_D:
        finish_floor(gen, operand_in_target(gen, kind), kind);
        break;
    case OP_ABS_F: case OP_ABS_D: write_absolute(gen, kind); break;
    case OP_SQRT_F: case OP_SQRT_D: write_square_root(gen, kind); break;
    case OP_I_TO_F: case OP_I_TO_D: case OP_L_TO_D: case OP_F_TO_D: case OP_D_TO_F:
        write_conversion(gen);
        break;
    case OP_D_TO_L:
        cut(gen, float_in_register(gen, step->code.b, kind, XMM0), kind, WIDE, GUARDS_NOTHING);
        break;
    case OP_F_TO_H: case OP_D_TO_H: write_rounding(gen, kind); break;
    default: return false;
    }
    // clang-format on
    return true;
}
