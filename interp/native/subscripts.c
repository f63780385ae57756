// Which operands are subscripts, and what their checks make sure of.
#include "native/plan.h"

enum { LOOK_AHEAD = 60 };

bool has_subscript(const Instruction *instruction, int operand) {
    Opcode op = instruction->op;
    if (is_element_access(op))
        return operand == 2 && !instruction->d;
    return op == OP_OFFSET ? operand >= 2 : op == OP_CHAR_AT && operand == 2;
}

Range subscripts_of(const Plan *plan, const Step *step, int operand) {
    const Array *shape = plan->cells.items[step->code.b].shape;
    if (step->code.op == OP_CHAR_AT)
        return (Range){1, plan->runtime->dialect->string_limit};
    if (!shape)
        return (Range){0, INT32_MAX};
    uint32_t extent = step->code.op != OP_OFFSET ? shape->length
                      : operand == 2             ? shape->rows
                                                 : shape->columns;
    return (Range){0, extent ? extent - 1 : 0};
}

// An array of another rank has an extent of 0.
bool is_surely_within(const Plan *plan, const Step *step, int operand) {
    if (!has_subscript(&step->code, operand) || !plan->cells.items[step->code.b].shape)
        return false;
    Range allowed = subscripts_of(plan, step, operand);
    return allowed.high > 0 && is_within(step->operands[operand], allowed);
}

bool only_makes_subscript(const Plan *plan, const Step *step) {
    int slot = bytecode_at(plan, step->address)->a;
    const Step *end = plan->steps.items + plan->steps.count;
    if (step->is_kept || slot_at(plan, slot)->role != SLOT_TEMPORARY)
        return false;
    for (const Step *user = step + 1;
         user < end && user->restart == step->restart && user - step < LOOK_AHEAD; user++) {
        const Instruction *instruction = bytecode_at(plan, user->address);
        const char *roles = opcode_roles(instruction->op);
        for (int i = 0; roles[i]; i++)
            if (roles[i] == 't' || (roles[i] == 'r' && instruction->operand[i] == slot))
                return has_subscript(instruction, i);
    }
    return false;
}
