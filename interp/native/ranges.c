// The range of each integer at each step, so that a check that cannot fail is not made. The steps
// are swept again and again, until nothing new arrives at the head of any loop.
#include <math.h>
#include <stdlib.h>

#include "native/plan.h"

// The sweeps from which a range that still grows is opened: on that side, and then wholly.
enum { WIDENING = 3, GIVING_UP = 12 };

typedef struct {
    Plan *plan;
    Range *now;       // for each cell
    IntList narrowed; // the temporaries that a check has narrowed since the last jump target
    int sweep;
    bool has_grown;
} Analysis;

// What holds for a step's first two operands on one of its ways out.
typedef struct {
    Range a, b;
} Caps;

static bool is_followed(const Cell *cell) {
    return cell->role == SLOT_VARIABLE && cell->kind < KIND_STRING &&
           (cell->kind == KIND_INTEGER || cell->is_whole);
}

static void narrow(Analysis *analysis, int cell, Range limit) {
    const Cell *about = &analysis->plan->cells.items[cell];
    if (about->role == SLOT_TEMPORARY)
        LIST_PUSH(analysis->narrowed, cell);
    if (about->role == SLOT_TEMPORARY || is_followed(about))
        analysis->now[cell] = clipped(limit, analysis->now[cell]);
}

static void set_result(Analysis *analysis, const Step *step) {
    Cell *result = &analysis->plan->cells.items[step->code.a];
    Range range = clipped(step->reach, step->limit);
    if (result->role == SLOT_TEMPORARY)
        result->range = range;
    if (result->role == SLOT_TEMPORARY || is_followed(result))
        analysis->now[step->code.a] = range;
}

static void follow_result(Analysis *analysis, Step *step) {
    Kind kind = analysis->plan->cells.items[step->code.a].kind;
    step->reach = reach_of(analysis->plan, step);
    if (kind == KIND_INTEGER && !is_within(step->reach, ANY_INTEGER))
        step->reach = ANY_INTEGER; // it wraps
    set_result(analysis, step);
}

// A whole counter's limit is checked at its FOR.
static void follow_loop(Analysis *analysis, Step *step) {
    const Plan *plan = analysis->plan;
    Loop *loop = loop_with_tag(plan, step->code.e);
    if (is_next(step->code.op)) {
        step->last = clipped(loop && loop->has_limit ? loop->limit : ANY_NUMBER, step->limit);
        step->reach = direction_of(plan, step) && is_followed(&plan->cells.items[step->code.a])
                          ? sum_of(step->operands[0], step->operands[1])
                          : ANY_NUMBER;
        set_result(analysis, step);
        return;
    }
    step->reach = whole_around(step->operands[1]);
    step->last = clipped(step->reach, step->limit);
    if (loop && !(loop->has_limit && is_within(step->last, loop->limit))) {
        loop->limit = loop->has_limit ? hull(loop->limit, step->last) : step->last;
        loop->has_limit = analysis->has_grown = true;
    }
}

static void follow_step(Analysis *analysis, Step *step) {
    const Instruction *code = &step->code;
    const char *roles = opcode_roles(code->op);
    for (int i = 0; roles[i] && i < COUNT_OF(step->operands); i++)
        if ((roles[i] == 'r' || roles[i] == 'x') && code->operand[i] != NO_CELL)
            step->operands[i] = analysis->now[code->operand[i]];
    for (int i = 2; i <= 3; i++)
        if (has_subscript(code, i))
            narrow(analysis, code->operand[i], subscripts_of(analysis->plan, step, i));
    if (is_for(code->op) || is_next(code->op))
        follow_loop(analysis, step);
    else if ((*roles == 'w' || *roles == 'x') && code->a != NO_CELL)
        follow_result(analysis, step);
    else
        step->reach = step->operands[0];
    if (code->op == OP_REQUIRE)
        narrow(analysis, code->a, step->limit);
}

static Caps caps_in_order(Range lesser, Range greater, double gap) {
    return (Caps){{-INFINITY, greater.high - gap}, {lesser.low + gap, INFINITY}};
}

static Caps swapped(Caps caps) {
    return (Caps){caps.b, caps.a};
}

static Range cap_apart_from(Range range, Range other) {
    return other.low == other.high && other.low == range.low ? (Range){range.low + 1, INFINITY}
                                                             : ANY_NUMBER;
}

static Caps caps_of(const Plan *plan, const Step *step, bool jumps) {
    Range a = step->operands[0], b = step->operands[1];
    Opcode op = step->code.op;
    Caps caps = {ANY_NUMBER, ANY_NUMBER};
    if (step->target == step->next)
        return caps;
    if (op == OP_IF_EQ_I || op == OP_IF_NE_I)
        return jumps == (op == OP_IF_EQ_I) ? (Caps){b, a}
                                           : (Caps){cap_apart_from(a, b), cap_apart_from(b, a)};
    if (op == OP_IF_LT_I || op == OP_IF_LE_I)
        return jumps ? caps_in_order(a, b, op == OP_IF_LT_I)
                     : swapped(caps_in_order(b, a, op == OP_IF_LE_I));
    if (op == OP_COUNT_UP && jumps)
        caps.a = (Range){a.low + b.low, step->operands[2].high};
    bool enters_body = is_next(op) ? jumps : is_for(op) && !jumps && step->code.d != NO_ADDRESS;
    if (enters_body && direction_of(plan, step) > 0)
        caps.a.high = step->last.high;
    else if (enters_body && direction_of(plan, step) < 0)
        caps.a.low = step->last.low;
    return caps;
}

static Range cap_on(const Step *step, const Caps *caps, int cell) {
    return cell == step->code.a ? caps->a : cell == step->code.b ? caps->b : ANY_NUMBER;
}

// A loop's counter goes straight to what its test allows.
static Range widened(const Analysis *analysis, Range range, Range known, Range cap, Range all) {
    Range open = clipped(cap, all);
    bool widens = analysis->sweep >= WIDENING;
    if (range.high > known.high && (widens || isfinite(cap.high)))
        range.high = fmax(range.high, open.high);
    if (range.low < known.low && (widens || isfinite(cap.low)))
        range.low = fmin(range.low, range.low >= 0 && open.low < 0 ? 0 : open.low);
    return analysis->sweep >= GIVING_UP ? hull(range, ANY_INTEGER) : range;
}

static void arrive(Analysis *analysis, const Step *from, Step *to, Caps caps) {
    const Plan *plan = analysis->plan;
    bool is_first = !to->known;
    if (is_first)
        to->known = allocate(plan->followed.count + 1, sizeof(Range));
    analysis->has_grown |= is_first && to <= from;
    for (int i = 0; i < plan->followed.count; i++) {
        int cell = plan->followed.items[i];
        Range cap = cap_on(from, &caps, cell), range = clipped(cap, analysis->now[cell]);
        if (!is_first && to <= from && !is_within(range, to->known[i])) {
            range = widened(analysis, range, to->known[i], cap, plan->cells.items[cell].range);
            analysis->has_grown = true;
        }
        to->known[i] = is_first ? range : hull(to->known[i], range);
    }
}

static void resume_at(Analysis *analysis, const Step *target) {
    const Plan *plan = analysis->plan;
    LIST_EACH (int, cell, analysis->narrowed)
        analysis->now[*cell] = plan->cells.items[*cell].range;
    analysis->narrowed.count = 0;
    for (int i = 0; i < plan->followed.count; i++)
        analysis->now[plan->followed.items[i]] = target->known[i];
}

static void fall_through(Analysis *analysis, const Step *step) {
    Caps caps = caps_of(analysis->plan, step, false);
    if (!is_within(ANY_NUMBER, caps.a))
        narrow(analysis, step->code.a, caps.a);
    if (!is_within(ANY_NUMBER, caps.b))
        narrow(analysis, step->code.b, caps.b);
}

static void sweep(Analysis *analysis) {
    Plan *plan = analysis->plan;
    bool is_reached = false;
    for (int index = 0, edge = 0; index < plan->steps.count; index++) {
        Step *step = &plan->steps.items[index];
        if (step->is_target && (is_reached = step->known))
            resume_at(analysis, step);
        if (is_reached && !step->is_dropped)
            follow_step(analysis, step);
        for (; edge < plan->edges.count && plan->edges.items[edge].from == index; edge++) {
            int to = plan->edges.items[edge].to;
            if (is_reached && plan->steps.items[to].is_target)
                arrive(analysis, step, &plan->steps.items[to],
                       caps_of(plan, step, to == step->target));
        }
        if (is_reached)
            fall_through(analysis, step);
    }
}

void find_ranges(Plan *plan) {
    Analysis analysis = {plan, allocate(plan->cells.count + 1, sizeof(Range)), .has_grown = true};
    Range *at_start = allocate(plan->cells.count + 1, sizeof(Range));
    for (int i = 0; i < plan->cells.count; i++) {
        const Cell *cell = &plan->cells.items[i];
        analysis.now[i] = cell->range;
        if (!is_followed(cell))
            continue;
        at_start[plan->followed.count] =
            plan->is_bold ? exactly(number_in(plan->runtime, cell->slot)) : cell->range;
        LIST_PUSH(plan->followed, i);
    }
    plan->steps.items[plan->first].known = at_start;
    for (; analysis.has_grown; analysis.sweep++) {
        analysis.has_grown = false;
        sweep(&analysis);
    }
    LIST_EACH (Step, step, plan->steps)
        step->is_entry &= step->known != NULL;
    free(analysis.now);
    LIST_FREE(analysis.narrowed);
}
