#include "native/prune.h"

#include "native/polls.h"

static void add_entry(const Graph *graph, const Block *block, const uint64_t *live) {
    Region *region = graph->region;
    Entry entry = {region, block->address, .frame = block->frame};
    for (int i = 0; i < graph->tracked.count; i++) {
        const Vreg *vreg = vreg_at(graph, graph->tracked.items[i]);
        if (set_has(live, graph->tracked.items[i]) && !is_within(vreg->range, block->known[i]))
            LIST_PUSH(entry.preconditions, (Precondition){vreg->slot, block->known[i]});
    }
    for (const Vreg *vreg = vreg_at(graph, 0); vreg < vreg_at(graph, region->variables); vreg++)
        if (vreg->role == SLOT_CONSTANT &&
            slot_about(graph->machine, vreg->slot).role == SLOT_VARIABLE)
            LIST_PUSH(entry.preconditions, (Precondition){vreg->slot, vreg->range});
    LIST_PUSH(region->entries, entry);
}

static void add_entries(const Graph *graph) {
    Liveness live = graph_liveness(graph, graph->region->variables, true);
    liveness_solve(&live);
    EACH_BLOCK (block, graph->blocks)
        if (block->is_entry)
            add_entry(graph, block, set_at(&live, live.before, block->node));
    liveness_free(&live);
}

static void drop_unreached(Graph *graph) {
    int kept = 0;
    EACH_BLOCK (block, graph->blocks)
        if (block->next && !block->next->known)
            block->next = NULL; // after a call that never returns
    EACH_BLOCK (block, graph->blocks)
        if (block->known)
            graph->blocks.items[kept++] = block;
        else
            graph_free_block(block);
    graph->blocks.count = kept;
    graph_connect(graph);
}

static void use_constants(Graph *graph, Step *step) {
    EACH_INPUT (input, step) {
        Vreg vreg = *vreg_at(graph, *input);
        Range range = step->operands[input - step->code.operand];
        bool is_number = vreg.kind < KIND_STRING && !is_held_as_float(&vreg);
        if (is_number && vreg.role != SLOT_CONSTANT && range.low == range.high &&
            is_within(range, ANY_INTEGER) && step_roles(step)[input - step->code.operand] == 'r')
            *input = graph_constant(graph, vreg.kind, (int32_t)range.low);
    }
}

static void mark_read(const Graph *graph, const Step *step, bool *is_read) {
    EACH_INPUT (input, step)
        is_read[*input] = true;
    Snapshot snapshot = graph->region->snapshots.items[step->snapshot];
    for (int i = 0; i < snapshot.bindings && step_may_exit(graph, step); i++)
        is_read[graph->region->bindings.items[snapshot.first_binding + i].vreg] = true;
}

static bool is_dead(const Graph *graph, const Block *block, const Step *step, const bool *is_read) {
    int result = step_result(step), op = op_of(step);
    if (op >= OP_IF_EQ_I && op <= OP_IF_LE_D)
        return !block->next || !block->target;
    return step_traits(graph, step) & PURE && !step_may_exit(graph, step) &&
           (result == NO_VREG ||
            (vreg_at(graph, result)->role == SLOT_TEMPORARY && !is_read[result]));
}

// A temporary is written before it is read, in the order of the blocks, so one pass backwards does.
static void drop_dead_steps(Graph *graph) {
    bool *is_read = graph_allocate(graph, graph->region->vregs.count, sizeof *is_read);
    for (int i = graph->blocks.count - 1; i >= 0; i--) {
        Block *block = graph->blocks.items[i];
        Step *steps = block->steps.items;
        int count = block->steps.count, first = count;
        for (int at = count - 1; at >= 0; at--)
            if (!is_dead(graph, block, &steps[at], is_read)) {
                mark_read(graph, &steps[at], is_read);
                steps[--first] = steps[at];
            }
        for (block->steps.count = 0; first < count; first++)
            steps[block->steps.count++] = steps[first];
    }
}

void prune_run(Graph *graph) {
    drop_unreached(graph);
    polls_place(graph);
    add_entries(graph);
    EACH_BLOCK (block, graph->blocks)
        LIST_EACH (Step, step, block->steps)
            use_constants(graph, step);
    drop_dead_steps(graph);
}
