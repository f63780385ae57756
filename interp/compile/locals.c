#include "compile/locals.h"

#include <stdlib.h>

#include "compile/call.h"
#include "compile/emit.h"
#include "compile/operand.h"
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
} Rewriter;

static const Instruction *old_at(const Rewriter *rewriter, int address) {
    return &rewriter->old[address - rewriter->first];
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
static void each_local_use(Rewriter *rewriter, const SubState *sub,
                           void (*visit)(Rewriter *rewriter, int node, int slot, char role)) {
    for (int at = sub->end - 1, first_move = sub->end; at >= sub->start; at--) {
        const Instruction *instruction = old_at(rewriter, at);
        const char *roles = opcode_roles(instruction->op);
        first_move = instruction->op == OP_CALL ? instruction->c
                     : at < first_move          ? sub->end
                                                : first_move;
        for (int i = at >= first_move && instruction->op != OP_CALL; roles[i]; i++)
            if (instruction_has_slot(instruction, i) &&
                operand_slot(rewriter->compiler, instruction->operand[i])->ownership)
                visit(rewriter, at - sub->start, instruction->operand[i], roles[i]);
    }
}

static void number_local(Rewriter *rewriter, int node, int slot, char role) {
    (void)node, (void)role;
    if (rewriter->local_of_slot[slot])
        return;
    LIST_PUSH(rewriter->locals, slot);
    rewriter->local_of_slot[slot] = rewriter->locals.count;
}

static void note_use(Rewriter *rewriter, int node, int slot, char role) {
    Liveness *liveness = &rewriter->liveness;
    set_add(set_at(liveness, role == 'w' ? liveness->writes : liveness->reads, node),
            rewriter->local_of_slot[slot] - 1);
}

// A RETURN may lead to what follows any GOSUB of the sub.
static void add_returns(Rewriter *rewriter, const SubState *sub, int from) {
    for (int at = sub->start; at < sub->end; at++)
        if (old_at(rewriter, at)->op == OP_GOSUB)
            LIST_PUSH(rewriter->liveness.edges,
                      (Edge){from - sub->start, old_at(rewriter, at)->b - sub->start});
}

static void analyse(Rewriter *rewriter, const SubState *sub) {
    rewriter->locals.count = 0;
    each_local_use(rewriter, sub, number_local);
    rewriter->liveness = liveness_new(sub->end - sub->start, rewriter->locals.count);
    each_local_use(rewriter, sub, note_use);
    for (int at = sub->start; at < sub->end; at++) {
        const Instruction *instruction = old_at(rewriter, at);
        int target = instruction->op == OP_CALL ? NO_ADDRESS : instruction_target(instruction);
        if (opcode_falls_through(instruction->op))
            LIST_PUSH(rewriter->liveness.edges, (Edge){at - sub->start, at + 1 - sub->start});
        if (target != NO_ADDRESS)
            LIST_PUSH(rewriter->liveness.edges, (Edge){at - sub->start, target - sub->start});
        if (instruction->op == OP_RETURN)
            add_returns(rewriter, sub, at);
    }
    liveness_solve(&rewriter->liveness);
}

// Counts in `borrowed` the strings and the arrays.
static void emit_entry(Rewriter *rewriter, bool may_recurse, int borrowed[2]) {
    Compiler *compiler = rewriter->compiler;
    EACH_BIT (local, rewriter->liveness.before, rewriter->liveness.words) {
        int slot = rewriter->locals.items[local];
        Slot about = *operand_slot(compiler, slot);
        if (about.ownership != OWN)
            continue;
        if (about.kind >= KIND_STRING && may_recurse) {
            emit_builtin(compiler,
                         about.kind == KIND_ARRAY ? HIDDEN_LEND_ARRAY : HIDDEN_LEND_STRING, slot);
            borrowed[about.kind == KIND_ARRAY]++;
        } else if (about.kind == KIND_STRING) {
            emit(compiler, OP_SET_CHAR, slot, operand_int_slot(compiler, NO_CHARACTER));
        } else if (about.kind != KIND_ARRAY) {
            emit_move(compiler, slot,
                      is_float(about.type)
                          ? operand_real(compiler, about.type, 0)
                          : operand_whole(compiler, about.type,
                                          about.type == TYPE_CHARACTER ? NO_CHARACTER : 0));
        }
    }
}

static int emit_for_live_locals(Rewriter *rewriter, Opcode op, int call_node) {
    int count = 0;
    EACH_BIT (local, set_at(&rewriter->liveness, rewriter->liveness.after, call_node),
              rewriter->liveness.words) {
        int slot = rewriter->locals.items[local];
        emit(rewriter->compiler, opcode_for_size(op, operand_slot(rewriter->compiler, slot)->kind),
             slot, count++);
    }
    return count;
}

static void begin_copy(Rewriter *rewriter, int at) {
    Origin origin = rewriter->old_origins[at - rewriter->first];
    rewriter->compiler->statement = origin.statement;
    rewriter->compiler->where = origin.where;
    rewriter->new_address[at - rewriter->first] = rewriter->compiler->code.instructions.count;
}

// The call whose arguments are passed from this address on, if it may come back into its caller.
static int recursive_call_from(const Rewriter *rewriter, int at) {
    int call = at;
    while (old_at(rewriter, call)->op == OP_MOVE_32 || old_at(rewriter, call)->op == OP_MOVE_64)
        call++;
    const Instruction *instruction = old_at(rewriter, call);
    return instruction->op == OP_CALL && instruction->c == at &&
                   rewriter->may_recurse[instruction->d]
               ? call
               : NO_ADDRESS;
}

// The sub's first instruction only holds the place of its entry.
static void rewrite_sub(Rewriter *rewriter, int index) {
    Compiler *compiler = rewriter->compiler;
    const SubState *sub = &compiler->subs.items[index];
    int borrowed[2] = {0}, saves = 0;
    analyse(rewriter, sub);
    begin_copy(rewriter, sub->start);
    emit_entry(rewriter, rewriter->may_recurse[index], borrowed);
    for (int at = sub->start + 1; at < sub->end; at++) {
        Instruction instruction = *old_at(rewriter, at);
        int call = recursive_call_from(rewriter, at);
        begin_copy(rewriter, at);
        if (call != NO_ADDRESS)
            saves = emit_for_live_locals(rewriter, OP_SAVE_32, call - sub->start);
        if (instruction.op == OP_LEAVE && borrowed[0] + borrowed[1])
            call_builtin(compiler, HIDDEN_TAKE_BACK, 2,
                         (Operand[]){operand_whole(compiler, TYPE_INTEGER, borrowed[0]),
                                     operand_whole(compiler, TYPE_INTEGER, borrowed[1])});
        bool restores = instruction.op == OP_CALL && rewriter->may_recurse[instruction.d];
        if (restores)
            instruction.b = saves;
        emit_instruction(compiler, instruction);
        if (restores)
            emit_for_live_locals(rewriter, OP_RESTORE_32, at - sub->start);
        compiler->code.most_saves = MAX(saves, compiler->code.most_saves);
    }
    LIST_EACH (int, slot, rewriter->locals)
        rewriter->local_of_slot[*slot] = 0;
    liveness_free(&rewriter->liveness);
}

static void relocate(Rewriter *rewriter, int unit_start) {
    Code *code = &rewriter->compiler->code;
    for (int at = unit_start; at < code->instructions.count; at++)
        EACH_TARGET (target, &code->instructions.items[at])
            if (*target >= rewriter->first)
                *target = rewriter->new_address[*target - rewriter->first];
    for (int i = rewriter->compiler->first_statement; i < code->statements.count; i++)
        if (code->statements.items[i].address >= rewriter->first)
            code->statements.items[i].address =
                rewriter->new_address[code->statements.items[i].address - rewriter->first];
}

void locals_protect(Compiler *compiler, int unit_start, int first_sub_address) {
    Code *code = &compiler->code;
    int count = code->instructions.count - first_sub_address;
    if (!count)
        return;
    Rewriter rewriter = {.compiler = compiler,
                         .first = first_sub_address,
                         .old = allocate(count, sizeof(Instruction)),
                         .old_origins = allocate(count, sizeof(Origin)),
                         .new_address = allocate(count, sizeof(int)),
                         .may_recurse = find_recursion(compiler),
                         .local_of_slot =
                             allocate(compiler->runtime->variables.slots.count, sizeof(int))};
    for (int i = 0; i < count; i++) {
        rewriter.old[i] = code->instructions.items[rewriter.first + i];
        rewriter.old_origins[i] = code->origins.items[rewriter.first + i];
    }
    code->instructions.count = code->origins.count = rewriter.first;
    for (int index = 0; index < compiler->subs.count; index++) {
        SubState *sub = &compiler->subs.items[index];
        if (sub->end <= rewriter.first)
            continue;
        int start = code->instructions.count;
        rewrite_sub(&rewriter, index);
        sub->start = start;
        sub->end = code->instructions.count;
    }
    relocate(&rewriter, unit_start);
    free(rewriter.old);
    free(rewriter.old_origins);
    free(rewriter.new_address);
    free(rewriter.may_recurse);
    free(rewriter.local_of_slot);
    LIST_FREE(rewriter.locals);
}
