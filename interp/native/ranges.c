#include "native/ranges.h"

#include "native/lower.h"
#include "native/results.h"

// From the first of these sweeps on, a growing end of a range jumps to its bound. From the second,
// the range becomes all the integers.
enum { WIDENING = 3, GIVING_UP = 12 };

typedef struct {
    Graph *graph;
    Range *now;       // for each vreg
    IntList narrowed; // the temporaries that have been narrowed in this block
    int sweep;
    bool has_grown;
} Analysis;

// What holds for a step's first two operands on one of its ways out.
typedef struct {
    Range a, b;
} Bounds;

static bool is_tracked(const Vreg *vreg) {
    return vreg->role == SLOT_VARIABLE && vreg->slot != NO_SLOT && vreg->kind < KIND_STRING &&
           !is_held_as_float(vreg);
}

static void narrow(Analysis *analysis, int vreg, Range limit) {
    const Vreg *about = vreg_at(analysis->graph, vreg);
    if (about->role == SLOT_TEMPORARY)
        LIST_PUSH(analysis->narrowed, vreg);
    if (about->role == SLOT_TEMPORARY || is_tracked(about))
        analysis->now[vreg] = clipped(limit, analysis->now[vreg]);
}

static void follow_result(Analysis *analysis, Step *step) {
    Vreg *result = vreg_at(analysis->graph, step->code.a);
    step->unchecked = result_range(analysis->graph, step);
    if (result->kind == KIND_INTEGER && !is_within(step->unchecked, ANY_INTEGER))
        step->unchecked = ANY_INTEGER; // it wraps
    Range range = clipped(step->unchecked, step->limit);
    if (result->role == SLOT_TEMPORARY) {
        result->range = range;
        result->smallest = step->smallest;
    }
    if (result->role == SLOT_TEMPORARY || is_tracked(result))
        analysis->now[step->code.a] = range;
}

static void follow_step(Analysis *analysis, Step *step) {
    const Instruction *code = &step->code;
    EACH_INPUT (input, step)
        step->operands[input - code->operand] = analysis->now[*input];
    step->smallest = result_smallest(analysis->graph, step);
    if (op_of(step) == OP_CHAR_AT)
        narrow(analysis, code->c, (Range){1, analysis->graph->runtime->dialect->string_limit});
    if (step_result(step) != NO_VREG)
        follow_result(analysis, step);
    else
        step->unchecked = step->operands[0];
    if (op_of(step) == OP_REQUIRE)
        narrow(analysis, code->a, step->limit);
}

static Bounds bounds_in_order(Range lesser, Range greater, double gap) {
    return (Bounds){{-INFINITY, greater.high - gap}, {lesser.low + gap, INFINITY}};
}

static Bounds swapped(Bounds bounds) {
    return (Bounds){bounds.b, bounds.a};
}

static Range bound_apart_from(Range range, Range other) {
    return other.low == other.high && other.low == range.low ? (Range){range.low + 1, INFINITY}
                                                             : ANY_NUMBER;
}

static Bounds bounds_of(const Step *step, bool jumps) {
    Range a = step->operands[0], b = step->operands[1];
    // clang-format off
    switch (op_of(step)) {
    case OP_IF_EQ_I: case OP_IF_EQ_L: case OP_IF_NE_I: case OP_IF_NE_L:
        return jumps == (op_of(step) < OP_IF_NE_I)
                   ? (Bounds){b, a}
                   : (Bounds){bound_apart_from(a, b), bound_apart_from(b, a)};
    case OP_IF_LT_I: case OP_IF_LT_L: case OP_IF_LE_I: case OP_IF_LE_L:
        return jumps ? bounds_in_order(a, b, op_of(step) < OP_IF_LE_I)
                     : swapped(bounds_in_order(b, a, op_of(step) >= OP_IF_LE_I));
    case OP_COUNT_UP:
        return (Bounds){jumps ? (Range){fmin(a.low + b.low, step->operands[2].high), step->operands[2].high} : ANY_NUMBER, ANY_NUMBER};
    default: return (Bounds){ANY_NUMBER, ANY_NUMBER};
    }
    // clang-format on
}

static bool may_go(const Step *step, bool jumps) {
    Bounds bounds = bounds_of(step, jumps);
    return op_of(step) == OP_COUNT_UP ||
           (overlap(bounds.a, step->operands[0]) && overlap(bounds.b, step->operands[1]));
}

static Range bound_on(const Step *step, const Bounds *bounds, int vreg) {
    return vreg == step->code.a ? bounds->a : vreg == step->code.b ? bounds->b : ANY_NUMBER;
}

// The widest range that is likely for a variable which has been seen in this one.
static Range likely(const Graph *graph, const Vreg *vreg, Range seen) {
    bool is_long = vreg->kind == KIND_WIDE && graph->runtime->dialect->checked_integers;
    Range usual = clipped(is_long ? ANY_INTEGER : range_of_kind(graph, vreg->kind), vreg->range);
    return is_within(seen, usual) ? usual : vreg->range;
}

// A loop's counter goes straight to what its test allows.
static Range widened(const Analysis *analysis, Range range, Range known, Range bound, Range all) {
    Range open = clipped(bound, all);
    bool widens = analysis->sweep >= WIDENING;
    if (range.high > known.high && (widens || isfinite(bound.high)))
        range.high = fmax(range.high, open.high);
    if (range.low < known.low && (widens || isfinite(bound.low)))
        range.low = fmin(range.low, range.low >= 0 && open.low < 0 ? 0 : open.low);
    return analysis->sweep >= GIVING_UP ? hull(range, hull(all, ANY_INTEGER)) : range;
}

static void arrive(Analysis *analysis, const Block *from, Block *to, Bounds bounds) {
    const Graph *graph = analysis->graph;
    bool is_first = !to->known, is_back = to->index <= from->index;
    if (is_first)
        to->known = graph_allocate(graph, graph->tracked.count + 1, sizeof(Range));
    analysis->has_grown |= is_first && is_back;
    for (int i = 0; i < graph->tracked.count; i++) {
        int vreg = graph->tracked.items[i];
        Range bound = bound_on(last_step(from), &bounds, vreg),
              range = clipped(bound, analysis->now[vreg]);
        if (!is_first && is_back && !is_within(range, to->known[i])) {
            range = widened(analysis, range, to->known[i], bound,
                            likely(graph, vreg_at(graph, vreg), range));
            analysis->has_grown = true;
        }
        to->known[i] = is_first ? range : hull(to->known[i], range);
    }
}

static void follow_block(Analysis *analysis, Block *block) {
    const Graph *graph = analysis->graph;
    LIST_EACH (int, vreg, analysis->narrowed)
        analysis->now[*vreg] = vreg_at(graph, *vreg)->range;
    analysis->narrowed.count = 0;
    for (int i = 0; i < graph->tracked.count; i++)
        analysis->now[graph->tracked.items[i]] = block->known[i];
    LIST_EACH (Step, step, block->steps)
        follow_step(analysis, step);
    for (int i = 0; i < block->successors.count; i++) {
        bool jumps = !i && block->target;
        if (may_go(last_step(block), jumps))
            arrive(analysis, block, block->successors.items[i], bounds_of(last_step(block), jumps));
    }
}

void ranges_run(Graph *graph) {
    int count = graph->region->vregs.count;
    Analysis analysis = {graph, graph_allocate(graph, count, sizeof(Range)), .has_grown = true};
    Range *at_start = graph->start->known =
        graph_allocate(graph, graph->region->variables, sizeof(Range));
    for (int i = 0; i < count; i++) {
        const Vreg *vreg = vreg_at(graph, i);
        analysis.now[i] = vreg->range;
        if (!is_tracked(vreg))
            continue;
        double number = slot_number(graph->machine, vreg->slot);
        at_start[graph->tracked.count] = graph->speculates && fabs(number) < 0x1p52
                                             ? exactly(number)
                                             : likely(graph, vreg, exactly(number));
        LIST_PUSH(graph->tracked, i);
    }
    for (; analysis.has_grown; analysis.sweep++) {
        analysis.has_grown = false;
        EACH_BLOCK (block, graph->blocks)
            if (block->known)
                follow_block(&analysis, block);
    }
    EACH_BLOCK (block, graph->blocks) {
        block->next = block->known && may_go(last_step(block), false) ? block->next : NULL;
        block->target = block->known && may_go(last_step(block), true) ? block->target : NULL;
    }
    LIST_FREE(analysis.narrowed);
}
