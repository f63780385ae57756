#include "native/loops.h"

enum { DEEPEST = 12 };

// Here a real call is taken for a step that goes on behind it.
static bool leads_to(const Block *from, const Block *to) {
    return from->next == to || (from->target == to && (!ends_in_call(from) || last_step(from)->code.c));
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

// Whether it has no other loop and no real call within it, and no way in but its head.
static bool is_innermost(const BlockList *body) {
    const Block *head = body->items[0];
    EACH_BLOCK (block, *body) {
        if (ends_in_call(block) || (block != head && (block->is_head || block->is_entry)))
            return false;
        EACH_BLOCK (from, block->predecessors) {
            bool is_inside = block == head && from->index < head->index;
            EACH_BLOCK (member, *body)
                is_inside |= member == from;
            if (!is_inside)
                return false;
        }
    }
    return true;
}

void loops_find(Graph *graph) {
    graph->start->is_entry = true;
    for (int i = graph->blocks.count - 1; i >= 0; i--) {
        Block *head = graph->blocks.items[i];
        BlockList body = loops_body(graph, head);
        EACH_BLOCK (block, body)
            block->depth++;
        head->is_head = body.count;
        head->is_innermost = head->is_head && is_innermost(&body);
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

// How often a step can run that moves a variable one way, if nothing else changes it.
static double most_turns(const Step *step) {
    int op = op_of(step), stride = op == OP_COUNT_UP ? 1 : 2;
    bool adds = op == OP_ADD_I || op == OP_SUB_I || op == OP_ADD_L || op == OP_SUB_L;
    if (op != OP_COUNT_UP && !(adds && step->code.a == step->code.b))
        return INFINITY;
    Range values = step->operands[stride - 1];
    return overlap(step->operands[stride], exactly(0)) ? INFINITY : values.high - values.low;
}

static int writes_in(const BlockList *body, int vreg) {
    int count = 0;
    EACH_BLOCK (block, *body)
        LIST_EACH (Step, step, block->steps)
            count += step_result(step) == vreg;
    return count;
}

// Looks for such a step on the only way to the loop's one jump back.
static bool ends_soon(const Graph *graph, const BlockList *body) {
    const double most_steps = 0x1p27;
    const Block *head = body->items[0];
    int steps = 0, latches = 0;
    EACH_BLOCK (block, *body) {
        latches += leads_to(block, head);
        LIST_EACH (Step, step, block->steps) {
            if (step_calls_c(graph, step) == CALLS_ALWAYS)
                return false;
            steps++;
        }
    }
    for (const Block *block = LIST_LAST(*body); latches == 1; block = block->predecessors.items[0]) {
        LIST_EACH (Step, step, block->steps)
            if (most_turns(step) * steps < most_steps && writes_in(body, step->code.a) == 1)
                return true;
        if (block == head || block->predecessors.count != 1)
            break;
    }
    return false;
}

// Recursion can run for ever without a loop, so a routine that calls one polls on entry.
void loops_place_polls(Graph *graph) {
    bool *calls = graph_allocate(graph, graph->region->frames.count, sizeof *calls);
    EACH_BLOCK (block, graph->blocks)
        calls[block->routine] |= ends_in_call(block);
    EACH_BLOCK (block, graph->blocks) {
        BlockList body = loops_body(graph, block);
        if (body.count &&
            (graph->machine->code->watched || !block->is_innermost || !ends_soon(graph, &body)))
            block->steps.items[0].code.op = (Opcode)OP_POLL;
        if (ends_in_call(block) && calls[block->target->routine])
            block->target->steps.items[0].code.op = (Opcode)OP_POLL;
        LIST_FREE(body);
    }
}
