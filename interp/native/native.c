// Finds hot code, keeps its regions, and goes in and out of them.
#include "native/native.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "base/process.h"
#include "native/x86/generate.h"

enum {
    JUMPS_BETWEEN_OFFERS = 53, // a prime, so that no loop is always missed
    HOT = 24,                  // offers at one address
    CODE_LIMIT = 32 << 20,
    ENTRY_COST = 16,     // in jumps, for an entry and for each guess that it checks
    DEBT_LIMIT = 100000, // the debt at which the VM repays it all
    TURNS_BETWEEN_POLLS = 1 << 14,
    JUMPS_TO_POLL = 140, // enough statements for the traps to look at the clock and the keys
};

// What is known of one address.
typedef struct {
    Region *region;
    const Entry *entry;
    int heat;
} Site;

struct Native {
    bool eager;
    int nesting; // of real calls, before they are unwound and the VM takes one
    NativeState state;
    Site *sites; // NULL until the first offer
    Guesses guesses;
    LIST(Region *) regions;
    size_t bytes;
    const Region *running;
    int debt;
    bool is_repaying;
    NativeTotals totals;
};

// Real calls may fill a quarter of the processor's stack.
static int safe_nesting(void) {
    enum { CALL_BYTES = 16, USUAL_STACK = 8 << 20 };
    struct rlimit stack = {0};
    getrlimit(RLIMIT_STACK, &stack);
    return (int)(MIN(stack.rlim_cur, USUAL_STACK)) / 4 / CALL_BYTES;
}

Native *native_new(bool eager) {
    Native *native = NULL;
    if (generate_is_possible()) {
        native = allocate(1, sizeof *native);
        native->eager = eager;
    }
    return native;
}

void native_forget(Native *native) {
    if (!native)
        return;
    for (int i = 0; i < native->regions.count; i++)
        region_free(native->regions.items[i]);
    LIST_FREE(native->regions);
    free(native->sites);
    guesses_free(&native->guesses);
    *native = (Native){.eager = native->eager, .totals = native->totals};
}

void native_free(Native *native) {
    native_forget(native);
    free(native);
}

NativeTotals native_totals(const Native *native) {
    return native->totals;
}

static Site *site_at(Native *native, const Machine *machine) {
    if (!native->sites) {
        native->nesting = safe_nesting();
        native->sites = allocate(machine->code->instructions.count, sizeof(Site));
        guesses_init(&native->guesses, machine);
    }
    return &native->sites[machine->runtime->address];
}

static void compile_here(Native *native, Machine *machine) {
    double started = process_seconds();
    Region *region = region_compile(machine, &native->guesses, &native->state);
    if ((native->totals.is_refused = !region))
        return;
    LIST_PUSH(native->regions, region);
    LIST_EACH (Entry, entry, region->entries)
        if (entry->address == machine->runtime->address || !native->guesses.varies[entry->address])
            native->sites[entry->address] = (Site){region, entry, 0};
    native->bytes += region->size;
    native->totals.regions++;
    native->totals.instructions += region->instructions;
    native->totals.bytes += region->size;
    native->totals.seconds += process_seconds() - started;
}

static void retire(Native *native, const Region *region) {
    native->totals.wrong_guesses++;
    LIST_EACH (Entry, entry, region->entries)
        if (native->sites[entry->address].region == region)
            native->sites[entry->address] = (Site){0};
}

static void abandon(void *context, Machine *machine) {
    Native *native = context;
    if (native->running)
        guesses_undo(&native->running->guessed, machine->runtime);
    native->running = NULL;
}

// Returns whether it has left where other machine code may take over.
static bool run(Native *native, Machine *machine, Site site) {
    Runtime *runtime = machine->runtime;
    Stack *stack = &machine->stack;
    if (!region_admits(site.region, site.entry, machine)) {
        native->totals.wrong_guesses++;
        native->guesses.varies[runtime->address] = true;
        native->sites[runtime->address] = (Site){0};
        return true;
    }
    if (!guesses_apply(&native->guesses, &site.region->guessed, machine)) {
        retire(native, site.region);
        return true;
    }
    native->state.frame_limit =
        stack->limit - stack->top > native->nesting ? stack->top + native->nesting : stack->limit;
    native->state.turns_left = TURNS_BETWEEN_POLLS;
    native->running = site.region;
    native->totals.entries++;
    Trampoline *trampoline =
        (Trampoline *)(uintptr_t)site.region->code; // NOLINT(performance-no-int-to-ptr)
    Exit exit = site.region->exits.items[trampoline(runtime->variables.values.items,
                                                    site.region->code + site.entry->offset)];
    abandon(native, machine);
    runtime->address = exit.address;
    if (exit.guard == GUARDS_VARIABLE)
        native->guesses.of_slots[exit.subject] = exit.weaker_guess;
    else if (exit.guard == GUARDS_INSTRUCTION)
        native->guesses.not_whole[exit.subject] = true;
    if (exit.guard)
        retire(native, site.region);
    return exit.is_edge;
}

// Entering and leaving a region costs more than a short stay gains. So each entry adds to a debt,
// counted in jumps. When the debt is large, the VM runs that many jumps itself. This limits the
// cost of a region that is left at once, again and again.
static void charge(Native *native, Site site) {
    native->debt += ENTRY_COST * (1 + site.region->guessed.count) + site.entry->preconditions.count;
    native->is_repaying = native->debt > DEBT_LIMIT;
}

// A repeatable run and a recording fix the very statement at which an event comes.
static bool needs_vm(const Machine *machine) {
    const Runtime *runtime = machine->runtime;
    return machine->code->watched &&
           (machine->code->needs_vm || runtime->options.clock || runtime->counts_polls ||
            !machine->code->instructions.items[runtime->address].b);
}

// The more has been compiled already, the hotter code must be.
static int offer(void *context, Machine *machine) {
    Native *native = context;
    if (needs_vm(machine) || native->totals.is_refused)
        return JUMPS_BETWEEN_CHECKS;
    for (bool has_run = false;; has_run = true) {
        if (native->is_repaying) {
            native->is_repaying = (native->debt -= JUMPS_BETWEEN_OFFERS) > 0;
            return JUMPS_BETWEEN_OFFERS;
        }
        if (native->bytes > CODE_LIMIT)
            native_forget(native);
        Site *site = site_at(native, machine);
        if (!site->region && (native->eager || ++site->heat >= HOT + (int)(native->bytes >> 12)))
            compile_here(native, machine);
        if (!site->region)
            return has_run ? 0 : JUMPS_BETWEEN_OFFERS;
        if (!native->eager)
            charge(native, *site);
        bool may_go_on = run(native, machine, *site);
        if (machine->code->watched && !pending_signal)
            return JUMPS_TO_POLL;
        if (!may_go_on || pending_signal)
            return 0;
    }
}

Accelerator native_accelerator(Native *native) {
    return (Accelerator){native, offer, abandon};
}
