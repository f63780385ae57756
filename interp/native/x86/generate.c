#include "native/x86/generate.h"

#include "native/x86/arrays.h"
#include "native/x86/control.h"
#include "native/x86/exits.h"
#include "native/x86/floats.h"
#include "native/x86/integers.h"
#include "native/x86/operands.h"
#include "native/x86/strings.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

#define FROM_TO(first, last) ((2U << (last)) - (1U << (first)))

// The entry is called, so that the stack is aligned to 16 bytes as C wants it.
static void write_trampoline(Generator *gen, int leave) {
    Assembler *out = gen->out;
    for (int reg = RAX; reg <= R15; reg++)
        if (CALLEE_SAVED >> reg & 1)
            x86_push(out, (Register)reg);
    x86(out, WIDE | X86_LOAD, HOMES, direct(RDI));
    x86(out, WIDE | X86_LOAD, BASE, STATE(base));
    x86(out, WIDE | X86_STORE, RSP, STATE(saved_stack_pointer));
    x86_call_register(out, RSI);
    x86_bind(out, leave);
    x86(out, X86_STORE, RAX, STATE(exit));
    if (gen->has_base)
        x86(out, WIDE | X86_STORE, BASE, STATE(base));
    x86(out, WIDE | X86_LOAD, RSP, STATE(saved_stack_pointer));
    for (int reg = R15; reg >= RAX; reg--)
        if (CALLEE_SAVED >> reg & 1)
            x86_pop(out, (Register)reg);
    x86_return(out);
}

static void write_entry(Generator *gen, const Block *block, int label) {
    Held live = registers_live(gen->graph, block->node);
    begin_cold(gen, label);
    EACH_HELD (reg, live)
        reload(gen, live.vregs[reg]);
    end_cold(gen, block->index);
}

// Returns the condition on which a test jumps, or else ALWAYS.
static Condition write_step(Generator *gen, const Step *step) {
    const Graph *graph = gen->graph;
    gen->step = step;
    gen->node = node_of(gen->block, step);
    gen->kept = step_may_exit(graph, step) ? registers_for_exit(graph, gen->node, step) : (Held){0};
    store_held(gen, registers_ending_at(graph, gen->node));
    if (is_test(step))
        return write_test(gen);
    if (!registers_is_unused(graph, gen->node, step) && !write_control_step(gen) &&
        !write_float_step(gen) && !write_integer_step(gen) && !write_array_step(gen))
        write_string_step(gen);
    return ALWAYS;
}

// A loop with its test at the top gets a copy of it at the bottom, which saves a jump in each turn.
static bool is_worth_copying(const Block *from, const Block *to) {
    enum { FEW = 5 };
    return to->index < from->index && to->steps.count <= FEW && is_test(last_step(to)) &&
           !stores_on_arrival(to);
}

static void write_block(Generator *gen, const Block *block, const Block *following) {
    Condition condition = ALWAYS;
    gen->block = block;
    LIST_EACH (Step, step, block->steps)
        condition = write_step(gen, step);
    const Block *taken = ends_in_call(block) ? NULL : block->target,
                *onward = block_after(gen->graph, block);
    if (taken &&
        (!onward || taken == following || (onward != following && onward->depth > taken->depth))) {
        taken = onward;
        onward = block->target;
        condition ^= 1;
    }
    if (taken)
        x86_jump(gen->out, condition, way_to(gen, taken));
    if (!onward)
        return;
    if (!stores_on_arrival(onward) && !ends_in_call(block))
        store_held(gen, registers_ending_before(gen->graph, gen->node, onward));
    if (!taken && is_worth_copying(block, onward))
        write_block(gen, onward, following);
    else if (onward != following)
        x86_jump(gen->out, ALWAYS, onward->index);
}

// The order of the text, but with each block's next right after it.
static BlockList lay_out(const Graph *graph) {
    BlockList layout = {0};
    bool *is_placed = graph_allocate(graph, graph->blocks.count, sizeof *is_placed);
    EACH_BLOCK (first, graph->blocks)
        for (const Block *block = first; block && !is_placed[block->index];
             block = block_after(graph, block)) {
            is_placed[block->index] = true;
            LIST_PUSH(layout, graph->blocks.items[block->index]);
        }
    return layout;
}

static void write_blocks(Generator *gen) {
    const Graph *graph = gen->graph;
    BlockList layout = lay_out(graph);
    for (int i = 0; i < layout.count; i++) {
        const Block *block = layout.items[i];
        if (block->is_innermost)
            x86_align(gen->out, 16);
        x86_bind(gen->out, block->index);
        if (stores_on_arrival(block)) {
            const Block *from = block->predecessors.items[0];
            store_held(gen, registers_ending_before(graph, node_of(from, last_step(from)), block));
        }
        write_block(gen, block, i + 1 < layout.count ? layout.items[i + 1] : NULL);
    }
    LIST_FREE(layout);
}

static bool needs_base(const Graph *graph) {
    EACH_BLOCK (block, graph->blocks)
        LIST_EACH (Step, step, block->steps)
            if (op_of(step) >= OP_CALL && op_of(step) <= OP_RESTORE_64)
                return true;
    return false;
}

Buffer generate_region(Graph *graph) {
    Assembler *out = &(Assembler){0};
    Generator gen = {graph, graph->region, out, .has_base = needs_base(graph)};
    uint32_t base = gen.has_base ? 0 : 1U << BASE;
    registers_assign(graph,
                     (RegisterFile){FROM_TO(RSI, R15) | base, FROM_TO(XMM4, XMM15), CALLEE_SAVED});
    for (int i = 0; i < graph->blocks.count; i++)
        x86_label(out);
    int leave = x86_label(out);
    write_trampoline(&gen, leave);
    write_blocks(&gen);
    Entry *entry = graph->region->entries.items;
    EACH_BLOCK (block, graph->blocks)
        if (block->is_entry)
            write_entry(&gen, block, entry++->offset = x86_label(out));
    write_exit_stubs(&gen, leave);
    x86_link(out);
    LIST_EACH (Entry, each, graph->region->entries)
        each->offset = x86_offset(out, each->offset);
    LIST_FREE(gen.stubs);
    return x86_finish(out);
}

bool generate_is_possible(void) {
#ifdef __x86_64__
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    __cpuid(1, eax, ebx, ecx, edx);
    return ecx & bit_SSE4_1;
#else
    return false;
#endif
}
