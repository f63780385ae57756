// Finds the checks of subscripts that other checks make needless.
#include "native/plan.h"

enum { LOOK_AROUND = 60 };

// Whether the instruction leaves for the VM unless this operand is from 0 to 32767.
static bool is_subscript(const Instruction *instruction, int operand) {
    Opcode op = instruction->op;
    if (op >= OP_LOAD_32 && op <= OP_ELEMENT_S)
        return operand == 2 && !instruction->d;
    return op == OP_OFFSET ? operand >= 2 : op == OP_CHAR_AT && operand == 2;
}

bool only_makes_subscript(const Plan *plan, const Step *step) {
    int slot = bytecode_at(plan, step->address)->a;
    const Step *end = plan->steps.items + plan->steps.count;
    if (step->is_kept || slot_at(plan, slot)->role != SLOT_TEMPORARY)
        return false;
    for (const Step *user = step + 1;
         user < end && user->restart == step->restart && user - step < LOOK_AROUND; user++) {
        const Instruction *instruction = bytecode_at(plan, user->address);
        const char *roles = opcode_roles(instruction->op);
        for (int i = 0; roles[i]; i++)
            if (roles[i] == 't' || (roles[i] == 'r' && instruction->operand[i] == slot))
                return is_subscript(instruction, i);
    }
    return false;
}

// 0 unless the step checks this operand against an extent that is known.
static uint32_t extent_for(const Plan *plan, const Step *step, int operand) {
    if (step->is_dropped || step->code.op == OP_CHAR_AT || !is_subscript(&step->code, operand))
        return 0;
    const Array *shape = plan->cells.items[step->code.b].shape;
    if (!shape)
        return 0;
    return step->code.op != OP_OFFSET ? shape->length : operand == 2 ? shape->rows : shape->columns;
}

// Looks back along the only way to the step.
static bool is_known_within(const Plan *plan, const Step *step, int cell, uint32_t extent) {
    const Cell *subscript = &plan->cells.items[cell];
    if (subscript->role == SLOT_CONSTANT)
        return (uint32_t)plan->runtime->variables.values.items[subscript->slot].integer < extent;
    for (const Step *other = step;
         other > plan->steps.items && !other->is_target && step - other < LOOK_AROUND;) {
        other--;
        char role = *opcode_roles(other->code.op);
        if (is_call(other->code.op) || ((role == 'w' || role == 'x') && other->code.a == cell))
            return false;
        for (int i = 2; i <= 3; i++)
            if (other->code.operand[i] == cell && extent_for(plan, other, i) - 1 < extent)
                return true;
    }
    return false;
}

void drop_subscript_checks(Plan *plan) {
    LIST_EACH (Step, step, plan->steps)
        for (int i = 2; i <= 3; i++) {
            uint32_t extent = extent_for(plan, step, i);
            step->is_within[i - 2] =
                extent && is_known_within(plan, step, step->code.operand[i], extent);
        }
}
