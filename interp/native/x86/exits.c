#include "native/x86/exits.h"

#include <assert.h>

#include "native/x86/operands.h"

static bool holds_the_same(const Held *one, const Held *other) {
    EACH_HELD (reg, *one)
        if (one->vregs[reg] != other->vregs[reg])
            return false;
    return one->registers == other->registers;
}

static int find_exit(Generator *gen, Guard guard) {
    const Step *step = gen->step;
    Region *region = gen->region;
    assert(step_may_exit(gen->graph, step));
    Exit exit = {step->snapshot, op_of(step) == OP_EXIT && step->code.a,
                 step->guard == GUARDS_HOISTING ? GUARDS_HOISTING : guard, 0};
    if (exit.guard == GUARDS_HOISTING)
        exit.subject = region->snapshots.items[step->snapshot].address;
    else if (guard)
        exit.subject = guard == GUARDS_VARIABLE ? step->guarded : step->address;
    for (int i = region->exits.count - 1;
         i >= 0 && region->exits.items[i].snapshot == exit.snapshot; i--) {
        const Exit *other = &region->exits.items[i];
        if (other->is_boundary == exit.is_boundary && other->guard == exit.guard &&
            other->subject == exit.subject && holds_the_same(&gen->stubs.items[i].held, &gen->kept))
            return i;
    }
    LIST_PUSH(region->exits, exit);
    LIST_PUSH(gen->stubs, (ExitStub){x86_label(gen->out), gen->kept});
    return gen->stubs.count - 1;
}

int exit_index(Generator *gen) {
    return find_exit(gen, GUARDS_NOTHING);
}

int guard_exit(Generator *gen, Guard guard) {
    int index = find_exit(gen, guard);
    return gen->stubs.items[index].label;
}

int side_exit(Generator *gen) {
    return guard_exit(gen, GUARDS_NOTHING);
}

bool stores_on_arrival(const Block *block) {
    return block->predecessors.count &&
           (op_of(last_step(block->predecessors.items[0])) == OP_RETURN ||
            (block->predecessors.count == 1 && !block->is_entry));
}

int way_to(Generator *gen, const Block *block) {
    Held ending = registers_ending_before(gen->graph, gen->node, block);
    if (!ending.registers || stores_on_arrival(block))
        return block->index;
    int label = x86_label(gen->out);
    begin_cold(gen, label);
    store_held(gen, ending);
    end_cold(gen, block->index);
    return label;
}

void begin_cold(Generator *gen, int label) {
    gen->out->section = SECTION_COLD;
    x86_bind(gen->out, label);
}

void end_cold(Generator *gen, int next_label) {
    x86_jump(gen->out, ALWAYS, next_label);
    gen->out->section = SECTION_HOT;
}

void store_held(Generator *gen, Held held) {
    EACH_HELD (reg, held)
        store_in_home(gen, held.vregs[reg], (Register)reg);
}

void write_exit_stubs(Generator *gen, int leave) {
    for (int i = 0; i < gen->stubs.count; i++) {
        begin_cold(gen, gen->stubs.items[i].label);
        store_held(gen, gen->stubs.items[i].held);
        x86_load_bits(gen->out, RAX, i);
        end_cold(gen, leave);
    }
}
