// A region of bytecode on its way to machine code. Each pass fills in a part.
//
// Machine code stores a variable as soon as it changes. Only a sub's integer locals may stay in
// registers until a side exit, and not at the prompt, where they can be printed. Whatever goes
// wrong, the code takes a side exit, and the VM goes on from the step's restart point.
//
// A float is called whole if it has no fraction. A routine is a sub or the target of a GOSUB.
#pragma once

#include "native/region.h"
#include "vm/liveness.h"

enum { NO_VREG = NO_SLOT, OUTSIDE = -1 };

// A virtual register: a variable, a constant, an argument, or one value of a temporary.
typedef struct {
    int slot;
    SlotRole role;
    Kind kind;            // of its slot
    bool is_whole;        // a float that is held as an integer of its size
    Range range;          // of all its values, or its elements
    Guess guess;          // for a variable or an array of floats
    const Array *shape;   // of an array, if that is compiled in
    bool crosses_restart; // a temporary made before a restart point and read after it
    bool is_stored;       // its slot has its value, whether or not a register has too
    int reg;              // in the processor's numbering, or -1
} Vreg;

// One instruction of the region, with what each pass has found out about it.
typedef struct {
    // selection.c
    int address;
    int next, target; // steps, or OUTSIDE; a call's next is where it returns to
    int frames;       // that a call pushes, or an inlined return pops

    // inlining.c
    bool is_inlined; // a call or a return that is only a jump to its target
    bool is_copy;

    // control_flow.c
    bool is_target, is_entry, is_loop_head;
    bool is_called; // it belongs to a routine that the region calls
    bool polls;     // for signals, before it runs
    int depth;      // of the loops around it and around the calls that lead to it

    // loop_stack.c
    int top_frame; // the Frame.tag that is certainly on top of the stack, or UNKNOWN_FRAME

    // restarts.c
    int restart;          // the step at which the VM goes on after a side exit from this one
    bool crosses_restart; // its result must be stored for the VM; see Vreg

    // lower.c
    Instruction code; // with vregs for slots, and an integer opcode for work on whole floats
    bool is_dropped;  // another vreg has its result already, or nothing reads it
    Kind source;      // of the slot that it stores or converts

    bool is_whole; // its result is a whole float, worked out as an integer
    Range limit;   // its result is checked to be within this
    Guard guard;
    int guarded; // the vreg, for GUARDS_VARIABLE

    // ranges.c
    Range operands[4];
    Range unchecked; // of its result, before the check
    Range last;      // of a FOR's TO value
    Range *known;    // at a jump target: of each tracked vreg

    // offsets.c
    int displacement; // to add to its operand c
} Step;

typedef struct {
    Machine *machine;
    Runtime *runtime;
    const Guesses *guesses;
    bool speculates;     // assumes that later entries find the same values and open loops
    int start, first;    // an address, and its step
    LIST(Step) steps;    // in the order of their addresses, apart from copies
    LIST(Edge) edges;    // by their origins; a return leads to the places after its calls
    bool leaves_routine; // a called routine can jump out of the region, or drop its GOSUB
    LoopList loops;
    LIST(Vreg) vregs;
    IntList tracked;   // the vregs of the variables whose ranges change from step to step
    Liveness liveness; // of the vregs
    Arena *arena;
} Plan;

// Zeroed memory that lasts as long as the plan.
static inline void *plan_allocate(const Plan *plan, size_t count, size_t size) {
    return arena_allocate(plan->arena, count * size);
}

static inline Vreg *vreg_at(const Plan *plan, int vreg) {
    return &plan->vregs.items[vreg];
}

static inline Step *step_at(const Plan *plan, int step) {
    return &plan->steps.items[step];
}

static inline const Instruction *bytecode_at(const Plan *plan, int address) {
    return &plan->machine->code->instructions.items[address];
}

static inline const Slot *slot_at(const Plan *plan, int slot) {
    return &plan->runtime->variables.slots.items[slot];
}

static inline bool is_float_kind(Kind kind) {
    return kind == KIND_SINGLE || kind == KIND_DOUBLE;
}

static inline bool is_held_as_float(const Vreg *vreg) {
    return is_float_kind(vreg->kind) && !vreg->is_whole;
}

// Whether it takes 64 bits as an integer.
static inline bool is_wide_kind(Kind kind) {
    return kind != KIND_INTEGER && kind != KIND_SINGLE;
}

static inline bool is_call(Opcode op) {
    return op == OP_GOSUB || op == OP_CALL;
}

static inline bool is_element_access(Opcode op) {
    return op >= OP_LOAD_32 && op <= OP_ELEMENT_S;
}

// What a subscript must stay below, where the shape is compiled in. It is 0 if the rank is wrong.
static inline uint32_t extent_of(const Plan *plan, const Step *step, int operand) {
    const Array *shape = vreg_at(plan, step->code.b)->shape;
    if (step->code.op != OP_OFFSET)
        return shape->length;
    int axis = offset_axis(&step->code) - (operand == 2);
    return shape->rank == offset_rank(&step->code) ? shape->extents[axis] : 0;
}

// One that was not inlined.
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
    return !is_within(step->unchecked, step->limit);
}

// Whether work on whole floats may not even fit the register.
static inline bool may_overflow(const Step *step) {
    return step->is_whole &&
           !is_within(step->unchecked,
                      is_wide_kind(step->source) ? up_to_magnitude(0x1p62) : ANY_INTEGER);
}

// Of a FOR or a NEXT: 1 or -1, or 0 if only the run will tell.
static inline int direction_of(const Plan *plan, const Step *step) {
    int stride = is_for(step->code.op) ? step->code.c : step->code.b;
    if (stride == NO_VREG || plan->vregs.items[stride].role != SLOT_CONSTANT)
        return 0;
    return (plan->vregs.items[stride].range.low > 0) - (plan->vregs.items[stride].range.low < 0);
}
