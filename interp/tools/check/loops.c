// GW-BASIC's FOR and NEXT. They are paired by name and nesting. Listings also give one loop two
// ends, or two loops one end, so what is left over is excused if the flow of the run pairs it.
#include <string.h>

#include "tools/check/checker.h"

enum { SEARCH_LIMIT = 400, DEEPEST = 64 };

typedef struct {
    const Node *node;
    int statement;
} Mark;

typedef struct {
    Mark head, tail;
    Mark stray; // a NEXT inside it that names no open loop
} Loop;

typedef struct {
    Checker *checker;
    LIST(Loop) open, closed;
    Names latest_closed; // by counter
} Pairer;

// NULL for a bare NEXT, and for a FOR that is faulty.
static const char *counter_of(const Node *node) {
    return node->child ? node->child->name : NULL;
}

// A DEFINT can make I and I% one counter.
static bool count_alike(const Node *first, const Node *second) {
    if (!first->child || !second->child)
        return true;
    size_t stem = strcspn(counter_of(first), "%!");
    return !strncmp(counter_of(first), counter_of(second), stem) &&
           strcspn(counter_of(second), "%!") == stem;
}

static bool is_end_of_loop(const Node *action, const void *loop) {
    return (action->kind == NODE_FOR || action->kind == NODE_NEXT) && action->child &&
           count_alike(action, loop);
}

static bool leads_to(Pairer *pairer, Mark from, int statement) {
    follow_flow(pairer->checker, from.statement + 1, SEARCH_LIMIT, is_end_of_loop, from.node);
    return was_reached(pairer->checker, statement);
}

static void report_spare(Pairer *pairer, Mark next) {
    const char *name = counter_of(next.node);
    report(pairer->checker, SEVERITY_ERROR, next.node->where, "%s: no loop%s%s is open here",
           error_wording(ERROR_NEXT_WITHOUT_FOR), name ? " on " : "", name ? name : "");
}

// Whether the run can go from a FOR to a NEXT of its name, which the text gives to another.
static bool shares_an_end(Pairer *pairer, Mark head) {
    const Program *program = &pairer->checker->program;
    follow_flow(pairer->checker, head.statement + 1, SEARCH_LIMIT, is_end_of_loop, head.node);
    int first = head.statement < SEARCH_LIMIT ? 0 : head.statement - SEARCH_LIMIT;
    for (int i = first; i < program->statements.count && i < head.statement + SEARCH_LIMIT; i++) {
        const Node *action = program->statements.items[i].actions;
        if (action && action->kind == NODE_NEXT && was_reached(pairer->checker, i) &&
            is_end_of_loop(action, head.node))
            return true;
    }
    return false;
}

static void report_wrong_counter(Pairer *pairer, Mark head, Mark next) {
    const char *name = counter_of(head.node);
    Diagnostic *diagnostic =
        report(pairer->checker, SEVERITY_ERROR, next.node->where,
               "%s: the open FOR, in %d, counts with %s", error_wording(ERROR_NEXT_WITHOUT_FOR),
               program_line_number(&pairer->checker->program, head.node->where), name);
    give_hint(pairer->checker, diagnostic, "did you mean %s instead of %s?", name,
              counter_of(next.node));
}

static void report_unclosed(Pairer *pairer, Loop loop) {
    Checker *checker = pairer->checker;
    const char *name = counter_of(loop.head.node);
    if (!name)
        return;
    if (loop.stray.node) {
        report_wrong_counter(pairer, loop.head, loop.stray);
    } else if (checker->listing.dialect->pairing == PAIR_BY_TEXT ||
               !shares_an_end(pairer, loop.head)) {
        report(checker, SEVERITY_ERROR, loop.head.node->where, "%s: nothing ends the loop on %s",
               error_wording(ERROR_FOR_WITHOUT_NEXT), name);
    }
}

// Whether a loop that the text has closed also ends here, on another way through its body.
static bool is_second_end(Pairer *pairer, Mark next) {
    const char *name = counter_of(next.node);
    int index = name ? names_find(&pairer->latest_closed, name) : pairer->closed.count - 1;
    if (index < 0 || !pairer->closed.count)
        return false;
    const Loop *loop = &pairer->closed.items[index];
    const Statement *tail = &pairer->checker->program.statements.items[loop->tail.statement];
    bool is_conditional = tail->origin != loop->tail.statement;
    return leads_to(pairer, loop->head, next.statement) &&
           (is_conditional ||
            !leads_to(pairer, (Mark){loop->head.node, loop->tail.statement}, next.statement));
}

// The depth of the innermost open loop that a NEXT can end, or 0.
static int depth_of(const Pairer *pairer, const Node *node) {
    for (int depth = pairer->open.count; depth > 0 && depth > pairer->open.count - DEEPEST; depth--)
        if (count_alike(pairer->open.items[depth - 1].head.node, node))
            return depth;
    return 0;
}

// The NEXT that by nesting alone would end the loop around this one's, or NULL.
static const Node *outer_next(const Pairer *pairer, Mark next) {
    const Program *program = &pairer->checker->program;
    for (int i = next.statement + 1, depth = 0;
         i < program->statements.count && i < next.statement + SEARCH_LIMIT; i++) {
        const Node *action = program->statements.items[i].actions;
        if (action && action->kind == NODE_NEXT && !depth--)
            return action;
        depth += action && action->kind == NODE_FOR;
    }
    return NULL;
}

// A NEXT that names an outer loop has the wrong name if there is a NEXT to spare for that loop.
// Otherwise the inner loop has lost its own.
static bool misnames_innermost(Pairer *pairer, Mark next, int depth) {
    const Node *outer = depth && depth < pairer->open.count ? outer_next(pairer, next) : NULL;
    if (!outer || !outer->child)
        return false;
    const Statement *statement = &pairer->checker->program.statements.items[next.statement];
    return depth_of(pairer, outer) >= depth && !LIST_LAST(pairer->open).stray.node &&
           statement->origin == next.statement;
}

static void take_next(Pairer *pairer, Mark next) {
    int depth = depth_of(pairer, next.node);
    if (misnames_innermost(pairer, next, depth)) {
        report_wrong_counter(pairer, LIST_LAST(pairer->open).head, next);
        depth = pairer->open.count;
    }
    if (!depth) {
        if (is_second_end(pairer, next))
            return;
        if (pairer->open.count && !LIST_LAST(pairer->open).stray.node)
            LIST_LAST(pairer->open).stray = next;
        else
            report_spare(pairer, next);
        return;
    }
    while (pairer->open.count > depth)
        report_unclosed(pairer, pairer->open.items[--pairer->open.count]);
    Loop loop = pairer->open.items[--pairer->open.count];
    if (loop.stray.node)
        report_spare(pairer, loop.stray);
    loop.tail = next;
    if (loop.head.node->child)
        names_set(&pairer->latest_closed, counter_of(loop.head.node), pairer->closed.count);
    LIST_PUSH(pairer->closed, loop);
}

void report_unpaired_loops(Checker *checker) {
    Pairer pairer = {.checker = checker};
    for (int index = 0; index < checker->program.statements.count; index++)
        for (const Node *action = checker->program.statements.items[index].actions; action;
             action = action->next) {
            if (action->kind == NODE_FOR)
                LIST_PUSH(pairer.open, (Loop){.head = {action, index}});
            else if (action->kind == NODE_NEXT)
                take_next(&pairer, (Mark){action, index});
        }
    LIST_EACH (Loop, loop, pairer.open)
        report_unclosed(&pairer, *loop);
    LIST_FREE(pairer.open);
    LIST_FREE(pairer.closed);
    names_free(&pairer.latest_closed);
}
