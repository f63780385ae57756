// The shape of a region: its edges, loops and calls, and what is known of the stack.
#include <string.h>

#include "native/plan.h"

enum { DEPTH_LIMIT = 12 };

static const Instruction *bytecode_of(const Plan *plan, int step) {
    return bytecode_at(plan, plan->steps.items[step].address);
}

static int target_of(const Plan *plan, int step) {
    return step_at(plan, instruction_target(bytecode_of(plan, step)));
}

static int successor_of(const Plan *plan, int step) {
    return step_at(plan, address_after(plan, plan->steps.items[step].address));
}

static void add_edge(Plan *plan, int from, int to) {
    if (to == OUTSIDE)
        return;
    LIST_PUSH(plan->edges, (Edge){from, to});
    plan->steps.items[to].is_target |= to != from + 1 || to == target_of(plan, from);
}

// A loop is the steps from its head to the last jump back there.
static void find_loops(Plan *plan) {
    for (int last = plan->steps.count - 1; last >= 0; last--) {
        int head =
            is_call(bytecode_of(plan, last)->op) ? successor_of(plan, last) : target_of(plan, last);
        if (head == OUTSIDE || head > last || plan->steps.items[head].is_loop_head)
            continue;
        plan->steps.items[head].is_loop_head = true;
        for (int i = head; i <= last; i++)
            plan->steps.items[i].depth++;
    }
}

// The steps that a routine reaches before it returns.
static IntList body_of(const Plan *plan, int first) {
    bool *seen = allocate(plan->steps.count, sizeof *seen);
    IntList body = {0};
    LIST_PUSH(body, first);
    seen[first] = true;
    for (int i = 0; i < body.count; i++) {
        int step = body.items[i];
        int next[] = {successor_of(plan, step),
                      is_call(bytecode_of(plan, step)->op) ? OUTSIDE : target_of(plan, step)};
        for (int j = 0; j < COUNT_OF(next); j++)
            if (next[j] != OUTSIDE && !seen[next[j]]) {
                seen[next[j]] = true;
                LIST_PUSH(body, next[j]);
            }
    }
    free(seen);
    return body;
}

static bool leads_outside(const Plan *plan, int step) {
    int address = plan->steps.items[step].address;
    const Instruction *instruction = bytecode_at(plan, address);
    return instruction->op == OP_REQUEST ||
           (instruction_target(instruction) != NO_ADDRESS && target_of(plan, step) == OUTSIDE) ||
           (address_after(plan, address) != NO_ADDRESS && successor_of(plan, step) == OUTSIDE);
}

// Calls can go on for ever without a loop, so a routine that makes any polls.
static void connect_routine(Plan *plan, int first, const IntList *calls, int *extra_depths) {
    IntList body = body_of(plan, first);
    LIST_EACH (int, step, body) {
        Opcode op = bytecode_of(plan, *step)->op;
        plan->steps.items[first].polls |= is_call(op);
        plan->steps.items[*step].is_called = true;
        plan->leaves_routine |= leads_outside(plan, *step);
        LIST_EACH (int, call, *calls) {
            int depth = plan->steps.items[*call].depth + extra_depths[*call];
            extra_depths[*step] = depth > extra_depths[*step] ? depth : extra_depths[*step];
            if (extra_depths[*step] > DEPTH_LIMIT)
                extra_depths[*step] = DEPTH_LIMIT;
            if (is_return(op))
                add_edge(plan, *step, successor_of(plan, *call));
        }
    }
    plan->steps.items[first].is_entry = true;
    LIST_FREE(body);
}

static void connect(Plan *plan) {
    int count = plan->steps.count, *extra_depths = allocate(count, sizeof *extra_depths);
    IntList *calls = allocate(count, sizeof *calls);
    for (int step = 0; step < count; step++) {
        int target = target_of(plan, step);
        add_edge(plan, step, target);
        if (!is_call(bytecode_of(plan, step)->op))
            add_edge(plan, step, successor_of(plan, step));
        else if (target != OUTSIDE)
            LIST_PUSH(calls[target], step);
    }
    for (int step = 0; step < count; step++) {
        if (calls[step].count)
            connect_routine(plan, step, &calls[step], extra_depths);
        LIST_FREE(calls[step]);
    }
    for (int step = 0; step < count; step++)
        plan->steps.items[step].depth += extra_depths[step];
    free(calls);
    free(extra_depths);
}

static void reach_with_frame(Plan *plan, int step, int tag, bool *reached, IntList *work) {
    if (step == OUTSIDE)
        return;
    int *known = &plan->steps.items[step].top_frame;
    if (reached[step] && (*known == tag || *known == UNKNOWN_FRAME))
        return;
    *known = reached[step] ? UNKNOWN_FRAME : tag;
    reached[step] = true;
    LIST_PUSH(*work, step);
}

// Where this is known, NEXT and RETURN need not look for their frames.
static void find_top_frames(Plan *plan) {
    bool *reached = allocate(plan->steps.count, sizeof *reached);
    bool has_tags = plan->runtime->dialect->pairing != PAIR_AS_BLOCKS;
    IntList work = {0};
    reach_with_frame(plan, step_at(plan, plan->start),
                     has_tags ? plan->machine->stack.top->tag : UNKNOWN_FRAME, reached, &work);
    while (work.count) {
        int step = work.items[--work.count];
        int onward = plan->steps.items[step].top_frame, at_target = onward;
        const Instruction *instruction = bytecode_of(plan, step);
        if (is_for(instruction->op) || is_next(instruction->op)) {
            onward = is_for(instruction->op) ? instruction->e : UNKNOWN_FRAME;
            at_target = is_for(instruction->op) ? UNKNOWN_FRAME : instruction->e;
        } else if (instruction->op == OP_GOSUB) {
            at_target = FRAME_GOSUB;
        } else if (instruction->op == OP_NEXT_ANY || instruction->op == OP_DROP_GOSUB) {
            onward = UNKNOWN_FRAME;
        }
        reach_with_frame(plan, target_of(plan, step), at_target, reached, &work);
        reach_with_frame(plan, successor_of(plan, step), onward, reached, &work);
    }
    free(reached);
    LIST_FREE(work);
}

void analyse_flow(Plan *plan) {
    find_loops(plan);
    connect(plan);
    find_top_frames(plan);
    LIST_EACH (Step, step, plan->steps) {
        step->is_entry = (step->is_entry || step->is_loop_head || step->address == plan->start) &&
                         code_starts_statement(plan->machine->code, step->address);
        step->is_target |= step->is_entry;
    }
}

// A 16-bit counter that only its NEXT changes, around plain work, is soon through its range.
static bool ends_soon(const Plan *plan, int head, int last) {
    const Instruction *next = &plan->steps.items[last].code;
    if (!is_next(next->op) || plan->cells.items[next->a].bound > -INT16_MIN)
        return false;
    for (int i = head; i < last; i++) {
        const Instruction *code = &plan->steps.items[i].code;
        if (is_for(code->op) || is_next(code->op) || is_call(code->op) || code->op == OP_BUILTIN ||
            code->op == OP_BUILTIN_S || (*opcode_roles(code->op) == 'w' && code->a == next->a))
            return false;
    }
    return true;
}

void place_polls(Plan *plan) {
    LIST_EACH (Edge, edge, plan->edges) {
        Step *head = &plan->steps.items[edge->to];
        if (head->is_loop_head && edge->to <= edge->from)
            head->polls |= !ends_soon(plan, edge->to, edge->from);
    }
    for (int step = 0; step < plan->steps.count; step++) {
        int behind = successor_of(plan, step); // a GOSUB may return to an earlier line
        if (behind != OUTSIDE && behind <= step)
            plan->steps.items[behind].polls = true;
    }
}
