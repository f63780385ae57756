// GW-BASIC's WHILE and WEND, which are plain jumps. Only the strict dialect keeps count of the runs
// of each loop that are open, to refuse a WEND that a jump into the loop has led to.
#include <stdio.h>

#include "compile/compiler.h"

static bool keeps_count(const Compiler *compiler) {
    return compiler->dialect->pairing == PAIR_BY_TEXT;
}

static int open_runs(Compiler *compiler, int while_statement) {
    char name[24];
    snprintf(name, sizeof name, "while%d", while_statement);
    return hidden(compiler, name, TYPE_INTEGER, SHARED).slot;
}

static void count_runs(Compiler *compiler, int while_statement, int change) {
    if (keeps_count(compiler))
        emit(compiler, OP_ADD_I, open_runs(compiler, while_statement),
             open_runs(compiler, while_statement), integer_slot(compiler, change));
}

void compile_while(Compiler *compiler, const Node *node) {
    compile_branch(compiler, node->child, false, node->target);
    count_runs(compiler, compiler->statement, 1);
}

// WEND tests the condition itself, so RESUME NEXT after an error in it leaves the loop.
void compile_wend(Compiler *compiler, const Node *node) {
    const Node *head = compiler->program->statements.items[node->target].actions;
    int known_faults = compiler->code.faults.count;
    if (keeps_count(compiler)) {
        int is_open = new_label(compiler);
        emit(compiler, OP_IF_NE_I, open_runs(compiler, node->target), integer_slot(compiler, 0),
             is_open);
        mistake(compiler, ERROR_WEND_WITHOUT_WHILE, "its WHILE has not run");
        place_label(compiler, is_open);
    }
    if (head->kind != NODE_FAULT && head->next) { // the junk behind it is an error in every round
        count_runs(compiler, node->target, -1);
        emit(compiler, OP_JUMP, node->target);
    } else {
        compile_branch(compiler, head->kind == NODE_FAULT ? head : head->child, true,
                       node->target + 1);
        count_runs(compiler, node->target, -1);
    }
    // Any mistake in the text has been listed at the WHILE.
    for (int i = known_faults; i < compiler->code.faults.count; i++)
        compiler->code.faults.items[i].kind = FAULT_GUARD;
}
