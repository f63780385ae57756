#include "syntax/tree.h"

Node *node_new(Program *program, NodeKind kind, Position where) {
    Node *node = arena_allocate(&program->nodes, sizeof *node);
    *node = (Node){.kind = kind, .where = where, .target = NO_TARGET};
    return node;
}

Node *node_make_fault(Node *node, ErrorCode error, const char *cause) {
    *node = (Node){NODE_FAULT,           .error = error, .target = NO_TARGET,
                   .where = node->where, .name = cause,  .next = node->next};
    return node;
}

Node *node_new_fault(Program *program, Position where, ErrorCode error, const char *cause, ...) {
    va_list arguments;
    va_start(arguments, cause);
    const char *text = arena_vformat(&program->nodes, cause, arguments);
    va_end(arguments);
    return node_make_fault(node_new(program, NODE_FAULT, where), error, text);
}

Node *node_add(Node *parent, Node *child) {
    Node **end = &parent->child;
    while (*end)
        end = &(*end)->next;
    *end = child;
    if (parent->height <= child->height)
        parent->height = child->height + 1;
    return parent;
}

Node *node_copy(Program *program, const Node *node) {
    Node *copy = node_new(program, node->kind, node->where);
    *copy = *node;
    copy->child = copy->next = NULL;
    EACH_CHILD (child, node)
        node_add(copy, node_copy(program, child));
    return copy;
}

int node_child_count(const Node *node) {
    int count = 0;
    EACH_CHILD (child, node)
        count++;
    return count;
}

const Node *node_fault(const Node *node) {
    while (node && node->kind != NODE_FAULT)
        for (node = node->child; node && node->next;)
            node = node->next;
    return node;
}

void node_walk(Node *first, void (*visit)(Node *node, void *context), void *context) {
    for (Node *node = first; node; node = node->next) {
        visit(node, context);
        node_walk(node->child, visit, context);
    }
}

int program_find_line(const Program *program, int number) {
    Listing stored = program->source;
    stored.lines.count = program->stored_lines;
    int index = listing_seek(&stored, number);
    bool found = index < stored.lines.count && stored.lines.items[index].number == number;
    return found ? program->line_starts.items[index] : NO_TARGET;
}

int program_line_number(const Program *program, Position where) {
    return where.line < 0 ? NO_NUMBER : program->source.lines.items[where.line].number;
}

void program_free(Program *program) {
    listing_clear(&program->source);
    LIST_FREE(program->statements);
    LIST_FREE(program->line_starts);
    LIST_FREE(program->data);
    LIST_EACH (Sub, sub, program->subs)
        LIST_FREE(sub->parameters);
    LIST_FREE(program->subs);
    names_free(&program->sub_names);
    LIST_EACH (RecordType, type, program->record_types)
        LIST_FREE(type->fields);
    LIST_FREE(program->record_types);
    names_free(&program->record_type_names);
    names_free(&program->records);
    LIST_FREE(program->autodefine_switches);
    LIST_FREE(program->meanings);
    LIST_FREE(program->nearest_numbers);
    names_free(&program->meaning_keys);
    names_free(&program->labels);
    arena_free(&program->nodes);
    *program = (Program){0};
}
