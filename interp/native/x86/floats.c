// Templates for floats.
#include "native/x86/generator.h"
#include "runtime/arithmetic.h"

static int width_of_bits(Kind kind) {
    return kind == KIND_SINGLE ? 0 : WIDE;
}

static int comparison_of(Kind kind) {
    return kind == KIND_SINGLE ? SSE_COMPARE_SINGLE : SSE_COMPARE_DOUBLE;
}

Condition compare_floats(Generator *generator, int left, int right, Kind kind, Relation relation) {
    static const Condition conditions[] = {EQUAL, UNEQUAL, BELOW, NOT_ABOVE};
    Register first = float_in_register(generator, left, kind, XMM0);
    x86(generator->out, comparison_of(kind), first, float_place(generator, right, kind, XMM1));
    return conditions[relation];
}

static Register combine(Generator *generator, int opcode, Kind kind) {
    const Instruction *code = &generator->step->code;
    int left = code->b, right = code->c;
    Register target = float_target(generator);
    if (cell_of(generator, right)->reg == target && left != right) {
        if (opcode == SSE_ADD || opcode == SSE_MUL) {
            left = code->c;
            right = code->b;
        } else {
            target = XMM0;
        }
    }
    load_float_into(generator, target, left, kind);
    x86(generator->out, scalar_of(kind) | opcode, target,
        float_place(generator, right, kind, XMM1));
    return target;
}

static void load_bits(Generator *generator, Register reg, Kind kind, Value value) {
    x86_load_bits(generator->out, RAX,
                  kind == KIND_SINGLE ? (uint32_t)value.integer : (uint64_t)value.wide);
    x86(generator->out, width_of_bits(kind) | SSE_FROM_BITS, reg, direct(RAX));
}

static Value number_of_kind(Kind kind, float single, double real) {
    return kind == KIND_SINGLE ? (Value){.single = single} : (Value){.real = real};
}

// What is too large to convert becomes the least integer.
static void cut(Generator *generator, Register value, Kind kind, int width, Blame blame) {
    x86(generator->out, width | scalar_of(kind) | SSE_CUT_TO_INTEGER, RAX, direct(value));
    if (!is_within(generator->step->reach, ANY_INTEGER)) {
        x86(generator->out, width | X86_CMP, RAX, immediate(1));
        x86_jump(generator->out, OVERFLOWED, to_vm_blaming(generator, blame));
    }
    finish_integer(generator, RAX);
}

static void finish_floor(Generator *generator, Register value, Kind kind) {
    const Step *step = generator->step;
    Register target = float_target(generator);
    if (target != value)
        x86(generator->out, SSE_COPY, target, direct(value));
    x86_floor(generator->out, scalar_of(kind), target, target);
    if (step->is_whole)
        cut(generator, target, kind, 0, step->blame);
    else
        finish_float(generator, target);
}

// As `rounded` does it: adds the largest float below a half, with the number's sign.
static void write_rounding(Generator *generator, Kind kind) {
    Assembler *out = generator->out;
    Register value = float_in_register(generator, generator->step->code.b, kind, XMM0);
    int general = x86_label(out), done = x86_label(out);
    x86(out, scalar_of(kind) | SSE_CUT_TO_INTEGER, RDX, direct(value));
    convert_to_float(generator, XMM1, direct(RDX), kind, 0);
    x86(out, comparison_of(kind), XMM1, direct(value));
    x86_jump(out, UNEQUAL, general);
    x86_bind(out, done);

    begin_cold(generator, general);
    int positive = x86_label(out);
    load_bits(generator, XMM1, kind, number_of_kind(kind, 0x1.fffffep-2F, 0x1.fffffffffffffp-2));
    x86(out, width_of_bits(kind) | SSE_TO_BITS, value, direct(RAX));
    x86(out, width_of_bits(kind) | X86_TEST, RAX, direct(RAX));
    x86_jump(out, NOT_LESS, positive);
    load_bits(generator, XMM1, kind, number_of_kind(kind, -0x1.fffffep-2F, -0x1.fffffffffffffp-2));
    x86_bind(out, positive);
    x86(out, scalar_of(kind) | SSE_ADD, XMM1, direct(value));
    x86(out, scalar_of(kind) | SSE_CUT_TO_INTEGER, RDX, direct(XMM1));
    end_cold(generator, done);

    finish_integer(generator, RDX);
}

static Register operand_in_target(Generator *generator, Kind kind) {
    load_float_into(generator, float_target(generator), generator->step->code.b, kind);
    return float_target(generator);
}

static void write_absolute(Generator *generator, Kind kind) {
    Register target = operand_in_target(generator, kind);
    load_bits(generator, XMM1, kind,
              kind == KIND_SINGLE ? (Value){.integer = INT32_MAX} : (Value){.wide = INT64_MAX});
    x86(generator->out, SSE_AND, target, direct(XMM1));
    finish_float(generator, target);
}

static void write_square_root(Generator *generator, Kind kind) {
    Register target = operand_in_target(generator, kind);
    x86(generator->out, SSE_XOR, XMM1, direct(XMM1));
    x86(generator->out, comparison_of(kind), target, direct(XMM1));
    x86_jump(generator->out, BELOW, to_vm(generator));
    x86(generator->out, scalar_of(kind) | SSE_SQRT, target, direct(target));
    finish_float(generator, target);
}

static void write_power(Generator *generator, Kind kind) {
    load_float_into(generator, XMM0, generator->step->code.b, kind);
    load_float_into(generator, XMM1, generator->step->code.c, kind);
    call_c(generator, kind == KIND_SINGLE ? (CFunction *)single_power : (CFunction *)double_power);
    finish_float(generator, XMM0);
}

static void write_conversion(Generator *generator) {
    const Step *step = generator->step;
    Register target = float_target(generator);
    if (is_float_kind(step->source))
        x86(generator->out, scalar_of(step->source) | SSE_TO_OTHER, target,
            direct(operand_in_target(generator, step->source)));
    else
        convert_to_float(generator, target, place_of(generator, step->code.b),
                         cell_of(generator, step->code.a)->kind,
                         step->source == KIND_WIDE ? WIDE : 0);
    finish_float(generator, target);
}

bool write_float_step(Generator *generator) {
    const Step *step = generator->step;
    Kind kind = step->source;
    // clang-format off
    switch (step->code.op) {
    case OP_MOVE_32: case OP_MOVE_64:
        if (step->is_whole || !is_float_kind(cell_of(generator, step->code.a)->kind))
            return false;
        finish_float(generator, operand_in_target(generator, kind));
        break;
    case OP_ADD_F: case OP_ADD_D: finish_float(generator, combine(generator, SSE_ADD, kind)); break;
    case OP_SUB_F: case OP_SUB_D: finish_float(generator, combine(generator, SSE_SUB, kind)); break;
    case OP_MUL_F: case OP_MUL_D: finish_float(generator, combine(generator, SSE_MUL, kind)); break;
    case OP_DIV_F: case OP_DIV_D: finish_float(generator, combine(generator, SSE_DIV, kind)); break;
    case OP_POWER_F: case OP_POWER_D:
        if (step->is_whole)
            return false;
        write_power(generator, kind);
        break;
    case OP_FLOOR_DIV_F: finish_floor(generator, combine(generator, SSE_DIV, kind), kind); break;
    case OP_FLOOR_F: case OP_FLOOR_D:
        finish_floor(generator, operand_in_target(generator, kind), kind);
        break;
    case OP_ABS_F: case OP_ABS_D: write_absolute(generator, kind); break;
    case OP_SQRT_F: case OP_SQRT_D: write_square_root(generator, kind); break;
    case OP_I_TO_F: case OP_I_TO_D: case OP_L_TO_D: case OP_F_TO_D: case OP_D_TO_F:
        write_conversion(generator);
        break;
    case OP_D_TO_L:
        cut(generator, float_in_register(generator, step->code.b, kind, XMM0), kind, WIDE, BLAME_NOTHING);
        break;
    case OP_F_TO_H: case OP_D_TO_H: write_rounding(generator, kind); break;
    default: return false;
    }
    // clang-format on
    return true;
}
