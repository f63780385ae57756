// Jumps to lines that are not there, each with the line that was most likely meant.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/check/checker.h"
#include "tools/intake/words.h"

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
    cost += jumps->is_target[statement]                             ? 3
            : is_cut_off && !was_reached(jumps->checker, statement) ? 0
                                                                    : 4;
    int distance = abs(program->statements.items[statement].where.line - jumps->line);
    cost += (distance > NEARBY) + (distance > NEARBY * NEARBY) + (distance ? 0 : 2);
    if (cost < best->cost ||
        (cost == best->cost && abs(number - wanted) < abs(best->number - wanted)))
        *best = (Guess){number, cost};
}

static int value_of(const char *digits) {
    return (int)strtol(digits, NULL, 10);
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
        consider(jumps, wanted, value_of(meant), COST_SLIP, &best);
    }
    int above = listing_seek(listing, wanted);
    for (int index = above ? above - 1 : 0; index <= above && index < listing->lines.count; index++)
        consider(jumps, wanted, listing->lines.items[index].number, 2 * COST_ANY_LETTER + 1, &best);
    return best.number;
}

bool is_missing_line(const Checker *checker, const CodeFault *fault) {
    if (fault->error != ERROR_UNDEFINED_LINE)
        return false;
    size_t digits = strspn(text_at(checker, fault->where), DIGITS);
    return digits && digits < 9;
}

void report_missing_lines(Checker *checker) {
    Jumps jumps = {.checker = checker,
                   .is_target = allocate(checker->program.statements.count, sizeof(bool))};
    follow_flow(checker, 0, INT_MAX, NULL, NULL);
    LIST_EACH (Statement, statement, checker->program.statements)
        node_walk(statement->actions, survey, &jumps);
    LIST_EACH (CodeFault, fault, checker->faults) {
        if (!is_missing_line(checker, fault))
            continue;
        jumps.line = fault->where.line;
        int wanted = value_of(text_at(checker, fault->where));
        Diagnostic *diagnostic =
            report_fault(checker, jumps.merges ? SEVERITY_WARNING : SEVERITY_ERROR, fault);
        give_hint(checker, diagnostic, "did you mean %d instead of %d%s?",
                  likeliest_line(&jumps, wanted), wanted,
                  jumps.merges ? ", or does MERGE bring that line" : "");
    }
    free(jumps.is_target);
}
