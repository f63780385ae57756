#include "native/graph.h"

#include <string.h>

#include "runtime/arithmetic.h"

bool is_function_of_float(const Builtin *builtin) {
    return !strcmp(builtin->signature, "f:f") || !strcmp(builtin->signature, "d:d");
}

int step_traits(const Graph *graph, const Step *step) {
    int op = op_of(step), subscript = step->code.d ? 0 : MAY_FAIL;
    // clang-format off
    switch (op) {
    case OP_LOAD_32: case OP_LOAD_64: case OP_ELEMENT_S: return PURE | READS_ARRAY | subscript;
    case OP_STORE_32: case OP_STORE_64: return WRITES_ARRAY | subscript;
    case OP_OFFSET: return PURE | READS_ARRAY | MAY_FAIL;
    case OP_LENGTH: case OP_FIND_CHAR: case OP_ORDER_S: return PURE | READS_STRING;
    case OP_CHAR_AT: return PURE | READS_STRING | MAY_FAIL;
    case OP_SLICE_S: return WRITES_STRING | MAY_FAIL;
    case OP_COPY_S: case OP_APPEND_S: case OP_SET_CHAR: case OP_APPEND_CHAR:
    case OP_TEXT_I: case OP_TEXT_F: return WRITES_STRING | MAY_RAISE;
    case OP_BUILTIN: case OP_BUILTIN_S:
        return is_function_of_float(graph->machine->code->builtins.items[step->code.b])
                   ? MAY_RAISE : WRITES_ALL | MAY_RAISE;
    case OP_CALL: return WRITES_ALL | MAY_FAIL;
    case OP_POWER_F: case OP_POWER_D: case OP_FLOOR_DIV_F: case OP_FLOOR_DIV_D:
    case OP_FLOOR_F: case OP_FLOOR_D: case OP_ROUND_D: case OP_SQRT_F: case OP_SQRT_D:
    case OP_D_TO_L: return PURE | MAY_FAIL;
    case OP_RAISE_UNLESS: case OP_POLL: case OP_EXIT: return MAY_FAIL;
    case OP_DIGIT: return PURE;
    default: return op <= OP_COMPARE_D ? PURE : 0;
    }
    // clang-format on
}

const char *step_roles(const Step *step) {
    return op_of(step) < OPCODE_COUNT ? opcode_roles(step->code.op) : "";
}

int step_result(const Step *step) {
    char role = *step_roles(step);
    return role == 'w' || role == 'x' ? step->code.a : NO_VREG;
}

int32_t *step_next_input(const Step *step, const int32_t *last) {
    const char *roles = step_roles(step);
    for (ptrdiff_t i = last ? last - step->code.operand + 1 : 0; roles[i]; i++)
        if ((roles[i] == 'r' || roles[i] == 'x') && step->code.operand[i] != NO_VREG)
            return (int32_t *)&step->code.operand[i];
    return NULL;
}

// A divisor that is not positive is left to the VM.
bool step_may_exit(const Graph *graph, const Step *step) {
    bool divides = op_of(step) >= OP_QUOTIENT_I && op_of(step) <= OP_FLOOR_DIV_I;
    return step_traits(graph, step) & (MAY_FAIL | MAY_RAISE) || needs_check(step) ||
           may_overflow(step) || (divides && step->operands[2].low <= 0);
}

bool step_is_packed(const Graph *graph, const Step *step) {
    int op = op_of(step);
    return has_microsoft_operators(graph->runtime) &&
           (op == OP_ADD_D || op == OP_SUB_D || op == OP_MUL_D || op == OP_DIV_D ||
            op == OP_FLOOR_D || op == OP_FLOOR_DIV_D || op == OP_F_TO_D || op == OP_D_TO_F ||
            op == OP_D_TO_H);
}

Calling step_calls_c(const Graph *graph, const Step *step) {
    // clang-format off
    switch (op_of(step)) {
    case OP_POWER_F: case OP_POWER_D: return step->is_whole ? CALLS_NEVER : CALLS_ALWAYS;
    case OP_BUILTIN: case OP_BUILTIN_S: case OP_COPY_S: case OP_APPEND_S: case OP_ORDER_S:
    case OP_IF_EQ_S: case OP_IF_NE_S: return CALLS_ALWAYS;
    case OP_TEXT_I: case OP_TEXT_F: case OP_SET_CHAR: case OP_APPEND_CHAR:
    case OP_FIND_CHAR: return CALLS_RARELY;
    default: return step_is_packed(graph, step) ? CALLS_ALWAYS : CALLS_NEVER;
    }
    // clang-format on
}

// Two names may stand for one array, unless both have their shapes compiled in.
bool step_clobbers(const Graph *graph, const Step *writer, const Step *reader) {
    int writes = step_traits(graph, writer), reads = step_traits(graph, reader);
    if (writes & WRITES_ARRAY && reads & READS_ARRAY) {
        const Array *one = vreg_at(graph, writer->code.b)->shape,
                    *other = vreg_at(graph, reader->code.b)->shape;
        bool loads = op_of(reader) == OP_LOAD_32 || op_of(reader) == OP_LOAD_64;
        return loads && (!one || !other || one->elements == other->elements);
    }
    return (writes & WRITES_STRING && reads & READS_STRING) ||
           (writes & WRITES_ALL && reads & (READS_ARRAY | READS_STRING));
}

int graph_add_vreg(Graph *graph, Vreg vreg) {
    vreg.guess = GUESS_NOTHING;
    vreg.reg = NOT_IN_REGISTER;
    LIST_PUSH(graph->region->vregs, vreg);
    return graph->region->vregs.count - 1;
}

int graph_constant(Graph *graph, Kind kind, int32_t number) {
    for (int i = graph->region->vregs.count - 1; i >= 0 && vreg_at(graph, i)->slot == NO_SLOT; i--)
        if (vreg_at(graph, i)->role == SLOT_CONSTANT && vreg_at(graph, i)->kind == kind &&
            vreg_at(graph, i)->value.wide == number)
            return i;
    return graph_add_vreg(graph, (Vreg){.slot = NO_SLOT,
                                        .role = SLOT_CONSTANT,
                                        .kind = kind,
                                        .is_whole = is_float_kind(kind),
                                        .range = exactly(number),
                                        .smallest = 1,
                                        .value.wide = number});
}

Block *graph_new_block(Graph *graph, int address, int frame, int snapshot) {
    Block *block = graph_allocate(graph, 1, sizeof *block);
    *block = (Block){.address = address, .frame = frame, .routine = frame};
    while (frame_at(graph, block->routine)->depth)
        block->routine = frame_at(graph, block->routine)->below;
    LIST_PUSH(block->steps, (Step){.code.op = (Opcode)OP_LABEL,
                                   .original = (Opcode)OP_LABEL,
                                   .address = address,
                                   .snapshot = snapshot});
    return block;
}

void graph_free_block(Block *block) {
    LIST_FREE(block->steps);
    LIST_FREE(block->successors);
    LIST_FREE(block->predecessors);
}

static void add_edge(Block *from, Block *to) {
    if (!to)
        return;
    LIST_PUSH(from->successors, to);
    LIST_PUSH(to->predecessors, from);
}

void graph_connect(Graph *graph) {
    int index = 0;
    EACH_BLOCK (block, graph->blocks) {
        block->index = index++;
        block->successors.count = block->predecessors.count = 0;
    }
    EACH_BLOCK (block, graph->blocks) {
        add_edge(block, block->target);
        add_edge(block, ends_in_call(block) ? NULL : block->next);
        if (op_of(last_step(block)) != OP_RETURN)
            continue;
        EACH_BLOCK (caller, graph->blocks)
            if (ends_in_call(caller) && caller->target->routine == block->routine)
                add_edge(block, caller->next);
    }
}

Liveness graph_liveness(const Graph *graph, int vregs, bool with_reads) {
    int nodes = 0;
    EACH_BLOCK (block, graph->blocks) {
        block->node = nodes;
        nodes += block->steps.count;
    }
    Liveness liveness = liveness_new(nodes, vregs);
    EACH_BLOCK (block, graph->blocks) {
        LIST_EACH (Step, step, block->steps) {
            int node = node_of(block, step), result = step_result(step);
            if (result >= ARGUMENT_LIMIT && result < vregs)
                set_add(set_at(&liveness, liveness.writes, node), result);
            EACH_INPUT (input, step)
                if (with_reads && *input < vregs && vreg_at(graph, *input)->role >= SLOT_TEMPORARY)
                    set_add(set_at(&liveness, liveness.reads, node), *input);
            if (step != last_step(block))
                LIST_PUSH(liveness.edges, (Edge){node, node + 1});
        }
        EACH_BLOCK (successor, block->successors)
            LIST_PUSH(liveness.edges, (Edge){node_of(block, last_step(block)), successor->node});
    }
    return liveness;
}
