// Finds hot code, keeps its regions, and goes in and out of them.
#include "native/native.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "base/process.h"
#include "native/passes.h"
#include "native/selection.h"
#include "native/x86/generate.h"

enum {
    JUMPS_BETWEEN_OFFERS = 53, // a prime, so that no loop is always missed
    HOT = 24,                  // offers at one address
    HEAD_START = 72,           // that a loop's head has over the places within the loop
    FREE_STEPS = 4000,         // that are compiled as soon as they are hot
    OFFERS_PER_STEP = 8,       // which take the VM about as long as a step takes to compile
    DEEP_RECURSION = 1 << 15,  // frames, for which room is made at once if memory is plentiful
    CODE_LIMIT = 32 << 20,
    ENTRY_COST = 32,     // in jumps, besides one for each variable
    DEBT_LIMIT = 100000, // the debt at which the VM repays it all
    TURNS_BETWEEN_POLLS = 1 << 14,
    JUMPS_TO_POLL = 140, // enough statements for the traps to look at the clock and the keys
};

// What is known of one address.
typedef struct {
    Entry *entries; // each for other open loops
    int heat;
} Site;

struct Native {
    bool eager;
    int nesting; // of real calls, before they are unwound and the VM takes one
    Site *sites; // NULL until the first offer
    Guesses guesses;
    LIST(Region *) regions;
    size_t bytes;
    Region *running;
    int64_t offers, steps; // the work of the VM, and of the compiler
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
    const Code *code = machine->code;
    if (!native->sites) {
        native->nesting = safe_nesting();
        native->sites = allocate(code->instructions.count, sizeof(Site));
        guesses_init(&native->guesses, machine);
        for (int at = 0; at < code->instructions.count; at++) {
            int target = instruction_target(&code->instructions.items[at]);
            if (target != NO_ADDRESS && (target <= at || is_call(code->instructions.items[at].op)))
                native->sites[target].heat = HEAD_START;
        }
    }
    return &native->sites[machine->runtime->address];
}

static Entry *entry_for(const Site *site, const Machine *machine) {
    Entry *entry = site->entries;
    while (entry && !frames_match(&entry->region->frames, entry->frame, machine->stack.top))
        entry = entry->next;
    return entry;
}

static void compile_here(Native *native, Machine *machine) {
    double started = process_seconds();
    Region *region = passes_run(machine, &native->guesses);
    if ((native->totals.is_refused = !region))
        return;
    LIST_PUSH(native->regions, region);
    LIST_EACH (Entry, entry, region->entries)
        if (entry->address == machine->runtime->address ||
            !(native->guesses.failures[entry->address] & FAILED_ENTRY)) {
            entry->next = native->sites[entry->address].entries;
            native->sites[entry->address] = (Site){entry, HEAD_START};
        }
    native->bytes += region->size;
    native->steps += region->steps;
    native->totals.regions++;
    native->totals.instructions += region->steps;
    native->totals.bytes += region->size;
    native->totals.seconds += process_seconds() - started;
}

static void close_entry(Native *native, const Entry *entry) {
    Entry **link = &native->sites[entry->address].entries;
    while (*link && *link != entry)
        link = &(*link)->next;
    if (*link)
        *link = entry->next;
}

static void retire(Native *native, const Region *region) {
    native->totals.wrong_guesses++;
    LIST_EACH (Entry, entry, region->entries)
        close_entry(native, entry);
}

static void abandon(void *context, Machine *machine) {
    Native *native = context;
    if (native->running)
        region_leave(native->running, machine);
    native->running = NULL;
}

static void give_up_guess(Native *native, const Region *region, Exit exit) {
    if (exit.guard == GUARDS_VARIABLE) {
        const Vreg *variable = &region->vregs.items[exit.subject];
        native->guesses.of_slots[variable->slot] = variable->guess + 1;
    } else {
        native->guesses.failures[exit.subject] |=
            exit.guard == GUARDS_RESULT ? FAILED_RESULT : FAILED_HOISTING;
    }
    retire(native, region);
}

// Only real calls check for room, so there must be enough for all the frames between two of them.
// Near the stack's end the VM runs, and finds the call that is one too many.
static bool make_room(const Native *native, const Region *region, Machine *machine) {
    Stack *stack = &machine->stack;
    int wanted = 2 * region->depth + 2;
    const Runtime *runtime = machine->runtime;
    size_t spare = (runtime->options.memory_limit - runtime->memory_used) / 64 / sizeof(Frame);
    int ample = wanted + (region->recurses ? (int)MIN(spare, DEEP_RECURSION) : 0);
    if (stack->limit - stack->top < ample && stack->limit - stack->bottom < STACK_LIMIT)
        stack_reserve(stack, machine->runtime, machine->code->most_saves, 2 * (size_t)ample);
    ptrdiff_t room = stack->limit - stack->top - wanted;
    if (room >= 0)
        region->state->frame_limit = stack->top + MIN(room, native->nesting);
    return room >= 0;
}

// Returns whether it has left where other machine code may take over.
static bool run(Native *native, Machine *machine, const Entry *entry) {
    Region *region = entry->region;
    if (!region_admits(entry, machine)) {
        native->totals.wrong_guesses++;
        native->guesses.failures[entry->address] |= FAILED_ENTRY;
        close_entry(native, entry);
        return true;
    }
    if (!region_guesses_hold(region, machine, &native->guesses)) {
        retire(native, region);
        return true;
    }
    if (!make_room(native, region, machine))
        return false;
    region->state->turns_left = TURNS_BETWEEN_POLLS;
    native->running = region;
    native->totals.entries++;
    Exit exit = region_run(entry, machine);
    native->running = NULL;
    machine->runtime->address = region_leave(region, machine);
    if (exit.guard)
        give_up_guess(native, region, exit);
    return exit.is_boundary;
}

// Entering and leaving a region costs more than a short stay gains. So each entry adds to a debt,
// counted in jumps. When the debt is large, the VM runs that many jumps itself. This limits the
// cost of a region that is left at once, again and again.
static void charge(Native *native, const Entry *entry) {
    native->debt += ENTRY_COST + entry->region->variables;
    native->is_repaying = native->debt > DEBT_LIMIT;
}

// A repeatable run and a recording fix the very statement at which an event comes.
static bool needs_vm(const Machine *machine) {
    const Runtime *runtime = machine->runtime;
    return machine->code->watched &&
           (machine->code->needs_vm || runtime->options.clock || runtime->counts_polls ||
            !machine->code->instructions.items[runtime->address].b);
}

// Loops that are left by jumps can put the stack into very many states, and each needs code of its
// own. So beyond a first allowance, compiling takes no longer than the VM has run.
static bool is_worth_compiling(const Native *native, Site *site) {
    site->heat += site->heat < HEAD_START + HOT;
    return native->eager || (site->heat == HEAD_START + HOT &&
                             native->steps <= FREE_STEPS + native->offers / OFFERS_PER_STEP);
}

static int offer(void *context, Machine *machine) {
    Native *native = context;
    native->offers++;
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
        const Entry *entry = entry_for(site, machine);
        if (!entry && is_worth_compiling(native, site)) {
            compile_here(native, machine);
            entry = entry_for(site, machine);
        }
        if (!entry)
            return has_run ? 0 : JUMPS_BETWEEN_OFFERS;
        if (!native->eager)
            charge(native, entry);
        bool may_go_on = run(native, machine, entry);
        if (machine->code->watched && !pending_signal)
            return JUMPS_TO_POLL;
        if (!may_go_on || pending_signal)
            return 0;
    }
}

Accelerator native_accelerator(Native *native) {
    return (Accelerator){native, offer, abandon};
}
