// The passes, in their order.
#include "native/region.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "native/plan.h"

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

Region *region_compile(Machine *machine, const Guesses *guesses, Anchor *anchor) {
    Plan plan = {.machine = machine,
                 .runtime = machine->runtime,
                 .guesses = guesses,
                 .is_bold = !guesses->varies[machine->runtime->address],
                 .start = machine->runtime->address};
    Region *region = allocate(1, sizeof *region);
    Assembler out = {0};
    choose_region(&plan);
    inline_routines(&plan);
    analyse_flow(&plan);
    find_frames(&plan);
    place_restarts(&plan);
    lower(&plan);
    find_ranges(&plan);
    fold_offsets(&plan);
    place_polls(&plan);
    assign_registers(&plan);
    generate(&plan, anchor, region, &out);
    region->code = make_executable(&out.sections[SECTION_HOT]);
    region->size = out.sections[SECTION_HOT].length;
    x86_free(&out);
    region->loops = plan.loops;
    LIST_EACH (Step, step, plan.steps)
        free(step->known);
    LIST_FREE(plan.followed);
    LIST_FREE(plan.steps);
    LIST_FREE(plan.edges);
    LIST_FREE(plan.cells);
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
    LIST_EACH (Premise, premise, entry->premises)
        if (!is_within(exactly(number_in(machine->runtime, premise->slot)), premise->range))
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
        LIST_FREE(entry->premises);
    LIST_FREE(region->entries);
    LIST_FREE(region->loops);
    LIST_FREE(region->exits);
    LIST_FREE(region->guessed);
    free(region);
}
