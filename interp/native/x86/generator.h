// What the templates share. A template writes the machine code of one step, and mirrors that
// opcode's body in vm/dispatch.c. Before it leaves it may clobber the scratch registers and the one
// that integer_target or float_target gives, but never memory.
#pragma once

#include "native/registers.h"
#include "native/x86/assembler.h"

// These two point at the homes and, if there are real calls, at the base frame. RAX, RCX, RDX and
// XMM0 to XMM3 are scratch.
#define HOMES RBX
#define BASE RBP
// The registers that a C function leaves as they were, as a mask.
enum { CALLEE_SAVED = 1 << RBX | 1 << RBP | 1 << R12 | 1 << R13 | 1 << R14 | 1 << R15 };

typedef struct {
    int label;
    Held held; // to be stored
} ExitStub;

typedef struct {
    const Graph *graph;
    Region *region;
    Assembler *out;
    bool has_base;
    const Block *block; // being written; its index is its label
    const Step *step;
    int node;
    Held kept;            // the registers that the step's exits store
    LIST(ExitStub) stubs; // for each exit
} Generator;

#define FIELD_AT(reg, Type, member) at(reg, (int32_t)offsetof(Type, member))
#define STRING_AT(reg, member) FIELD_AT(reg, String, member)
#define STATE(member) at(HOMES, (int32_t)offsetof(State, member) - (int32_t)offsetof(State, homes))

static inline const Vreg *vreg_of(const Generator *gen, int vreg) {
    return vreg_at(gen->graph, vreg);
}
