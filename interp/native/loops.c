#include "native/loops.h"

enum { DEEPEST = 12 };

bool leads_to(const Block *from, const Block *to) {
    return from->next == to ||
           (from->target == to && (!ends_in_call(from) || last_step(from)->code.c));
}

BlockList loops_body(const Graph *graph, Block *head) {
    BlockList body = {0};
    int last = -1;
    EACH_BLOCK (latch, head->predecessors)
        if (latch->index >= head->index && leads_to(latch, head))
            last = MAX(last, latch->index);
    if (last < 0 || !head->successors.count)
        return body;
    bool *leads = graph_allocate(graph, graph->blocks.count, sizeof *leads);
    leads[head->index] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int i = last; i > head->index; i--) {
            const Block *block = graph->blocks.items[i], *ways[] = {block->next, block->target};
            for (int j = 0; j < COUNT_OF(ways) && !leads[i]; j++)
                if (ways[j] && leads[ways[j]->index] && leads_to(block, ways[j]))
                    has_grown = leads[i] = true;
        }
    }
    for (int i = head->index; i <= last; i++)
        if (leads[i])
            LIST_PUSH(body, graph->blocks.items[i]);
    return body;
}

static bool may_be_entered(const Graph *graph, const Block *block) {
    const VirtualFrame *frame = frame_at(graph, block->frame);
    while (frame->kind == VIRTUAL_LOOP)
        frame = frame_at(graph, frame->below);
    return frame == frame_at(graph, ROOT_FRAME) &&
           code_starts_statement(graph->machine->code, block->address);
}

bool loops_has_one_way_in(const Graph *graph, const BlockList *body) {
    const Block *head = body->items[0];
    bool *is_member = graph_allocate(graph, graph->blocks.count, sizeof *is_member);
    EACH_BLOCK (block, *body)
        is_member[block->index] = true;
    EACH_BLOCK (block, *body)
        EACH_BLOCK (from, block->predecessors)
            if (!is_member[from->index] && (block != head || from->index > head->index))
                return false;
    return true;
}

static bool is_innermost(const Graph *graph, const BlockList *body) {
    EACH_BLOCK (block, *body)
        if (ends_in_call(block) || (block != body->items[0] && (block->is_head || block->is_entry)))
            return false;
    return loops_has_one_way_in(graph, body);
}

void loops_find(Graph *graph) {
    graph->start->is_entry = true;
    for (int i = graph->blocks.count - 1; i >= 0; i--) {
        Block *head = graph->blocks.items[i];
        BlockList body = loops_body(graph, head);
        EACH_BLOCK (block, body)
            block->depth++;
        head->is_head = body.count;
        head->is_innermost = head->is_head && is_innermost(graph, &body);
        head->is_entry |= head->is_head && may_be_entered(graph, head);
        LIST_FREE(body);
    }
    int *depths = graph_allocate(graph, graph->region->frames.count, sizeof *depths); // of calls
    EACH_BLOCK (block, graph->blocks) {
        block->depth = MIN(block->depth + depths[block->routine], DEEPEST);
        if (ends_in_call(block) && block->target->routine != block->routine)
            depths[block->target->routine] = MAX(depths[block->target->routine], block->depth + 1);
    }
}
