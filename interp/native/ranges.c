#include "native/ranges.h"

#include <math.h>

#include "native/loop_stack.h"
#include "native/lower.h"

static bool has_subscript(const Instruction *instruction, int operand) {
    Opcode op = instruction->op;
    if (is_element_access(op))
        return operand == 2 && !instruction->d;
    if (op == OP_OFFSET)
        return operand == 3 || (operand == 2 && offset_axis(instruction) == 1);
    return op == OP_CHAR_AT && operand == 2;
}

// The values of that operand with which the step does not leave for the VM.
static Range subscripts_of(const Plan *plan, const Step *step, int operand) {
    const Array *shape = vreg_at(plan, step->code.b)->shape;
    if (step->code.op == OP_CHAR_AT)
        return (Range){1, plan->runtime->dialect->string_limit};
    if (!shape)
        return (Range){0, INT32_MAX};
    uint32_t extent = extent_of(plan, step, operand);
    return (Range){0, extent ? extent - 1 : 0};
}

bool ranges_prove_subscript(const Plan *plan, const Step *step, int operand) {
    if (!has_subscript(&step->code, operand))
        return true; // an offset that has been checked
    if (!vreg_at(plan, step->code.b)->shape)
        return false;
    Range allowed = subscripts_of(plan, step, operand);
    return allowed.high > 0 && is_within(step->operands[operand], allowed);
}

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

static Range range_of_result(const Plan *plan, const Step *step) {
    Range a = step->operands[0], b = step->operands[1], c = step->operands[2];
    Kind kind = vreg_at(plan, step->code.a)->kind;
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
    case OP_FLOOR_DIV_F: case OP_FLOOR_DIV_D: return floor_of(rounded_off(quotient_of(b, c)));
    case OP_FLOOR_DIV_I: return floor_of(quotient_of(b, as_divisor(c)));
    case OP_QUOTIENT_I: return whole_around(quotient_of(b, as_divisor(c)));
    case OP_REMAINDER_I: return remainder_of(b, c);
    case OP_AND_I: return masked(b, c);
    case OP_OR_I: case OP_XOR_I: return bits_of(b, c);
    case OP_ABS_I: case OP_ABS_F: case OP_ABS_D: return absolute_of(b);
    case OP_SQRT_F: case OP_SQRT_D: return rounded_off((Range){0, sqrt(absolute_of(b).high)});
    case OP_FLOOR_F: case OP_FLOOR_D: return floor_of(b);
    case OP_F_TO_H: case OP_D_TO_H: case OP_D_TO_L: case OP_ROUND_D: return whole_around(b);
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

// From the first of these sweeps on, a growing end of a range jumps to its bound. From the second,
// the range becomes all the integers.
enum { WIDENING = 3, GIVING_UP = 12 };

typedef struct {
    Plan *plan;
    Range *now;       // for each vreg
    IntList narrowed; // the temporaries that a check has narrowed since the last jump target
    int sweep;
    bool has_grown;
} Analysis;

// What holds for a step's first two operands on one of its ways out.
typedef struct {
    Range a, b;
} Bounds;

static bool is_tracked(const Vreg *vreg) {
    return vreg->role == SLOT_VARIABLE && vreg->kind < KIND_STRING &&
           (vreg->kind == KIND_INTEGER || vreg->is_whole);
}

static void narrow(Analysis *analysis, int vreg, Range limit) {
    const Vreg *about = vreg_at(analysis->plan, vreg);
    if (about->role == SLOT_TEMPORARY)
        LIST_PUSH(analysis->narrowed, vreg);
    if (about->role == SLOT_TEMPORARY || is_tracked(about))
        analysis->now[vreg] = clipped(limit, analysis->now[vreg]);
}

static void set_result(Analysis *analysis, const Step *step) {
    Vreg *result = vreg_at(analysis->plan, step->code.a);
    Range range = clipped(step->unchecked, step->limit);
    if (result->role == SLOT_TEMPORARY)
        result->range = range;
    if (result->role == SLOT_TEMPORARY || is_tracked(result))
        analysis->now[step->code.a] = range;
}

static void follow_result(Analysis *analysis, Step *step) {
    Kind kind = vreg_at(analysis->plan, step->code.a)->kind;
    step->unchecked = range_of_result(analysis->plan, step);
    if (kind == KIND_INTEGER && !is_within(step->unchecked, ANY_INTEGER))
        step->unchecked = ANY_INTEGER; // it wraps
    set_result(analysis, step);
}

// A whole counter's limit is checked at its FOR.
static void follow_loop(Analysis *analysis, Step *step) {
    const Plan *plan = analysis->plan;
    Loop *loop = loop_stack_find(plan, step->code.e);
    if (is_next(step->code.op)) {
        step->last = clipped(loop && loop->has_limit ? loop->limit : ANY_NUMBER, step->limit);
        step->unchecked = direction_of(plan, step) && is_tracked(vreg_at(plan, step->code.a))
                              ? sum_of(step->operands[0], step->operands[1])
                              : ANY_NUMBER;
        set_result(analysis, step);
        return;
    }
    step->unchecked = whole_around(step->operands[1]);
    step->last = clipped(step->unchecked, step->limit);
    if (loop && !(loop->has_limit && is_within(step->last, loop->limit))) {
        loop->limit = loop->has_limit ? hull(loop->limit, step->last) : step->last;
        loop->has_limit = analysis->has_grown = true;
    }
}

static void follow_step(Analysis *analysis, Step *step) {
    const Instruction *code = &step->code;
    const char *roles = opcode_roles(code->op);
    for (int i = 0; roles[i] && i < COUNT_OF(step->operands); i++)
        if ((roles[i] == 'r' || roles[i] == 'x') && code->operand[i] != NO_VREG)
            step->operands[i] = analysis->now[code->operand[i]];
    for (int i = 2; i <= 3; i++)
        if (has_subscript(code, i))
            narrow(analysis, code->operand[i], subscripts_of(analysis->plan, step, i));
    if (is_for(code->op) || is_next(code->op))
        follow_loop(analysis, step);
    else if ((*roles == 'w' || *roles == 'x') && code->a != NO_VREG)
        follow_result(analysis, step);
    else
        step->unchecked = step->operands[0];
    if (code->op == OP_REQUIRE)
        narrow(analysis, code->a, step->limit);
}

static Bounds bounds_in_order(Range lesser, Range greater, double gap) {
    return (Bounds){{-INFINITY, greater.high - gap}, {lesser.low + gap, INFINITY}};
}

static Bounds swapped(Bounds bounds) {
    return (Bounds){bounds.b, bounds.a};
}

static Range bound_apart_from(Range range, Range other) {
    return other.low == other.high && other.low == range.low ? (Range){range.low + 1, INFINITY}
                                                             : ANY_NUMBER;
}

static Bounds bounds_of(const Plan *plan, const Step *step, bool jumps) {
    Range a = step->operands[0], b = step->operands[1];
    Opcode op = step->code.op;
    Bounds bounds = {ANY_NUMBER, ANY_NUMBER};
    if (step->target == step->next)
        return bounds;
    if (op == OP_IF_EQ_I || op == OP_IF_NE_I)
        return jumps == (op == OP_IF_EQ_I)
                   ? (Bounds){b, a}
                   : (Bounds){bound_apart_from(a, b), bound_apart_from(b, a)};
    if (op == OP_IF_LT_I || op == OP_IF_LE_I)
        return jumps ? bounds_in_order(a, b, op == OP_IF_LT_I)
                     : swapped(bounds_in_order(b, a, op == OP_IF_LE_I));
    if (op == OP_COUNT_UP && jumps)
        bounds.a = (Range){a.low + b.low, step->operands[2].high};
    bool enters_body = is_next(op) ? jumps : is_for(op) && !jumps && step->code.d != NO_ADDRESS;
    if (enters_body && direction_of(plan, step) > 0)
        bounds.a.high = step->last.high;
    else if (enters_body && direction_of(plan, step) < 0)
        bounds.a.low = step->last.low;
    return bounds;
}

static Range bound_on(const Step *step, const Bounds *bounds, int vreg) {
    return vreg == step->code.a ? bounds->a : vreg == step->code.b ? bounds->b : ANY_NUMBER;
}

// A loop's counter goes straight to what its test allows.
static Range widened(const Analysis *analysis, Range range, Range known, Range bound, Range all) {
    Range open = clipped(bound, all);
    bool widens = analysis->sweep >= WIDENING;
    if (range.high > known.high && (widens || isfinite(bound.high)))
        range.high = fmax(range.high, open.high);
    if (range.low < known.low && (widens || isfinite(bound.low)))
        range.low = fmin(range.low, range.low >= 0 && open.low < 0 ? 0 : open.low);
    return analysis->sweep >= GIVING_UP ? hull(range, hull(all, ANY_INTEGER)) : range;
}

static void arrive(Analysis *analysis, const Step *from, Step *to, Bounds bounds) {
    const Plan *plan = analysis->plan;
    bool is_first = !to->known;
    if (is_first)
        to->known = plan_allocate(plan, plan->tracked.count + 1, sizeof(Range));
    analysis->has_grown |= is_first && to <= from;
    for (int i = 0; i < plan->tracked.count; i++) {
        int vreg = plan->tracked.items[i];
        Range bound = bound_on(from, &bounds, vreg), range = clipped(bound, analysis->now[vreg]);
        if (!is_first && to <= from && !is_within(range, to->known[i])) {
            range = widened(analysis, range, to->known[i], bound, vreg_at(plan, vreg)->range);
            analysis->has_grown = true;
        }
        to->known[i] = is_first ? range : hull(to->known[i], range);
    }
}

static void resume_at(Analysis *analysis, const Step *target) {
    const Plan *plan = analysis->plan;
    LIST_EACH (int, vreg, analysis->narrowed)
        analysis->now[*vreg] = vreg_at(plan, *vreg)->range;
    analysis->narrowed.count = 0;
    for (int i = 0; i < plan->tracked.count; i++)
        analysis->now[plan->tracked.items[i]] = target->known[i];
}

static void fall_through(Analysis *analysis, const Step *step) {
    Bounds bounds = bounds_of(analysis->plan, step, false);
    if (!is_within(ANY_NUMBER, bounds.a))
        narrow(analysis, step->code.a, bounds.a);
    if (!is_within(ANY_NUMBER, bounds.b))
        narrow(analysis, step->code.b, bounds.b);
}

static void sweep(Analysis *analysis) {
    Plan *plan = analysis->plan;
    bool is_reached = false;
    for (int index = 0, edge = 0; index < plan->steps.count; index++) {
        Step *step = step_at(plan, index);
        if (step->is_target && (is_reached = step->known))
            resume_at(analysis, step);
        if (is_reached && !step->is_dropped)
            follow_step(analysis, step);
        for (; edge < plan->edges.count && plan->edges.items[edge].from == index; edge++) {
            int to = plan->edges.items[edge].to;
            if (is_reached && step_at(plan, to)->is_target)
                arrive(analysis, step, step_at(plan, to),
                       bounds_of(plan, step, to == step->target));
        }
        if (is_reached)
            fall_through(analysis, step);
    }
}

void ranges_run(Plan *plan) {
    Analysis analysis = {plan, plan_allocate(plan, plan->vregs.count + 1, sizeof(Range)),
                         .has_grown = true};
    Range *at_start = plan_allocate(plan, plan->vregs.count + 1, sizeof(Range));
    for (int i = 0; i < plan->vregs.count; i++) {
        const Vreg *vreg = vreg_at(plan, i);
        analysis.now[i] = vreg->range;
        if (!is_tracked(vreg))
            continue;
        at_start[plan->tracked.count] =
            plan->speculates ? exactly(number_in(plan->runtime, vreg->slot)) : vreg->range;
        LIST_PUSH(plan->tracked, i);
    }
    step_at(plan, plan->first)->known = at_start;
    for (; analysis.has_grown; analysis.sweep++) {
        analysis.has_grown = false;
        sweep(&analysis);
    }
    LIST_EACH (Step, step, plan->steps)
        step->is_entry &= step->known != NULL;
    LIST_FREE(analysis.narrowed);
}
