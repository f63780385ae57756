// The passes, in their order.
#include "native/region.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "native/control_flow.h"
#include "native/inlining.h"
#include "native/loop_stack.h"
#include "native/lower.h"
#include "native/offsets.h"
#include "native/ranges.h"
#include "native/restarts.h"
#include "native/selection.h"
#include "native/x86/generate.h"

// Pages are writable or executable, never both.
static unsigned char *make_executable(const Buffer *code) {
    void *pages =
        mmap(NULL, code->length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    memcpy(pages, code->bytes, code->length);
    if (!mprotect(pages, code->length, PROT_READ | PROT_EXEC))
        return pages;
    munmap(pages, code->length);
    return NULL;
}

Region *region_compile(Machine *machine, const Guesses *guesses, NativeState *state) {
    Plan plan = {.machine = machine,
                 .runtime = machine->runtime,
                 .guesses = guesses,
                 .arena = &(Arena){0},
                 .speculates = !guesses->varies[machine->runtime->address],
                 .start = machine->runtime->address};
    Region *region = allocate(1, sizeof *region);
    selection_run(&plan);
    inlining_run(&plan);
    control_flow_run(&plan);
    loop_stack_run(&plan);
    restarts_run(&plan);
    lower_run(&plan);
    ranges_run(&plan);
    offsets_run(&plan);
    control_flow_place_polls(&plan);
    Buffer code = generate_region(&plan, state, region);
    region->code = make_executable(&code);
    region->size = code.length;
    buffer_free(&code);
    region->loops = plan.loops;
    arena_free(plan.arena);
    LIST_FREE(plan.tracked);
    LIST_FREE(plan.steps);
    LIST_FREE(plan.edges);
    LIST_FREE(plan.vregs);
    liveness_free(&plan.liveness);
    if (region->code)
        return region;
    region_free(region);
    return NULL;
}

static bool fits(const Frame *frame, const Loop *loop) {
    return (loop->below == UNKNOWN_FRAME || loop->below == frame[-1].tag) &&
           (!loop->has_limit || is_within(exactly(frame->whole_limit), loop->limit));
}

bool region_admits(const Region *region, const Entry *entry, const Machine *machine) {
    if (entry->top_frame != UNKNOWN_FRAME && entry->top_frame != machine->stack.top->tag)
        return false;
    LIST_EACH (Precondition, precondition, entry->preconditions)
        if (!is_within(exactly(number_in(machine->runtime, precondition->slot)),
                       precondition->range))
            return false;
    for (const Frame *frame = machine->stack.top; region->loops.count && frame->tag > 0; frame--)
        LIST_EACH (Loop, loop, region->loops)
            if (loop->tag == frame->tag && !fits(frame, loop))
                return false;
    return true;
}

void region_free(Region *region) {
    if (region->code)
        munmap(region->code, region->size);
    LIST_EACH (Entry, entry, region->entries)
        LIST_FREE(entry->preconditions);
    LIST_FREE(region->entries);
    LIST_FREE(region->loops);
    LIST_FREE(region->exits);
    LIST_FREE(region->guessed);
    free(region);
}
