#include "native/inlining.h"

enum { SMALL = 72 };

typedef struct {
    int size; // more than SMALL also if it leads out of the selection
    bool recurses, recurses_last;
} Routine;

static bool has(const int *addresses, int count, int address) {
    while (count && addresses[count - 1] != address)
        count--;
    return count;
}

static Routine measure(const Graph *graph, const Selection *selection, int first) {
    int found[SMALL + 2] = {first};
    Routine routine = {.size = 1};
    for (int i = 0; i < routine.size && routine.size <= SMALL; i++) {
        if (!selection->is_chosen[found[i]])
            return (Routine){.size = SMALL + 1};
        const Instruction *instruction = bytecode_at(graph, found[i]);
        int next[] = {address_after(graph, found[i]),
                      is_call(instruction->op) ? NO_ADDRESS : instruction_target(instruction)};
        bool recurses = is_call(instruction->op) && instruction->a == first;
        routine.recurses |= recurses;
        routine.recurses_last |= recurses && bytecode_at(graph, next[0])->op == OP_LEAVE;
        for (int j = 0; j < COUNT_OF(next); j++)
            if (next[j] != NO_ADDRESS && !has(found, routine.size, next[j]))
                found[routine.size++] = next[j];
    }
    return routine;
}

// A recursive sub is copied only into itself, where most of its calls are. One that ends by calling
// itself is left whole, since that call is a jump.
int inlining_cost(const Graph *graph, const Selection *selection, int call, int frame) {
    const Instruction *instruction = bytecode_at(graph, call);
    const VirtualFrame *base = frame_at(graph, frame);
    int calls = 0;
    for (; base->depth; base = frame_at(graph, base->below))
        calls += base->kind == VIRTUAL_CALL;
    Routine routine = measure(graph, selection, instruction->a);
    bool unrolls =
        instruction->op == OP_CALL && base->routine == instruction->a && !routine.recurses_last;
    return routine.size <= SMALL && calls < INLINING_DEPTH && (!routine.recurses || unrolls)
               ? routine.size
               : 0;
}
