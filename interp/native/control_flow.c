#include "native/control_flow.h"

#include <stdlib.h>
#include <string.h>

#include "native/selection.h"
#include "runtime/arithmetic.h"

enum { DEPTH_LIMIT = 12 };

IntList control_flow_reach(const Plan *plan, int first, bool follows_calls) {
    bool *seen = plan_allocate(plan, plan->steps.count, sizeof *seen);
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
    step_at(plan, to)->is_target |= to != from + 1 || to == step_at(plan, from)->target;
}

// Where the step jumps back to, or OUTSIDE. A GOSUB may return to an earlier line.
static int head_of(const Plan *plan, int last) {
    const Step *step = step_at(plan, last);
    int head = is_real_call(step) ? step->next : step->target;
    return head <= last ? head : OUTSIDE;
}

// A loop is the steps from its head to the last jump back there.
static void find_loops(Plan *plan) {
    for (int last = plan->steps.count - 1; last >= 0; last--) {
        int head = head_of(plan, last);
        if (head == OUTSIDE || step_at(plan, head)->is_loop_head)
            continue;
        step_at(plan, head)->is_loop_head = true;
        for (int i = head; i <= last; i++)
            step_at(plan, i)->depth++;
    }
}

// Recursion can run for ever without a loop, so a routine that makes a call polls on entry.
static void connect_routine(Plan *plan, int first, const IntList *calls, int *extra_depths) {
    IntList body = control_flow_reach(plan, first, false);
    int depth = 0;
    LIST_EACH (int, call, *calls)
        if (depth < step_at(plan, *call)->depth + extra_depths[*call])
            depth = step_at(plan, *call)->depth + extra_depths[*call];
    LIST_EACH (int, index, body) {
        Step *step = step_at(plan, *index);
        step->is_called = true;
        step_at(plan, first)->polls |= is_real_call(step);
        plan->leaves_routine |= leads_outside(plan, step);
        if (depth > extra_depths[*index])
            extra_depths[*index] = MIN(depth, DEPTH_LIMIT);
        for (int i = 0; is_real_return(step) && i < calls->count; i++)
            add_edge(plan, *index, plan->steps.items[calls->items[i]].next);
    }
    step_at(plan, first)->is_entry = true;
    LIST_FREE(body);
}

static int by_origin(const void *left, const void *right) {
    return ((const Edge *)left)->from - ((const Edge *)right)->from;
}

static void connect(Plan *plan) {
    int count = plan->steps.count, *extra_depths = plan_allocate(plan, count, sizeof *extra_depths);
    IntList *calls = plan_allocate(plan, count, sizeof *calls);
    for (int index = 0; index < count; index++) {
        const Step *step = step_at(plan, index);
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
        step_at(plan, index)->depth += extra_depths[index];
    if (plan->edges.count)
        qsort(plan->edges.items, plan->edges.count, sizeof(Edge), by_origin);
}

void control_flow_run(Plan *plan) {
    find_loops(plan);
    connect(plan);
    step_at(plan, plan->first)->is_entry = true;
    LIST_EACH (Step, step, plan->steps) {
        step->is_entry = (step->is_entry || step->is_loop_head) && !step->is_copy &&
                         code_starts_statement(plan->machine->code, step->address);
        step->is_target |= step->is_entry;
    }
}

bool works_on_packed(const Plan *plan, const Step *step) {
    Opcode op = step->code.op;
    return has_microsoft_operators(plan->runtime) &&
           (op == OP_ADD_D || op == OP_SUB_D || op == OP_MUL_D || op == OP_DIV_D ||
            op == OP_FLOOR_D || op == OP_FLOOR_DIV_D || op == OP_F_TO_D || op == OP_D_TO_F ||
            op == OP_D_TO_H);
}

bool calls_out(const Plan *plan, const Step *step) {
    const Instruction *code = &step->code;
    Opcode op = code->op;
    if (op == OP_POWER_F || op == OP_POWER_D)
        return !step->is_whole;
    if (works_on_packed(plan, step))
        return true;
    if (op == OP_FOR_F)
        return is_held_as_float(vreg_at(plan, code->b)) || is_held_as_float(vreg_at(plan, code->c));
    return op == OP_BUILTIN || op == OP_BUILTIN_S || op == OP_IF_EQ_S || op == OP_IF_NE_S ||
           op == OP_COPY_S || writes_number_text(op) || op == OP_APPEND_S || op == OP_ORDER_S ||
           op == OP_SET_CHAR || op == OP_APPEND_CHAR || op == OP_FIND_CHAR;
}

// True for a counted loop of at most 65,536 turns, with no inner counted loop, no call and no other
// write to its counter.
static bool ends_soon(const Plan *plan, int head, int last) {
    const Step *step = step_at(plan, last);
    bool counts =
        is_next(step->code.op) || (step->code.op == OP_COUNT_UP && step->operands[1].low > 0);
    if (!counts || step->operands[0].high - step->operands[0].low > UINT16_MAX)
        return false;
    for (int i = head; i < last; i++) {
        const Instruction *code = &step_at(plan, i)->code;
        if (is_for(code->op) || is_next(code->op) || code->op == OP_COUNT_UP ||
            is_real_call(step_at(plan, i)) || calls_out(plan, step_at(plan, i)) ||
            (*opcode_roles(code->op) == 'w' && code->a == step->code.a))
            return false;
    }
    return true;
}

// A built-in may take long, read a key or switch a trap. A function of one float does none of
// these.
bool control_flow_skips_watch(const Plan *plan, const Step *step) {
    const Code *code = plan->machine->code;
    for (int at = step->address + 1;
         at < code->instructions.count && !code_starts_statement(code, at); at++) {
        const Instruction *instruction = bytecode_at(plan, at);
        if (instruction->op != OP_BUILTIN && instruction->op != OP_BUILTIN_S)
            continue;
        const char *signature = code->builtins.items[instruction->b]->signature;
        if (strcmp(signature, "f:f") && strcmp(signature, "d:d"))
            return false;
    }
    return step->code.b;
}

void control_flow_place_polls(Plan *plan) {
    for (int last = 0; last < plan->steps.count; last++) {
        int head = head_of(plan, last);
        if (head != OUTSIDE)
            step_at(plan, head)->polls |=
                plan->machine->code->watched || !ends_soon(plan, head, last);
    }
}
