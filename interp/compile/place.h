// Variables and array elements: loading, storing and dimensioning them.
#pragma once

#include "compile/compiler.h"
#include "runtime/array.h"

// An element whose subscripts have been worked out, but not yet checked.
typedef struct {
    Operand array;
    int rank;
    Operand subscripts[RANK_LIMIT];
    int length; // of a fixed string
    Position where;
} Element;

// Works out the subscripts, and holds them if `then` calls a sub. Returns false after a mistake.
bool place_element(Compiler *compiler, const Node *node, const Node *then, Element *element);
Operand place_load_element(Compiler *compiler, const Element *element);
void place_store_element(Compiler *compiler, const Element *element, Operand value);

// Whether a value is plain enough that the order of the checks around it will not show.
bool place_is_quiet(Compiler *compiler, const Node *node, Type wanted);
// The place's slot, plus an element's offset times 2^32.
Operand place_locate(Compiler *compiler, const Node *place);
Operand place_load(Compiler *compiler, const Node *place);
// A string variable or element itself, to be changed.
Operand place_refer(Compiler *compiler, const Node *place);
void place_store(Compiler *compiler, Operand variable, Operand value);
void place_assign(Compiler *compiler, const Node *node);
// A strict SWAP must know whether its second variable exists. It is noted before anything is
// compiled, and then whatever would create that variable sets a flag.
void place_note_swap(Compiler *compiler, const Node *swap);
// Whatever may change a place calls this.
void place_create(Compiler *compiler, const Node *place);
void place_swap(Compiler *compiler, const Node *node);
void place_set_bounds(Compiler *compiler, const Node *node);
void place_dimension(Compiler *compiler, const Node *node, Keyword builtin);
