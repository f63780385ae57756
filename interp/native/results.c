#include "native/results.h"

#include <float.h>

#include "native/lower.h"

static Range negated(Range range) {
    return (Range){-range.high, -range.low};
}

static Range product_of(Range b, Range c) {
    return hull(hull(exactly(b.low * c.low), exactly(b.low * c.high)),
                hull(exactly(b.high * c.low), exactly(b.high * c.high)));
}

static Range quotient_of(Range b, Range c) {
    if (c.low <= 0 && c.high >= 0)
        return ANY_NUMBER;
    return hull(hull(exactly(b.low / c.low), exactly(b.low / c.high)),
                hull(exactly(b.high / c.low), exactly(b.high / c.high)));
}

// Leaves room for a float's rounding, and for its underflow.
static Range rounded_off(Range range) {
    const double more = 1.001, less = 0.999, tiny = 1e-30;
    return (Range){range.low < 0 ? range.low * more - tiny : fmax(range.low * less - tiny, 0),
                   range.high > 0 ? range.high * more + tiny : fmin(range.high * less + tiny, 0)};
}

static Range floor_of(Range range) {
    return (Range){floor(range.low), floor(range.high)};
}

static Range absolute_of(Range b) {
    return (Range){fabs(nearest_in(b, 0)), fmax(-b.low, b.high)};
}

// A divisor that is not positive is left to the VM.
static Range as_divisor(Range c) {
    return clipped(c, (Range){1, INFINITY});
}

static Range remainder_of(Range b, Range c) {
    return clipped(hull(b, exactly(0)), up_to_magnitude(as_divisor(c).high - 1));
}

// Of whole numbers. A negative exponent is left to floats.
static Range power_of(Range b, Range c) {
    double most = pow(fmax(absolute_of(b).high, 1), fmax(c.high, 0));
    return (Range){b.low < 0 ? -most : 0, most};
}

// AND, OR and XOR need no more bits than their operands.
static Range bits_of(Range b, Range c) {
    Range both = hull(b, c);
    double power = 1;
    while (both.high >= power || both.low < -power)
        power *= 2;
    return (Range){both.low < 0 ? -power : 0, power - 1};
}

static Range masked(Range b, Range c) {
    return c.low >= 0 ? (Range){0, c.high} : b.low >= 0 ? (Range){0, b.high} : bits_of(b, c);
}

// A double cannot tell larger ones apart, and they may wrap.
static Range as_wide(Range range) {
    return is_within(range, up_to_magnitude(0x1p52)) ? range : ANY_WIDE;
}

static Range product_in(const Step *step) {
    Range b = step->operands[1], c = step->operands[2];
    return step->code.b == step->code.c ? product_of(absolute_of(b), absolute_of(b))
                                        : product_of(b, c);
}

Range result_range(const Graph *graph, const Step *step) {
    Range a = step->operands[0], b = step->operands[1], c = step->operands[2];
    Kind kind = vreg_at(graph, step->code.a)->kind;
    Range any = kind == KIND_INTEGER ? ANY_INTEGER : range_of_kind(graph, kind);
    // clang-format off
    switch (step->code.op) {
    case OP_COUNT_UP: return sum_of(a, b);
    case OP_ADD_I: return sum_of(b, c);
    case OP_SUB_I: return sum_of(b, negated(c));
    case OP_MUL_I: return product_in(step);
    case OP_ADD_L: return as_wide(sum_of(b, c));
    case OP_SUB_L: return as_wide(sum_of(b, negated(c)));
    case OP_MUL_L: return as_wide(product_in(step));
    case OP_QUOTIENT_L: return as_wide(whole_around(quotient_of(b, as_divisor(c))));
    case OP_REMAINDER_L: return as_wide(remainder_of(b, c));
    case OP_AND_L: return as_wide(masked(b, c));
    case OP_RESTORE_32: case OP_RESTORE_64:
        return is_float_kind(kind) ? vreg_at(graph, step->code.a)->range : any;
    case OP_ADD_F: case OP_ADD_D: return rounded_off(sum_of(b, c));
    case OP_SUB_F: case OP_SUB_D: return rounded_off(sum_of(b, negated(c)));
    case OP_MUL_F: case OP_MUL_D: return rounded_off(product_in(step));
    case OP_DIV_F: case OP_DIV_D: return rounded_off(quotient_of(b, c));
    case OP_POWER_F: case OP_POWER_D: return step->is_whole ? power_of(b, c) : ANY_NUMBER;
    case OP_FLOOR_DIV_F: case OP_FLOOR_DIV_D: return floor_of(rounded_off(quotient_of(b, c)));
    case OP_FLOOR_DIV_I: return floor_of(quotient_of(b, as_divisor(c)));
    case OP_QUOTIENT_I: return whole_around(quotient_of(b, as_divisor(c)));
    case OP_REMAINDER_I: return remainder_of(b, c);
    case OP_AND_I: return masked(b, c);
    case OP_OR_I: case OP_XOR_I: return bits_of(b, c);
    case OP_ABS_I: case OP_ABS_F: case OP_ABS_D: return absolute_of(b);
    case OP_SQRT_F: case OP_SQRT_D: return rounded_off((Range){0, sqrt(absolute_of(b).high)});
    case OP_FLOOR_F: case OP_FLOOR_D: return floor_of(b);
    case OP_F_TO_H: case OP_D_TO_H: case OP_ROUND_D: return whole_around(b);
    case OP_D_TO_L: return as_wide(whole_around(b));
    case OP_I_TO_F: case OP_D_TO_F: case OP_L_TO_D: return rounded_off(b);
    case OP_MOVE_32: case OP_MOVE_64: case OP_I_TO_L: case OP_L_TO_I: case OP_I_TO_D: case OP_F_TO_D:
        return b;
    case OP_LOAD_32: case OP_LOAD_64: return clipped(b, range_of_kind(graph, kind));
    case OP_COMPARE_I: case OP_COMPARE_L: case OP_COMPARE_F: case OP_COMPARE_D: return (Range){-1, 0};
    case OP_DIGIT: return (Range){0, 9};
    case OP_CHAR_AT: return (Range){-1, UINT8_MAX};
    case OP_LENGTH: case OP_FIND_CHAR: return (Range){0, graph->runtime->dialect->string_limit};
    default: return any;
    }
    // clang-format on
}

static double smallest_in(const Graph *graph, int vreg) {
    return is_held_as_float(vreg_at(graph, vreg)) ? vreg_at(graph, vreg)->smallest : 1;
}

// A sum is a multiple of the last bit of its smaller operand. The halves allow for rounding.
double result_smallest(const Graph *graph, const Step *step) {
    const Instruction *code = &step->code;
    double smallest = 0;
    // clang-format off
    switch (op_of(step)) {
    case OP_ADD_F: case OP_SUB_F:
        smallest = fmin(smallest_in(graph, code->b), smallest_in(graph, code->c)) * 0x1p-24;
        break;
    case OP_MUL_F: smallest = smallest_in(graph, code->b) * smallest_in(graph, code->c) / 2; break;
    case OP_DIV_F: smallest = smallest_in(graph, code->b) / fmax(absolute_of(step->operands[2]).high, 1) / 2; break;
    case OP_SQRT_F: smallest = fmin(smallest_in(graph, code->b), 1); break;
    case OP_MOVE_32: case OP_ABS_F: case OP_I_TO_F: return smallest_in(graph, code->b);
    case OP_STORE_32: return smallest_in(graph, code->a);
    case OP_LOAD_32: return vreg_at(graph, code->b)->smallest;
    case OP_RESTORE_32: return vreg_at(graph, code->a)->smallest;
    default: return step->is_whole;
    }
    // clang-format on
    return smallest >= FLT_MIN ? smallest : 0;
}
