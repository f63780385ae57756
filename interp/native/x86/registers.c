// Gives registers to the cells, the busiest first. A cell keeps its register all its life, and
// shares it with those that are never alive at the same time.
#include <math.h>
#include <stdlib.h>

#include "native/plan.h"

typedef struct {
    int cell;
    double weight;
    IntList steps; // behind which it is alive
    bool crosses_call;
    bool is_read_by_routine, is_read_elsewhere;
} Life;

bool survives_calls(Register reg) {
    return reg >= R12 && reg <= R15;
}

bool calls_out(const Plan *plan, const Step *step) {
    const Instruction *code = &step->code;
    Opcode op = code->op;
    if (op == OP_POWER_F || op == OP_POWER_D)
        return !step->is_whole;
    if (op == OP_FOR_F)
        return is_held_as_float(&plan->cells.items[code->b]) ||
               is_held_as_float(&plan->cells.items[code->c]);
    return op == OP_BUILTIN || op == OP_BUILTIN_S || op == OP_IF_EQ_S || op == OP_IF_NE_S ||
           op == OP_COPY_S || writes_number_text(op) || op == OP_APPEND_S || op == OP_ORDER_S ||
           op == OP_SET_CHAR || op == OP_APPEND_CHAR || op == OP_FIND_CHAR;
}

static void note_uses(Plan *plan, int index, Life *lives) {
    const Step *step = &plan->steps.items[index];
    const char *roles = opcode_roles(step->code.op);
    Liveness *liveness = &plan->liveness;
    for (int i = 0; roles[i] && !step->is_dropped; i++) {
        int cell = step->code.operand[i];
        if (!instruction_has_slot(&step->code, i))
            continue;
        SlotRole role = plan->cells.items[cell].role;
        if (role == SLOT_CONSTANT || role == SLOT_ARGUMENT)
            continue;
        if (roles[i] != 'w') {
            set_add(set_at(liveness, liveness->reads, index), cell);
            *(step->is_called ? &lives[cell].is_read_by_routine : &lives[cell].is_read_elsewhere) =
                true;
        }
        if (roles[i] != 'r')
            set_add(set_at(liveness, liveness->writes, index), cell);
        // A temporary's life is short, so its register costs the others little.
        lives[cell].weight += ldexp(role == SLOT_TEMPORARY ? 8 : 1, 2 * step->depth);
    }
}

// A local whose every reader is in sight is stored only if it is alive when the code leaves.
static bool is_stored_late(const Plan *plan, int cell, const Life *life) {
    const Cell *about = &plan->cells.items[cell];
    return slot_at(plan, about->slot)->ownership != SHARED && !is_float_kind(about->kind) &&
           !plan->machine->is_inspected && !plan->leaves_routine && life->is_read_by_routine &&
           !life->is_read_elsewhere;
}

static void note_lives(Plan *plan, int index, Life *lives) {
    const Step *step = &plan->steps.items[index];
    const Liveness *liveness = &plan->liveness;
    const uint64_t *reads = set_at(liveness, liveness->reads, index);
    const uint64_t *writes = set_at(liveness, liveness->writes, index);
    bool calls = !step->is_dropped && calls_out(plan, step);
    plan->calls_out |= calls;
    EACH_BIT (cell, set_at(liveness, liveness->after, index), liveness->words) {
        LIST_PUSH(lives[cell].steps, index);
        lives[cell].crosses_call |= calls && !set_has(writes, cell);
    }
    // A call's arguments and results travel through memory.
    EACH_BIT (cell, reads, liveness->words)
        plan->cells.items[cell].is_stored |= calls;
    EACH_BIT (cell, writes, liveness->words) {
        LIST_PUSH(lives[cell].steps, index);
        plan->cells.items[cell].is_stored |= calls;
    }
    if (step->is_entry)
        EACH_BIT (cell, set_at(liveness, liveness->before, index), liveness->words)
            LIST_PUSH(lives[cell].steps, plan->steps.count + index);
}

// What the VM would need after a restart must last until no step can go back there. A call that
// raises stores nothing on its way out.
static void note_late_stores(Plan *plan, int index, Life *lives) {
    const Step *step = &plan->steps.items[index];
    const Liveness *liveness = &plan->liveness;
    bool is_last = index + 1 == plan->steps.count || step[1].restart != step->restart;
    bool calls = !step->is_dropped && calls_out(plan, step);
    // An integer is written when nothing can fail any more.
    bool is_safe = is_last && *opcode_roles(step->code.op) == 'w' && step->code.a != NO_CELL &&
                   !is_float_kind(plan->cells.items[step->code.a].kind);
    EACH_BIT (cell, set_at(liveness, liveness->before, step->restart), liveness->words) {
        if (!is_stored_late(plan, cell, &lives[cell]))
            continue;
        plan->cells.items[cell].is_stored |= calls;
        if (!is_safe)
            LIST_PUSH(lives[cell].steps, index);
    }
}

static int by_weight(const void *left, const void *right) {
    const Life *a = left, *b = right;
    return a->weight != b->weight ? (a->weight < b->weight ? 1 : -1) : a->cell - b->cell;
}

static Register free_register(const Cell *cell, uint32_t taken, bool is_lasting) {
    static const Register general[] = {RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15};
    int count = is_held_as_float(cell) ? XMM15 - XMM2 + 1 : COUNT_OF(general);
    for (int i = 0; i < count; i++) {
        Register reg = is_held_as_float(cell) ? XMM2 + i : general[is_lasting ? count - 1 - i : i];
        if (!(taken >> reg & 1))
            return reg;
    }
    return NO_REGISTER;
}

void assign_registers(Plan *plan) {
    int count = plan->cells.count;
    Life *lives = allocate(count, sizeof *lives);
    plan->liveness = liveness_new(plan->steps.count, count);
    LIST_EACH (Edge, edge, plan->edges)
        LIST_PUSH(plan->liveness.edges, *edge);
    for (int i = 0; i < plan->steps.count; i++)
        note_uses(plan, i, lives);
    liveness_solve(&plan->liveness);
    for (int i = 0; i < plan->steps.count; i++) {
        note_lives(plan, i, lives);
        note_late_stores(plan, i, lives);
    }
    for (int i = 0; i < count; i++)
        lives[i].cell = i;
    qsort(lives, count, sizeof *lives, by_weight);

    // Behind each step, and then before each entry.
    uint32_t *in_use = allocate(2 * (size_t)plan->steps.count, sizeof *in_use);
    for (Life *life = lives; life < lives + count; life++) {
        Cell *cell = &plan->cells.items[life->cell];
        uint32_t taken = 0;
        LIST_EACH (int, step, life->steps)
            taken |= in_use[*step];
        if (life->weight)
            cell->reg = free_register(cell, taken, life->crosses_call);
        LIST_EACH (int, step, life->steps)
            in_use[*step] |= cell->reg == NO_REGISTER ? 0 : 1U << cell->reg;
        cell->is_stored |=
            (cell->role != SLOT_TEMPORARY && !is_stored_late(plan, life->cell, life)) ||
            cell->reg == NO_REGISTER || (cell->is_kept && !cell->is_whole) ||
            (life->crosses_call && !survives_calls(cell->reg));
        LIST_FREE(life->steps);
    }
    free(in_use);
    free(lives);
}
