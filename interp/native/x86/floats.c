#include "native/x86/floats.h"

#include "native/x86/calls.h"
#include "native/x86/exits.h"
#include "native/x86/microsoft.h"
#include "native/x86/operands.h"
#include "runtime/arithmetic.h"

static int comparison_of(Kind kind) {
    return kind == KIND_SINGLE ? SSE_COMPARE_SINGLE : SSE_COMPARE_DOUBLE;
}

Condition compare_floats(Generator *gen, int left, int right, Kind kind, Relation relation) {
    static const Condition conditions[] = {EQUAL, UNEQUAL, BELOW, NOT_ABOVE};
    Register first = float_in_register(gen, left, kind, XMM0);
    x86(gen->out, comparison_of(kind), first, float_place(gen, right, kind, XMM1));
    return conditions[relation];
}

static Register combine_plainly(Generator *gen, int opcode, Kind kind) {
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

static bool is_microsoft(const Generator *gen) {
    return has_microsoft_operators(gen->graph->runtime);
}

static void load_both(Generator *gen, Kind kind) {
    load_float_into(gen, XMM0, gen->step->code.b, kind);
    load_float_into(gen, XMM1, gen->step->code.c, kind);
}

// A product with one of these has no bits to round off.
static bool is_power_of_two(Range range) {
    return range.low == range.high && fabs(range.low) >= 1 &&
           fabs(frexp(range.low, &(int){0})) == 0.5;
}

static Register combine(Generator *gen, int opcode, Kind kind) {
    const Step *step = gen->step;
    if (!is_microsoft(gen))
        return combine_plainly(gen, opcode, kind);
    if (opcode == SSE_DIV || (opcode == SSE_MUL && (is_power_of_two(step->operands[1]) ||
                                                    is_power_of_two(step->operands[2]))))
        return microsoft_flushing(gen, combine_plainly(gen, opcode, kind));
    Register left = float_in_register(gen, step->code.b, kind, XMM0);
    Register right = float_in_register(gen, step->code.c, kind, XMM1);
    if (opcode != SSE_MUL)
        return microsoft_addition(gen, opcode, left, right);
    return microsoft_multiplication(gen, left, right);
}

// What is too large to convert becomes the least integer.
static void truncate_float(Generator *gen, Register value, Kind kind, int width, Guard guard) {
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
    x86_round(gen->out, scalar_of(kind), target,
              step->code.op == OP_ROUND_D ? TO_NEAREST : DOWNWARDS);
    if (step->is_whole)
        truncate_float(gen, target, kind, width_for(kind), step->guard);
    else
        finish_float(gen, target);
}

// As `rounded` does it: adds the largest float below a half, with the number's sign.
static void write_rounding(Generator *gen, Register value, Kind kind) {
    Assembler *out = gen->out;
    int width = width_for(kind), sign = width ? 63 : 31;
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
    x86(gen->out, width_for(kind) | SSE_FROM_BITS, XMM1, direct(RAX));
    x86(gen->out, SSE_AND, target, direct(XMM1));
    finish_float(gen, target);
}

static void write_square_root(Generator *gen, Kind kind) {
    Register target = operand_in_target(gen, kind);
    x86(gen->out, SSE_XOR, XMM1, direct(XMM1));
    x86(gen->out, comparison_of(kind), target, direct(XMM1));
    x86_jump(gen->out, BELOW, side_exit(gen));
    if (kind == KIND_SINGLE) { // the VM widens a subnormal one
        x86(gen->out, SSE_TO_BITS, target, direct(RCX));
        x86(gen->out, X86_SUB, RCX, immediate(1));
        x86(gen->out, X86_CMP, RCX, immediate((Value){.single = FLT_MIN}.integer - 1));
        x86_jump(gen->out, BELOW, side_exit(gen));
    }
    x86(gen->out, scalar_of(kind) | SSE_SQRT, target, direct(target));
    finish_float(gen, target);
}

static void write_power(Generator *gen, Kind kind) {
    begin_call(gen);
    load_both(gen, kind);
    x86_load_bits(gen->out, RDI, (uintptr_t)gen->graph->runtime);
    call_c(gen, kind == KIND_SINGLE ? (CFunction *)single_power : (CFunction *)double_power);
    finish_float(gen, XMM0);
}

static void write_conversion(Generator *gen) {
    const Step *step = gen->step;
    Register target = float_target(gen);
    if (step->code.op == OP_I_TO_F && is_microsoft(gen)) {
        x86(gen->out, SSE_XOR, XMM2, direct(XMM2));
        x86(gen->out, SCALAR_DOUBLE | SSE_FROM_INTEGER, XMM2,
            direct(in_register(gen, step->code.b, RAX)));
        target = microsoft_rounding(gen);
    } else if (is_float_kind(step->source))
        x86(gen->out, scalar_of(step->source) | SSE_TO_OTHER, target,
            direct(operand_in_target(gen, step->source)));
    else
        convert_to_float(gen, target, place_of(gen, step->code.b), vreg_of(gen, step->code.a)->kind,
                         step->source == KIND_WIDE ? WIDE : 0);
    finish_float(gen, target);
}

static void write_packed(Generator *gen) {
    static CFunction *const functions[OPCODE_COUNT] = {[OP_ADD_D] = (CFunction *)packed_sum,
                                                       [OP_SUB_D] = (CFunction *)packed_difference,
                                                       [OP_MUL_D] = (CFunction *)packed_product,
                                                       [OP_DIV_D] = (CFunction *)packed_quotient,
                                                       [OP_FLOOR_D] = (CFunction *)packed_floor,
                                                       [OP_F_TO_D] = (CFunction *)packed_of_single,
                                                       [OP_D_TO_F] = (CFunction *)single_of_packed,
                                                       [OP_D_TO_H] = (CFunction *)packed_cut,
                                                       [OP_FLOOR_DIV_D] =
                                                           (CFunction *)packed_floor_quotient};
    const Step *step = gen->step;
    Opcode op = step->code.op;
    begin_call(gen);
    load_float_into(gen, XMM0, step->code.b, step->source);
    if (opcode_roles(op)[2])
        load_float_into(gen, XMM1, step->code.c, KIND_DOUBLE);
    call_c(gen, functions[op]);
    if (step->is_whole)
        call_c(gen, (CFunction *)packed_cut);
    if (step->is_whole)
        truncate_float(gen, XMM0, KIND_DOUBLE, WIDE, step->guard);
    else if (op == OP_D_TO_H)
        write_rounding(gen, XMM0, KIND_DOUBLE);
    else
        finish_float(gen, XMM0);
}

bool write_float_step(Generator *gen) {
    const Step *step = gen->step;
    Kind kind = step->source;
    if (step_is_packed(gen->graph, step)) {
        write_packed(gen);
        return true;
    }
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
    case OP_FLOOR_DIV_F: case OP_FLOOR_DIV_D: finish_floor(gen, combine(gen, SSE_DIV, kind), kind); break;
    case OP_FLOOR_F: case OP_FLOOR_D: case OP_ROUND_D:
        finish_floor(gen, operand_in_target(gen, kind), kind);
        break;
    case OP_ABS_F: case OP_ABS_D: write_absolute(gen, kind); break;
    case OP_SQRT_F: case OP_SQRT_D: write_square_root(gen, kind); break;
    case OP_I_TO_F: case OP_I_TO_D: case OP_L_TO_D: case OP_F_TO_D: case OP_D_TO_F:
        write_conversion(gen);
        break;
    case OP_D_TO_L:
        truncate_float(gen, float_in_register(gen, step->code.b, kind, XMM0), kind, WIDE, GUARDS_NOTHING);
        break;
    case OP_F_TO_H: case OP_D_TO_H:
        write_rounding(gen, float_in_register(gen, step->code.b, kind, XMM0), kind);
        break;
    default: return false;
    }
    // clang-format on
    return true;
}
