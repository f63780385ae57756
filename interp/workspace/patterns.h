// Small questions about the tree, which profile.c and steering.c share.
#pragma once

#include <string.h>

#include "syntax/tree.h"

typedef bool Test(const Node *node, const void *context);

// Whether the node, or any below it, passes the test.
static inline bool holds(const Node *node, Test *test, const void *context) {
    EACH_CHILD (child, node)
        if (holds(child, test, context))
            return true;
    return test(node, context);
}

#define CALLS(node, ...) holds(node, node_calls_one_of, KEYWORD_LIST_OF(__VA_ARGS__))

static inline bool is_named(const Node *node, const void *name) {
    return name && node->kind == NODE_VARIABLE && !strcmp(node->name, name);
}

static inline bool is_poll(const Node *node, const void *unused) {
    enum { KEYBOARD_PORT = 0x60 };
    (void)unused;
    return NODE_IS_CALL(node, KEYWORD_INKEY, KEYWORD_STICK, KEYWORD_STRIG) ||
           (NODE_IS_CALL(node, KEYWORD_INP) && node_number(node->child) == KEYBOARD_PORT);
}

static inline bool is_fault(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_FAULT;
}

// A statement's first action, if there is such a statement and it is a sound one of that kind.
static inline const Node *action_at(const Program *program, int index, NodeKind kind) {
    const Node *action = index >= 0 && index < program->statements.count
                             ? program->statements.items[index].actions
                             : NULL;
    return action && action->kind == kind && !holds(action, is_fault, NULL) ? action : NULL;
}
