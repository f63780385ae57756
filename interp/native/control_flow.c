#include "native/control_flow.h"

#include <stdlib.h>

#include "native/selection.h"

enum { DEPTH_LIMIT = 12 };

IntList control_flow_reach(const Plan *plan, int first, bool follows_calls) {
    bool *seen = allocate(plan->steps.count, sizeof *seen);
    IntList reached = {0};
    LIST_PUSH(reached, first);
    seen[first] = true;
    for (int i = 0; i < reached.count; i++) {
        const Step *step = &plan->steps.items[reached.items[i]];
        int next[] = {step->next, follows_calls || !is_real_call(step) ? step->target : OUTSIDE};
        for (int j = 0; j < COUNT_OF(next); j++)
            if (next[j] != OUTSIDE && !seen[next[j]]) {
                seen[next[j]] = true;
                LIST_PUSH(reached, next[j]);
            }
    }
    free(seen);
    return reached;
}

bool leads_outside(const Plan *plan, const Step *step) {
    return step->code.op == OP_REQUEST || step->code.op == OP_DROP_GOSUB ||
           (instruction_target(&step->code) != NO_ADDRESS && step->target == OUTSIDE) ||
           (address_after(plan, step->address) != NO_ADDRESS && step->next == OUTSIDE);
}

static void add_edge(Plan *plan, int from, int to) {
    if (to == OUTSIDE)
        return;
    LIST_PUSH(plan->edges, (Edge){from, to});
    plan->steps.items[to].is_target |= to != from + 1 || to == plan->steps.items[from].target;
}

// Where the step jumps back to, or OUTSIDE. A GOSUB may return to an earlier line.
static int head_of(const Plan *plan, int last) {
    const Step *step = &plan->steps.items[last];
    int head = is_real_call(step) ? step->next : step->target;
    return head <= last ? head : OUTSIDE;
}

// A loop is the steps from its head to the last jump back there.
static void find_loops(Plan *plan) {
    for (int last = plan->steps.count - 1; last >= 0; last--) {
        int head = head_of(plan, last);
        if (head == OUTSIDE || plan->steps.items[head].is_loop_head)
            continue;
        plan->steps.items[head].is_loop_head = true;
        for (int i = head; i <= last; i++)
            plan->steps.items[i].depth++;
    }
}

// Calls can go on for ever without a loop, so a routine that makes any polls.
static void connect_routine(Plan *plan, int first, const IntList *calls, int *extra_depths) {
    IntList body = control_flow_reach(plan, first, false);
    int depth = 0;
    LIST_EACH (int, call, *calls)
        if (depth < plan->steps.items[*call].depth + extra_depths[*call])
            depth = plan->steps.items[*call].depth + extra_depths[*call];
    LIST_EACH (int, index, body) {
        Step *step = &plan->steps.items[*index];
        step->is_called = true;
        plan->steps.items[first].polls |= is_real_call(step);
        plan->leaves_routine |= leads_outside(plan, step);
        if (depth > extra_depths[*index])
            extra_depths[*index] = depth < DEPTH_LIMIT ? depth : DEPTH_LIMIT;
        for (int i = 0; is_real_return(step) && i < calls->count; i++)
            add_edge(plan, *index, plan->steps.items[calls->items[i]].next);
    }
    plan->steps.items[first].is_entry = true;
    LIST_FREE(body);
}

static int by_origin(const void *left, const void *right) {
    return ((const Edge *)left)->from - ((const Edge *)right)->from;
}

static void connect(Plan *plan) {
    int count = plan->steps.count, *extra_depths = allocate(count, sizeof *extra_depths);
    IntList *calls = allocate(count, sizeof *calls);
    for (int index = 0; index < count; index++) {
        const Step *step = &plan->steps.items[index];
        add_edge(plan, index, step->target);
        if (!is_call(step->code.op))
            add_edge(plan, index, step->next);
        else if (is_real_call(step) && step->target != OUTSIDE)
            LIST_PUSH(calls[step->target], index);
    }
    for (int index = 0; index < count; index++) {
        if (calls[index].count)
            connect_routine(plan, index, &calls[index], extra_depths);
        LIST_FREE(calls[index]);
    }
    for (int index = 0; index < count; index++)
        plan->steps.items[index].depth += extra_depths[index];
    if (plan->edges.count)
        qsort(plan->edges.items, plan->edges.count, sizeof(Edge), by_origin);
    free(calls);
    free(extra_depths);
}

void control_flow_run(Plan *plan) {
    find_loops(plan);
    connect(plan);
    plan->steps.items[plan->first].is_entry = true;
    LIST_EACH (Step, step, plan->steps) {
        step->is_entry = (step->is_entry || step->is_loop_head) && !step->is_copy &&
                         code_starts_statement(plan->machine->code, step->address);
        step->is_target |= step->is_entry;
    }
}

bool calls_out(const Plan *plan, const Step *step) {
    const Instruction *code = &step->code;
    Opcode op = code->op;
    if (op == OP_POWER_F || op == OP_POWER_D)
        return !step->is_whole;
    if (op == OP_FOR_F)
        return is_held_as_float(&plan->vregs.items[code->b]) ||
               is_held_as_float(&plan->vregs.items[code->c]);
    return op == OP_BUILTIN || op == OP_BUILTIN_S || op == OP_IF_EQ_S || op == OP_IF_NE_S ||
           op == OP_COPY_S || writes_number_text(op) || op == OP_APPEND_S || op == OP_ORDER_S ||
           op == OP_SET_CHAR || op == OP_APPEND_CHAR || op == OP_FIND_CHAR;
}

// Plain work for each value of a counter that only the last step changes, if those are few.
static bool ends_soon(const Plan *plan, int head, int last) {
    const Step *step = &plan->steps.items[last];
    bool counts =
        is_next(step->code.op) || (step->code.op == OP_COUNT_UP && step->operands[1].low > 0);
    if (!counts || step->operands[0].high - step->operands[0].low > UINT16_MAX)
        return false;
    for (int i = head; i < last; i++) {
        const Instruction *code = &plan->steps.items[i].code;
        if (is_for(code->op) || is_next(code->op) || code->op == OP_COUNT_UP ||
            is_real_call(&plan->steps.items[i]) || calls_out(plan, &plan->steps.items[i]) ||
            (*opcode_roles(code->op) == 'w' && code->a == step->code.a))
            return false;
    }
    return true;
}

void control_flow_place_polls(Plan *plan) {
    for (int last = 0; last < plan->steps.count; last++) {
        int head = head_of(plan, last);
        if (head != OUTSIDE)
            plan->steps.items[head].polls |= !ends_soon(plan, head, last);
    }
}
