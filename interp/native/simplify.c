#include "native/simplify.h"

#include <string.h>

enum { MOST_FACTS = 48 }; // the most steps that are remembered
enum { MOST_DISPLACEMENT = 1 << 22 };

typedef struct {
    Block *block;
    int index;
} Fact;

typedef struct {
    Fact items[MOST_FACTS];
    int count;
} Facts;

typedef struct {
    Graph *graph;
    Block *block; // its steps are being written again
    Facts facts;
    int *aliases; // for each vreg of the bytecode: the one that stands for it, plus one
    int originals;
} Simplifier;

static Step *step_of(Fact fact) {
    return &fact.block->steps.items[fact.index];
}

static int renamed(const Simplifier *simplifier, int vreg) {
    return vreg < simplifier->originals && simplifier->aliases[vreg] ? simplifier->aliases[vreg] - 1
                                                                     : vreg;
}

static bool reads(const Step *step, int vreg) {
    EACH_INPUT (input, step)
        if (*input == vreg)
            return true;
    return false;
}

static bool makes_temporary(const Graph *graph, const Step *step) {
    return step_result(step) != NO_VREG && vreg_at(graph, step->code.a)->role == SLOT_TEMPORARY &&
           step_traits(graph, step) & PURE;
}

// No temporary outlasts a real call, which may come back into this very code.
static void keep(Simplifier *simplifier, const Step *step) {
    const Graph *graph = simplifier->graph;
    Facts *facts = &simplifier->facts;
    bool is_fact = makes_temporary(graph, step) || op_of(step) == OP_REQUIRE;
    int count = 0;
    for (int i = is_fact && facts->count == MOST_FACTS; i < facts->count; i++) {
        const Step *known = step_of(facts->items[i]);
        if (is_fact || (op_of(step) != OP_CALL && !reads(known, step_result(step)) &&
                        !step_clobbers(graph, step, known)))
            facts->items[count++] = facts->items[i];
    }
    facts->count = count;
    if (is_fact)
        facts->items[facts->count++] = (Fact){simplifier->block, simplifier->block->steps.count};
    LIST_PUSH(simplifier->block->steps, *step);
}

// Returns the vreg that has the result.
static int share(Simplifier *simplifier, const Step *step) {
    const Graph *graph = simplifier->graph;
    for (int i = 0; i < simplifier->facts.count; i++) {
        const Step *known = step_of(simplifier->facts.items[i]);
        if (known->code.op == step->code.op && known->is_whole == step->is_whole &&
            !memcmp(&known->code.b, &step->code.b, (OPERAND_COUNT - 1) * sizeof step->code.b) &&
            vreg_at(graph, known->code.a)->kind == vreg_at(graph, step->code.a)->kind &&
            is_within(known->limit, step->limit))
            return known->code.a;
    }
    keep(simplifier, step);
    return step->code.a;
}

// Takes the constants that were added off an integer of 32 bits, and returns their sum.
static int strip_constants(const Simplifier *simplifier, int32_t *vreg, int most) {
    int sum = 0;
    for (int i = simplifier->facts.count - 1; i >= 0; i--) {
        const Step *known = step_of(simplifier->facts.items[i]);
        int op = op_of(known);
        if ((op != OP_ADD_I && op != OP_SUB_I) || known->code.a != *vreg ||
            is_wide_kind(known->source))
            continue;
        const Vreg *added = vreg_at(simplifier->graph, known->code.c);
        double total = sum + (op == OP_ADD_I ? added->range.low : -added->range.low);
        if (added->role != SLOT_CONSTANT || fabs(total) > most)
            break;
        sum = (int)total;
        *vreg = known->code.b;
    }
    return sum;
}

// Two plain checks under one snapshot become one.
static void require(Simplifier *simplifier, Step check) {
    if (is_within(check.limit, up_to_magnitude(0x1p30))) {
        int added = strip_constants(simplifier, &check.code.a, MOST_DISPLACEMENT);
        check.limit = sum_of(check.limit, exactly(-added));
    }
    if (is_within(ANY_NUMBER, check.limit))
        return;
    for (int i = 0; i < simplifier->facts.count; i++) {
        Step *known = step_of(simplifier->facts.items[i]);
        if (op_of(known) != OP_REQUIRE || known->code.a != check.code.a)
            continue;
        if (is_within(known->limit, check.limit))
            return;
        if (known->snapshot == check.snapshot && !known->guard && !check.guard &&
            overlap(known->limit, check.limit)) {
            known->limit = clipped(known->limit, check.limit);
            return;
        }
    }
    keep(simplifier, &check);
}

// A step of integers, in the place of another.
static Step derived(const Step *step, Opcode op, int a, int b, int c) {
    return (Step){{op, .a = a, .b = b, .c = c}, op, step->address, step->snapshot, KIND_INTEGER,
                  .limit = ANY_NUMBER};
}

static void check_subscript(Simplifier *simplifier, const Step *access, int vreg, uint32_t extent) {
    Step check = derived(access, OP_REQUIRE, vreg, 0, 0);
    check.limit = (Range){0, extent - 1};
    require(simplifier, check);
}

static int compute(Simplifier *simplifier, const Step *access, Opcode op, int left, int right) {
    int result = graph_add_vreg(
        simplifier->graph, (Vreg){NO_SLOT, SLOT_TEMPORARY, KIND_INTEGER, .range = ANY_INTEGER});
    Step step = derived(access, op, result, left, right);
    return share(simplifier, &step);
}

static int split_offset(Simplifier *simplifier, Step *step, const Array *shape) {
    Graph *graph = simplifier->graph;
    Instruction *code = &step->code;
    int axis = offset_axis(code), columns = (int)shape->extents[axis];
    if (axis == 1)
        check_subscript(simplifier, step, code->c, shape->extents[0]);
    check_subscript(simplifier, step, code->d, columns);
    int added = strip_constants(simplifier, &code->c, MOST_DISPLACEMENT / 2 / columns) * columns;
    added += strip_constants(simplifier, &code->d, MOST_DISPLACEMENT / 2);
    int row =
        compute(simplifier, step, OP_MUL_I, code->c, graph_constant(graph, KIND_INTEGER, columns));
    int offset = compute(simplifier, step, OP_ADD_I, row, code->d);
    return added ? compute(simplifier, step, OP_ADD_I, offset,
                           graph_constant(graph, KIND_INTEGER, added))
                 : offset;
}

static void split_access(Simplifier *simplifier, Step *step, const Array *shape) {
    if (!step->code.d)
        check_subscript(simplifier, step, step->code.c, shape->length);
    step->code.d = true;
    step->code.e = strip_constants(simplifier, &step->code.c, MOST_DISPLACEMENT);
}

static bool is_changed_soon(const Graph *graph, int address, int slot) {
    int end = address + 1;
    while (!starts_statement(graph, end))
        end++;
    while (++address < end - 1)
        if (*opcode_roles(bytecode_at(graph, address)->op) == 'w' &&
            bytecode_at(graph, address)->a == slot)
            return true;
    return false;
}

// A move that only converts or narrows a whole number leaves just its check.
static bool is_needless_move(const Graph *graph, const Step *step) {
    if (op_of(step) != OP_MOVE_32 && op_of(step) != OP_I_TO_L)
        return false;
    const Vreg *result = vreg_at(graph, step->code.a), *source = vreg_at(graph, step->code.b);
    return !is_held_as_float(result) && is_wide_kind(result->kind) == is_wide_kind(step->source) &&
           (source->role != SLOT_VARIABLE || !is_changed_soon(graph, step->address, source->slot));
}

static void simplify_step(Simplifier *simplifier, Step step) {
    const Graph *graph = simplifier->graph;
    EACH_INPUT (input, &step)
        *input = renamed(simplifier, *input);
    const Array *shape = step_traits(graph, &step) & (READS_ARRAY | WRITES_ARRAY)
                             ? vreg_at(graph, step.code.b)->shape
                             : NULL;
    int *alias = makes_temporary(graph, &step) ? &simplifier->aliases[step.code.a] : NULL;
    if (shape && op_of(&step) != OP_OFFSET)
        split_access(simplifier, &step, shape);
    if (op_of(&step) == OP_REQUIRE) {
        require(simplifier, step);
    } else if (!alias) {
        keep(simplifier, &step);
    } else if (shape && op_of(&step) == OP_OFFSET) {
        *alias = 1 + split_offset(simplifier, &step, shape);
    } else if (is_needless_move(graph, &step)) {
        *alias = 1 + step.code.b;
        step.code = (Instruction){OP_REQUIRE, .a = step.code.b};
        require(simplifier, step);
    } else {
        *alias = 1 + share(simplifier, &step);
    }
}

// A variable that stands for a temporary is needed wherever that was.
static void rename_bindings(const Simplifier *simplifier) {
    const Graph *graph = simplifier->graph;
    const Region *region = graph->region;
    for (int i = 0; i < region->snapshots.count; i++)
        for (int j = 0; j < region->snapshots.items[i].bindings; j++) {
            int *vreg = &region->bindings.items[region->snapshots.items[i].first_binding + j].vreg;
            *vreg = renamed(simplifier, *vreg);
            if (*vreg < region->variables && graph->needed[i])
                set_add(graph->needed[i], *vreg);
        }
}

void simplify_run(Graph *graph) {
    int count = graph->region->vregs.count;
    Simplifier simplifier = {graph, .aliases = graph_allocate(graph, count, sizeof(int)),
                             .originals = count};
    Facts **at_ends = graph_allocate(graph, graph->blocks.count, sizeof(Facts *));
    EACH_BLOCK (block, graph->blocks) {
        const Facts *before = block->predecessors.count == 1 && !block->is_entry &&
                                      op_of(last_step(block->predecessors.items[0])) != OP_RETURN
                                  ? at_ends[block->predecessors.items[0]->index]
                                  : NULL;
        simplifier.facts.count = 0;
        if (before)
            simplifier.facts = *before;
        Block old = *block;
        simplifier.block = block;
        memset(&block->steps, 0, sizeof block->steps);
        LIST_EACH (Step, step, old.steps)
            simplify_step(&simplifier, *step);
        LIST_FREE(old.steps);
        if (simplifier.facts.count)
            at_ends[block->index] =
                memcpy(graph_allocate(graph, 1, sizeof(Facts)), &simplifier.facts, sizeof(Facts));
    }
    rename_bindings(&simplifier);
}
