// How large each result can be, and whether it is whole. Work on whole floats becomes work on
// integers, and a result that cannot be out of range is not checked.
#include <math.h>

#include "native/plan.h"

#define ANY_INTEGER 0x1p31

static const Cell *cell_at(const Plan *plan, int cell) {
    return &plan->cells.items[cell];
}

double bound_of_kind(const Plan *plan, Kind kind) {
    if (is_float_kind(kind))
        return guess_bound(GUESS_NOTHING, kind, plan->runtime->dialect);
    return kind == KIND_ARRAY                          ? INFINITY
           : kind != KIND_INTEGER                      ? 0x1p63
           : plan->runtime->dialect->microsoft_numbers ? -INT16_MIN
                                                       : ANY_INTEGER;
}

void set_guess(const Plan *plan, Cell *cell, Guess guess) {
    cell->guess = guess;
    cell->is_whole = guess <= GUESS_WHOLE;
    cell->bound =
        guess_bound(guess, kind_of(slot_at(plan, cell->slot)->type), plan->runtime->dialect);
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

static double reach_of(const Plan *plan, const Instruction *code, Kind kind) {
    const char *roles = opcode_roles(code->op);
    double b = roles[1] == 'r' ? cell_at(plan, code->b)->bound : 0;
    double c = roles[1] == 'r' && roles[2] == 'r' ? cell_at(plan, code->c)->bound : 0;
    const double rounding = 1.001;
    // clang-format off
    switch (code->op) {
    case OP_ADD_I: case OP_SUB_I: case OP_ADD_H: case OP_SUB_H: return b + c;
    case OP_MUL_I: case OP_MUL_H: return b * c;
    case OP_ADD_F: case OP_SUB_F: case OP_ADD_D: case OP_SUB_D: return (b + c) * rounding;
    case OP_MUL_F: case OP_MUL_D: return b * c * rounding;
    case OP_DIV_F: case OP_DIV_D: case OP_FLOOR_DIV_F:
        return cell_at(plan, code->c)->role == SLOT_CONSTANT && c ? b / c * rounding + 1 : INFINITY;
    case OP_FLOOR_DIV_I: case OP_QUOTIENT_I:
        return cell_at(plan, code->c)->role == SLOT_CONSTANT && c ? ceil(b / c) : b;
    case OP_REMAINDER_I: return c;
    case OP_SQRT_F: case OP_SQRT_D: return sqrt(b) * rounding;
    case OP_FLOOR_F: case OP_FLOOR_D: return ceil(b);
    case OP_I_TO_F: case OP_D_TO_F: case OP_F_TO_H: case OP_D_TO_H: return b * rounding + 1;
    case OP_MOVE_32: case OP_MOVE_64: case OP_ABS_I: case OP_ABS_F: case OP_ABS_D:
    case OP_NARROW: case OP_I_TO_D: case OP_L_TO_D: case OP_F_TO_D: return b;
    case OP_COMPARE_I: case OP_COMPARE_L: case OP_COMPARE_F: case OP_COMPARE_D: return 1;
    case OP_DIGIT: return 9;
    case OP_CHAR_AT: return UINT8_MAX;
    case OP_LENGTH: case OP_FIND_CHAR: return plan->runtime->dialect->string_limit;
    case OP_OFFSET: return ANY_INTEGER;
    case OP_LOAD_32: case OP_LOAD_64: return fmin(b, bound_of_kind(plan, kind));
    default: return bound_of_kind(plan, kind);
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

static void settle_integer(Plan *plan, Step *step, Cell *result) {
    step->reach = reach_of(plan, &step->code, result->kind);
    if (narrows(step->code.op) && (step->reach <= INT16_MAX || only_makes_subscript(plan, step)))
        step->code.op = without_narrowing(step->code.op);
    if (result->role == SLOT_TEMPORARY && result->kind == KIND_INTEGER)
        result->bound = fmin(step->reach, narrows(step->code.op) ? -INT16_MIN : ANY_INTEGER);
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
    step->reach = reach_of(plan, &step->code, result->kind);
    step->limit = !step->is_whole               ? bound_of_kind(plan, result->kind)
                  : result->kind == KIND_SINGLE ? LARGEST_WHOLE
                                                : INT32_MAX;
    step->blame = step->is_whole ? BLAME_INSTRUCTION : BLAME_NOTHING;
    if (!is_variable) {
        result->is_whole = step->is_whole && may_be_whole(plan, step, result);
        result->bound = fmin(step->reach, step->limit);
        return true;
    }
    if (result->bound < step->limit) {
        step->limit = result->bound;
        step->blame = BLAME_VARIABLE;
    }
    // A built-in cannot be run again, so nothing may be checked behind it.
    return step->is_whole ||
           weaken(plan, result, op == OP_BUILTIN ? GUESS_NOTHING : GUESS_MODERATE);
}

static bool settle_loop(Plan *plan, Step *step) {
    Cell *counter = &plan->cells.items[step->code.a];
    int stride = is_for(step->code.op) ? step->code.c : step->code.b;
    step->reach = INFINITY;
    step->limit = counter->bound;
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
    step->reach = value->bound;
    step->limit = array->bound;
    step->blame = BLAME_VARIABLE;
    return !is_held_as_float(value) || weaken(plan, array, GUESS_MODERATE);
}

bool settle_range(Plan *plan, Step *step) {
    Instruction *code = &step->code;
    bool has_result = *opcode_roles(code->op) == 'w' && code->a != NO_CELL;
    Cell *result = has_result ? &plan->cells.items[code->a] : NULL;
    step->is_whole = false;
    step->reach = 0;
    step->limit = INFINITY;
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
        settle_integer(plan, step, result);
    return true;
}
