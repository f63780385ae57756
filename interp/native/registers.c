#include "native/registers.h"

#include <stdlib.h>

typedef struct {
    int vreg;
    double weight;
    double changes, ends,
        calls;     // how often it is written, stops being live, and lives through a call
    IntList nodes; // after which it is live
    int partner;   // a vreg that it is moved from or to
} LiveRange;

static bool has(const Liveness *liveness, uint64_t *table, int node, int vreg) {
    return vreg < liveness->words * 64 && set_has(set_at(liveness, table, node), vreg);
}

static bool is_wanted(const Graph *graph, uint64_t *table, int node, int vreg) {
    return vreg < graph->region->variables && has(&graph->wanted, table, node, vreg);
}

static bool ends_at(const Graph *graph, int node, int vreg) {
    return !has(&graph->live, graph->live.after, node, vreg) &&
           !has(&graph->live, graph->live.writes, node, vreg) &&
           is_wanted(graph, graph->wanted.after, node, vreg);
}

static bool ends_before(const Graph *graph, const Block *block, int vreg) {
    return !has(&graph->live, graph->live.before, block->node, vreg) &&
           is_wanted(graph, graph->wanted.before, block->node, vreg);
}

bool registers_call_needs_homes(const Graph *graph, const Step *step) {
    int traits = step_traits(graph, step);
    return traits & MAY_RAISE && (graph->is_observed || traits & WRITES_ALL);
}

// An exit reads its snapshot's temporaries like any step, and wants its variables.
static void find_liveness(Graph *graph) {
    const Region *region = graph->region;
    Liveness *live = &graph->live, *wanted = &graph->wanted;
    *wanted = graph_liveness(graph, region->variables, false);
    *live = graph_liveness(graph, region->vregs.count, true);
    EACH_BLOCK (block, graph->blocks)
        LIST_EACH (Step, step, block->steps) {
            if (!step_may_exit(graph, step))
                continue;
            int node = node_of(block, step);
            for (int word = 0; word < wanted->words; word++)
                set_at(wanted, wanted->reads, node)[word] = graph->needed[step->snapshot][word];
            Snapshot snapshot = region->snapshots.items[step->snapshot];
            for (int i = 0; i < snapshot.bindings; i++) {
                int vreg = region->bindings.items[snapshot.first_binding + i].vreg;
                if (vreg_at(graph, vreg)->role == SLOT_TEMPORARY)
                    set_add(set_at(live, live->reads, node), vreg);
            }
        }
    liveness_solve(live);
    liveness_solve(wanted);
}

// A block that calls a built-in is either rare, or slow in any case.
static double weight_of(const Graph *graph, const Block *block) {
    LIST_EACH (Step, step, block->steps)
        if (op_of(step) != OP_CALL && step_traits(graph, step) & WRITES_ALL)
            return ldexp(1, 2 * block->depth - 4);
    return ldexp(1, 2 * block->depth);
}

static void measure_step(const Graph *graph, const Step *step, int node, double weight,
                         LiveRange *lives) {
    const Liveness *live = &graph->live;
    int result = step_result(step);
    Calling calling = step_calls_c(graph, step);
    EACH_INPUT (input, step) {
        lives[*input].weight += weight;
        lives[*input].ends += ends_at(graph, node, *input) * weight;
    }
    if (result != NO_VREG) {
        lives[result].weight += weight;
        lives[result].changes += weight;
        LIST_PUSH(lives[result].nodes, node);
    }
    if (op_of(step) == OP_MOVE_32 || op_of(step) == OP_MOVE_64) {
        lives[result].partner = step->code.b;
        lives[step->code.b].partner = result;
    }
    EACH_BIT (vreg, set_at(live, live->after, node), live->words) {
        LIST_PUSH(lives[vreg].nodes, node);
        if (calling && vreg != result)
            lives[vreg].calls += calling == CALLS_ALWAYS ? weight : weight / 64;
    }
}

static void measure(const Graph *graph, LiveRange *lives) {
    const Liveness *live = &graph->live;
    EACH_BLOCK (block, graph->blocks) {
        double weight = weight_of(graph, block);
        int last = node_of(block, last_step(block));
        LIST_EACH (Step, step, block->steps)
            measure_step(graph, step, node_of(block, step), weight, lives);
        EACH_BLOCK (successor, block->successors)
            EACH_BIT (vreg, set_at(live, live->after, last), live->words)
                if (ends_before(graph, successor, vreg))
                    lives[vreg].ends += fmin(weight, weight_of(graph, successor));
    }
}

static int by_weight(const void *left, const void *right) {
    const LiveRange *a = left, *b = right;
    return a->weight != b->weight ? (a->weight < b->weight ? 1 : -1) : a->vreg - b->vreg;
}

static int choose(const Graph *graph, const LiveRange *life, RegisterFile file, uint32_t taken) {
    uint32_t free =
        (is_held_as_float(vreg_at(graph, life->vreg)) ? file.floats : file.integers) & ~taken;
    uint32_t best = free & (life->calls ? file.callee_saved : ~file.callee_saved);
    int partner = vreg_at(graph, life->partner)->reg;
    bool prefers_saved = life->calls * 8 > life->weight && best;
    if (partner != NOT_IN_REGISTER && (prefers_saved ? best : free) >> partner & 1)
        return partner;
    if (!free || (life->calls > life->weight && !best))
        return NOT_IN_REGISTER;
    return __builtin_ctz(best ? best : free);
}

void registers_assign(Graph *graph, RegisterFile file) {
    int count = graph->region->vregs.count;
    LiveRange *lives = graph_allocate(graph, count, sizeof *lives);
    find_liveness(graph);
    measure(graph, lives);
    // A short live range costs the others little.
    for (int i = 0; i < count; i++) {
        bool is_short = vreg_at(graph, i)->role == SLOT_TEMPORARY && lives[i].nodes.count < 8;
        lives[i].vreg = i;
        lives[i].weight *= is_short ? 8 : 1;
    }
    qsort(lives, count, sizeof *lives, by_weight);
    uint32_t *in_use = graph_allocate(graph, graph->live.nodes, sizeof *in_use);
    for (LiveRange *life = lives; life < lives + count; life++) {
        Vreg *vreg = vreg_at(graph, life->vreg);
        uint32_t taken = 0;
        LIST_EACH (int, node, life->nodes)
            taken |= in_use[*node];
        if (life->weight && vreg->role >= SLOT_TEMPORARY)
            vreg->reg = choose(graph, life, file, taken);
        bool has_register = vreg->reg != NOT_IN_REGISTER;
        LIST_EACH (int, node, life->nodes)
            in_use[*node] |= has_register ? 1U << vreg->reg : 0;
        vreg->is_stored =
            !has_register ||
            life->changes <= life->ends + (file.callee_saved >> vreg->reg & 1 ? 0 : life->calls);
        LIST_FREE(life->nodes);
    }
}

Held registers_live(const Graph *graph, int node) {
    Held held = {0};
    EACH_BIT (vreg, set_at(&graph->live, graph->live.before, node), graph->live.words) {
        int reg = vreg_at(graph, vreg)->reg;
        if (reg != NOT_IN_REGISTER) {
            held.registers |= 1U << reg;
            held.vregs[reg] = vreg;
        }
    }
    return held;
}

static bool is_bound(const Graph *graph, const Step *step, int vreg) {
    Snapshot snapshot = graph->region->snapshots.items[step->snapshot];
    for (int i = 0; i < snapshot.bindings; i++)
        if (graph->region->bindings.items[snapshot.first_binding + i].vreg == vreg)
            return true;
    return false;
}

Held registers_for_exit(const Graph *graph, int node, const Step *step) {
    Held held = registers_live(graph, node);
    EACH_HELD (reg, held) {
        int vreg = held.vregs[reg];
        if (vreg_at(graph, vreg)->is_stored ||
            !(is_wanted(graph, graph->wanted.reads, node, vreg) || is_bound(graph, step, vreg)))
            held.registers &= ~(1U << reg);
    }
    return held;
}

Held registers_ending_at(const Graph *graph, int node) {
    Held held = registers_live(graph, node);
    EACH_HELD (reg, held)
        if (vreg_at(graph, held.vregs[reg])->is_stored || !ends_at(graph, node, held.vregs[reg]))
            held.registers &= ~(1U << reg);
    return held;
}

Held registers_ending_before(const Graph *graph, int node, const Block *block) {
    Held held = {0};
    EACH_BIT (vreg, set_at(&graph->live, graph->live.after, node), graph->live.words) {
        const Vreg *about = vreg_at(graph, vreg);
        if (!about->is_stored && ends_before(graph, block, vreg)) {
            held.registers |= 1U << about->reg;
            held.vregs[about->reg] = vreg;
        }
    }
    return held;
}

bool registers_must_store(const Graph *graph, int node, int vreg) {
    bool is_live = has(&graph->live, graph->live.after, node, vreg);
    return is_live ? vreg_at(graph, vreg)->is_stored
                   : is_wanted(graph, graph->wanted.after, node, vreg);
}

bool registers_is_unused(const Graph *graph, int node, const Step *step) {
    int result = step_result(step);
    return result >= ARGUMENT_LIMIT && step_traits(graph, step) & PURE &&
           !step_may_exit(graph, step) && !has(&graph->live, graph->live.after, node, result) &&
           !registers_must_store(graph, node, result);
}
