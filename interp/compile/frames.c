// Gives each call of a sub its own locals. Every local has one fixed slot, so a sub empties those
// that it may read before writing, and around a call that may come back into it, saves those that
// it still needs. The strings and arrays of such a sub are borrowed for each call.
#include <stdlib.h>

#include "compile/compiler.h"
#include "runtime/string.h"
#include "vm/liveness.h"

typedef struct {
    Compiler *compiler;
    Instruction *old; // the code as compiled, indexed by old address minus `first`
    Origin *old_origins;
    int first;
    int *new_address;
    bool *may_recurse;  // for each sub
    int *local_of_slot; // an index in `locals` plus one, or 0
    IntList locals;     // of the sub at hand
    Liveness liveness;  // of those
} Framer;

static const Instruction *old_at(const Framer *framer, int address) {
    return &framer->old[address - framer->first];
}

// Strikes off the subs that call only subs already struck off. Those left can reach a cycle.
static bool *find_recursion(const Compiler *compiler) {
    int count = compiler->subs.count, *calls = allocate(count, sizeof *calls);
    IntList *callers = allocate(count, sizeof *callers), struck = {0};
    for (int sub = 0; sub < count; sub++) {
        for (int at = compiler->subs.items[sub].start; at < compiler->subs.items[sub].end; at++)
            if (compiler->code.instructions.items[at].op == OP_CALL) {
                LIST_PUSH(callers[compiler->code.instructions.items[at].d], sub);
                calls[sub]++;
            }
        if (!calls[sub])
            LIST_PUSH(struck, sub);
    }
    for (int i = 0; i < struck.count; i++)
        LIST_EACH (int, caller, callers[struck.items[i]])
            if (!--calls[*caller])
                LIST_PUSH(struck, *caller);
    bool *may_recurse = allocate(count, sizeof *may_recurse);
    for (int sub = 0; sub < count; sub++) {
        may_recurse[sub] = calls[sub];
        LIST_FREE(callers[sub]);
    }
    free(calls);
    free(callers);
    LIST_FREE(struck);
    return may_recurse;
}

// The moves before a CALL write the callee's parameters, which are not the caller's to keep.
static void each_local_use(Framer *framer, const SubState *sub,
                           void (*visit)(Framer *framer, int node, int slot, char role)) {
    for (int at = sub->end - 1, first_move = sub->end; at >= sub->start; at--) {
        const Instruction *instruction = old_at(framer, at);
        const char *roles = opcode_roles(instruction->op);
        first_move = instruction->op == OP_CALL ? instruction->c
                     : at < first_move          ? sub->end
                                                : first_move;
        for (int i = at >= first_move && instruction->op != OP_CALL; roles[i]; i++)
            if (instruction_has_slot(instruction, i) &&
                slot_of(framer->compiler, instruction->operand[i])->ownership)
                visit(framer, at - sub->start, instruction->operand[i], roles[i]);
    }
}

static void number_local(Framer *framer, int node, int slot, char role) {
    (void)node, (void)role;
    if (framer->local_of_slot[slot])
        return;
    LIST_PUSH(framer->locals, slot);
    framer->local_of_slot[slot] = framer->locals.count;
}

static void note_use(Framer *framer, int node, int slot, char role) {
    Liveness *liveness = &framer->liveness;
    set_add(set_at(liveness, role == 'w' ? liveness->writes : liveness->reads, node),
            framer->local_of_slot[slot] - 1);
}

static void analyse(Framer *framer, const SubState *sub) {
    framer->locals.count = 0;
    each_local_use(framer, sub, number_local);
    framer->liveness = liveness_new(sub->end - sub->start, framer->locals.count);
    each_local_use(framer, sub, note_use);
    for (int at = sub->start; at < sub->end; at++) {
        const Instruction *instruction = old_at(framer, at);
        int target = instruction->op == OP_CALL ? NO_ADDRESS : instruction_target(instruction);
        if (opcode_falls_through(instruction->op))
            LIST_PUSH(framer->liveness.edges, (Edge){at - sub->start, at + 1 - sub->start});
        if (target != NO_ADDRESS)
            LIST_PUSH(framer->liveness.edges, (Edge){at - sub->start, target - sub->start});
    }
    liveness_solve(&framer->liveness);
}

// Counts in `borrowed` the strings and the arrays.
static void emit_entry(Framer *framer, bool may_recurse, int borrowed[2]) {
    Compiler *compiler = framer->compiler;
    EACH_BIT (local, framer->liveness.before, framer->liveness.words) {
        int slot = framer->locals.items[local];
        Slot about = *slot_of(compiler, slot);
        if (about.ownership != OWN)
            continue;
        if (about.kind >= KIND_STRING && may_recurse) {
            emit_builtin(compiler,
                         about.kind == KIND_ARRAY ? HIDDEN_LEND_ARRAY : HIDDEN_LEND_STRING, slot);
            borrowed[about.kind == KIND_ARRAY]++;
        } else if (about.kind == KIND_STRING) {
            emit(compiler, OP_SET_CHAR, slot, integer_slot(compiler, NO_CHARACTER));
        } else if (about.kind != KIND_ARRAY) {
            emit_move(compiler, slot,
                      is_float(about.type)
                          ? real_constant(compiler, about.type, 0)
                          : whole_constant(compiler, about.type,
                                           about.type == TYPE_CHARACTER ? NO_CHARACTER : 0));
        }
    }
}

static int emit_for_live_locals(Framer *framer, Opcode op, int call_node) {
    int count = 0;
    EACH_BIT (local, set_at(&framer->liveness, framer->liveness.after, call_node),
              framer->liveness.words) {
        int slot = framer->locals.items[local];
        emit(framer->compiler, sized(op, slot_of(framer->compiler, slot)->kind), slot, count++);
    }
    return count;
}

static void begin_copy(Framer *framer, int at) {
    Origin origin = framer->old_origins[at - framer->first];
    framer->compiler->statement = origin.statement;
    framer->compiler->where = origin.where;
    framer->new_address[at - framer->first] = framer->compiler->code.instructions.count;
}

// The call whose arguments are passed from this address on, if it may come back into its caller.
static int recursive_call_from(const Framer *framer, int at) {
    int call = at;
    while (old_at(framer, call)->op == OP_MOVE_32 || old_at(framer, call)->op == OP_MOVE_64)
        call++;
    const Instruction *instruction = old_at(framer, call);
    return instruction->op == OP_CALL && instruction->c == at && framer->may_recurse[instruction->d]
               ? call
               : NO_ADDRESS;
}

// The sub's first instruction only holds the place of its entry.
static void rewrite_sub(Framer *framer, int index) {
    Compiler *compiler = framer->compiler;
    const SubState *sub = &compiler->subs.items[index];
    int borrowed[2] = {0}, saves = 0;
    analyse(framer, sub);
    begin_copy(framer, sub->start);
    emit_entry(framer, framer->may_recurse[index], borrowed);
    for (int at = sub->start + 1; at < sub->end; at++) {
        Instruction instruction = *old_at(framer, at);
        int call = recursive_call_from(framer, at);
        begin_copy(framer, at);
        if (call != NO_ADDRESS)
            saves = emit_for_live_locals(framer, OP_SAVE_32, call - sub->start);
        if (instruction.op == OP_LEAVE && borrowed[0] + borrowed[1])
            call_builtin(compiler, HIDDEN_TAKE_BACK, 2,
                         (Operand[]){whole_constant(compiler, TYPE_INTEGER, borrowed[0]),
                                     whole_constant(compiler, TYPE_INTEGER, borrowed[1])});
        bool restores = instruction.op == OP_CALL && framer->may_recurse[instruction.d];
        if (restores)
            instruction.b = saves;
        emit_instruction(compiler, instruction);
        if (restores)
            emit_for_live_locals(framer, OP_RESTORE_32, at - sub->start);
        compiler->code.most_saves =
            saves > compiler->code.most_saves ? saves : compiler->code.most_saves;
    }
    LIST_EACH (int, slot, framer->locals)
        framer->local_of_slot[*slot] = 0;
    liveness_free(&framer->liveness);
}

static void relocate(Framer *framer, int unit_start) {
    Code *code = &framer->compiler->code;
    for (int at = unit_start; at < code->instructions.count; at++) {
        Instruction *instruction = &code->instructions.items[at];
        const char *roles = opcode_roles(instruction->op);
        for (int i = 0; roles[i]; i++)
            if (roles[i] == 't' && instruction->operand[i] >= framer->first)
                instruction->operand[i] =
                    framer->new_address[instruction->operand[i] - framer->first];
    }
    for (int i = framer->compiler->first_statement; i < code->statements.count; i++)
        if (code->statements.items[i].address >= framer->first)
            code->statements.items[i].address =
                framer->new_address[code->statements.items[i].address - framer->first];
}

void add_frames(Compiler *compiler, int unit_start, int first_sub_address) {
    Code *code = &compiler->code;
    int count = code->instructions.count - first_sub_address;
    if (!count)
        return;
    Framer framer = {.compiler = compiler,
                     .first = first_sub_address,
                     .old = allocate(count, sizeof(Instruction)),
                     .old_origins = allocate(count, sizeof(Origin)),
                     .new_address = allocate(count, sizeof(int)),
                     .may_recurse = find_recursion(compiler),
                     .local_of_slot =
                         allocate(compiler->runtime->variables.slots.count, sizeof(int))};
    for (int i = 0; i < count; i++) {
        framer.old[i] = code->instructions.items[framer.first + i];
        framer.old_origins[i] = code->origins.items[framer.first + i];
    }
    code->instructions.count = code->origins.count = framer.first;
    for (int index = 0; index < compiler->subs.count; index++) {
        SubState *sub = &compiler->subs.items[index];
        if (sub->end <= framer.first)
            continue;
        int start = code->instructions.count;
        rewrite_sub(&framer, index);
        sub->start = start;
        sub->end = code->instructions.count;
    }
    relocate(&framer, unit_start);
    free(framer.old);
    free(framer.old_origins);
    free(framer.new_address);
    free(framer.may_recurse);
    free(framer.local_of_slot);
    LIST_FREE(framer.locals);
}
