#include "native/selection.h"

enum { INSTRUCTION_LIMIT = 1500 };
enum { FOUND = 1, CALLED };

typedef struct {
    const Graph *graph;
    const bool *statements; // that may be entered, or NULL for all
    unsigned char *visits;  // for each address: 0, FOUND or CALLED
    IntList found, queue;
} Search;

int address_after(const Graph *graph, int address) {
    const Instruction *instruction = bytecode_at(graph, address);
    if (instruction->op == OP_GOSUB)
        return instruction->b;
    return opcode_falls_through(instruction->op) && instruction->op != OP_REQUEST ? address + 1
                                                                                  : NO_ADDRESS;
}

static int statement_at(const Graph *graph, int address) {
    return graph->machine->code->origins.items[address].statement;
}

static void visit(Search *search, int address, int manner) {
    const Graph *graph = search->graph;
    if (address == NO_ADDRESS || search->visits[address] >= manner)
        return;
    bool is_wanted =
        manner == CALLED || !search->statements || search->statements[statement_at(graph, address)];
    if (code_starts_statement(graph->machine->code, address) &&
        (!is_wanted || search->found.count >= INSTRUCTION_LIMIT))
        return;
    if (!search->visits[address])
        LIST_PUSH(search->found, address);
    search->visits[address] = manner;
    LIST_PUSH(search->queue, address);
}

// Nearest first, so that the limit cuts off what is far away.
static IntList gather(const Graph *graph, int start, const bool *statements, bool follows_calls) {
    Search search = {graph, statements,
                     .visits = graph_allocate(graph, graph->machine->code->instructions.count, 1)};
    visit(&search, start, FOUND);
    for (int i = 0; i < search.queue.count; i++) {
        int address = search.queue.items[i], manner = search.visits[address];
        const Instruction *instruction = bytecode_at(graph, address);
        if (!is_call(instruction->op))
            visit(&search, instruction_target(instruction), manner);
        else if (follows_calls)
            visit(&search, instruction->a, CALLED);
        visit(&search, address_after(graph, address), manner);
    }
    LIST_FREE(search.queue);
    return search.found;
}

// Marks the statements from which the start can be reached again.
static void allow_loops(const Graph *graph, const IntList *near, bool *statements) {
    bool *leads = graph_allocate(graph, graph->machine->code->instructions.count, sizeof *leads);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int i = near->count - 1; i >= 0; i--) {
            int address = near->items[i];
            int next[] = {address_after(graph, address),
                          instruction_target(bytecode_at(graph, address))};
            for (int j = 0; j < COUNT_OF(next) && !leads[address]; j++)
                if (next[j] == near->items[0] || (next[j] != NO_ADDRESS && leads[next[j]]))
                    has_grown = leads[address] = statements[statement_at(graph, address)] = true;
        }
    }
}

static void allow_all_but_loop_heads(const Graph *graph, const IntList *near, bool *statements) {
    LIST_EACH (int, address, *near)
        statements[statement_at(graph, *address)] = true;
    LIST_EACH (int, address, *near) {
        int target = instruction_target(bytecode_at(graph, *address));
        if (target != NO_ADDRESS && target <= *address && target != near->items[0])
            statements[statement_at(graph, target)] = false;
    }
}

// A loop is compiled apart from what sets it up, so that the guesses can go by its values.
Selection selection_make(const Graph *graph, int start) {
    const Code *code = graph->machine->code;
    bool *statements = graph_allocate(graph, code->statements.count, sizeof *statements);
    IntList near = gather(graph, start, NULL, true);
    allow_loops(graph, &near, statements);
    bool is_loop = statements[statement_at(graph, start)];
    if (!is_loop)
        allow_all_but_loop_heads(graph, &near, statements);
    LIST_FREE(near);
    Selection selection = {gather(graph, start, statements, is_loop),
                           graph_allocate(graph, code->instructions.count, sizeof(bool))};
    LIST_EACH (int, address, selection.addresses)
        selection.is_chosen[*address] = true;
    return selection;
}
