// Where a GW-BASIC run can go from a statement.
#include "tools/check/checker.h"

static bool ends_run(const Node *action) {
    return action->kind == NODE_CALL && (action->keyword == HIDDEN_RUN_FROM ||
                                         keyword_has(action->keyword, FAMILY_GW, IS_FINAL));
}

// An error may be trapped and passed over, so a fault is no dead end.
bool falls_through(const Statement *statement) {
    for (const Node *action = statement->actions; action; action = action->next)
        if (action->kind == NODE_GOTO || action->kind == NODE_RETURN || ends_run(action) ||
            action->kind == NODE_RESUME || (action->kind == NODE_JUMP && action->target >= 0))
            return false;
    return true;
}

static void add_target(Node *node, void *context) {
    IntList *waiting = context;
    bool jumps =
        node->kind == NODE_LINE || node->kind == NODE_JUMP || node->kind == NODE_JUMP_UNLESS;
    if (jumps && node->target != NO_TARGET)
        LIST_PUSH(*waiting, node->target);
}

// Breadth first, so that a limit cuts off what is furthest away.
void follow_flow(Checker *checker, int start, int limit, FlowBarrier *stops, const void *context) {
    IntList waiting = {0};
    LIST_PUSH(waiting, start);
    checker->searches++;
    for (int next = 0; next < waiting.count && next < limit; next++) {
        int index = waiting.items[next];
        if (index >= checker->program.statements.count || was_reached(checker, index))
            continue;
        checker->visits[index] = checker->searches;
        const Statement *statement = &checker->program.statements.items[index];
        if (stops && statement->actions && stops(statement->actions, context))
            continue;
        if (falls_through(statement))
            LIST_PUSH(waiting, index + 1);
        node_walk(statement->actions, add_target, &waiting);
    }
    LIST_FREE(waiting);
}

bool was_reached(const Checker *checker, int statement) {
    return checker->visits[statement] == checker->searches;
}

int end_of_opening(const Checker *checker) {
    IntList targets = {0};
    int index = 0;
    for (; index < checker->program.statements.count && !targets.count; index++) {
        const Statement *statement = &checker->program.statements.items[index];
        node_walk(statement->actions, add_target, &targets);
        if (!falls_through(statement))
            break;
    }
    LIST_FREE(targets);
    return index;
}
