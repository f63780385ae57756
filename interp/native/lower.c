#include "native/lower.h"

#include <string.h>

#include "runtime/arithmetic.h"

Range range_of_kind(const Graph *graph, Kind kind) {
    if (is_float_kind(kind))
        return guess_range(GUESS_NOTHING, kind, graph->runtime->dialect);
    return kind == KIND_WIDE                         ? ANY_WIDE
           : kind != KIND_INTEGER                    ? ANY_NUMBER
           : graph->runtime->dialect->short_integers ? ANY_SHORT
                                                     : ANY_INTEGER;
}

static void set_guess(const Graph *graph, Vreg *vreg, Guess guess) {
    Kind kind = vreg->shape ? kind_of(vreg->shape->type) : vreg->kind;
    vreg->guess = guess;
    vreg->is_whole = guess <= GUESS_WHOLE;
    vreg->range = guess_range(guess, kind, graph->runtime->dialect);
    bool is_bounded =
        guess == GUESS_MODERATE && kind == KIND_SINGLE && has_microsoft_operators(graph->runtime);
    vreg->smallest = vreg->is_whole ? 1 : is_bounded ? SMALLEST_MODERATE : 0;
}

static bool reads_only_integers(const Graph *graph, const Step *step) {
    EACH_INPUT (input, step)
        if (is_held_as_float(vreg_at(graph, *input)))
            return false;
    return true;
}

// The integer opcode that replaces this one for whole floats, or OPCODE_COUNT if there is none.
static Opcode for_whole_numbers(Opcode op) {
    // clang-format off
    switch (op) {
    case OP_ADD_F: case OP_ADD_D: return OP_ADD_I;
    case OP_SUB_F: case OP_SUB_D: return OP_SUB_I;
    case OP_MUL_F: case OP_MUL_D: return OP_MUL_I;
    case OP_POWER_F: case OP_POWER_D: return op;
    case OP_ABS_F: case OP_ABS_D: return OP_ABS_I;
    case OP_FLOOR_DIV_F: case OP_FLOOR_DIV_D: return OP_FLOOR_DIV_I;
    case OP_COMPARE_F: case OP_COMPARE_D: return OP_COMPARE_I;
    case OP_IF_EQ_F: case OP_IF_EQ_D: return OP_IF_EQ_I;
    case OP_IF_NE_F: case OP_IF_NE_D: return OP_IF_NE_I;
    case OP_IF_LT_F: case OP_IF_LT_D: return OP_IF_LT_I;
    case OP_IF_LE_F: case OP_IF_LE_D: return OP_IF_LE_I;
    case OP_F_TO_H: case OP_D_TO_H: return OP_NARROW;
    case OP_D_TO_L: return OP_I_TO_L;
    case OP_MOVE_32: case OP_MOVE_64: case OP_FLOOR_F: case OP_FLOOR_D: case OP_ROUND_D:
    case OP_L_TO_D: case OP_I_TO_F: case OP_I_TO_D: case OP_F_TO_D: case OP_D_TO_F: return OP_MOVE_32;
    default: return OPCODE_COUNT;
    }
    // clang-format on
}

// An opcode that holds its result to fewer bits becomes the plain one, with a limit.
static void split_narrowing(Step *step) {
    static const struct {
        Opcode narrowing, plain;
        int bits;
    } rows[] = {{OP_ADD_H, OP_ADD_I, 16},    {OP_ADD_W, OP_ADD_L, 32},
                {OP_SUB_H, OP_SUB_I, 16},    {OP_SUB_W, OP_SUB_L, 32},
                {OP_MUL_H, OP_MUL_I, 16},    {OP_MUL_W, OP_MUL_L, 32},
                {OP_NARROW, OP_MOVE_32, 16}, {OP_NARROW_L, OP_MOVE_32, 32},
                {OP_F_TO_H, OP_F_TO_H, 16},  {OP_D_TO_H, OP_D_TO_H, 16}};
    for (int i = 0; i < COUNT_OF(rows); i++)
        if (step->code.op == rows[i].narrowing) {
            step->code.op = rows[i].plain;
            step->limit = rows[i].bits == 16 ? ANY_SHORT : ANY_INTEGER;
        }
}

static bool weaken(const Graph *graph, Vreg *variable, Guess guess) {
    if (variable->guess >= guess)
        return true;
    set_guess(graph, variable, guess);
    return false;
}

static void guard_variable(const Graph *graph, Step *step, int vreg) {
    step->limit = vreg_at(graph, vreg)->range;
    step->smallest_allowed = vreg_at(graph, vreg)->is_whole ? 0 : vreg_at(graph, vreg)->smallest;
    step->guard = GUARDS_VARIABLE;
    step->guarded = vreg;
}

static bool settle_float(Graph *graph, Step *step, Vreg *result) {
    Opcode op = step->code.op, whole_op = for_whole_numbers(op);
    bool is_variable = result->role == SLOT_VARIABLE;
    bool floors = op == OP_ROUND_D || op == OP_FLOOR_F || op == OP_FLOOR_D ||
                  op == OP_FLOOR_DIV_F || op == OP_FLOOR_DIV_D;
    bool stays_whole = whole_op != OPCODE_COUNT && reads_only_integers(graph, step);
    bool may_be_whole = !has_failed(graph, step->address, FAILED_RESULT);
    step->is_whole =
        may_be_whole && (stays_whole || (floors && (!is_variable || result->is_whole)));
    if (step->is_whole && stays_whole)
        step->code.op = whole_op;
    if (op == OP_LOAD_32 || op == OP_LOAD_64)
        step->is_whole = vreg_at(graph, step->code.b)->is_whole;
    step->limit = guess_range(step->is_whole ? GUESS_WHOLE : GUESS_NOTHING, result->kind,
                              graph->runtime->dialect);
    step->guard = step->is_whole ? GUARDS_RESULT : GUARDS_NOTHING;
    if (!is_variable) {
        result->is_whole = step->is_whole;
        return true;
    }
    if (result->range.high < step->limit.high)
        guard_variable(graph, step, step->code.a);
    // A built-in cannot be run again, so nothing may be checked after it.
    return step->is_whole ||
           weaken(graph, result, op == OP_BUILTIN ? GUESS_NOTHING : GUESS_MODERATE);
}

static bool settle_store(Graph *graph, Step *step) {
    Vreg *array = vreg_at(graph, step->code.b);
    if (array->guess == GUESS_NOTHING)
        return true;
    step->is_whole = array->is_whole;
    guard_variable(graph, step, step->code.b);
    return !is_held_as_float(vreg_at(graph, step->code.a)) || weaken(graph, array, GUESS_MODERATE);
}

// A loop's limit is held a little inside its range, so that the counter can pass it unchecked.
static void leave_margin(const Graph *graph, Step *step) {
    enum { MARGIN = 64 };
    if (op_of(step) != OP_MOVE_32)
        return;
    const Vreg *limit = vreg_at(graph, step->code.a);
    if (!is_loop_limit(graph->runtime, limit->slot))
        return;
    bool is_guessed = limit->guess == GUESS_SHORT;
    if (is_guessed ||
        (limit->kind == KIND_INTEGER && !has_failed(graph, step->address, FAILED_RESULT))) {
        step->limit = up_to_magnitude(INT16_MAX - MARGIN);
        step->guard = is_guessed ? GUARDS_VARIABLE : GUARDS_RESULT;
    }
}

// Settles how a step computes, and what it must check. Returns false if it has had to weaken the
// guess about a variable.
static bool settle_step(Graph *graph, Step *step) {
    Instruction *code = &step->code;
    Opcode op = code->op = step->original;
    Vreg *result = step_result(step) == NO_VREG ? NULL : vreg_at(graph, code->a);
    step->is_whole = false;
    step->limit = op == OP_REQUIRE ? (Range){code->b, code->c} : ANY_NUMBER;
    step->smallest_allowed = 0;
    step->guard = GUARDS_NOTHING;
    if (op == OP_STORE_32 || op == OP_STORE_64)
        return settle_store(graph, step);
    if (result && (op == OP_RESTORE_32 || op == OP_RESTORE_64)) {
        step->is_whole = result->is_whole;
        return true;
    }
    if (result && is_float_kind(result->kind) && result->role != SLOT_ARGUMENT)
        return settle_float(graph, step, result);
    Opcode whole_op = for_whole_numbers(op);
    if (whole_op != OPCODE_COUNT && whole_op != OP_MOVE_32 && reads_only_integers(graph, step))
        code->op = whole_op;
    split_narrowing(step);
    return true;
}

static bool is_small_whole(double number) {
    return is_within(exactly(number), ANY_INTEGER) && number == (int32_t)number;
}

static void describe_constant(const Graph *graph, Vreg *vreg) {
    vreg->role = SLOT_CONSTANT;
    vreg->value = slot_value(graph->machine, vreg->slot);
    if (vreg->kind >= KIND_STRING)
        return;
    double number = slot_number(graph->machine, vreg->slot);
    bool is_odd_zero = fpclassify(number) == FP_SUBNORMAL; // as slot_number gives -0
    if (vreg->kind != KIND_WIDE || fabs(number) < 0x1p52)
        vreg->range = is_odd_zero ? hull(exactly(number), exactly(0)) : exactly(number);
    vreg->smallest = number == 0 ? 1 : fabs(number);
    vreg->is_whole = is_float_kind(vreg->kind) && guess_from(number, vreg->kind) <= GUESS_WHOLE;
    if (vreg->is_whole)
        vreg->value = whole_of_value(graph->runtime, vreg->value, vreg->kind);
}

// A whole variable that the region only reads is taken for a constant.
static void describe(const Graph *graph, Vreg *vreg, bool keeps_shape) {
    bool is_fixed = vreg->role == SLOT_VARIABLE && graph->speculates && !vreg->is_written &&
                    vreg->kind < KIND_STRING &&
                    is_small_whole(slot_number(graph->machine, vreg->slot));
    const Array *shape = vreg->role == SLOT_VARIABLE && vreg->kind == KIND_ARRAY && keeps_shape
                             ? guess_shape(graph->guesses, graph->runtime, vreg->slot)
                             : NULL;
    if (shape)
        vreg->shape = memcpy(allocate(1, sizeof *shape), shape, sizeof *shape);
    if (vreg->role == SLOT_CONSTANT || is_fixed)
        describe_constant(graph, vreg);
    else if (shape ? is_float(shape->type)
                   : vreg->role == SLOT_VARIABLE && is_float_kind(vreg->kind))
        set_guess(graph, vreg, guess_for(graph->guesses, graph->machine, vreg->slot));
}

// Whether a statement such as REDIM is given an array of this ownership.
static bool is_given_to_statement(const Graph *graph, Ownership ownership) {
    bool is_passed = false;
    EACH_BLOCK (block, graph->blocks)
        LIST_EACH (Step, step, block->steps) {
            if (op_of(step) == OP_BUILTIN && step->code.a == NO_VREG && is_passed)
                return true;
            is_passed &= op_of(step) != OP_BUILTIN;
            is_passed |= op_of(step) == OP_MOVE_64 && step->code.a < ARGUMENT_LIMIT &&
                         vreg_at(graph, step->code.b)->kind == KIND_ARRAY &&
                         vreg_at(graph, step->code.b)->ownership == ownership;
        }
    return false;
}

// An array may change its shape if it is used other than by its elements, also under another name.
// A parameter may be any array.
static bool *find_reshaped(const Graph *graph) {
    int count = graph->region->vregs.count;
    bool *is_reshaped = graph_allocate(graph, count, sizeof *is_reshaped);
    bool any = is_given_to_statement(graph, BORROWED),
         any_parameter = is_given_to_statement(graph, SHARED);
    for (int i = 0; i < count; i++)
        is_reshaped[i] = any || (any_parameter && vreg_at(graph, i)->ownership == BORROWED);
    EACH_BLOCK (block, graph->blocks)
        LIST_EACH (Step, step, block->steps) {
            if (step_result(step) != NO_VREG)
                is_reshaped[step->code.a] = true;
            int rank = op_of(step) == OP_OFFSET ? offset_rank(&step->code) : step->code.d ? 0 : 1;
            EACH_INPUT (input, step) {
                const Vreg *vreg = vreg_at(graph, *input);
                is_reshaped[*input] |=
                    vreg->kind == KIND_ARRAY &&
                    (!(step_traits(graph, step) & (READS_ARRAY | WRITES_ARRAY)) ||
                     (rank && (vreg->role != SLOT_VARIABLE ||
                               rank != slot_value(graph->machine, vreg->slot).array->rank)));
            }
        }
    return is_reshaped;
}

void lower_run(Graph *graph) {
    const bool *is_reshaped = find_reshaped(graph);
    for (int i = 0; i < graph->region->vregs.count; i++) {
        Vreg *vreg = vreg_at(graph, i);
        if (vreg->slot == NO_SLOT)
            continue;
        vreg->range = vreg->kind == KIND_INTEGER ? ANY_INTEGER : range_of_kind(graph, vreg->kind);
        describe(graph, vreg, !is_reshaped[i]);
    }
    for (bool is_settled = false; !is_settled;) {
        is_settled = true;
        EACH_BLOCK (block, graph->blocks)
            LIST_EACH (Step, step, block->steps) {
                is_settled &= settle_step(graph, step);
                leave_margin(graph, step);
            }
    }
}
