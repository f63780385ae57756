#include "native/x86/generate.h"

#include "base/process.h"
#include "native/selection.h"
#include "native/x86/arrays.h"
#include "native/x86/control.h"
#include "native/x86/floats.h"
#include "native/x86/integers.h"
#include "native/x86/operands.h"
#include "native/x86/registers.h"
#include "native/x86/strings.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

enum { LEFT, RETURNED }; // the first exits, in the order of their frames' tags

static const Register callers_registers[] = {RBX, RBP, R12, R13, R14, R15};

static int exit_label(Generator *gen, Exit exit, int step) {
    Region *region = gen->region;
    for (int i = region->exits.count - 1; i > RETURNED && i >= region->exits.count - 3; i--) {
        const Exit *other = &region->exits.items[i];
        if (other->address == exit.address && gen->stubs.items[i].step == step &&
            other->guard == exit.guard && other->subject == exit.subject)
            return gen->stubs.items[i].label;
    }
    LIST_PUSH(region->exits, exit);
    LIST_PUSH(gen->stubs, (ExitStub){x86_label(gen->out), step});
    return LIST_LAST(gen->stubs).label;
}

static int label_of(Generator *gen, int step, int address) {
    return step != OUTSIDE ? step
                           : exit_label(gen, (Exit){.address = address, .is_edge = true}, OUTSIDE);
}

int target_label(Generator *gen) {
    return label_of(gen, gen->step->target, instruction_target(&gen->step->code));
}

int side_exit(Generator *gen) {
    return guard_exit(gen, GUARDS_NOTHING);
}

int guard_exit(Generator *gen, Guard guard) {
    const Step *step = gen->step;
    Exit exit = {.address = step_at(gen->plan, step->restart)->address, .guard = guard};
    if (guard == GUARDS_VARIABLE) {
        exit.subject = vreg_of(gen, step->guarded)->slot;
        exit.weaker_guess = vreg_of(gen, step->guarded)->guess + 1;
    } else if (guard == GUARDS_INSTRUCTION) {
        exit.subject = step->address;
    }
    return exit_label(gen, exit, step->restart);
}

void continue_at(Generator *gen, int label) {
    if (label != gen->step - gen->plan->steps.items + 1 || label >= gen->plan->steps.count)
        x86_jump(gen->out, ALWAYS, label);
}

void begin_cold(Generator *gen, int label) {
    gen->out->section = SECTION_COLD;
    x86_bind(gen->out, label);
}

void end_cold(Generator *gen, int next_label) {
    x86_jump(gen->out, ALWAYS, next_label);
    gen->out->section = SECTION_HOT;
}

// A return whose call the VM made lands in the trampoline. The VM then goes on at any of the
// region's returns of that kind, since they all just pop the frame.
static Exit exit_by_return(const Plan *plan, Opcode op) {
    LIST_EACH (Step, step, plan->steps)
        if (step->code.op == op && is_real_return(step))
            return (Exit){.address = step->address};
    return (Exit){.address = NO_ADDRESS};
}

static void write_trampoline(Generator *gen, int leave) {
    Assembler *out = gen->out;
    Frame **top = &gen->plan->machine->stack.top;
    for (int i = 0; i < COUNT_OF(callers_registers); i++)
        x86_push(out, callers_registers[i]);
    x86(out, WIDE | X86_LOAD, SLOTS, direct(RDI));
    x86(out, WIDE | X86_LOAD, TOP, fixed_place(gen, top));
    x86(out, WIDE | X86_STORE, RSP, fixed_place(gen, &gen->state->saved_stack_pointer));
    x86_call_register(out, RSI);
    x86(out, X86_LOAD, RCX, FIELD_AT(TOP, Frame, tag));
    x86(out, X86_ADD, RCX, immediate(RETURNED - FRAME_GOSUB));
    x86_bind(out, leave);
    x86(out, WIDE | X86_STORE, TOP, fixed_place(gen, top));
    x86(out, WIDE | X86_LOAD, RSP, fixed_place(gen, &gen->state->saved_stack_pointer));
    x86(out, X86_LOAD, RAX, direct(RCX));
    for (int i = COUNT_OF(callers_registers) - 1; i >= 0; i--)
        x86_pop(out, callers_registers[i]);
    x86_return(out);
}

static void write_step(Generator *gen, int index) {
    Assembler *out = gen->out;
    const Step *step = gen->step = step_at(gen->plan, index);
    int after = address_after(gen->plan, step->address);
    if (step->is_loop_head)
        x86_align(out, 32);
    x86_bind(out, index);
    if (step->polls) {
        x86_immediate(out, X86_CMP, fixed_place(gen, &pending_signal), 0);
        x86_jump(out, UNEQUAL, side_exit(gen));
    }
    if (step->polls && gen->plan->machine->code->watched) {
        x86_immediate(out, X86_SUB, fixed_place(gen, &gen->state->turns_left), 1);
        x86_jump(out, NEGATIVE, side_exit(gen));
    }
    if (!step->is_dropped && !write_control_step(gen) && !write_float_step(gen) &&
        !write_integer_step(gen) && !write_array_step(gen) && !write_string_step(gen))
        x86_jump(out, ALWAYS, side_exit(gen));
    else if (after != NO_ADDRESS && !step->is_inlined)
        continue_at(gen, label_of(gen, step->next, after));
}

static void note_preconditions(const Plan *plan, int index, Entry *entry) {
    const uint64_t *alive = set_at(&plan->liveness, plan->liveness.before, index);
    for (int i = 0; i < plan->tracked.count; i++) {
        const Vreg *vreg = &plan->vregs.items[plan->tracked.items[i]];
        Range known = step_at(plan, index)->known[i];
        if (set_has(alive, plan->tracked.items[i]) && !is_within(vreg->range, known))
            LIST_PUSH(entry->preconditions, (Precondition){vreg->slot, known});
    }
    LIST_EACH (Vreg, vreg, plan->vregs)
        if (vreg->role == SLOT_CONSTANT && slot_at(plan, vreg->slot)->role == SLOT_VARIABLE)
            LIST_PUSH(entry->preconditions, (Precondition){vreg->slot, vreg->range});
}

// An entry's offset is a label until the code is linked.
static void write_entry(Generator *gen, int index) {
    const Plan *plan = gen->plan;
    const Step *step = step_at(plan, index);
    Entry entry = {step->address, x86_label(gen->out), step->top_frame, {0}};
    note_preconditions(plan, index, &entry);
    LIST_PUSH(gen->region->entries, entry);
    begin_cold(gen, entry.offset);
    EACH_BIT (vreg, set_at(&plan->liveness, plan->liveness.before, index), plan->liveness.words)
        reload(gen, vreg);
    end_cold(gen, index);
}

static void store_locals(Generator *gen, int step) {
    const Plan *plan = gen->plan;
    if (step == OUTSIDE)
        return;
    EACH_BIT (vreg, set_at(&plan->liveness, plan->liveness.before, step), plan->liveness.words) {
        const Vreg *about = vreg_of(gen, vreg);
        if (about->role == SLOT_VARIABLE && !about->is_stored)
            store_as(gen, slot_place(about), vreg, about->kind);
    }
}

Buffer generate_region(Plan *plan, NativeState *state, Region *region) {
    Assembler *out = &(Assembler){0};
    registers_assign(plan);
    Generator gen = {.plan = plan, .state = state, .region = region, .out = out};
    for (int i = 0; i < plan->steps.count; i++)
        x86_label(out);
    int leave = x86_label(out);
    for (int i = LEFT; i <= RETURNED; i++) {
        LIST_PUSH(region->exits, exit_by_return(plan, i == LEFT ? OP_LEAVE : OP_RETURN));
        LIST_PUSH(gen.stubs, (ExitStub){leave, OUTSIDE});
    }
    write_trampoline(&gen, leave);
    for (int i = 0; i < plan->steps.count; i++) {
        write_step(&gen, i);
        if (step_at(plan, i)->is_entry)
            write_entry(&gen, i);
    }
    for (int i = RETURNED + 1; i < gen.stubs.count; i++) {
        begin_cold(&gen, gen.stubs.items[i].label);
        store_locals(&gen, gen.stubs.items[i].step);
        x86_load_bits(out, RCX, i);
        end_cold(&gen, leave);
    }
    x86_link(out);
    LIST_EACH (Entry, entry, region->entries)
        entry->offset = x86_offset(out, entry->offset);
    LIST_EACH (Vreg, vreg, plan->vregs)
        if (vreg->guess != GUESS_NOTHING || vreg->shape)
            LIST_PUSH(region->guessed,
                      (Guessed){vreg->slot, vreg->guess, vreg->shape ? *vreg->shape : (Array){0}});
    region->instructions = plan->steps.count;
    LIST_FREE(gen.stubs);
    return x86_finish(out);
}

bool generate_is_possible(void) {
#ifdef __x86_64__
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    __cpuid(1, eax, ebx, ecx, edx);
    return ecx & bit_SSE4_1;
#else
    return false;
#endif
}
