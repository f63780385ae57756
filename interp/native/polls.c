#include "native/polls.h"

#include "native/loops.h"

#define MOST_STEPS 0x1p27

// How often a step can run that moves a variable one way, if nothing else changes it.
static double most_runs(const Step *step) {
    int op = op_of(step), stride = op == OP_COUNT_UP ? 1 : 2;
    bool adds = op == OP_ADD_I || op == OP_SUB_I || op == OP_ADD_L || op == OP_SUB_L;
    if (op != OP_COUNT_UP && !(adds && step->code.a == step->code.b))
        return INFINITY;
    Range values = step->operands[stride - 1];
    double least = fabs(nearest_in(step->operands[stride], 0));
    return least > 0 ? (values.high - values.low) / least + 1 : INFINITY;
}

static int writes_in(const BlockList *body, int vreg) {
    int count = 0;
    EACH_BLOCK (block, *body)
        LIST_EACH (Step, step, block->steps)
            count += step_result(step) == vreg;
    return count;
}

// Looks for such a step on the only way to the loop's one jump back. That way may lead back into an
// inner loop that only the VM enters.
static double most_turns(const Graph *graph, const BlockList *body) {
    const Block *head = body->items[0];
    double turns = INFINITY;
    int latches = 0;
    EACH_BLOCK (block, *body)
        latches += leads_to(block, head);
    if (latches > 1 || !loops_has_one_way_in(graph, body))
        return turns;
    for (const Block *block = LIST_LAST(*body);; block = block->predecessors.items[0]) {
        LIST_EACH (Step, step, block->steps)
            if (most_runs(step) < turns && writes_in(body, step->code.a) == 1)
                turns = most_runs(step);
        if (block == head || block->predecessors.count != 1 ||
            block->predecessors.items[0]->index >= block->index)
            return turns;
    }
}

// In simple steps. Work on a string may take as many as it can have characters.
static double time_of(const Graph *graph, const Block *block) {
    double time = 0;
    LIST_EACH (Step, step, block->steps) {
        if (step_traits(graph, step) & WRITES_ALL)
            return INFINITY;
        time +=
            step_calls_c(graph, step) == CALLS_ALWAYS ? graph->runtime->dialect->string_limit : 1;
    }
    return time;
}

// Inner loops come first. A loop of tail calls needs no poll, since it leaves at the frame limit.
void polls_place(Graph *graph) {
    double *times = graph_allocate(graph, graph->blocks.count, sizeof *times);
    EACH_BLOCK (block, graph->blocks)
        times[block->index] = time_of(graph, block);
    for (int i = graph->blocks.count - 1; i >= 0; i--) {
        BlockList body = loops_body(graph, graph->blocks.items[i]);
        if (!body.count)
            continue;
        bool only_calls = true;
        EACH_BLOCK (block, body)
            only_calls &= ends_in_call(block) || !leads_to(block, body.items[0]);
        double turns = graph->machine->code->watched ? INFINITY : most_turns(graph, &body),
               time = 0;
        EACH_BLOCK (block, body)
            time += times[block->index];
        if (turns * time <= MOST_STEPS) {
            EACH_BLOCK (block, body)
                times[block->index] *= turns;
        } else if (!only_calls) {
            body.items[0]->steps.items[0].code.op = (Opcode)OP_POLL;
        }
        LIST_FREE(body);
    }
}
