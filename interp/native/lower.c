#include "native/lower.h"

#include <string.h>

Range range_of_kind(const Plan *plan, Kind kind) {
    if (is_float_kind(kind))
        return guess_range(GUESS_NOTHING, kind, plan->runtime->dialect);
    return kind == KIND_WIDE                        ? up_to_magnitude(0x1p63)
           : kind != KIND_INTEGER                   ? ANY_NUMBER
           : plan->runtime->dialect->short_integers ? ANY_SHORT
                                                    : ANY_INTEGER;
}

static void set_guess(const Plan *plan, Vreg *vreg, Guess guess) {
    vreg->guess = guess;
    vreg->is_whole = guess <= GUESS_WHOLE;
    vreg->range =
        guess_range(guess, kind_of(slot_at(plan, vreg->slot)->type), plan->runtime->dialect);
}

static bool reads_only_integers(const Plan *plan, const Instruction *code) {
    const char *roles = opcode_roles(code->op);
    for (int i = 0; roles[i]; i++)
        if (roles[i] == 'r' && is_held_as_float(vreg_at(plan, code->operand[i])))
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

static bool narrows(Opcode op) {
    return op == OP_ADD_H || op == OP_SUB_H || op == OP_MUL_H || op == OP_NARROW ||
           op == OP_F_TO_H || op == OP_D_TO_H;
}

static Opcode without_narrowing(Opcode op) {
    switch (op) {
    case OP_ADD_H: return OP_ADD_I;
    case OP_SUB_H: return OP_SUB_I;
    case OP_MUL_H: return OP_MUL_I;
    default: return op == OP_NARROW || op == OP_NARROW_L ? OP_MOVE_32 : op;
    }
}

static bool weaken(const Plan *plan, Vreg *variable, Guess guess) {
    if (variable->guess >= guess)
        return true;
    set_guess(plan, variable, guess);
    return false;
}

// A temporary that crosses a restart is stored twice: as a float for the VM, and as an integer.
// Both fit in one slot only if the float is a single.
static bool may_be_whole(const Plan *plan, const Step *step, const Vreg *result) {
    return !plan->guesses->not_whole[step->address] &&
           !(result->crosses_restart && result->kind == KIND_DOUBLE);
}

static bool settle_float(Plan *plan, Step *step, Vreg *result) {
    Opcode op = step->code.op, whole_op = for_whole_numbers(op);
    bool is_variable = result->role == SLOT_VARIABLE;
    bool floors = op == OP_ROUND_D || op == OP_FLOOR_F || op == OP_FLOOR_D ||
                  op == OP_FLOOR_DIV_F || op == OP_FLOOR_DIV_D;
    bool stays_whole = whole_op != OPCODE_COUNT && reads_only_integers(plan, &step->code);
    step->is_whole = may_be_whole(plan, step, result) &&
                     (stays_whole || (floors && (!is_variable || result->is_whole)));
    if (step->is_whole && stays_whole)
        step->code.op = whole_op;
    if (op == OP_LOAD_32 || op == OP_LOAD_64)
        step->is_whole = vreg_at(plan, step->code.b)->is_whole;
    step->limit = guess_range(step->is_whole ? GUESS_WHOLE : GUESS_NOTHING, result->kind,
                              plan->runtime->dialect);
    step->guard = step->is_whole ? GUARDS_INSTRUCTION : GUARDS_NOTHING;
    if (!is_variable) {
        result->is_whole = step->is_whole && may_be_whole(plan, step, result);
        return true;
    }
    if (result->range.high < step->limit.high) {
        step->limit = result->range;
        step->guard = GUARDS_VARIABLE;
    }
    // A built-in cannot be run again, so nothing may be checked after it.
    return step->is_whole ||
           weaken(plan, result, op == OP_BUILTIN ? GUESS_NOTHING : GUESS_MODERATE);
}

static bool settle_loop(Plan *plan, Step *step) {
    Vreg *counter = vreg_at(plan, step->code.a);
    int stride = is_for(step->code.op) ? step->code.c : step->code.b;
    step->limit = counter->range;
    step->guard = counter->guess == GUESS_NOTHING ? GUARDS_NOTHING : GUARDS_VARIABLE;
    return stride == NO_VREG || vreg_at(plan, stride)->role != SLOT_CONSTANT ||
           !is_held_as_float(vreg_at(plan, stride)) || weaken(plan, counter, GUESS_MODERATE);
}

static bool settle_store(Plan *plan, Step *step) {
    Vreg *array = vreg_at(plan, step->guarded = step->code.b);
    const Vreg *value = vreg_at(plan, step->code.a);
    if (array->guess == GUESS_NOTHING)
        return true;
    step->is_whole = array->is_whole;
    step->limit = array->range;
    step->guard = GUARDS_VARIABLE;
    return !is_held_as_float(value) || weaken(plan, array, GUESS_MODERATE);
}

// Settles how a step computes, and what it must check. Returns false if it has had to weaken the
// guess about a variable.
static bool settle_step(Plan *plan, Step *step) {
    Instruction *code = &step->code;
    bool has_result = *opcode_roles(code->op) == 'w' && code->a != NO_VREG;
    Vreg *result = has_result ? vreg_at(plan, code->a) : NULL;
    step->is_whole = false;
    step->limit = code->op == OP_REQUIRE ? (Range){code->b, code->c} : ANY_NUMBER;
    step->guard = GUARDS_NOTHING;
    step->guarded = code->a;
    if (code->op == OP_STORE_32 || code->op == OP_STORE_64)
        return settle_store(plan, step);
    if (is_for(code->op) || is_next(code->op))
        return settle_loop(plan, step);
    if (result && is_float_kind(result->kind))
        return settle_float(plan, step, result);
    Opcode whole_op = for_whole_numbers(code->op);
    if (whole_op != OPCODE_COUNT && whole_op != OP_MOVE_32 && reads_only_integers(plan, code))
        code->op = whole_op;
    if (narrows(code->op))
        step->limit = ANY_SHORT;
    else if (code->op == OP_NARROW_L)
        step->limit = ANY_INTEGER;
    code->op = without_narrowing(code->op);
    return true;
}

enum { LOOK_BACK = 40 };

typedef struct {
    Plan *plan;
    int *vregs;       // for each slot, its present vreg plus one
    bool *is_written; // for each slot, anywhere in the region
} Lowering;

static bool is_number_kind(Kind kind) {
    return kind == KIND_INTEGER || is_float_kind(kind);
}

static bool is_small_whole(double number) {
    return is_within(exactly(number), ANY_INTEGER) && number == (int32_t)number;
}

// A whole variable that the region only reads is taken for a constant. A whole constant that is too
// large to be an operand is taken for a variable, so that it has an integer in its slot.
static bool is_constant(const Lowering *lowering, const Vreg *vreg) {
    const Plan *plan = lowering->plan;
    if (vreg->role == SLOT_CONSTANT && vreg->kind == KIND_DOUBLE) {
        double number = number_in(plan->runtime, vreg->slot);
        return is_small_whole(number) || guess_from(number, KIND_DOUBLE) != GUESS_WHOLE;
    }
    if (vreg->role != SLOT_VARIABLE)
        return vreg->role == SLOT_CONSTANT;
    return plan->speculates && !lowering->is_written[vreg->slot] && is_number_kind(vreg->kind) &&
           is_small_whole(number_in(plan->runtime, vreg->slot));
}

static void describe_constant(const Plan *plan, Vreg *vreg) {
    vreg->role = SLOT_CONSTANT;
    if (is_number_kind(vreg->kind))
        vreg->range = exactly(number_in(plan->runtime, vreg->slot));
    if (fpclassify(vreg->range.low) == FP_SUBNORMAL) // as number_in gives -0
        vreg->range = hull(vreg->range, exactly(0));
    vreg->is_whole = is_float_kind(vreg->kind) && is_small_whole(vreg->range.low) &&
                     guess_from(vreg->range.low, vreg->kind) <= GUESS_WHOLE;
}

static int new_vreg(Lowering *lowering, int slot) {
    Plan *plan = lowering->plan;
    const Slot *about = slot_at(plan, slot);
    Vreg vreg = {.slot = slot,
                 .role = about->role,
                 .kind = about->kind,
                 .range = range_of_kind(plan, about->kind),
                 .guess = GUESS_NOTHING};
    if (is_constant(lowering, &vreg)) {
        describe_constant(plan, &vreg);
    } else if ((vreg.role == SLOT_VARIABLE || vreg.role == SLOT_CONSTANT) &&
               is_float_kind(vreg.kind)) {
        vreg.role = SLOT_VARIABLE;
        set_guess(plan, &vreg, guess_for(plan->guesses, plan->runtime, slot));
    } else if (vreg.kind == KIND_ARRAY) {
        vreg.shape = guess_shape(plan->guesses, plan->runtime, slot);
    }
    LIST_PUSH(plan->vregs, vreg);
    return (lowering->vregs[slot] = plan->vregs.count) - 1;
}

// A loop's counter is never a constant, even in FOR I=I TO N with the NEXT out of sight.
static void find_written_slots(Lowering *lowering) {
    LIST_EACH (Step, step, lowering->plan->steps) {
        const Instruction *instruction = bytecode_at(lowering->plan, step->address);
        char role = *opcode_roles(instruction->op);
        if ((role == 'w' || role == 'x' || is_for(instruction->op)) && instruction->a != NO_SLOT)
            lowering->is_written[instruction->a] = true;
    }
}

// All but the temporaries come first, and last through every pass.
static void make_lasting_vregs(Lowering *lowering) {
    const Plan *plan = lowering->plan;
    LIST_EACH (Step, step, plan->steps) {
        const Instruction *instruction = bytecode_at(plan, step->address);
        for (int i = 0; opcode_roles(instruction->op)[i]; i++) {
            int slot = instruction->operand[i];
            if (!instruction_has_slot(instruction, i) ||
                slot_at(plan, slot)->role == SLOT_TEMPORARY)
                continue;
            if (!lowering->vregs[slot])
                new_vreg(lowering, slot);
            if (!is_element_access(instruction->op) && instruction->op != OP_OFFSET)
                plan->vregs.items[lowering->vregs[slot] - 1].shape = NULL; // it may get another
        }
    }
    LIST_EACH (Vreg, vreg, plan->vregs)
        if (vreg->shape && is_float(vreg->shape->type))
            set_guess(plan, vreg, guess_for(plan->guesses, plan->runtime, vreg->slot));
}

static void name_vregs(Lowering *lowering, Step *step) {
    Plan *plan = lowering->plan;
    const Instruction *instruction = bytecode_at(plan, step->address);
    const char *roles = opcode_roles(instruction->op);
    step->code = *instruction;
    for (int i = (int)strlen(roles) - 1; i >= 0; i--) {
        int slot = instruction->operand[i];
        if (!instruction_has_slot(instruction, i))
            continue;
        if (roles[i] == 'w' && slot_at(plan, slot)->role == SLOT_TEMPORARY) {
            new_vreg(lowering, slot);
            LIST_LAST(plan->vregs).crosses_restart = step->crosses_restart;
        }
        if (roles[i] != 'w')
            step->source = slot_at(plan, slot)->kind;
        step->code.operand[i] = lowering->vregs[slot] - 1;
    }
}

bool makes_plain_temporary(const Plan *plan, const Step *step) {
    return *opcode_roles(step->code.op) == 'w' && step->code.op != OP_BUILTIN &&
           !step->crosses_restart && vreg_at(plan, step->code.a)->role == SLOT_TEMPORARY;
}

Step *step_before(const Plan *plan, const Step *step, const Step *from, int farthest) {
    int index = (int)(step - plan->steps.items);
    bool is_near = index > from->restart && from - step < farthest;
    return is_near && instruction_target(&step[-1].code) == NO_ADDRESS ? step_at(plan, index - 1)
                                                                       : NULL;
}

// An earlier step of the same expression that applies an opcode to the same operands.
static const Step *find_same_expression(const Plan *plan, const Step *step, Opcode op) {
    size_t size = (strlen(opcode_roles(op)) - 1) * sizeof(int32_t);
    for (const Step *other = step; (other = step_before(plan, other, step, LOOK_BACK));)
        if (other->code.op == op && !other->is_dropped && makes_plain_temporary(plan, other) &&
            !memcmp(other->code.operand + 1, step->code.operand + 1, size))
            return other;
    return NULL;
}

static bool is_changed_soon(const Plan *plan, const Step *step, int slot) {
    const Step *end = plan->steps.items + plan->steps.count;
    while (++step < end && !code_starts_statement(plan->machine->code, step->address)) {
        const Instruction *instruction = bytecode_at(plan, step->address);
        if (*opcode_roles(instruction->op) == 'w' && instruction->a == slot)
            return step + 1 < end && !code_starts_statement(plan->machine->code, step[1].address);
    }
    return false;
}

// A move that only converts or narrows a whole number leaves just its check.
static bool is_needless_move(const Plan *plan, const Step *step) {
    return step->code.op == OP_MOVE_32 && !is_held_as_float(vreg_at(plan, step->code.a)) &&
           is_wide_kind(vreg_at(plan, step->code.a)->kind) == is_wide_kind(step->source) &&
           !is_changed_soon(plan, step, vreg_at(plan, step->code.b)->slot);
}

static void share_result(Lowering *lowering, Step *step) {
    const Plan *plan = lowering->plan;
    const Vreg *result = vreg_at(plan, step->code.a);
    const Step *earlier = find_same_expression(plan, step, step->code.op);
    if (is_needless_move(plan, step)) {
        lowering->vregs[result->slot] = step->code.b + 1;
        step->code = (Instruction){.op = OP_REQUIRE, .a = step->code.b};
    } else if (earlier && vreg_at(plan, earlier->code.a)->kind == result->kind &&
               is_within(earlier->limit, step->limit)) {
        lowering->vregs[result->slot] = earlier->code.a + 1;
        step->is_dropped = true;
    }
}

static bool lower_steps(Lowering *lowering) {
    Plan *plan = lowering->plan;
    bool is_settled = true;
    LIST_EACH (Step, step, plan->steps) {
        name_vregs(lowering, step);
        is_settled &= settle_step(plan, step);
        step->is_dropped = false;
        if (makes_plain_temporary(plan, step))
            share_result(lowering, step);
    }
    return is_settled;
}

void lower_run(Plan *plan) {
    int slots = plan->runtime->variables.slots.count;
    Lowering lowering = {plan, plan_allocate(plan, slots, sizeof(int)),
                         plan_allocate(plan, slots, sizeof(bool))};
    find_written_slots(&lowering);
    make_lasting_vregs(&lowering);
    int lasting = plan->vregs.count;
    while (!lower_steps(&lowering))
        plan->vregs.count = lasting;
}
