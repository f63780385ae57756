#include "native/snapshots.h"

#include <string.h>

static bool is_program_variable(const Graph *graph, int vreg) {
    return vreg_at(graph, vreg)->role == SLOT_VARIABLE &&
           vreg_at(graph, vreg)->slot < graph->runtime->variables.slots.count;
}

// The address of the sub that runs in a frame, or NO_ADDRESS where the VM came in.
static int sub_of(const Graph *graph, int index) {
    const VirtualFrame *frame = frame_at(graph, index);
    while (frame->depth && (frame->kind != VIRTUAL_CALL || frame->tag == FRAME_GOSUB))
        frame = frame_at(graph, frame->below);
    return frame->depth ? bytecode_at(graph, frame->call)->a : frame->routine;
}

// For each local that starts afresh in each call, its sub.
static int *find_owners(const Graph *graph) {
    int *owners = graph_allocate(graph, graph->region->variables, sizeof *owners);
    for (int i = 0; i < graph->region->variables; i++)
        owners[i] = NO_ADDRESS;
    EACH_BLOCK (block, graph->blocks)
        LIST_EACH (Step, step, block->steps) {
            int result = step_result(step), sub = sub_of(graph, block->frame);
            if (result != NO_VREG && vreg_at(graph, result)->ownership == OWN && sub != NO_ADDRESS)
                owners[result] = sub;
        }
    return owners;
}

// Beyond an exit anything may be read. A sub's own locals end when it returns.
static void note_end(const Graph *graph, const Block *block, const int *owners, Liveness *liveness) {
    const Step *last = last_step(block);
    int node = node_of(block, last), op = op_of(last);
    int sub = block->returns ? sub_of(graph, block->frame) : NO_ADDRESS;
    bool ends_root = op == OP_EXIT && block->returns && !frame_at(graph, block->frame)->depth;
    for (int vreg = 0; vreg < graph->region->variables; vreg++) {
        bool is_own = vreg_at(graph, vreg)->ownership == OWN;
        if (op == OP_EXIT && is_program_variable(graph, vreg) && !(is_own && ends_root))
            set_add(set_at(liveness, liveness->reads, node), vreg);
        else if (sub != NO_ADDRESS && owners[vreg] == sub)
            set_add(set_at(liveness, liveness->writes, node), vreg);
    }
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
        if (block->returns || op_of(last_step(block)) == OP_EXIT)
            note_end(graph, block, owners, &liveness);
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
