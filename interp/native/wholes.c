// Work on whole floats becomes work on integers, with a limit that keeps the result exact.
#include "native/plan.h"

static const Cell *cell_at(const Plan *plan, int cell) {
    return &plan->cells.items[cell];
}

Range range_of_kind(const Plan *plan, Kind kind) {
    if (is_float_kind(kind))
        return guess_range(GUESS_NOTHING, kind, plan->runtime->dialect);
    return kind == KIND_WIDE                        ? up_to_magnitude(0x1p63)
           : kind != KIND_INTEGER                   ? ANY_NUMBER
           : plan->runtime->dialect->short_integers ? ANY_SHORT
                                                    : ANY_INTEGER;
}

void set_guess(const Plan *plan, Cell *cell, Guess guess) {
    cell->guess = guess;
    cell->is_whole = guess <= GUESS_WHOLE;
    cell->range =
        guess_range(guess, kind_of(slot_at(plan, cell->slot)->type), plan->runtime->dialect);
}

static bool reads_only_integers(const Plan *plan, const Instruction *code) {
    const char *roles = opcode_roles(code->op);
    for (int i = 0; roles[i]; i++)
        if (roles[i] == 'r' && is_held_as_float(cell_at(plan, code->operand[i])))
            return false;
    return true;
}

// What does an opcode's work on whole numbers, or OPCODE_COUNT.
static Opcode for_whole_numbers(Opcode op) {
    // clang-format off
    switch (op) {
    case OP_ADD_F: case OP_ADD_D: return OP_ADD_I;
    case OP_SUB_F: case OP_SUB_D: return OP_SUB_I;
    case OP_MUL_F: case OP_MUL_D: return OP_MUL_I;
    case OP_POWER_F: case OP_POWER_D: return op;
    case OP_ABS_F: case OP_ABS_D: return OP_ABS_I;
    case OP_FLOOR_DIV_F: return OP_FLOOR_DIV_I;
    case OP_COMPARE_F: case OP_COMPARE_D: return OP_COMPARE_I;
    case OP_IF_EQ_F: case OP_IF_EQ_D: return OP_IF_EQ_I;
    case OP_IF_NE_F: case OP_IF_NE_D: return OP_IF_NE_I;
    case OP_IF_LT_F: case OP_IF_LT_D: return OP_IF_LT_I;
    case OP_IF_LE_F: case OP_IF_LE_D: return OP_IF_LE_I;
    case OP_F_TO_H: case OP_D_TO_H: return OP_NARROW;
    case OP_D_TO_L: return OP_I_TO_L;
    case OP_MOVE_32: case OP_MOVE_64: case OP_FLOOR_F: case OP_FLOOR_D:
    case OP_I_TO_F: case OP_I_TO_D: case OP_F_TO_D: case OP_D_TO_F: return OP_MOVE_32;
    default: return OPCODE_COUNT;
    }
    // clang-format on
}

static bool narrows(Opcode op) {
    return op == OP_ADD_H || op == OP_SUB_H || op == OP_MUL_H || op == OP_NARROW ||
           op == OP_F_TO_H || op == OP_D_TO_H;
}

static Opcode without_narrowing(Opcode op) {
    switch (op) {
    case OP_ADD_H: return OP_ADD_I;
    case OP_SUB_H: return OP_SUB_I;
    case OP_MUL_H: return OP_MUL_I;
    default: return op == OP_NARROW ? OP_MOVE_32 : op;
    }
}

static void settle_integer(const Plan *plan, Step *step) {
    if (narrows(step->code.op) && !only_makes_subscript(plan, step))
        step->limit = ANY_SHORT;
    step->code.op = without_narrowing(step->code.op);
}

static bool weaken(const Plan *plan, Cell *variable, Guess guess) {
    if (variable->guess >= guess)
        return true;
    set_guess(plan, variable, guess);
    return false;
}

// A kept double has no room for an integer beside it.
static bool may_be_whole(const Plan *plan, const Step *step, const Cell *result) {
    return !plan->guesses->not_whole[step->address] &&
           !(result->is_kept && result->kind == KIND_DOUBLE);
}

static bool settle_float(Plan *plan, Step *step, Cell *result) {
    Opcode op = step->code.op, whole_op = for_whole_numbers(op);
    bool is_variable = result->role == SLOT_VARIABLE;
    bool floors = op == OP_FLOOR_F || op == OP_FLOOR_D || op == OP_FLOOR_DIV_F;
    bool stays_whole = whole_op != OPCODE_COUNT && reads_only_integers(plan, &step->code);
    step->is_whole = may_be_whole(plan, step, result) &&
                     (stays_whole || (floors && (!is_variable || result->is_whole)));
    if (step->is_whole && stays_whole)
        step->code.op = whole_op;
    if (op == OP_LOAD_32 || op == OP_LOAD_64)
        step->is_whole = cell_at(plan, step->code.b)->is_whole;
    step->limit = !step->is_whole               ? range_of_kind(plan, result->kind)
                  : result->kind == KIND_SINGLE ? up_to_magnitude(LARGEST_WHOLE)
                                                : ANY_INTEGER;
    step->blame = step->is_whole ? BLAME_INSTRUCTION : BLAME_NOTHING;
    if (!is_variable) {
        result->is_whole = step->is_whole && may_be_whole(plan, step, result);
        return true;
    }
    if (result->range.high < step->limit.high) {
        step->limit = result->range;
        step->blame = BLAME_VARIABLE;
    }
    // A built-in cannot be run again, so nothing may be checked behind it.
    return step->is_whole ||
           weaken(plan, result, op == OP_BUILTIN ? GUESS_NOTHING : GUESS_MODERATE);
}

static bool settle_loop(Plan *plan, Step *step) {
    Cell *counter = &plan->cells.items[step->code.a];
    int stride = is_for(step->code.op) ? step->code.c : step->code.b;
    step->limit = counter->range;
    step->blame = counter->guess == GUESS_NOTHING ? BLAME_NOTHING : BLAME_VARIABLE;
    return stride == NO_CELL || cell_at(plan, stride)->role != SLOT_CONSTANT ||
           !is_held_as_float(cell_at(plan, stride)) || weaken(plan, counter, GUESS_MODERATE);
}

static bool settle_store(Plan *plan, Step *step) {
    Cell *array = &plan->cells.items[step->blamed = step->code.b];
    const Cell *value = cell_at(plan, step->code.a);
    if (array->guess == GUESS_NOTHING)
        return true;
    step->is_whole = array->is_whole;
    step->limit = array->range;
    step->blame = BLAME_VARIABLE;
    return !is_held_as_float(value) || weaken(plan, array, GUESS_MODERATE);
}

bool settle_step(Plan *plan, Step *step) {
    Instruction *code = &step->code;
    bool has_result = *opcode_roles(code->op) == 'w' && code->a != NO_CELL;
    Cell *result = has_result ? &plan->cells.items[code->a] : NULL;
    step->is_whole = false;
    step->limit = code->op == OP_REQUIRE ? (Range){code->b, code->c} : ANY_NUMBER;
    step->blame = BLAME_NOTHING;
    step->blamed = code->a;
    if (code->op == OP_STORE_32 || code->op == OP_STORE_64)
        return settle_store(plan, step);
    if (is_for(code->op) || is_next(code->op))
        return settle_loop(plan, step);
    if (result && is_float_kind(result->kind))
        return settle_float(plan, step, result);
    Opcode whole_op = for_whole_numbers(code->op);
    if (whole_op != OPCODE_COUNT && whole_op != OP_MOVE_32 && reads_only_integers(plan, code))
        code->op = whole_op;
    if (result)
        settle_integer(plan, step);
    return true;
}
