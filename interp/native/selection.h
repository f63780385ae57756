// Chooses the statements of a region: the loops through its start, and the routines that they call.
#pragma once

#include "native/graph.h"

typedef struct {
    IntList addresses; // of all its instructions
    bool *is_chosen;   // for each address
} Selection;

Selection selection_make(const Graph *graph, int start);
// Where an instruction leads without jumping, or a call returns to. It may be NO_ADDRESS.
int address_after(const Graph *graph, int address);

static inline bool is_call(Opcode op) {
    return op == OP_GOSUB || op == OP_CALL;
}
