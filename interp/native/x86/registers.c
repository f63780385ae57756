#include "native/x86/registers.h"

#include <math.h>
#include <stdlib.h>

#include "native/control_flow.h"

typedef struct {
    int vreg;
    double weight;
    IntList steps; // after which it is alive
    bool crosses_call;
    bool is_read_by_routine, is_read_elsewhere;
} LiveRange;

bool register_survives_calls(Register reg) {
    return reg >= R12 && reg <= R15;
}

static void note_uses(Plan *plan, int index, LiveRange *lives) {
    const Step *step = step_at(plan, index);
    const char *roles = opcode_roles(step->code.op);
    Liveness *liveness = &plan->liveness;
    for (int i = 0; roles[i] && !step->is_dropped; i++) {
        int vreg = step->code.operand[i];
        if (!instruction_has_slot(&step->code, i))
            continue;
        SlotRole role = vreg_at(plan, vreg)->role;
        if (role == SLOT_CONSTANT || role == SLOT_ARGUMENT)
            continue;
        if (roles[i] != 'w') {
            set_add(set_at(liveness, liveness->reads, index), vreg);
            *(step->is_called ? &lives[vreg].is_read_by_routine : &lives[vreg].is_read_elsewhere) =
                true;
        }
        if (roles[i] != 'r')
            set_add(set_at(liveness, liveness->writes, index), vreg);
        // A temporary's live range is short, so its register costs the others little.
        lives[vreg].weight += ldexp(role == SLOT_TEMPORARY ? 8 : 1, 2 * step->depth);
    }
}

// A local that only this region reads is not stored when it changes, but at the side exits.
static bool is_stored_late(const Plan *plan, int vreg, const LiveRange *live) {
    const Vreg *about = vreg_at(plan, vreg);
    return slot_at(plan, about->slot)->ownership != SHARED && !is_float_kind(about->kind) &&
           !plan->machine->is_inspected && !plan->leaves_routine && live->is_read_by_routine &&
           !live->is_read_elsewhere;
}

static void note_lives(Plan *plan, int index, LiveRange *lives) {
    const Step *step = step_at(plan, index);
    const Liveness *liveness = &plan->liveness;
    const uint64_t *reads = set_at(liveness, liveness->reads, index);
    const uint64_t *writes = set_at(liveness, liveness->writes, index);
    bool calls = !step->is_dropped && calls_out(plan, step);
    EACH_BIT (vreg, set_at(liveness, liveness->after, index), liveness->words) {
        LIST_PUSH(lives[vreg].steps, index);
        lives[vreg].crosses_call |= calls && !set_has(writes, vreg);
    }
    // A call's arguments and results travel through memory.
    EACH_BIT (vreg, reads, liveness->words)
        vreg_at(plan, vreg)->is_stored |= calls;
    EACH_BIT (vreg, writes, liveness->words) {
        LIST_PUSH(lives[vreg].steps, index);
        vreg_at(plan, vreg)->is_stored |= calls;
    }
    if (step->is_entry)
        EACH_BIT (vreg, set_at(liveness, liveness->before, index), liveness->words)
            LIST_PUSH(lives[vreg].steps, plan->steps.count + index);
}

// What the VM would need after a restart must last until no step can go back there. A call that
// raises stores nothing on its way out.
static void note_late_stores(Plan *plan, int index, LiveRange *lives) {
    const Step *step = step_at(plan, index);
    const Liveness *liveness = &plan->liveness;
    bool is_last = index + 1 == plan->steps.count || step[1].restart != step->restart;
    bool calls = !step->is_dropped && calls_out(plan, step);
    bool has_result = *opcode_roles(step->code.op) == 'w' && step->code.a != NO_VREG;
    // An integer without a limit is written when nothing can fail any more.
    bool is_safe = is_last && has_result && !needs_check(step) &&
                   !is_float_kind(vreg_at(plan, step->code.a)->kind);
    if (has_result && needs_check(step)) // its register is spoilt before the check
        vreg_at(plan, step->code.a)->is_stored |=
            vreg_at(plan, step->code.a)->role == SLOT_VARIABLE;
    EACH_BIT (vreg, set_at(liveness, liveness->before, step->restart), liveness->words) {
        if (!is_stored_late(plan, vreg, &lives[vreg]))
            continue;
        vreg_at(plan, vreg)->is_stored |= calls;
        if (!is_safe)
            LIST_PUSH(lives[vreg].steps, index);
    }
}

static int by_weight(const void *left, const void *right) {
    const LiveRange *a = left, *b = right;
    return a->weight != b->weight ? (a->weight < b->weight ? 1 : -1) : a->vreg - b->vreg;
}

static Register free_register(const Vreg *vreg, uint32_t taken, bool is_lasting) {
    static const Register general[] = {RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15};
    int count = is_held_as_float(vreg) ? XMM15 - XMM4 + 1 : COUNT_OF(general);
    for (int i = 0; i < count; i++) {
        Register reg = is_held_as_float(vreg) ? XMM4 + i : general[is_lasting ? count - 1 - i : i];
        if (!(taken >> reg & 1))
            return reg;
    }
    return NO_REGISTER;
}

void registers_assign(Plan *plan) {
    int count = plan->vregs.count;
    LiveRange *lives = plan_allocate(plan, count, sizeof *lives);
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
        lives[i].vreg = i;
    qsort(lives, count, sizeof *lives, by_weight);

    // After each step, and then before each entry.
    uint32_t *in_use = plan_allocate(plan, 2 * (size_t)plan->steps.count, sizeof *in_use);
    for (LiveRange *live = lives; live < lives + count; live++) {
        Vreg *vreg = vreg_at(plan, live->vreg);
        uint32_t taken = 0;
        LIST_EACH (int, step, live->steps)
            taken |= in_use[*step];
        vreg->reg = live->weight ? free_register(vreg, taken, live->crosses_call) : NO_REGISTER;
        LIST_EACH (int, step, live->steps)
            in_use[*step] |= vreg->reg == NO_REGISTER ? 0 : 1U << vreg->reg;
        vreg->is_stored |=
            (vreg->role != SLOT_TEMPORARY && !is_stored_late(plan, live->vreg, live)) ||
            vreg->reg == NO_REGISTER || (vreg->crosses_restart && !vreg->is_whole) ||
            (live->crosses_call && !register_survives_calls(vreg->reg));
        LIST_FREE(live->steps);
    }
}
