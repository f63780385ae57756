#include "native/loop_stack.h"

typedef struct {
    Plan *plan;
    bool *reached; // for each step
    IntList work;
    bool has_changed;
} Search;

Loop *loop_stack_find(const Plan *plan, int tag) {
    LIST_EACH (Loop, loop, plan->loops)
        if (loop->tag == tag)
            return loop;
    return NULL;
}

static int frame_below(const Plan *plan, int tag) {
    const Loop *loop = loop_stack_find(plan, tag);
    return loop ? loop->below : UNKNOWN_FRAME;
}

// Walks down the open loops: to the step's own, to a frame that is no loop, or to the unknown.
static int search_end(const Plan *plan, const Step *step) {
    int tag = step->top_frame;
    while (tag > 0 && tag != step->code.e)
        tag = frame_below(plan, tag);
    return tag;
}

bool loop_stack_is_closed(const Plan *plan, const Step *step) {
    return search_end(plan, step) <= 0 && search_end(plan, step) != UNKNOWN_FRAME;
}

int loop_stack_depth(const Plan *plan, const Step *step) {
    int tag = step->top_frame, count = 0;
    for (; tag > 0; tag = frame_below(plan, tag))
        count++;
    return tag == FRAME_GOSUB ? count : -1;
}

static void note_loop(Search *search, const Step *step) {
    Plan *plan = search->plan;
    Loop *loop = loop_stack_find(plan, step->code.e);
    if (!plan->speculates || (loop && search_end(plan, step) == loop->tag))
        return;
    int below = loop_stack_is_closed(plan, step) ? step->top_frame : UNKNOWN_FRAME;
    search->has_changed |= !loop || (loop->below != below && loop->below != UNKNOWN_FRAME);
    if (!loop)
        LIST_PUSH(plan->loops, (Loop){.tag = step->code.e, .below = below});
    else if (loop->below != below)
        loop->below = UNKNOWN_FRAME;
}

static void arrive(Search *search, int step, int tag) {
    if (step == OUTSIDE)
        return;
    int *known = &step_at(search->plan, step)->top_frame;
    if (search->reached[step] && (*known == tag || *known == UNKNOWN_FRAME))
        return;
    *known = search->reached[step] ? UNKNOWN_FRAME : tag;
    search->reached[step] = true;
    LIST_PUSH(search->work, step);
}

static void follow(Search *search, const Step *step) {
    int onward = step->top_frame, at_target = onward;
    Opcode op = step->code.op;
    if (is_for(op))
        note_loop(search, step);
    if (is_for(op) || is_next(op)) {
        int behind = frame_below(search->plan, step->code.e);
        onward = is_for(op) ? step->code.e : behind;
        at_target = is_for(op) ? behind : step->code.e;
    } else if (is_call(op)) {
        at_target = op == OP_GOSUB ? FRAME_GOSUB : UNKNOWN_FRAME;
    } else if (op == OP_NEXT_ANY || op == OP_DROP_GOSUB) {
        onward = UNKNOWN_FRAME;
    }
    if (op != OP_RETURN)
        arrive(search, step->target, at_target);
    arrive(search, step->next, onward);
}

void loop_stack_run(Plan *plan) {
    const Frame *top = plan->machine->stack.top;
    bool trusts_stack = plan->speculates && plan->runtime->dialect->pairing != PAIR_AS_BLOCKS;
    for (const Frame *frame = top; trusts_stack && frame->tag > 0; frame--)
        LIST_PUSH(plan->loops,
                  (Loop){frame->tag, frame[-1].tag, true, exactly(frame->whole_limit)});
    for (Search search = {plan, .has_changed = true}; search.has_changed;) {
        search = (Search){plan, .reached = plan_allocate(plan, plan->steps.count, sizeof(bool))};
        arrive(&search, plan->first, trusts_stack ? top->tag : UNKNOWN_FRAME);
        while (search.work.count)
            follow(&search, &plan->steps.items[search.work.items[--search.work.count]]);
        LIST_FREE(search.work);
    }
}
