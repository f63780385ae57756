#include "native/selection.h"

#include <stdlib.h>

enum { STEP_LIMIT = 1500 };

int address_after(const Plan *plan, int address) {
    const Instruction *instruction = bytecode_at(plan, address);
    if (instruction->op == OP_GOSUB)
        return instruction->b;
    return opcode_falls_through(instruction->op) && instruction->op != OP_REQUEST ? address + 1
                                                                                  : NO_ADDRESS;
}

static int by_address(const void *left, const void *right) {
    return ((const Step *)left)->address - ((const Step *)right)->address;
}

static int step_of_address(const Plan *plan, int address) {
    const Step *found = bsearch(&(Step){.address = address}, plan->steps.items, plan->steps.count,
                                sizeof(Step), by_address);
    return found ? (int)(found - plan->steps.items) : OUTSIDE;
}

static void link_steps(Plan *plan) {
    qsort(plan->steps.items, plan->steps.count, sizeof(Step), by_address);
    plan->first = step_of_address(plan, plan->start);
    LIST_EACH (Step, step, plan->steps) {
        step->code = *bytecode_at(plan, step->address);
        step->next = step_of_address(plan, address_after(plan, step->address));
        step->target = step_of_address(plan, instruction_target(&step->code));
        step->frames = step->code.op == OP_CALL ? step->code.b + 1 : 1;
    }
}

typedef struct {
    Plan *plan;
    const bool *statements; // that may be entered, or NULL for all
    unsigned char *visits;  // for each address: 0, FOUND or CALLED
    IntList queue;
} Search;

enum { FOUND = 1, CALLED };

static int statement_at(const Plan *plan, int address) {
    return plan->machine->code->origins.items[address].statement;
}

static void visit(Search *search, int address, int manner) {
    Plan *plan = search->plan;
    if (address == NO_ADDRESS || search->visits[address] >= manner)
        return;
    bool is_wanted =
        manner == CALLED || !search->statements || search->statements[statement_at(plan, address)];
    if (code_starts_statement(plan->machine->code, address) &&
        (!is_wanted || plan->steps.count >= STEP_LIMIT))
        return;
    if (!search->visits[address])
        LIST_PUSH(plan->steps, (Step){.address = address});
    search->visits[address] = manner;
    LIST_PUSH(search->queue, address);
}

// Nearest first, so that the limit cuts off what is far away.
static void gather(Plan *plan, const bool *statements, bool follows_calls) {
    Search search = {
        plan, statements, plan_allocate(plan, plan->machine->code->instructions.count, 1), {0}};
    plan->steps.count = 0;
    visit(&search, plan->start, FOUND);
    for (int i = 0; i < search.queue.count; i++) {
        int address = search.queue.items[i], manner = search.visits[address];
        const Instruction *instruction = bytecode_at(plan, address);
        if (!is_call(instruction->op))
            visit(&search, instruction_target(instruction), manner);
        else if (follows_calls)
            visit(&search, instruction->a, CALLED);
        visit(&search, address_after(plan, address), manner);
    }
    link_steps(plan);
    LIST_FREE(search.queue);
}

// The statements from which the start can be reached again. Liveness analysis finds them, if the
// start is taken to read one made-up value.
static bool *statements_in_loops(const Plan *plan) {
    Liveness leads = liveness_new(plan->steps.count, 1);
    set_add(set_at(&leads, leads.reads, plan->first), 0);
    for (int from = 0; from < plan->steps.count; from++) {
        int next[] = {step_at(plan, from)->next, step_at(plan, from)->target};
        for (int i = 0; i < COUNT_OF(next); i++)
            if (next[i] != OUTSIDE)
                LIST_PUSH(leads.edges, (Edge){from, next[i]});
    }
    liveness_solve(&leads);
    bool *statements =
        plan_allocate(plan, plan->machine->code->statements.count, sizeof *statements);
    for (int i = 0; i < plan->steps.count; i++)
        statements[statement_at(plan, step_at(plan, i)->address)] |=
            set_has(set_at(&leads, leads.after, i), 0);
    liveness_free(&leads);
    return statements;
}

static void allow_all_but_loop_heads(const Plan *plan, bool *statements) {
    LIST_EACH (Step, step, plan->steps)
        statements[statement_at(plan, step->address)] = true;
    LIST_EACH (Step, step, plan->steps) {
        int target = instruction_target(bytecode_at(plan, step->address));
        if (target != NO_ADDRESS && target <= step->address && target != plan->start)
            statements[statement_at(plan, target)] = false;
    }
}

// A loop is compiled apart from what sets it up, so that the guesses can go by its values.
void selection_run(Plan *plan) {
    gather(plan, NULL, true);
    bool *statements = statements_in_loops(plan);
    bool is_loop = statements[statement_at(plan, plan->start)];
    if (!is_loop)
        allow_all_but_loop_heads(plan, statements);
    gather(plan, statements, is_loop);
}
