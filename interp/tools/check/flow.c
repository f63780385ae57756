#include "tools/check/flow.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/check/faults.h"
#include "tools/intake/words.h"

// Where a GW-BASIC run can go from a statement.

static bool ends_run(const Node *action) {
    return action->kind == NODE_CALL && (action->keyword == HIDDEN_RUN_FROM ||
                                         keyword_has(action->keyword, FAMILY_GW, IS_FINAL));
}

// An error may be trapped and passed over, so a fault is no dead end.
static bool falls_through(const Statement *statement) {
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

static int value_of(const char *digits) {
    return (int)strtol(digits, NULL, 10);
}

static void note_syntax_fault(Node *node, void *is_broken) {
    *(bool *)is_broken |= node->kind == NODE_FAULT &&
                          (node->error == ERROR_SYNTAX || node->error == ERROR_MISSING_OPERAND);
}

// A statement that could not be parsed may be meant as an IF, which can pass over the rest of its
// line, or as a jump to any line whose number it holds.
static void add_lost_targets(const Checker *checker, int index, IntList *waiting) {
    const Program *program = &checker->program;
    const Statement *statement = &program->statements.items[index];
    bool is_broken = false;
    node_walk(statement->actions, note_syntax_fault, &is_broken);
    if (!is_broken || !falls_through(statement))
        return;
    if (statement->where.line + 1 < program->line_starts.count)
        LIST_PUSH(*waiting, program->line_starts.items[statement->where.line + 1]);
    const char *line = line_text(checker, statement->where.line);
    for (int at = statement->where.column, end = statement_end(program, index); at < end; at++) {
        int digits = (int)strspn(line + at, DIGITS);
        int target =
            digits && digits < 9 ? program_find_line(program, value_of(line + at)) : NO_TARGET;
        if (target != NO_TARGET)
            LIST_PUSH(*waiting, target);
        at += digits;
    }
}

// Breadth first, so that a limit cuts off what is furthest away.
void flow_search(Checker *checker, int start, int limit, FlowBarrier *stops, const void *context) {
    IntList waiting = {0};
    LIST_PUSH(waiting, start);
    checker->searches++;
    for (int next = 0; next < waiting.count && next < limit; next++) {
        int index = waiting.items[next];
        if (index >= checker->program.statements.count || flow_reached(checker, index))
            continue;
        checker->visits[index] = checker->searches;
        const Statement *statement = &checker->program.statements.items[index];
        if (stops && statement->actions && stops(statement->actions, context))
            continue;
        if (falls_through(statement))
            LIST_PUSH(waiting, index + 1);
        node_walk(statement->actions, add_target, &waiting);
        add_lost_targets(checker, index, &waiting);
    }
    LIST_FREE(waiting);
}

bool flow_reached(const Checker *checker, int statement) {
    return checker->visits[statement] == checker->searches;
}

int flow_first_branch(const Checker *checker) {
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

// Jumps to lines that are not there, each with the line that was most likely meant.

enum { NEARBY = 6 };

typedef struct {
    Checker *checker;
    bool *is_target; // for each statement
    bool merges;     // lines may arrive while the program runs
    int line;        // of the jump in hand
} Jumps;

typedef struct {
    int number, cost;
} Guess;

static void survey(Node *node, void *context) {
    Jumps *jumps = context;
    if (node->kind == NODE_CALL)
        jumps->merges |= node->keyword == KEYWORD_MERGE ||
                         (node->keyword == KEYWORD_CHAIN && node->child && node->child->whole);
    if (node->kind == NODE_LINE && node->target != NO_TARGET)
        jumps->is_target[node->target] = true;
}

// A line that nothing leads to is waiting for this jump. Next best is one that others jump to,
// and most jumps are short.
static void consider(const Jumps *jumps, int wanted, int number, int cost, Guess *best) {
    const Program *program = &jumps->checker->program;
    int statement = program_find_line(program, number);
    if (statement == NO_TARGET)
        return;
    bool is_cut_off = statement && !falls_through(&program->statements.items[statement - 1]);
    cost += jumps->is_target[statement]                              ? 3
            : is_cut_off && !flow_reached(jumps->checker, statement) ? 0
                                                                     : 4;
    int distance = abs(program->statements.items[statement].where.line - jumps->line);
    cost += (distance > NEARBY) + (distance > NEARBY * NEARBY) + (distance ? 0 : 2);
    if (cost < best->cost ||
        (cost == best->cost && abs(number - wanted) < abs(best->number - wanted)))
        *best = (Guess){number, cost};
}

// Tries every number that is one slip of the fingers away, and the lines on either side.
static int likeliest_line(const Jumps *jumps, int wanted) {
    const Listing *listing = &jumps->checker->listing;
    Guess best = {NO_NUMBER, COST_TOO_HIGH};
    char typed[12], meant[sizeof typed * 2];
    int length = snprintf(typed, sizeof typed, "%d", wanted);
    for (int at = 0; at <= length; at++) {
        for (int digit = '0'; digit <= '9'; digit++) {
            snprintf(meant, sizeof meant, "%.*s%c%s", at, typed, digit, typed + at);
            consider(jumps, wanted, value_of(meant), COST_ANY_LETTER, &best);
            snprintf(meant, sizeof meant, "%.*s%c%s", at, typed, digit, typed + at + (at < length));
            consider(jumps, wanted, value_of(meant), COST_ANY_LETTER, &best);
        }
        if (at == length || length == 1)
            continue;
        snprintf(meant, sizeof meant, "%.*s%s", at, typed, typed + at + 1);
        consider(jumps, wanted, value_of(meant), COST_ANY_LETTER, &best);
        if (!at)
            continue;
        snprintf(meant, sizeof meant, "%.*s%c%c%s", at - 1, typed, typed[at], typed[at - 1],
                 typed + at + 1);
        consider(jumps, wanted, value_of(meant), COST_TYPO, &best);
    }
    int above = listing_seek(listing, wanted);
    for (int index = above ? above - 1 : 0; index <= above && index < listing->lines.count; index++)
        consider(jumps, wanted, listing->lines.items[index].number, 2 * COST_ANY_LETTER + 1, &best);
    return best.number;
}

bool flow_is_missing_line(const Checker *checker, const CodeFault *fault) {
    if (fault->error != ERROR_UNDEFINED_LINE)
        return false;
    size_t digits = strspn(text_at(checker, fault->where), DIGITS);
    return digits && digits < 9;
}

void flow_report_lines(Checker *checker) {
    Jumps jumps = {.checker = checker,
                   .is_target = allocate(checker->program.statements.count, sizeof(bool))};
    flow_search(checker, 0, INT_MAX, NULL, NULL);
    LIST_EACH (Statement, statement, checker->program.statements)
        node_walk(statement->actions, survey, &jumps);
    LIST_EACH (CodeFault, fault, checker->faults) {
        if (!flow_is_missing_line(checker, fault))
            continue;
        jumps.line = fault->where.line;
        int wanted = value_of(text_at(checker, fault->where));
        Diagnostic *diagnostic =
            faults_report_one(checker, jumps.merges ? SEVERITY_WARNING : SEVERITY_ERROR, fault);
        checker_hint(checker, diagnostic, "did you mean %d instead of %d%s?",
                     likeliest_line(&jumps, wanted), wanted,
                     jumps.merges ? ", or does MERGE bring that line" : "");
    }
    free(jumps.is_target);
}

// GW-BASIC's FOR and NEXT. They are paired by name and nesting. Listings also give one loop two
// ends, or two loops one end, so what is left over is excused if the flow of the run pairs it.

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
    return node->child && !node_fault(node->child) ? node->child->name : NULL;
}

// A DEFINT can make I and I% one counter.
static bool count_alike(const Node *first, const Node *second) {
    if (!counter_of(first) || !counter_of(second))
        return true;
    size_t stem = strcspn(counter_of(first), "%!");
    return !strncmp(counter_of(first), counter_of(second), stem) &&
           strcspn(counter_of(second), "%!") == stem;
}

static bool is_end_of_loop(const Node *action, const void *loop) {
    return (action->kind == NODE_FOR || action->kind == NODE_NEXT) && counter_of(action) &&
           count_alike(action, loop);
}

static bool leads_to(Pairer *pairer, Mark from, int statement) {
    flow_search(pairer->checker, from.statement + 1, SEARCH_LIMIT, is_end_of_loop, from.node);
    return flow_reached(pairer->checker, statement);
}

static void report_spare(Pairer *pairer, Mark next) {
    const char *name = counter_of(next.node);
    checker_report(pairer->checker, SEVERITY_ERROR, next.node->where,
                   "%s: no loop%s%s is open here", error_wording(ERROR_NEXT_WITHOUT_FOR),
                   name ? " on " : "", name ? name : "");
}

// Whether the run can go from a FOR to a NEXT of its name, which the text gives to another.
static bool shares_an_end(Pairer *pairer, Mark head) {
    const Program *program = &pairer->checker->program;
    flow_search(pairer->checker, head.statement + 1, SEARCH_LIMIT, is_end_of_loop, head.node);
    int first = head.statement < SEARCH_LIMIT ? 0 : head.statement - SEARCH_LIMIT;
    for (int i = first; i < program->statements.count && i < head.statement + SEARCH_LIMIT; i++) {
        const Node *action = program->statements.items[i].actions;
        if (action && action->kind == NODE_NEXT && flow_reached(pairer->checker, i) &&
            is_end_of_loop(action, head.node))
            return true;
    }
    return false;
}

static void report_wrong_counter(Pairer *pairer, Mark head, Mark next) {
    const char *name = counter_of(head.node);
    Diagnostic *diagnostic = checker_report(
        pairer->checker, SEVERITY_ERROR, next.node->where,
        "%s: the open FOR, in %d, counts with %s", error_wording(ERROR_NEXT_WITHOUT_FOR),
        program_line_number(&pairer->checker->program, head.node->where), name);
    checker_hint(pairer->checker, diagnostic, "did you mean %s instead of %s?", name,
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
        checker_report(checker, SEVERITY_ERROR, loop.head.node->where,
                       "%s: nothing ends the loop on %s", error_wording(ERROR_FOR_WITHOUT_NEXT),
                       name);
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
    if (!outer || !counter_of(outer))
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
    if (counter_of(loop.head.node))
        names_set(&pairer->latest_closed, counter_of(loop.head.node), pairer->closed.count);
    LIST_PUSH(pairer->closed, loop);
}

void flow_report_loops(Checker *checker) {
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
