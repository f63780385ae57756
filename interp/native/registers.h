// The register allocator.
//
// It takes the vregs in the order of their weight, which counts each use four times over for each
// loop around it. Each gets the first register that no vreg with an overlapping live range has, and
// keeps it throughout, or else lives in its home.
//
// The VM may need a variable that machine code has no more use for, so its home must get its value.
// That happens either at each change or where its live range ends, whichever is rarer. In the
// second case an exit stores it, and a loop's counter costs no store in the loop.
#pragma once

#include "native/graph.h"

// The processor's registers, as masks of their numbers.
typedef struct {
    uint32_t integers, floats;
    uint32_t callee_saved; // those that a C function leaves as they were
} RegisterFile;

// Also fills in the graph's `live` and `wanted`.
void registers_assign(Graph *graph, RegisterFile file);

// A set of vregs, with a bit for each register that holds one.
typedef struct {
    uint32_t registers;
    int vregs[32];
} Held;

#define EACH_HELD(reg, held)                          \
    for (uint32_t reg##_left = (held).registers, reg; \
         reg##_left && (reg = __builtin_ctz(reg##_left), true); reg##_left &= reg##_left - 1)

// The vregs that are only in registers before a node, and whose homes must get them...
// ...for the step to leave for the VM;
Held registers_for_exit(const Graph *graph, int node, const Step *step);
// ...since the step ends their live ranges;
Held registers_ending_at(const Graph *graph, int node);
// ...since the way from the node to this block does.
Held registers_ending_before(const Graph *graph, int node, const Block *block);
// Those that are in registers before a node, stored or not.
Held registers_live(const Graph *graph, int node);
// Whether the result of a node's step must go to its home at once.
bool registers_must_store(const Graph *graph, int node, int vreg);
// Whether neither machine code nor the VM will read that result, so that the step can be left out.
bool registers_is_unused(const Graph *graph, int node, const Step *step);
// Whether a C function that the step calls must find the VM's variables in their homes.
bool registers_call_needs_homes(const Graph *graph, const Step *step);
