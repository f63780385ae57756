#include "native/hoist.h"

#include "native/forward.h"
#include "native/loops.h"

static bool is_clobbered(const Graph *graph, const BlockList *body, const Step *reader) {
    if (!(step_traits(graph, reader) & (READS_ARRAY | READS_STRING)))
        return false;
    EACH_BLOCK (block, *body)
        LIST_EACH (Step, step, block->steps)
            if (step_clobbers(graph, step, reader))
                return true;
    return false;
}

static bool is_invariant(const Graph *graph, const BlockList *body, const int *writes,
                         const Step *step) {
    int result = step_result(step);
    if (!(step_traits(graph, step) & PURE) ||
        (result != NO_VREG && vreg_at(graph, result)->role != SLOT_TEMPORARY))
        return false;
    EACH_INPUT (input, step)
        if (writes[*input])
            return false;
    return !is_clobbered(graph, body, step);
}

// Returns the new block.
static Block *hoist_from(Graph *graph, Block *head) {
    int snapshot = head->steps.items[0].snapshot;
    Block *preheader = graph_new_block(graph, head->address, head->frame, snapshot);
    preheader->steps.items[0].limit = ANY_NUMBER;
    BlockList body = loops_body(graph, head);
    int *writes = graph_allocate(graph, graph->region->vregs.count, sizeof *writes);
    EACH_BLOCK (block, body)
        LIST_EACH (Step, step, block->steps)
            if (step_result(step) != NO_VREG)
                writes[step->code.a]++;
    EACH_BLOCK (block, body) {
        int kept = 0;
        LIST_EACH (Step, step, block->steps) {
            if (!is_invariant(graph, &body, writes, step)) {
                block->steps.items[kept++] = *step;
                continue;
            }
            writes[step->code.a] = 0;
            LIST_PUSH(preheader->steps, *step);
            last_step(preheader)->snapshot = snapshot;
            last_step(preheader)->guard = GUARDS_HOISTING;
        }
        block->steps.count = kept;
    }
    forward_stores(graph, preheader, &body, writes);
    LIST_FREE(body);
    EACH_BLOCK (from, head->predecessors) {
        from->next = from->index < head->index && from->next == head ? preheader : from->next;
        from->target = from->index < head->index && from->target == head ? preheader : from->target;
    }
    preheader->next = head;
    preheader->index = head->index;
    preheader->depth = head->depth - 1;
    preheader->is_entry = head->is_entry;
    head->is_entry = false;
    graph->start = graph->start == head ? preheader : graph->start;
    return preheader;
}

void hoist_run(Graph *graph) {
    BlockList blocks = {0};
    EACH_BLOCK (block, graph->blocks) {
        if (block->is_innermost && !has_failed(graph, block->address, FAILED_HOISTING))
            LIST_PUSH(blocks, hoist_from(graph, block));
        LIST_PUSH(blocks, block);
    }
    LIST_FREE(graph->blocks);
    graph->blocks = blocks;
    graph_connect(graph);
}
