#include "native/restarts.h"

static bool is_numeric_jump(Opcode op) {
    return op == OP_JUMP || (op >= OP_IF_EQ_I && op <= OP_IF_LE_D);
}

static bool has_effect(const Plan *plan, const Instruction *instruction) {
    Opcode op = instruction->op;
    if (op != OP_BUILTIN && *opcode_roles(op) == 'w')
        return slot_at(plan, instruction->a)->role == SLOT_VARIABLE;
    return !is_numeric_jump(op) && op != OP_IF_EQ_S && op != OP_IF_NE_S && op != OP_REQUIRE &&
           op != OP_RAISE_UNLESS && op != OP_SAVE_32 && op != OP_SAVE_64;
}

static bool may_leave(const Plan *plan, const Instruction *instruction) {
    if (instruction->op == OP_MOVE_32 || instruction->op == OP_MOVE_64)
        return is_float_kind(slot_at(plan, instruction->a)->kind);
    return !is_numeric_jump(instruction->op) && instruction->op != OP_BUILTIN &&
           instruction->op != OP_BUILTIN_S;
}

// Marks each step whose temporary is read after a later restart point.
static void mark_crossing_temporaries(Plan *plan) {
    int count = plan->steps.count;
    int *makers = plan_allocate(plan, plan->runtime->variables.slots.count, sizeof *makers);
    bool *is_used = plan_allocate(plan, count, sizeof *is_used); // as a restart
    for (int i = count - 1, leaves = false; i >= 0; i--) {
        const Step *step = step_at(plan, i);
        leaves |= may_leave(plan, bytecode_at(plan, step->address));
        if (step->restart == i) {
            is_used[i] = leaves;
            leaves = false;
        }
    }
    for (int i = 0, latest = 0; i < count; i++) {
        const Instruction *instruction = bytecode_at(plan, step_at(plan, i)->address);
        const char *roles = opcode_roles(instruction->op);
        latest = is_used[i] ? i : latest;
        for (int j = 0; roles[j]; j++) {
            int slot = instruction->operand[j];
            if (roles[j] == 'r' && slot != NO_SLOT && slot_at(plan, slot)->role == SLOT_TEMPORARY)
                plan->steps.items[makers[slot]].crosses_restart |= makers[slot] < latest;
        }
        if (*roles == 'w' && instruction->a != NO_SLOT)
            makers[instruction->a] = i;
    }
}

void restarts_run(Plan *plan) {
    LIST_EACH (Step, step, plan->steps) {
        bool is_fresh = step == plan->steps.items || step->is_target ||
                        code_starts_statement(plan->machine->code, step->address) ||
                        has_effect(plan, bytecode_at(plan, step[-1].address));
        step->restart = is_fresh ? (int)(step - plan->steps.items) : step[-1].restart;
    }
    mark_crossing_temporaries(plan);
}
