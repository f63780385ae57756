// A region on its way to machine code: a graph of blocks, each a straight run of steps.
//
// A step is an instruction of the bytecode, with vregs for slots. One that can fail has a guard,
// which leaves for the VM by the step's snapshot. The snapshot says all that the VM needs, so a
// step can be shared, moved or dropped with no thought for the VM.
//
// A temporary is written by one step. A variable is written by any number. A routine is a sub, or
// the target of a GOSUB.
#pragma once

#include "native/region.h"
#include "vm/liveness.h"

// The steps that the bytecode lacks. Some others differ from their opcodes:
//
// - CALL is a real call of the block's target, under the virtual frame b. With c it is a tail call.
// - RETURN comes back from a real call.
// - SAVE and RESTORE have in b a distance in bytes from the base frame.
// - REQUIRE checks a against the step's limit.
// - LOAD, STORE and ELEMENT_S add e to an offset that has been checked.
enum {
    OP_LABEL = OPCODE_COUNT, // starts each block
    OP_POLL,                 // a label that also leaves if there is a signal, or an event is due
    OP_EXIT,                 // leaves for the VM; a is set at the boundary of the region
    STEP_KINDS
};

typedef struct {
    Instruction code; // work on whole floats has an integer opcode, once it is lowered
    Opcode original;
    int address, snapshot;
    Kind source;   // of the slot that it stores or converts
    bool is_whole; // its result is a whole float, worked out as an integer

    // The guard: the result, or what is stored, is checked to be within these.
    Range limit;
    double smallest_allowed;
    Guard guard;
    int guarded; // the vreg, for GUARDS_VARIABLE

    // What is known before the check.
    Range operands[4], unchecked;
    double smallest;
} Step;

enum { INLINING_DEPTH = 4 };

typedef struct Block Block;
typedef LIST(Block *) BlockList;

struct Block {
    int index;
    int address, frame; // at its start
    LIST(Step) steps;
    Block *next, *target; // either may be NULL; a real call's next is where it returns to
    BlockList successors, predecessors; // a real return leads to the places after its calls
    int routine;                        // its base frame
    bool returns;                       // it ends with a sub's LEAVE
    bool is_entry;
    bool is_head, is_innermost; // of a loop
    int depth;                  // of the loops around it, and around the calls that lead to it
    Range *known;               // at its start: of each tracked variable
    int node;                   // of its first step, in the latest Liveness
};

typedef struct {
    Machine *machine;
    Runtime *runtime;
    const Guesses *guesses;
    Region *region;
    bool speculates;  // assumes that later entries find the same values
    bool is_observed; // a variable may be looked at after any error or break
    BlockList blocks; // in the order of the text, with an inlined routine at its call
    Block *start;
    IntList tracked;   // the variables whose ranges change from step to step
    uint64_t **needed; // for each snapshot: the variables whose values the VM may read
    Liveness live;     // of the vregs, for registers
    Liveness wanted;   // of the variables, for the VM
    Arena *arena;
} Graph;

// Zeroed memory that lasts as long as the graph.
static inline void *graph_allocate(const Graph *graph, size_t count, size_t size) {
    return arena_allocate(graph->arena, count * size);
}

static inline Vreg *vreg_at(const Graph *graph, int vreg) {
    return &graph->region->vregs.items[vreg];
}

static inline const VirtualFrame *frame_at(const Graph *graph, int frame) {
    return &graph->region->frames.items[frame];
}

static inline const Instruction *bytecode_at(const Graph *graph, int address) {
    return &graph->machine->code->instructions.items[address];
}

static inline bool starts_statement(const Graph *graph, int address) {
    const Code *code = graph->machine->code;
    return address == code->instructions.count || code_starts_statement(code, address);
}

static inline bool has_failed(const Graph *graph, int address, int failure) {
    return graph->guesses->failures[address] & failure;
}

static inline int op_of(const Step *step) {
    return step->code.op;
}

static inline Step *last_step(const Block *block) {
    return &LIST_LAST(block->steps);
}

static inline bool ends_in_call(const Block *block) {
    return op_of(last_step(block)) == OP_CALL;
}

#define EACH_BLOCK(block, list)                                                           \
    for (Block **block##_at = (list).items, *block;                                       \
         block##_at && block##_at < (list).items + (list).count && (block = *block##_at); \
         block##_at++)

// What a step does besides working out its result.
enum {
    PURE = 1,        // it changes nothing else, and gives the same for the same operands and memory
    MAY_FAIL = 2,    // otherwise than by its limit
    READS_ARRAY = 4, // b
    WRITES_ARRAY = 8,  // b
    READS_STRING = 16, // any
    WRITES_STRING = 32,
    WRITES_ALL = 64,
    MAY_RAISE = 128, // in a C function
};

// Such a built-in is quick, and has no effect unless it fails.
bool is_function_of_float(const Builtin *builtin);
int step_traits(const Graph *graph, const Step *step);
const char *step_roles(const Step *step);
// The vreg that it writes, or NO_VREG.
int step_result(const Step *step);

// Points at each of a step's operands that is a vreg which it reads.
#define EACH_INPUT(input, step) \
    for (int32_t *input = step_next_input(step, NULL); input; input = step_next_input(step, input))
int32_t *step_next_input(const Step *step, const int32_t *last);

static inline bool needs_check(const Step *step) {
    return !is_within(step->unchecked, step->limit) || step->smallest < step->smallest_allowed;
}

// Whether work on whole floats may not even fit the register.
static inline bool may_overflow(const Step *step) {
    return step->is_whole &&
           !is_within(step->unchecked,
                      is_wide_kind(step->source) ? up_to_magnitude(0x1p62) : ANY_INTEGER);
}

// These serve once the ranges are known.
bool step_may_exit(const Graph *graph, const Step *step);
typedef enum { CALLS_NEVER, CALLS_RARELY, CALLS_ALWAYS } Calling;
Calling step_calls_c(const Graph *graph, const Step *step);
// Whether it works on Microsoft's doubles, which takes a C function.
bool step_is_packed(const Graph *graph, const Step *step);
// Whether it may change what another step reads from memory.
bool step_clobbers(const Graph *graph, const Step *writer, const Step *reader);

int graph_add_vreg(Graph *graph, Vreg vreg);
// An integer, or a whole float.
int graph_constant(Graph *graph, Kind kind, int32_t number);
// Makes a block with only its label. It is not yet among the graph's blocks.
Block *graph_new_block(Graph *graph, int address, int frame, int snapshot);
void graph_free_block(Block *block);
// Numbers the blocks, and finds their successors and predecessors.
void graph_connect(Graph *graph);
// Has a node for each step, and knows which of the first so many vregs it writes and, if asked,
// reads. It is not yet solved.
Liveness graph_liveness(const Graph *graph, int vregs, bool with_reads);

static inline int node_of(const Block *block, const Step *step) {
    return block->node + (int)(step - block->steps.items);
}
