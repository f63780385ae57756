// The register allocator. It takes the vregs in the order of their weight, which counts each use
// four times over for each loop around it, and gives each the first register that no vreg with an
// overlapping live range has. A vreg keeps its register throughout, or else lives in its
// slot.
#pragma once

#include "native/plan.h"
#include "native/x86/assembler.h"

// These two point at the slots and the top frame. RAX, RCX, RDX, XMM0 and XMM1 are scratch.
#define SLOTS RBX
#define TOP RBP

void registers_assign(Plan *plan);
bool register_survives_calls(Register reg);
