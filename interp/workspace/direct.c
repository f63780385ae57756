// Direct statements: lines that run at once, beside a program that may be waiting for CONT.
#include <stdlib.h>

#include "native/native.h"
#include "syntax/parse.h"
#include "workspace/workspace.h"

// The IBasic subs that the run stopped in, the innermost first.
static IntList open_subs(const Workspace *workspace) {
    const Machine *machine = &workspace->machine;
    IntList subs = {0};
    bool *seen = allocate(workspace->program.subs.count + 1, sizeof *seen);
    for (const Frame *frame = machine->stack.top;
         workspace->program.subs.count && frame != machine->stack.bottom;) {
        const Instruction *call = &machine->code->instructions.items[frame->resume - 1];
        if (!seen[call->d])
            LIST_PUSH(subs, call->d);
        seen[call->d] = true;
        frame -= call->b + 1;
    }
    free(seen);
    return subs;
}

// Earlier direct statements are compiled only for the variables that they made. Their calls must
// not go on fixing the types of parameters.
static void forget_earlier_calls(Program *program, int first_new) {
    for (Statement *statement = program->statements.items;
         statement < program->statements.items + first_new; statement++)
        while (statement->where.line >= program->stored_lines && statement->actions &&
               statement->actions->kind == NODE_CALL)
            statement->actions = statement->actions->next;
}

static void compile_direct(Workspace *workspace, const Dialect *dialect, int first_statement) {
    IntList subs = dialect->has_subs ? open_subs(workspace) : (IntList){0};
    bool is_waiting = subs.count || workspace->continue_address != NO_ADDRESS;
    native_forget(workspace->native);
    // A parameter may take its type from this call, so the subs are compiled again if they can be.
    if (dialect->has_subs && workspace->program.subs.count && !is_waiting) {
        forget_earlier_calls(&workspace->program, first_statement);
        workspace_compile(workspace);
    } else {
        compiler_add_direct(workspace->compiler, dialect, &subs);
    }
    LIST_FREE(subs);
}

static void note_way_out(Node *node, void *context) {
    bool *has_way_out = context;
    *has_way_out |= node->kind == NODE_LINE || node->kind == NODE_RETURN ||
                    node->kind == NODE_RESUME ||
                    (node->kind == NODE_NEXT && node->target == NO_TARGET) ||
                    (node->kind == NODE_CALL &&
                     (node->keyword == KEYWORD_CONT || node->keyword == KEYWORD_ERROR));
}

static bool leads_into_program(const Program *program, int first_statement) {
    bool has_way_out = false;
    for (int i = first_statement; i < program->statements.count; i++)
        node_walk(program->statements.items[i].actions, note_way_out, &has_way_out);
    return has_way_out;
}

// The program's traps must not swallow a typo or a failed SAVE, and are off as in a handler.
static Outcome run_aside(Workspace *workspace, int address) {
    Runtime *runtime = workspace->runtime;
    Stack *stack = &workspace->machine.stack;
    ptrdiff_t depth = stack->top - stack->bottom;
    Runtime before = *runtime;
    int clearings = workspace->clearings, continue_address = workspace->continue_address;
    runtime->in_handler = true;
    Outcome outcome = workspace_run_from(workspace, address);
    if (clearings != workspace->clearings)
        return outcome;
    runtime->in_handler = before.in_handler;
    if (before.in_handler) {
        runtime->error_number = before.error_number;
        runtime->error_line = before.error_line;
    }
    if (workspace->continue_address == continue_address && stack->top - stack->bottom > depth)
        stack->top = stack->bottom + depth;
    return outcome;
}

Outcome workspace_run_direct(Workspace *workspace, const Listing *typed) {
    Program *program = &workspace->program;
    workspace_code(workspace);
    workspace->unit_line = program->source.lines.count;
    int statement = parse_direct(program, typed);
    compile_direct(workspace, typed->dialect, statement);
    int address = workspace->machine.code->statements.items[statement].address;
    if (!leads_into_program(program, statement))
        return run_aside(workspace, address);
    return workspace_run_from(workspace, address);
}

void workspace_redefined(Workspace *workspace) {
    if (workspace->compiler) {
        workspace->earlier_direct = listing_copy(&workspace->program.source);
        listing_remove(&workspace->earlier_direct, 0, workspace->program.stored_lines);
    }
    workspace_drop_code(workspace);
    stack_clear(&workspace->machine.stack);
    workspace->continue_address = NO_ADDRESS;
    workspace->unsaved = true;
    workspace->edits++;
}
