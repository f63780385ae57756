#include "native/snapshots.h"

#include <string.h>

static bool is_program_variable(const Graph *graph, int vreg) {
    return vreg_at(graph, vreg)->role == SLOT_VARIABLE &&
           vreg_at(graph, vreg)->slot < graph->runtime->variables.slots.count;
}

enum { UNUSED = -2 };

// The address of the sub that runs in a frame, or NO_ADDRESS where the VM came in.
static int sub_of(const Graph *graph, int index) {
    const VirtualFrame *frame = frame_at(graph, index);
    while (frame->depth && (frame->kind != VIRTUAL_CALL || frame->tag == FRAME_GOSUB))
        frame = frame_at(graph, frame->below);
    return frame->depth                 ? bytecode_at(graph, frame->call)->a
           : frame->tag == FRAME_BOTTOM ? frame->routine
                                        : NO_ADDRESS;
}

static void note_owner(int *owner, int sub) {
    *owner = *owner == UNUSED || *owner == sub ? sub : NO_ADDRESS;
}

static bool passes_argument(const Graph *graph, const Step *step) {
    if (vreg_at(graph, step->code.a)->ownership != BORROWED)
        return false;
    for (int at = step->address + 1; !starts_statement(graph, at); at++)
        if (bytecode_at(graph, at)->op == OP_CALL)
            return true;
    return false;
}

// For each variable, the one sub that uses it, or else NO_ADDRESS or UNUSED. A caller that fills in
// a parameter does not count.
static int *find_owners(const Graph *graph) {
    int *owners = graph_allocate(graph, graph->region->vregs.count, sizeof *owners);
    for (int i = 0; i < graph->region->vregs.count; i++)
        owners[i] = UNUSED;
    EACH_BLOCK (block, graph->blocks)
        LIST_EACH (Step, step, block->steps) {
            int result = step_result(step), sub = sub_of(graph, block->frame);
            if (result != NO_VREG && !passes_argument(graph, step))
                note_owner(&owners[result], sub);
            EACH_INPUT (input, step)
                note_owner(&owners[*input], sub);
        }
    return owners;
}

// Beyond an exit anything may be read, except the locals of subs that have returned.
static bool may_be_read(const Graph *graph, const Block *exit, int vreg, int owner) {
    if (!is_program_variable(graph, vreg) || vreg_at(graph, vreg)->ownership == SHARED)
        return is_program_variable(graph, vreg);
    bool is_in_root = exit->routine == ROOT_FRAME && sub_of(graph, exit->frame) == NO_ADDRESS;
    bool is_boundary = last_step(exit)->code.a;
    return !(is_in_root && (exit->returns || (is_boundary && owner >= 0)));
}

static void add_loops(const Graph *graph, int index, uint64_t *needed) {
    for (const VirtualFrame *frame = frame_at(graph, index); frame->depth;
         frame = frame_at(graph, frame->below))
        if (frame->kind == VIRTUAL_LOOP) {
            set_add(needed, frame->limit);
            set_add(needed, frame->step);
        }
}

void snapshots_find_needed(Graph *graph) {
    const Region *region = graph->region;
    Liveness liveness = graph_liveness(graph, region->variables, true);
    const int *owners = find_owners(graph);
    EACH_BLOCK (block, graph->blocks)
        for (int vreg = 0; op_of(last_step(block)) == OP_EXIT && vreg < region->variables; vreg++)
            if (may_be_read(graph, block, vreg, owners[vreg]))
                set_add(set_at(&liveness, liveness.reads, node_of(block, last_step(block))), vreg);
    liveness_solve(&liveness);
    size_t size = liveness.words * sizeof(uint64_t);
    uint64_t *all = graph_allocate(graph, 1, size);
    for (int vreg = 0; vreg < region->variables; vreg++)
        if (is_program_variable(graph, vreg))
            set_add(all, vreg);
    graph->needed = graph_allocate(graph, region->snapshots.count, sizeof *graph->needed);
    EACH_BLOCK (block, graph->blocks)
        LIST_EACH (Step, step, block->steps) {
            uint64_t **needed = &graph->needed[step->snapshot];
            if (*needed)
                continue;
            const uint64_t *live = set_at(&liveness, liveness.before, node_of(block, step));
            *needed = memcpy(graph_allocate(graph, 1, size), graph->is_observed ? all : live, size);
            add_loops(graph, region->snapshots.items[step->snapshot].frame, *needed);
        }
    liveness_free(&liveness);
}
