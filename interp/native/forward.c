#include "native/forward.h"

#include <string.h>

#include "native/loops.h"
#include "native/lower.h"

typedef struct {
    Graph *graph;
    Block *before, *latch;
    const BlockList *body;
    const int *writes;
    int counter, stride;
} Loop;

// Returns the index in the latch of the only step that changes the counter, or 0 if there is none.
static int find_counter(Loop *loop) {
    for (int i = loop->latch->steps.count - 1; i > 0; i--) {
        const Instruction *code = &loop->latch->steps.items[i].code;
        if (code->op != OP_COUNT_UP && (code->op != OP_ADD_I || code->a != code->b))
            continue;
        const Vreg *added = vreg_at(loop->graph, code->op == OP_COUNT_UP ? code->b : code->c);
        if (added->role != SLOT_CONSTANT || loop->writes[code->a] > 1)
            return 0;
        loop->counter = code->a;
        loop->stride = (int)added->range.low;
        return i;
    }
    return 0;
}

// The invariant that is added to the counter to give this offset, or the counter if it is the
// offset itself. NO_VREG for any other offset.
static int row_of(const Loop *loop, int offset) {
    if (offset == loop->counter)
        return offset;
    EACH_BLOCK (block, *loop->body)
        LIST_EACH (Step, step, block->steps)
            if (op_of(step) == OP_ADD_I && step->code.a == offset &&
                vreg_at(loop->graph, offset)->role == SLOT_TEMPORARY &&
                step->code.c == loop->counter && !loop->writes[step->code.b])
                return step->code.b;
    return NO_VREG;
}

static bool is_only_writer(const Loop *loop, const Step *store, const Step *load) {
    EACH_BLOCK (block, *loop->body)
        LIST_EACH (Step, step, block->steps)
            if (step != store && step_clobbers(loop->graph, step, load))
                return false;
    return true;
}

static Step *find_load(const Loop *loop, const Step *store, int row) {
    EACH_BLOCK (block, *loop->body)
        LIST_EACH (Step, step, block->steps) {
            if (step == store)
                return NULL;
            if ((op_of(step) == OP_LOAD_32 || op_of(step) == OP_LOAD_64) &&
                step->code.b == store->code.b && step->code.e == store->code.e - loop->stride &&
                row_of(loop, step->code.c) == row)
                return is_only_writer(loop, store, step) ? step : NULL;
        }
    return NULL;
}

static void add_before(const Loop *loop, Instruction code, Range limit, bool is_whole) {
    const Step *label = &loop->before->steps.items[0];
    Step step = {code,         code.op,  label->address, label->snapshot,
                 KIND_INTEGER, is_whole, limit,          .guard = GUARDS_HOISTING};
    LIST_PUSH(loop->before->steps, step);
}

// Returns the variable.
static int load_first(const Loop *loop, Instruction load, int row) {
    Graph *graph = loop->graph;
    Vreg array = *vreg_at(graph, load.b);
    Kind kind = kind_of(array.shape->type);
    load.c = loop->counter;
    if (row != loop->counter) {
        load.c = graph_add_vreg(
            graph, (Vreg){NO_SLOT, SLOT_TEMPORARY, KIND_INTEGER, .range = ANY_INTEGER});
        add_before(loop, (Instruction){OP_ADD_I, .a = load.c, .b = row, .c = loop->counter},
                   ANY_NUMBER, false);
    }
    add_before(loop, (Instruction){OP_REQUIRE, .a = load.c},
               (Range){-load.e, (double)array.shape->count - 1 - load.e}, false);
    load.a = graph_add_vreg(graph, (Vreg){NO_SLOT, SLOT_VARIABLE, kind, .is_whole = array.is_whole,
                                          .range = clipped(array.range, range_of_kind(graph, kind)),
                                          .smallest = array.smallest});
    add_before(loop, load, ANY_NUMBER, array.is_whole);
    return load.a;
}

// Returns whether the step at this index was such a store.
static bool forward(const Loop *loop, int index) {
    Step store = loop->latch->steps.items[index];
    if ((op_of(&store) != OP_STORE_32 && op_of(&store) != OP_STORE_64) ||
        !vreg_at(loop->graph, store.code.b)->shape)
        return false;
    int row = row_of(loop, store.code.c);
    Step *load = row == NO_VREG ? NULL : find_load(loop, &loop->latch->steps.items[index], row);
    if (!load)
        return false;
    int carried = load_first(loop, load->code, row);
    Opcode move = op_of(load) == OP_LOAD_32 ? OP_MOVE_32 : OP_MOVE_64;
    load->code = (Instruction){move, .a = load->code.a, .b = carried};
    load->source = store.source;
    Step keep = {{move, .a = carried, .b = store.code.a},
                 move,
                 store.address,
                 store.snapshot,
                 store.source,
                 store.is_whole,
                 .limit = ANY_NUMBER};
    LIST_PUSH(loop->latch->steps, keep);
    Step *steps = loop->latch->steps.items;
    memmove(steps + index + 2, steps + index + 1,
            (loop->latch->steps.count - index - 2) * sizeof keep);
    steps[index + 1] = keep;
    return true;
}

void forward_stores(Graph *graph, Block *before, const BlockList *body, const int *writes) {
    Loop loop = {graph, before, LIST_LAST(*body), body, .writes = writes};
    EACH_BLOCK (block, *body)
        if (block != loop.latch && leads_to(block, body->items[0]))
            return;
    for (int i = find_counter(&loop) - 1; i > 0 && !forward(&loop, i);)
        i--;
}
