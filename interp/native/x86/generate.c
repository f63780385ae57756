// Lays a region out: the gate, the steps, the entries and the exits.
#include "base/process.h"
#include "native/x86/generator.h"

enum { RETURNED }; // the first exit

static const Register callers_registers[] = {RBX, RBP, R12, R13, R14, R15};

static int exit_label(Generator *generator, Exit exit, int step) {
    Region *region = generator->region;
    for (int i = region->exits.count - 1; i > RETURNED && i >= region->exits.count - 3; i--) {
        const Exit *other = &region->exits.items[i];
        if (other->address == exit.address && generator->stubs.items[i].step == step &&
            other->blame == exit.blame && other->culprit == exit.culprit)
            return generator->stubs.items[i].label;
    }
    LIST_PUSH(region->exits, exit);
    LIST_PUSH(generator->stubs, (ExitStub){x86_label(generator->out), step});
    return LIST_LAST(generator->stubs).label;
}

static int label_of(Generator *generator, int step, int address) {
    return step != OUTSIDE
               ? step
               : exit_label(generator, (Exit){.address = address, .is_edge = true}, OUTSIDE);
}

int target_label(Generator *generator) {
    return label_of(generator, generator->step->target, instruction_target(&generator->step->code));
}

int to_vm(Generator *generator) {
    return to_vm_blaming(generator, BLAME_NOTHING);
}

int to_vm_blaming(Generator *generator, Blame blame) {
    const Step *step = generator->step;
    Exit exit = {.address = generator->plan->steps.items[step->restart].address, .blame = blame};
    if (blame == BLAME_VARIABLE) {
        exit.culprit = cell_of(generator, step->blamed)->slot;
        exit.next = cell_of(generator, step->blamed)->guess + 1;
    } else if (blame == BLAME_INSTRUCTION) {
        exit.culprit = step->address;
    }
    return exit_label(generator, exit, step->restart);
}

void continue_at(Generator *generator, int label) {
    if (label != generator->step - generator->plan->steps.items + 1 ||
        label >= generator->plan->steps.count)
        x86_jump(generator->out, ALWAYS, label);
}

void begin_cold(Generator *generator, int label) {
    generator->out->section = SECTION_COLD;
    x86_bind(generator->out, label);
}

void end_cold(Generator *generator, int next_label) {
    x86_jump(generator->out, ALWAYS, next_label);
    generator->out->section = SECTION_HOT;
}

// A return for which machine code made no call comes back to the gate. Any return instruction will
// do for the VM to perform it.
static Exit exit_by_return(const Plan *plan) {
    LIST_EACH (Step, step, plan->steps)
        if (is_real_return(step))
            return (Exit){.address = step->address};
    return (Exit){.address = NO_ADDRESS};
}

static void write_gate(Generator *generator, int leave) {
    Assembler *out = generator->out;
    Frame **top = &generator->plan->machine->stack.top;
    for (int i = 0; i < COUNT_OF(callers_registers); i++)
        x86_push(out, callers_registers[i]);
    x86(out, WIDE | X86_LOAD, SLOTS, direct(RDI));
    x86(out, WIDE | X86_LOAD, TOP, fixed_place(generator, top));
    x86(out, WIDE | X86_STORE, RSP, fixed_place(generator, &generator->anchor->machine_stack));
    x86_call_register(out, RSI);
    x86_load_bits(out, RCX, RETURNED);
    x86_bind(out, leave);
    x86(out, WIDE | X86_STORE, TOP, fixed_place(generator, top));
    x86(out, WIDE | X86_LOAD, RSP, fixed_place(generator, &generator->anchor->machine_stack));
    x86(out, X86_LOAD, RAX, direct(RCX));
    for (int i = COUNT_OF(callers_registers) - 1; i >= 0; i--)
        x86_pop(out, callers_registers[i]);
    x86_return(out);
}

static void write_step(Generator *generator, int index) {
    Assembler *out = generator->out;
    const Step *step = generator->step = &generator->plan->steps.items[index];
    int after = address_after(generator->plan, step->address);
    if (step->is_loop_head)
        x86_align(out, 32);
    x86_bind(out, index);
    if (step->polls) {
        x86_immediate(out, X86_CMP, fixed_place(generator, &pending_signal), 0);
        x86_jump(out, UNEQUAL, to_vm(generator));
    }
    if (!step->is_dropped && !write_control_step(generator) && !write_float_step(generator) &&
        !write_integer_step(generator) && !write_array_step(generator) &&
        !write_string_step(generator))
        x86_jump(out, ALWAYS, to_vm(generator));
    else if (after != NO_ADDRESS && !step->is_inlined)
        continue_at(generator, label_of(generator, step->next, after));
}

static void note_premises(const Plan *plan, int index, Entry *entry) {
    const uint64_t *alive = set_at(&plan->liveness, plan->liveness.before, index);
    for (int i = 0; i < plan->followed.count; i++) {
        const Cell *cell = &plan->cells.items[plan->followed.items[i]];
        Range known = plan->steps.items[index].known[i];
        if (set_has(alive, plan->followed.items[i]) && !is_within(cell->range, known))
            LIST_PUSH(entry->premises, (Premise){cell->slot, known});
    }
    LIST_EACH (Cell, cell, plan->cells)
        if (cell->role == SLOT_CONSTANT && slot_at(plan, cell->slot)->role == SLOT_VARIABLE)
            LIST_PUSH(entry->premises, (Premise){cell->slot, cell->range});
}

// An entry's offset is a label until the code is linked.
static void write_entry(Generator *generator, int index) {
    const Plan *plan = generator->plan;
    const Step *step = &plan->steps.items[index];
    Entry entry = {step->address, x86_label(generator->out), step->top_frame, {0}};
    note_premises(plan, index, &entry);
    LIST_PUSH(generator->region->entries, entry);
    begin_cold(generator, entry.offset);
    EACH_BIT (cell, set_at(&plan->liveness, plan->liveness.before, index), plan->liveness.words)
        reload(generator, cell);
    end_cold(generator, index);
}

static void store_locals(Generator *generator, int step) {
    const Plan *plan = generator->plan;
    if (step == OUTSIDE)
        return;
    EACH_BIT (cell, set_at(&plan->liveness, plan->liveness.before, step), plan->liveness.words) {
        const Cell *about = cell_of(generator, cell);
        if (about->role == SLOT_VARIABLE && !about->is_stored)
            store_as(generator, slot_place(about), cell, about->kind);
    }
}

void generate(const Plan *plan, Anchor *anchor, Region *region, Assembler *out) {
    Generator generator = {.plan = plan, .anchor = anchor, .region = region, .out = out};
    for (int i = 0; i < plan->steps.count; i++)
        x86_label(out);
    int leave = x86_label(out);
    LIST_PUSH(region->exits, exit_by_return(plan));
    LIST_PUSH(generator.stubs, (ExitStub){leave, OUTSIDE});
    write_gate(&generator, leave);
    for (int i = 0; i < plan->steps.count; i++) {
        write_step(&generator, i);
        if (plan->steps.items[i].is_entry)
            write_entry(&generator, i);
    }
    for (int i = RETURNED + 1; i < generator.stubs.count; i++) {
        begin_cold(&generator, generator.stubs.items[i].label);
        store_locals(&generator, generator.stubs.items[i].step);
        x86_load_bits(out, RCX, i);
        end_cold(&generator, leave);
    }
    x86_link(out);
    LIST_EACH (Entry, entry, region->entries)
        entry->offset = x86_offset(out, entry->offset);
    LIST_EACH (Cell, cell, plan->cells)
        if (cell->guess != GUESS_NOTHING || cell->shape)
            LIST_PUSH(region->guessed,
                      (Guessed){cell->slot, cell->guess, cell->shape ? *cell->shape : (Array){0}});
    region->instructions = plan->steps.count;
    LIST_FREE(generator.stubs);
}
