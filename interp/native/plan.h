// A region of bytecode on its way to machine code. Each pass fills in a part.
//
// Machine code stores a variable as soon as it changes, unless it is a sub's local that no prompt
// can ask for, and raises no error itself. Whatever goes wrong, it leaves for the VM, which goes on
// from the step's restart address.
#pragma once

#include "native/region.h"
#include "native/x86/x86.h"
#include "vm/liveness.h"

enum { NO_CELL = NO_SLOT, OUTSIDE = -1 };

// A variable, a constant, an argument, or one life of a temporary.
typedef struct {
    int slot;
    SlotRole role;
    Kind kind;          // of its slot
    bool is_whole;      // a float that is held as an integer
    Range range;        // of all its values, or its elements
    Guess guess;        // for a variable or an array of floats
    const Array *shape; // of an array, if that is compiled in
    bool is_kept;       // a temporary that the VM needs after a restart
    bool is_stored;     // its slot has its value, whether or not a register has too
    Register reg;
} Cell;

typedef struct {
    // selection.c
    int address;
    int next, target; // steps, or OUTSIDE; a call's next is where it returns to
    int frames;       // that a call pushes, or an inlined return pops

    // inlining.c
    bool is_inlined; // a call or a return that is only a jump to its target
    bool is_copy;

    // flow.c
    bool is_target, is_entry, is_loop_head;
    bool is_called; // it belongs to a routine that the region calls
    bool polls;     // for signals, before it runs
    int depth;      // of the loops around it and around the calls that lead to it

    // frames.c
    int top_frame; // the tag that is certainly on top of the stack, or UNKNOWN_FRAME

    // restarts.c
    int restart;  // a step; nothing that it would matter to do twice lies between there and here
    bool is_kept; // its result is

    // lower.c
    Instruction code; // with cells for slots, and an integer opcode for work on whole floats
    bool is_dropped;  // another cell has its result already, or nothing reads it
    Kind source;      // of the slot that it stores or converts

    // wholes.c
    bool is_whole; // its result is a whole float, worked out as an integer
    Range limit;   // its result is checked to be within this
    Blame blame;
    int blamed; // the cell, for BLAME_VARIABLE

    // ranges.c
    Range operands[4];
    Range reach;  // of its result, before the check
    Range last;   // of a loop's last value
    Range *known; // at a jump target: of each followed cell

    // offsets.c
    int displacement; // in elements
} Step;

typedef struct {
    Machine *machine;
    Runtime *runtime;
    const Guesses *guesses;
    bool is_bold;        // it takes the present values and loops for typical
    int start, first;    // an address, and its step
    LIST(Step) steps;    // in the order of their addresses, apart from copies
    LIST(Edge) edges;    // by their origins; a return leads to the places behind its calls
    bool leaves_routine; // otherwise than by returning, or for an error
    bool calls_out;      // to C
    LoopList loops;
    LIST(Cell) cells;
    IntList followed;  // the cells of the variables whose ranges change from step to step
    Liveness liveness; // of the cells
} Plan;

static inline const Instruction *bytecode_at(const Plan *plan, int address) {
    return &plan->machine->code->instructions.items[address];
}

static inline const Slot *slot_at(const Plan *plan, int slot) {
    return &plan->runtime->variables.slots.items[slot];
}

static inline bool is_float_kind(Kind kind) {
    return kind == KIND_SINGLE || kind == KIND_DOUBLE;
}

static inline bool is_held_as_float(const Cell *cell) {
    return is_float_kind(cell->kind) && !cell->is_whole;
}

static inline bool is_call(Opcode op) {
    return op == OP_GOSUB || op == OP_CALL;
}

static inline bool is_element_access(Opcode op) {
    return op >= OP_LOAD_32 && op <= OP_ELEMENT_S;
}

static inline bool is_real_call(const Step *step) {
    return is_call(step->code.op) && !step->is_inlined;
}

static inline bool is_real_return(const Step *step) {
    return (step->code.op == OP_RETURN || step->code.op == OP_LEAVE) && !step->is_inlined;
}

static inline bool is_for(Opcode op) {
    return op == OP_FOR_H || op == OP_FOR_F;
}

static inline bool is_next(Opcode op) {
    return op == OP_NEXT_H || op == OP_NEXT_F;
}

static inline bool needs_check(const Step *step) {
    return !is_within(step->reach, step->limit);
}

// Whether work on whole floats may not even fit the register.
static inline bool may_overflow(const Step *step) {
    return step->is_whole && !is_within(step->reach, ANY_INTEGER);
}

// Of a FOR or a NEXT: 1 or -1, or 0 if only the run will tell.
static inline int direction_of(const Plan *plan, const Step *step) {
    int stride = is_for(step->code.op) ? step->code.c : step->code.b;
    if (stride == NO_CELL || plan->cells.items[stride].role != SLOT_CONSTANT)
        return 0;
    return (plan->cells.items[stride].range.low > 0) - (plan->cells.items[stride].range.low < 0);
}

// selection.c
// Chooses the steps: the loops through the start and what they call, or else the way to a loop.
void choose_region(Plan *plan);
// The address that runs next if the instruction does not jump, or when its call has returned.
int address_after(const Plan *plan, int address);

// inlining.c
void inline_routines(Plan *plan);

// flow.c
// Without following calls, these are the steps of a routine.
IntList steps_reached(const Plan *plan, int first, bool follows_calls);
bool leads_outside(const Plan *plan, const Step *step);
void analyse_flow(Plan *plan);
// Needs the ranges.
void place_polls(Plan *plan);

// frames.c
void find_frames(Plan *plan);
// NULL if nothing is known of it.
Loop *loop_with_tag(const Plan *plan, int tag);
// How many loops are open above the latest GOSUB, or -1 if that is not known.
int loops_above_gosub(const Plan *plan, const Step *step);
// Whether a FOR's loop is certainly not open already.
bool opens_fresh_loop(const Plan *plan, const Step *step);

// restarts.c
void place_restarts(Plan *plan);

// lower.c
void lower(Plan *plan);
// Walks back from a step, at most so far, while no variable changes and nothing jumps; then NULL.
Step *step_before(const Plan *plan, const Step *step, const Step *from, int farthest);
// Whether its result serves only the steps behind it, and never the VM.
bool makes_plain_temporary(const Plan *plan, const Step *step);

// wholes.c
// Settles how a step computes, and what it must check. Returns false if it has had to weaken the
// guess about a variable.
bool settle_step(Plan *plan, Step *step);
void set_guess(const Plan *plan, Cell *cell, Guess guess);
// What any variable of the kind stays within.
Range range_of_kind(const Plan *plan, Kind kind);

// ranges.c
void find_ranges(Plan *plan);

// reach.c
Range reach_of(const Plan *plan, const Step *step);

// subscripts.c
bool has_subscript(const Instruction *instruction, int operand);
// The values of that operand with which the step does not leave for the VM.
Range subscripts_of(const Plan *plan, const Step *step, int operand);
bool is_surely_within(const Plan *plan, const Step *step, int operand);
// Whether the next use of a step's result checks it as a subscript.
bool only_makes_subscript(const Plan *plan, const Step *step);

// offsets.c
void fold_offsets(Plan *plan);

// registers.c
// These two point at the slots and the top frame. RAX, RCX, RDX, XMM0 and XMM1 are scratch.
#define SLOTS RBX
#define TOP RBP
void assign_registers(Plan *plan);
bool survives_calls(Register reg);
// Whether a step's template may call C.
bool calls_out(const Plan *plan, const Step *step);

// generate.c
// Fills in the region, apart from its code, which it leaves in the assembler.
void generate(const Plan *plan, Anchor *anchor, Region *region, Assembler *out);
