// The range of an instruction's result, from those of its operands.
#include <math.h>

#include "native/plan.h"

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
    return (Range){range.low * (range.low < 0 ? more : less) - tiny,
                   range.high * (range.high < 0 ? less : more) + tiny};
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

Range reach_of(const Plan *plan, const Step *step) {
    Range a = step->operands[0], b = step->operands[1], c = step->operands[2];
    Kind kind = plan->cells.items[step->code.a].kind;
    Range any = kind == KIND_INTEGER ? ANY_INTEGER : range_of_kind(plan, kind);
    // clang-format off
    switch (step->code.op) {
    case OP_COUNT_UP: return sum_of(a, b);
    case OP_ADD_I: return sum_of(b, c);
    case OP_SUB_I: return sum_of(b, negated(c));
    case OP_MUL_I: return product_of(b, c);
    case OP_ADD_F: case OP_ADD_D: return rounded_off(sum_of(b, c));
    case OP_SUB_F: case OP_SUB_D: return rounded_off(sum_of(b, negated(c)));
    case OP_MUL_F: case OP_MUL_D: return rounded_off(product_of(b, c));
    case OP_DIV_F: case OP_DIV_D: return rounded_off(quotient_of(b, c));
    case OP_POWER_F: case OP_POWER_D: return step->is_whole ? power_of(b, c) : ANY_NUMBER;
    case OP_FLOOR_DIV_F: return floor_of(rounded_off(quotient_of(b, c)));
    case OP_FLOOR_DIV_I: return floor_of(quotient_of(b, as_divisor(c)));
    case OP_QUOTIENT_I: return whole_around(quotient_of(b, as_divisor(c)));
    case OP_REMAINDER_I: return remainder_of(b, c);
    case OP_AND_I: return masked(b, c);
    case OP_OR_I: case OP_XOR_I: return bits_of(b, c);
    case OP_ABS_I: case OP_ABS_F: case OP_ABS_D: return absolute_of(b);
    case OP_SQRT_F: case OP_SQRT_D: return rounded_off((Range){0, sqrt(absolute_of(b).high)});
    case OP_FLOOR_F: case OP_FLOOR_D: return floor_of(b);
    case OP_F_TO_H: case OP_D_TO_H: case OP_D_TO_L: return whole_around(b);
    case OP_I_TO_F: case OP_D_TO_F: case OP_L_TO_D: return rounded_off(b);
    case OP_MOVE_32: case OP_MOVE_64: case OP_I_TO_L: case OP_L_TO_I: case OP_I_TO_D: case OP_F_TO_D:
        return b;
    case OP_LOAD_32: case OP_LOAD_64: return clipped(b, range_of_kind(plan, kind));
    case OP_COMPARE_I: case OP_COMPARE_L: case OP_COMPARE_F: case OP_COMPARE_D: return (Range){-1, 0};
    case OP_DIGIT: return (Range){0, 9};
    case OP_CHAR_AT: return (Range){-1, UINT8_MAX};
    case OP_LENGTH: case OP_FIND_CHAR: return (Range){0, plan->runtime->dialect->string_limit};
    default: return any;
    }
    // clang-format on
}
