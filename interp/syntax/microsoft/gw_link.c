// Resolves GW-BASIC's line numbers, and pairs its loops by text.
#include <string.h>

#include "syntax/microsoft/gw.h"

typedef struct {
    Node *node;
    int statement;
} OpenLoop;

typedef struct {
    Program *program;
    int statement;
    LIST(OpenLoop) fors, whiles;
    Names latest_for; // by the name of its counter
} Linker;

static void link_for(Linker *linker, Node *node) {
    LIST_PUSH(linker->fors, (OpenLoop){node, linker->statement});
    if (node->child)
        names_set(&linker->latest_for, node->child->name, linker->statement);
}

// Where loops pair at run time, a NEXT's target is only the likeliest FOR, to be tried first.
static void link_next(Linker *linker, Node *node) {
    if (linker->fors.count) {
        OpenLoop open = linker->fors.items[--linker->fors.count];
        open.node->target = linker->statement;
        node->target = open.statement;
        if (!node->child ||
            (open.node->child && !strcmp(open.node->child->name, node->child->name)))
            return;
    }
    int namesake = node->child ? names_find(&linker->latest_for, node->child->name) : NOT_FOUND;
    if (namesake != NOT_FOUND && linker->program->source.dialect->pairing != PAIR_BY_TEXT)
        node->target = namesake;
}

static void link_while_or_wend(Linker *linker, Node *node) {
    if (node->keyword == KEYWORD_WHILE) {
        LIST_PUSH(linker->whiles, (OpenLoop){node, linker->statement});
    } else if (linker->whiles.count) {
        OpenLoop open = linker->whiles.items[--linker->whiles.count];
        open.node->target = linker->statement + !node->child; // junk after WEND is still met
        node->target = open.statement;
    } else if (!node->child) {
        node_make_fault(node, ERROR_WEND_WITHOUT_WHILE, NULL);
    }
}

static void link_node(Node *node, void *context) {
    Linker *linker = context;
    if (node->kind == NODE_LINE)
        node->target = program_find_line(linker->program, (int)node->whole);
    else if (node->keyword == KEYWORD_RESTORE && node->child && node->child->kind == NODE_LINE &&
             !node->child->whole && program_find_line(linker->program, 0) == NO_TARGET)
        node_make_fault(node, ERROR_UNDEFINED_LINE, "there is no line 0");
    else if (node->kind == NODE_FOR)
        link_for(linker, node);
    else if (node->kind == NODE_NEXT)
        link_next(linker, node);
    else if ((node->kind == NODE_JUMP || node->kind == NODE_JUMP_UNLESS) && node->keyword)
        link_while_or_wend(linker, node);
}

void gw_link(Program *program, int first_statement) {
    Linker linker = {.program = program, .statement = first_statement};
    for (; linker.statement < program->statements.count; linker.statement++)
        node_walk(program->statements.items[linker.statement].actions, link_node, &linker);
    LIST_EACH (OpenLoop, open, linker.whiles)
        node_make_fault(open->node, ERROR_WHILE_WITHOUT_WEND, NULL);
    LIST_FREE(linker.fors);
    LIST_FREE(linker.whiles);
    names_free(&linker.latest_for);
}
