// Puts cells in the place of slots, and drops the steps whose result some cell has already.
#include <stdlib.h>
#include <string.h>

#include "native/plan.h"

enum { LOOK_BACK = 40 };

typedef struct {
    Plan *plan;
    int *cells;       // for each slot, its present cell plus one
    bool *is_written; // for each slot, anywhere in the region
} Lowering;

static bool is_number_kind(Kind kind) {
    return kind == KIND_INTEGER || is_float_kind(kind);
}

// A whole variable that the region only reads is taken for a constant.
static bool is_constant(const Lowering *lowering, const Cell *cell) {
    const Plan *plan = lowering->plan;
    if (cell->role != SLOT_VARIABLE)
        return cell->role == SLOT_CONSTANT;
    return plan->is_bold && !lowering->is_written[cell->slot] && is_number_kind(cell->kind) &&
           guess_from(number_in(plan->runtime, cell->slot)) <= GUESS_WHOLE;
}

static void describe_constant(const Plan *plan, Cell *cell) {
    cell->role = SLOT_CONSTANT;
    if (is_number_kind(cell->kind))
        cell->range = exactly(number_in(plan->runtime, cell->slot));
    cell->is_whole = is_float_kind(cell->kind) && guess_from(cell->range.low) <= GUESS_WHOLE;
}

static int new_cell(Lowering *lowering, int slot) {
    Plan *plan = lowering->plan;
    const Slot *about = slot_at(plan, slot);
    Cell cell = {.slot = slot,
                 .role = about->role,
                 .kind = about->kind,
                 .range = range_of_kind(plan, about->kind),
                 .guess = GUESS_NOTHING,
                 .reg = NO_REGISTER};
    if (is_constant(lowering, &cell))
        describe_constant(plan, &cell);
    else if (cell.role == SLOT_VARIABLE && is_float_kind(cell.kind))
        set_guess(plan, &cell, guess_for(plan->guesses, plan->runtime, slot));
    else if (cell.kind == KIND_ARRAY)
        cell.shape = guess_shape(plan->guesses, plan->runtime, slot);
    LIST_PUSH(plan->cells, cell);
    return (lowering->cells[slot] = plan->cells.count) - 1;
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
static void make_lasting_cells(Lowering *lowering) {
    const Plan *plan = lowering->plan;
    LIST_EACH (Step, step, plan->steps) {
        const Instruction *instruction = bytecode_at(plan, step->address);
        for (int i = 0; opcode_roles(instruction->op)[i]; i++) {
            int slot = instruction->operand[i];
            if (!instruction_has_slot(instruction, i) ||
                slot_at(plan, slot)->role == SLOT_TEMPORARY)
                continue;
            if (!lowering->cells[slot])
                new_cell(lowering, slot);
            if (!is_element_access(instruction->op) && instruction->op != OP_OFFSET)
                plan->cells.items[lowering->cells[slot] - 1].shape = NULL; // it may get another
        }
    }
    LIST_EACH (Cell, cell, plan->cells)
        if (cell->shape && is_float(cell->shape->type))
            set_guess(plan, cell, guess_for(plan->guesses, plan->runtime, cell->slot));
}

static void name_cells(Lowering *lowering, Step *step) {
    Plan *plan = lowering->plan;
    const Instruction *instruction = bytecode_at(plan, step->address);
    const char *roles = opcode_roles(instruction->op);
    step->code = *instruction;
    for (int i = (int)strlen(roles) - 1; i >= 0; i--) {
        int slot = instruction->operand[i];
        if (!instruction_has_slot(instruction, i))
            continue;
        if (roles[i] == 'w' && slot_at(plan, slot)->role == SLOT_TEMPORARY) {
            new_cell(lowering, slot);
            LIST_LAST(plan->cells).is_kept = step->is_kept;
        }
        if (roles[i] != 'w')
            step->source = slot_at(plan, slot)->kind;
        step->code.operand[i] = lowering->cells[slot] - 1;
    }
}

bool makes_plain_temporary(const Plan *plan, const Step *step) {
    return *opcode_roles(step->code.op) == 'w' && step->code.op != OP_BUILTIN && !step->is_kept &&
           plan->cells.items[step->code.a].role == SLOT_TEMPORARY;
}

Step *step_before(const Plan *plan, const Step *step, const Step *from, int farthest) {
    int index = (int)(step - plan->steps.items);
    bool is_near = index > from->restart && from - step < farthest;
    return is_near && instruction_target(&step[-1].code) == NO_ADDRESS
               ? &plan->steps.items[index - 1]
               : NULL;
}

// An earlier step of the same expression that applies an opcode to the same operands.
static const Step *find_twin(const Plan *plan, const Step *step, Opcode op) {
    size_t size = (strlen(opcode_roles(op)) - 1) * sizeof(int32_t);
    for (const Step *other = step; (other = step_before(plan, other, step, LOOK_BACK));)
        if (other->code.op == op && !other->is_dropped && makes_plain_temporary(plan, other) &&
            !memcmp(other->code.operand + 1, step->code.operand + 1, size))
            return other;
    return NULL;
}

// A/B = INT(A/B), the usual test for a divisor, divides once.
static void share_quotient(const Plan *plan, Step *step) {
    const Step *twin = step->code.op == OP_FLOOR_DIV_F ? find_twin(plan, step, OP_DIV_F) : NULL;
    if (twin)
        step->code = (Instruction){.op = OP_FLOOR_F, .operand = {step->code.a, twin->code.a}};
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
    return step->code.op == OP_MOVE_32 && !is_held_as_float(&plan->cells.items[step->code.a]) &&
           !is_changed_soon(plan, step, plan->cells.items[step->code.b].slot);
}

static void share_result(Lowering *lowering, Step *step) {
    const Plan *plan = lowering->plan;
    const Cell *result = &plan->cells.items[step->code.a];
    const Step *twin = find_twin(plan, step, step->code.op);
    if (is_needless_move(plan, step)) {
        lowering->cells[result->slot] = step->code.b + 1;
        step->code = (Instruction){.op = OP_REQUIRE, .a = step->code.b};
    } else if (twin && plan->cells.items[twin->code.a].kind == result->kind &&
               is_within(twin->limit, step->limit)) {
        lowering->cells[result->slot] = twin->code.a + 1;
        step->is_dropped = true;
    }
}

static bool lower_steps(Lowering *lowering) {
    Plan *plan = lowering->plan;
    bool is_settled = true;
    LIST_EACH (Step, step, plan->steps) {
        name_cells(lowering, step);
        share_quotient(plan, step);
        is_settled &= settle_step(plan, step);
        step->is_dropped = false;
        if (makes_plain_temporary(plan, step))
            share_result(lowering, step);
    }
    return is_settled;
}

void lower(Plan *plan) {
    int slots = plan->runtime->variables.slots.count;
    Lowering lowering = {plan, allocate(slots, sizeof(int)), allocate(slots, sizeof(bool))};
    find_written_slots(&lowering);
    make_lasting_cells(&lowering);
    int lasting = plan->cells.count;
    while (!lower_steps(&lowering))
        plan->cells.count = lasting;
    free(lowering.cells);
    free(lowering.is_written);
}
