#include "native/build.h"

#include <stdlib.h>
#include <string.h>

#include "native/inlining.h"
#include "runtime/builtins.h"

enum { STEP_LIMIT = 3000, INLINED_LIMIT = 700, DEPTH_LIMIT = 100, NO_SNAPSHOT = -1 };

// A block with what only the builder needs to know of it.
typedef struct Version {
    Block *block;
    int order[INLINING_DEPTH + 3]; // its routine, the calls that lead to it, its address, its age
    bool is_built;
    struct Version *other; // at the same address
} Version;

typedef struct {
    Graph *graph;
    Region *region;
    Selection selection;
    bool *is_target;    // for each address
    Version **versions; // for each address
    LIST(Version *) all;
    int *vregs; // for each slot that is no temporary, its vreg plus one
    int steps, inlined, deepest;

    // Where it is.
    Block *block;
    int address, frame, snapshot;
    LIST(Binding) temporaries;
} Builder;

static int vreg_of_slot(Builder *builder, int slot) {
    if (!builder->vregs[slot]) {
        Slot about = slot_about(builder->graph->machine, slot);
        builder->vregs[slot] =
            1 + graph_add_vreg(builder->graph,
                               (Vreg){slot, about.role, about.kind, .ownership = about.ownership});
    }
    return builder->vregs[slot] - 1;
}

static bool is_temporary(const Builder *builder, int slot) {
    return slot_about(builder->graph->machine, slot).role == SLOT_TEMPORARY;
}

static int vreg_to_read(Builder *builder, int slot) {
    for (int i = builder->temporaries.count - 1; i >= 0; i--)
        if (builder->temporaries.items[i].slot == slot)
            return builder->temporaries.items[i].vreg;
    return vreg_of_slot(builder, slot);
}

static int vreg_to_write(Builder *builder, int slot) {
    if (!is_temporary(builder, slot))
        return vreg_of_slot(builder, slot);
    Kind kind = slot_about(builder->graph->machine, slot).kind;
    int vreg = graph_add_vreg(builder->graph, (Vreg){slot, SLOT_TEMPORARY, .kind = kind});
    LIST_PUSH(builder->temporaries, (Binding){slot, vreg});
    return vreg;
}

static bool is_read_later(const Builder *builder, int address, int slot) {
    for (; !starts_statement(builder->graph, address); address++) {
        const Instruction *instruction = bytecode_at(builder->graph, address);
        for (int i = (int)strlen(opcode_roles(instruction->op)) - 1; i >= 0; i--)
            if (instruction_has_slot(instruction, i) && instruction->operand[i] == slot)
                return opcode_roles(instruction->op)[i] != 'w';
    }
    return false;
}

static int take_snapshot(Builder *builder, int address, int frame) {
    Region *region = builder->region;
    Snapshot snapshot = {address, frame, region->bindings.count, 0};
    LIST_EACH (Binding, binding, builder->temporaries)
        if (is_read_later(builder, address, binding->slot) &&
            vreg_to_read(builder, binding->slot) == binding->vreg)
            LIST_PUSH(region->bindings, *binding);
    snapshot.bindings = region->bindings.count - snapshot.first_binding;
    LIST_PUSH(region->snapshots, snapshot);
    return region->snapshots.count - 1;
}

// Blocks sort by routine, then by the chain of inlined calls, then by address. The odd numbers put
// an inlined body between its call and the next instruction. Finding the loops rests on this order.
static Version *new_version(Builder *builder, int address, int frame) {
    Graph *graph = builder->graph;
    Version *version = graph_allocate(graph, 1, sizeof *version);
    version->block = graph_new_block(graph, address, frame, take_snapshot(builder, address, frame));
    int *order = version->order;
    order[0] = 2 * address;
    for (const VirtualFrame *at = frame_at(graph, frame); at->depth;
         at = frame_at(graph, at->below))
        if (at->kind == VIRTUAL_CALL) {
            memmove(order + 1, order, INLINING_DEPTH * sizeof *order);
            order[0] = 2 * at->call + 1;
        }
    memmove(order + 1, order, (INLINING_DEPTH + 1) * sizeof *order);
    order[0] = version->block->routine;
    order[INLINING_DEPTH + 2] = builder->all.count;
    LIST_PUSH(builder->all, version);
    return version;
}

// The statements behind the start may be built twice, and each copy has temporaries of its own.
static bool has_these_temporaries(Builder *builder, const Block *block) {
    const Region *region = builder->region;
    Snapshot first = region->snapshots.items[block->steps.items[0].snapshot];
    for (int i = 0; i < first.bindings; i++) {
        Binding binding = region->bindings.items[first.first_binding + i];
        if (vreg_to_read(builder, binding.slot) != binding.vreg)
            return false;
    }
    return true;
}

static Block *block_at(Builder *builder, int address, int frame) {
    for (const Version *version = builder->versions[address]; version; version = version->other)
        if (version->block->frame == frame && has_these_temporaries(builder, version->block))
            return version->block;
    Version *version = new_version(builder, address, frame);
    version->other = builder->versions[address];
    builder->versions[address] = version;
    return version->block;
}

// A further block for the instruction at hand, which no jump in the bytecode can reach.
static Block *inner_block(Builder *builder) {
    Version *version = new_version(builder, builder->address, builder->frame);
    version->is_built = true;
    return version->block;
}

static void emit(Builder *builder, Instruction code) {
    if (builder->snapshot == NO_SNAPSHOT)
        builder->snapshot = take_snapshot(builder, builder->address, builder->frame);
    Step step = {code, code.op, builder->address, .snapshot = builder->snapshot};
    const int32_t *input = step_next_input(&step, NULL);
    if (input)
        step.source = vreg_at(builder->graph, *input)->kind;
    if (step_result(&step) != NO_VREG)
        vreg_at(builder->graph, code.a)->is_written = true;
    LIST_PUSH(builder->block->steps, step);
    builder->steps++;
}

static void emit_exit(Builder *builder, bool is_boundary) {
    emit(builder, (Instruction){(Opcode)OP_EXIT, .a = is_boundary});
}

// The instruction at hand, with vregs for slots.
static Instruction translated(Builder *builder) {
    Instruction code = *bytecode_at(builder->graph, builder->address);
    const char *roles = opcode_roles(code.op);
    for (int i = (int)strlen(roles) - 1; i >= 0; i--)
        if (instruction_has_slot(&code, i))
            code.operand[i] =
                (roles[i] == 'w' ? vreg_to_write : vreg_to_read)(builder, code.operand[i]);
    return code;
}

static int push(Builder *builder, int below, VirtualFrame frame) {
    int index = frames_push(&builder->region->frames, below, frame);
    builder->region->depth = MAX(builder->region->depth, frame_at(builder->graph, index)->depth);
    return index;
}

// Loops.

// A literal needs no variable.
static int loop_vreg(Builder *builder, int tag, bool is_step) {
    const Graph *graph = builder->graph;
    int address = graph->machine->code->statements.items[loop_statement(tag)].address;
    for (bool is_first = true; is_first || !starts_statement(builder->graph, address);
         is_first = false) {
        const Instruction *loop = bytecode_at(graph, address++);
        int slot = is_step ? loop->c : loop->b;
        if ((loop->op == OP_FOR_H || loop->op == OP_FOR_F) && loop->e == tag &&
            slot_about(graph->machine, slot).role == SLOT_CONSTANT)
            return vreg_of_slot(builder, slot);
    }
    return vreg_of_slot(builder, loop_slot(graph->runtime, tag, is_step));
}

static VirtualFrame loop_frame(Builder *builder, int tag, int counter) {
    vreg_of_slot(builder, counter);
    int limit = loop_vreg(builder, tag, false), step = loop_vreg(builder, tag, true);
    return (VirtualFrame){VIRTUAL_LOOP, .tag = tag, .counter = counter, .limit = limit,
                          .step = step};
}

static void branch(Builder *builder, Opcode of_integers, int left, int right, Block *target) {
    Opcode op = of_integers + vreg_at(builder->graph, left)->kind;
    emit(builder, (Instruction){op, .a = left, .b = right});
    builder->block->target = target;
}

static void go_on_in(Builder *builder, Block *block) {
    builder->block = builder->block->next = block;
}

// A loop with a step of zero never ends. The ranges usually remove the tests of its sign.
static void test_counter(Builder *builder, VirtualFrame loop, Block *body, Block *done,
                         bool is_next) {
    int counter = vreg_of_slot(builder, loop.counter);
    int zero = graph_constant(builder->graph, vreg_at(builder->graph, counter)->kind, 0);
    const Vreg *step = vreg_at(builder->graph, loop.step);
    float known =
        step->role == SLOT_CONSTANT ? (float)slot_number(builder->graph->machine, step->slot) : 0;
    Block *ways[2] = {known > 0 ? builder->block : NULL, known < 0 ? builder->block : NULL};
    if (known == 0) {
        Block *rising = inner_block(builder);
        ways[0] = inner_block(builder);
        ways[1] = inner_block(builder);
        branch(builder, OP_IF_LT_I, loop.step, zero, ways[1]);
        go_on_in(builder, rising);
        branch(builder, OP_IF_EQ_I, loop.step, zero, body);
        go_on_in(builder, ways[0]);
    }
    for (int falls = 0; falls < 2; falls++) {
        int lesser = falls ? loop.limit : counter, greater = falls ? counter : loop.limit;
        if (!(builder->block = ways[falls]))
            continue;
        if (is_next)
            branch(builder, OP_IF_LE_I, lesser, greater, body);
        else
            branch(builder, OP_IF_LT_I, greater, lesser, done);
        builder->block->next = is_next ? done : body;
    }
}

// A FOR that is entered again ends its earlier run. If that lies below a call, both would need the
// same vregs.
static void build_for(Builder *builder, const Instruction *instruction) {
    const Graph *graph = builder->graph;
    int below = builder->frame;
    bool is_visible = true;
    for (const VirtualFrame *at = frame_at(graph, below); at->depth;
         at = frame_at(graph, at->below)) {
        is_visible &= at->kind == VIRTUAL_LOOP;
        if (at->kind == VIRTUAL_LOOP && at->tag == instruction->e && !is_visible) {
            emit_exit(builder, false);
            return;
        }
        below = at->kind == VIRTUAL_LOOP && at->tag == instruction->e ? at->below : below;
    }
    VirtualFrame loop = loop_frame(builder, instruction->e, instruction->a);
    Instruction code = translated(builder);
    if (loop.limit != code.b)
        emit(builder, (Instruction){OP_MOVE_32, .a = loop.limit, .b = code.b});
    if (loop.step != code.c)
        emit(builder, (Instruction){OP_MOVE_32, .a = loop.step, .b = code.c});
    Block *body = block_at(builder, builder->address + 1, push(builder, below, loop));
    if (code.d == NO_ADDRESS)
        builder->block->next = body;
    else
        test_counter(builder, loop, body, block_at(builder, code.d, below), false);
}

// Asks the VM's own search, on a stack made of the virtual loops. Returns ROOT_FRAME for none.
static int find_loop(const Builder *builder, const Instruction *next) {
    const Graph *graph = builder->graph;
    int frame = builder->frame, depth = frame_at(graph, frame)->depth;
    Frame *top = (Frame *)graph_allocate(graph, depth + 1, sizeof *top) + depth, *place = top;
    for (const VirtualFrame *at = frame_at(graph, frame); at->kind == VIRTUAL_LOOP;
         at = frame_at(graph, at->below))
        *place-- = (Frame){.tag = at->tag, .counter = at->counter};
    bool is_on_top = next->op != OP_NEXT_ANY && top->tag == next->e;
    place = is_on_top ? top : stack_find_loop(top, graph->runtime->dialect->pairing, next);
    for (; place && place < top; place++)
        frame = frame_at(graph, frame)->below;
    return place ? frame : ROOT_FRAME;
}

static void build_next(Builder *builder, const Instruction *instruction) {
    const Graph *graph = builder->graph;
    int frame = find_loop(builder, instruction);
    VirtualFrame loop = *frame_at(graph, frame);
    int counter = frame == ROOT_FRAME ? NO_VREG : vreg_of_slot(builder, loop.counter);
    if (counter == NO_VREG || vreg_at(graph, counter)->kind != vreg_at(graph, loop.step)->kind) {
        emit_exit(builder, false);
        return;
    }
    Opcode add = vreg_at(graph, counter)->kind == KIND_SINGLE ? OP_ADD_F : OP_ADD_H;
    int first = graph->machine->code->statements.items[loop_statement(loop.tag) + 1].address;
    emit(builder, (Instruction){add, .a = counter, .b = counter, .c = loop.step});
    Block *body = block_at(builder, first, frame);
    test_counter(builder, loop, body, block_at(builder, builder->address + 1, loop.below), true);
}

// Calls.

static int frame_offset(int depth) {
    return depth * (int)sizeof(Frame);
}

static void move_loops(Builder *builder, Opcode op) {
    const Graph *graph = builder->graph;
    for (const VirtualFrame *at = frame_at(graph, builder->frame); at->depth;
         at = frame_at(graph, at->below)) {
        int vregs[] = {at->limit, at->step}, places[] = {SAVED_LIMIT, SAVED_STEP};
        for (int i = 0; at->kind == VIRTUAL_LOOP && i < COUNT_OF(vregs); i++)
            if (vreg_at(graph, vregs[i])->role != SLOT_CONSTANT)
                emit(builder,
                     (Instruction){op, .a = vregs[i], .b = frame_offset(at->depth) + places[i]});
    }
}

static int below_call(const Graph *graph, int call) {
    int frame = frame_at(graph, call)->below;
    while (frame_at(graph, frame)->kind == VIRTUAL_SAVED)
        frame = frame_at(graph, frame)->below;
    return frame;
}

static void build_call(Builder *builder, const Instruction *instruction) {
    const Graph *graph = builder->graph;
    VirtualFrame frame = {
        VIRTUAL_CALL, .tag = instruction->op == OP_GOSUB ? FRAME_GOSUB : FRAME_BOTTOM,
        .call = builder->address, .address = address_after(graph, builder->address)};
    if (!builder->selection.is_chosen[instruction->a]) {
        emit_exit(builder, false);
        return;
    }
    int call = push(builder, builder->frame, frame);
    int cost = inlining_cost(graph, &builder->selection, builder->address, builder->frame);
    if (cost && builder->inlined + cost <= INLINED_LIMIT) {
        builder->inlined += cost;
        builder->block->next = block_at(builder, instruction->a, call);
        return;
    }
    int base = push(builder, ROOT_FRAME,
                    (VirtualFrame){VIRTUAL_BASE, .tag = frame.tag, .routine = instruction->a});
    builder->region->recurses |= builder->block->routine == base;
    bool is_tail = builder->frame == base && instruction->op == OP_CALL &&
                   bytecode_at(graph, frame.address)->op == OP_LEAVE;
    move_loops(builder, OP_SAVE_32);
    emit(builder, (Instruction){OP_CALL, .b = call, .c = is_tail});
    builder->block->target = block_at(builder, instruction->a, base);
    if (is_tail)
        return;
    go_on_in(builder, inner_block(builder));
    move_loops(builder, OP_RESTORE_32);
    builder->block->next = block_at(builder, frame.address, below_call(graph, call));
}

// The latest call or base, with the loops above it passed over.
static int latest_call(const Builder *builder) {
    int frame = builder->frame;
    while (frame_at(builder->graph, frame)->kind == VIRTUAL_LOOP)
        frame = frame_at(builder->graph, frame)->below;
    return frame;
}

static void build_return(Builder *builder, int tag) {
    int call = latest_call(builder);
    const VirtualFrame *frame = frame_at(builder->graph, call);
    bool fits = call != ROOT_FRAME && frame->tag == tag;
    builder->block->returns = tag == FRAME_BOTTOM;
    if (!fits) {
        emit_exit(builder, false);
    } else if (frame->kind == VIRTUAL_BASE) {
        emit(builder, (Instruction){.op = OP_RETURN});
    } else {
        builder->block->target =
            block_at(builder, frame->address, below_call(builder->graph, call));
    }
}

// Returns false if the frames to drop are real ones.
static bool drop_gosubs(Builder *builder, bool drops_all) {
    for (int call; (call = latest_call(builder)) != ROOT_FRAME;) {
        const VirtualFrame *frame = frame_at(builder->graph, call);
        if (frame->tag != FRAME_GOSUB || frame->kind == VIRTUAL_BASE)
            return drops_all && frame->tag != FRAME_GOSUB;
        builder->frame = frame->below;
        if (!drops_all)
            return true;
    }
    return false;
}

// A built-in may take long, read a key or switch a trap, so the VM polls for events before it.
static bool may_skip_watch(const Builder *builder, const Instruction *watch) {
    for (int at = builder->address + 1; !starts_statement(builder->graph, at); at++) {
        const Instruction *instruction = bytecode_at(builder->graph, at);
        if ((instruction->op == OP_BUILTIN || instruction->op == OP_BUILTIN_S) &&
            !is_function_of_float(builder->graph->machine->code->builtins.items[instruction->b]))
            return false;
    }
    return watch->b;
}

// Such a built-in finds its variable in the slot, which machine code does not keep up to date.
static bool takes_place(const Graph *graph, const Instruction *call) {
    return strchr(signature_of(graph->machine->code->builtins.items[call->b]).letters, 'p');
}

static bool has_effect(const Graph *graph, const Step *step) {
    int result = step_result(step);
    return (result != NO_VREG && vreg_at(graph, result)->role == SLOT_VARIABLE) ||
           !(step_traits(graph, step) & PURE);
}

// Returns whether the block goes on.
static bool build_plain(Builder *builder) {
    const Graph *graph = builder->graph;
    if (builder->snapshot == NO_SNAPSHOT)
        builder->snapshot = take_snapshot(builder, builder->address, builder->frame);
    Instruction code = translated(builder);
    int depth = frame_at(graph, builder->frame)->depth, target = instruction_target(&code);
    bool saves = code.op == OP_SAVE_32 || code.op == OP_SAVE_64;
    if (saves || code.op == OP_RESTORE_32 || code.op == OP_RESTORE_64)
        code.b = frame_offset(depth + 1 + (saves ? 0 : code.b));
    emit(builder, code);
    if (saves)
        builder->frame =
            push(builder, builder->frame, (VirtualFrame){VIRTUAL_SAVED, .saved = code.a});
    else if (has_effect(graph, last_step(builder->block)))
        builder->snapshot = NO_SNAPSHOT;
    if (target == NO_ADDRESS)
        return true;
    builder->block->next = block_at(builder, builder->address + 1, builder->frame);
    builder->block->target = block_at(builder, target, builder->frame);
    return false;
}

static bool build_instruction(Builder *builder) {
    const Instruction *instruction = bytecode_at(builder->graph, builder->address);
    // clang-format off
    switch (instruction->op) {
    case OP_JUMP: builder->block->target = block_at(builder, instruction->a, builder->frame); return false;
    case OP_FOR_H: case OP_FOR_F: build_for(builder, instruction); return false;
    case OP_NEXT_H: case OP_NEXT_F: case OP_NEXT_ANY: build_next(builder, instruction); return false;
    case OP_GOSUB: case OP_CALL: build_call(builder, instruction); return false;
    case OP_RETURN: build_return(builder, FRAME_GOSUB); return false;
    case OP_LEAVE: build_return(builder, FRAME_BOTTOM); return false;
    case OP_DROP_GOSUB: if (drop_gosubs(builder, instruction->a)) { builder->snapshot = NO_SNAPSHOT; return true; } break;
    case OP_WATCH: if (may_skip_watch(builder, instruction)) return true; break;
    case OP_BUILTIN: case OP_BUILTIN_S: if (!takes_place(builder->graph, instruction)) return build_plain(builder); break;
    case OP_RESUME: case OP_REQUEST: case OP_RAISE: break;
    default: return build_plain(builder);
    }
    // clang-format on
    emit_exit(builder, false);
    return false;
}

static void build_block(Builder *builder, Block *block) {
    const Region *region = builder->region;
    builder->block = block;
    builder->address = block->address;
    builder->frame = block->frame;
    builder->snapshot = block->steps.items[0].snapshot;
    Snapshot first = region->snapshots.items[builder->snapshot];
    builder->temporaries.count = 0;
    for (int i = 0; i < first.bindings; i++)
        LIST_PUSH(builder->temporaries, region->bindings.items[first.first_binding + i]);
    for (;; builder->address++) {
        if (builder->address != block->address && builder->is_target[builder->address]) {
            block->next = block_at(builder, builder->address, builder->frame);
            return;
        }
        if (starts_statement(builder->graph, builder->address)) {
            builder->temporaries.count = 0;
            builder->snapshot =
                builder->address == block->address ? builder->snapshot : NO_SNAPSHOT;
            if (!builder->selection.is_chosen[builder->address] || builder->steps > STEP_LIMIT ||
                frame_at(builder->graph, builder->frame)->depth > builder->deepest) {
                emit_exit(builder, true);
                return;
            }
        }
        if (!build_instruction(builder))
            return;
    }
}

// Makes all the vregs that are no temporaries, so that they come first.
static void survey(Builder *builder) {
    for (int slot = 0; slot < ARGUMENT_LIMIT; slot++)
        vreg_of_slot(builder, slot);
    LIST_EACH (int, address, builder->selection.addresses) {
        const Instruction *instruction = bytecode_at(builder->graph, *address);
        for (int i = 0; opcode_roles(instruction->op)[i]; i++)
            if (instruction_has_slot(instruction, i) &&
                !is_temporary(builder, instruction->operand[i]))
                vreg_of_slot(builder, instruction->operand[i]);
        EACH_TARGET (target, (Instruction *)instruction)
            builder->is_target[*target] = true;
        if (instruction->op == OP_FOR_H || instruction->op == OP_FOR_F)
            loop_frame(builder, instruction->e, instruction->a);
    }
}

static int open_loops(Builder *builder) {
    const Frame *top = builder->graph->machine->stack.top, *loop = top;
    int frame = push(builder, ROOT_FRAME, (VirtualFrame){VIRTUAL_BASE, .routine = NO_ADDRESS});
    while (loop->tag > 0)
        loop--;
    while (loop++ < top)
        frame = push(builder, frame, loop_frame(builder, loop->tag, loop->counter));
    return frame;
}

static int by_order(const void *left, const void *right) {
    const int *one = (*(Version *const *)left)->order, *other = (*(Version *const *)right)->order;
    for (int i = 0; i < INLINING_DEPTH + 2 && *one == *other; i++)
        one++, other++;
    return *one - *other;
}

void build_graph(Graph *graph) {
    const Code *code = graph->machine->code;
    int start = graph->runtime->address, addresses = code->instructions.count;
    int slots = slots_count(graph->machine);
    Builder builder = {graph,
                       graph->region,
                       selection_make(graph, start),
                       graph_allocate(graph, addresses, sizeof(bool)),
                       graph_allocate(graph, addresses, sizeof(Version *)),
                       .vregs = graph_allocate(graph, slots, sizeof(int))};
    survey(&builder);
    int frame = open_loops(&builder);
    graph->region->variables = graph->region->vregs.count;
    builder.deepest = graph->region->depth + DEPTH_LIMIT;
    graph->start = block_at(&builder, start, frame);
    for (int i = 0; i < builder.all.count; i++)
        if (!builder.all.items[i]->is_built)
            build_block(&builder, builder.all.items[i]->block);
    qsort(builder.all.items, builder.all.count, sizeof(Version *), by_order);
    LIST_EACH (Version *, version, builder.all)
        LIST_PUSH(graph->blocks, (*version)->block);
    graph_connect(graph);
    LIST_FREE(builder.selection.addresses);
    LIST_FREE(builder.all);
    LIST_FREE(builder.temporaries);
}
