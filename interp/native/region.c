#include "native/region.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

bool region_admits(const Entry *entry, const Machine *machine) {
    LIST_EACH (Precondition, precondition, entry->preconditions)
        if (!is_within(exactly(slot_number(machine, precondition->slot)), precondition->range))
            return false;
    return true;
}

#define EACH_VARIABLE(vreg, region)                                  \
    for (const Vreg *vreg = (region)->vregs.items + ARGUMENT_LIMIT;  \
         vreg < (region)->vregs.items + (region)->variables; vreg++) \
        if (vreg->role == SLOT_VARIABLE)

bool region_guesses_hold(const Region *region, const Machine *machine, Guesses *guesses) {
    bool all_hold = true;
    EACH_VARIABLE (vreg, region)
        if (vreg->shape || vreg->guess != GUESS_NOTHING)
            all_hold &= guess_holds(guesses, machine, vreg->slot, vreg->guess, vreg->shape);
    return all_hold;
}

Exit region_run(const Entry *entry, Machine *machine) {
    Region *region = entry->region;
    Runtime *runtime = machine->runtime;
    Value *homes = region->state->homes;
    EACH_VARIABLE (vreg, region) {
        Value value = slot_value(machine, vreg->slot);
        if (vreg->is_whole && vreg->shape)
            guess_convert(runtime, vreg->shape, true);
        else if (vreg->is_whole)
            value = whole_of_value(runtime, value, vreg->kind);
        homes[vreg - region->vregs.items] =
            vreg->shape ? (Value){.wide = (intptr_t)vreg->shape->elements} : value;
    }
    runtime->variables.copies = homes + ARGUMENT_LIMIT;
    runtime->variables.copy_count = region->variables - ARGUMENT_LIMIT;
    region->state->base = region->root =
        machine->stack.top - region->frames.items[entry->frame].depth;
    Trampoline *trampoline =
        (Trampoline *)(uintptr_t)region->code; // NOLINT(performance-no-int-to-ptr)
    trampoline(homes, region->code + entry->offset);
    return region->exits.items[region->state->exit];
}

// The slot's kind decides, since a whole float and an integer may share a vreg.
static void write_back(const Region *region, int vreg, int slot, Runtime *runtime) {
    Value value = region->state->homes[vreg];
    Kind kind = runtime->variables.slots.items[slot].kind;
    bool converts = is_float_kind(kind) && !is_held_as_float(&region->vregs.items[vreg]);
    runtime->variables.values.items[slot] = converts ? value_of_whole(runtime, value, kind) : value;
}

int region_leave(Region *region, Machine *machine) {
    Runtime *runtime = machine->runtime;
    const State *state = region->state;
    const Snapshot *snapshot = &region->snapshots.items[region->exits.items[state->exit].snapshot];
    runtime->variables.copy_count = 0;
    memcpy(runtime->variables.values.items, state->homes, ARGUMENT_LIMIT * sizeof(Value));
    EACH_VARIABLE (vreg, region) {
        if (vreg->is_whole && vreg->shape)
            guess_convert(runtime, vreg->shape, false);
        else if (vreg->is_written && vreg->slot < runtime->variables.slots.count)
            write_back(region, (int)(vreg - region->vregs.items), vreg->slot, runtime);
    }
    for (int i = 0; i < snapshot->bindings; i++) {
        Binding binding = region->bindings.items[snapshot->first_binding + i];
        write_back(region, binding.vreg, binding.slot, runtime);
    }
    Activation activation = {&region->frames, region->vregs.items, state->homes, region->root,
                             state->base};
    machine->stack.top = frames_write(&activation, snapshot->frame, runtime);
    return snapshot->address;
}

// Pages are writable or executable, never both.
void region_set_code(Region *region, const Buffer *code) {
    void *pages =
        mmap(NULL, code->length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return;
    memcpy(pages, code->bytes, code->length);
    if (mprotect(pages, code->length, PROT_READ | PROT_EXEC)) {
        munmap(pages, code->length);
        return;
    }
    region->code = pages;
    region->size = code->length;
}

void region_free(Region *region) {
    if (region->code)
        munmap(region->code, region->size);
    LIST_EACH (Entry, entry, region->entries)
        LIST_FREE(entry->preconditions);
    LIST_EACH (Vreg, vreg, region->vregs)
        free((void *)vreg->shape);
    LIST_FREE(region->vregs);
    LIST_FREE(region->frames);
    LIST_FREE(region->entries);
    LIST_FREE(region->exits);
    LIST_FREE(region->snapshots);
    LIST_FREE(region->bindings);
    free(region->state);
    free(region);
}
