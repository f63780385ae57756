// What the templates share. A template writes the machine code of one step, and mirrors that
// opcode's body in vm/dispatch.c. It may spoil registers before it leaves, but never memory.
#pragma once

#include "native/plan.h"
#include "native/x86/assembler.h"

typedef struct {
    int label;
    int step; // whose locals it stores, or OUTSIDE
} ExitStub;

typedef struct {
    const Plan *plan;
    NativeState *state;
    Region *region;
    Assembler *out;
    const Step *step;     // being written; its index is its label
    LIST(ExitStub) stubs; // for each exit
} Generator;

enum { FRAME = sizeof(Frame) };

#define FIELD_AT(reg, Type, member) at(reg, (int32_t)offsetof(Type, member))
#define STRING_AT(reg, member) FIELD_AT(reg, String, member)

static inline const Vreg *vreg_of(const Generator *gen, int vreg) {
    return &gen->plan->vregs.items[vreg];
}
