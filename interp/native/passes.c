#include "native/passes.h"

#include "native/build.h"
#include "native/hoist.h"
#include "native/loops.h"
#include "native/lower.h"
#include "native/prune.h"
#include "native/ranges.h"
#include "native/simplify.h"
#include "native/snapshots.h"
#include "native/x86/generate.h"
#include "runtime/builtins.h"

// Whether a handler or the prompt can read the variables after an error or a break.
static bool is_observed(const Machine *machine) {
    bool traps_errors = machine->runtime->error_handler >= 0;
    LIST_EACH (const Builtin *, builtin, machine->code->builtins)
        traps_errors |= (*builtin)->keyword == HIDDEN_ON_ERROR;
    return traps_errors || machine->is_inspected || machine->code->watched;
}

static void make_homes(Region *region) {
    region->state = allocate(1, sizeof(State) + region->vregs.count * sizeof(Value));
    for (int i = 0; i < region->vregs.count; i++)
        region->state->homes[i] = region->vregs.items[i].value;
}

static void free_graph(Graph *graph) {
    EACH_BLOCK (block, graph->blocks)
        graph_free_block(block);
    LIST_FREE(graph->blocks);
    LIST_FREE(graph->tracked);
    liveness_free(&graph->live);
    liveness_free(&graph->wanted);
    arena_free(graph->arena);
}

Region *passes_run(Machine *machine, const Guesses *guesses) {
    Region *region = allocate(1, sizeof *region);
    Graph graph = {machine,
                   machine->runtime,
                   guesses,
                   region,
                   .is_observed = is_observed(machine),
                   .arena = &(Arena){0}};
    graph.speculates = !has_failed(&graph, machine->runtime->address, FAILED_ENTRY);
    build_graph(&graph);
    lower_run(&graph);
    snapshots_find_needed(&graph);
    loops_find(&graph);
    simplify_run(&graph);
    hoist_run(&graph);
    ranges_run(&graph);
    prune_run(&graph);
    make_homes(region);
    Buffer code = generate_region(&graph);
    region->steps = graph.live.nodes - graph.blocks.count;
    region_set_code(region, &code);
    buffer_free(&code);
    free_graph(&graph);
    if (region->code)
        return region;
    region_free(region);
    return NULL;
}
