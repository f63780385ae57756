#include "tools/check/faults.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "compile/compile.h"
#include "syntax/parse.h"
#include "tools/check/fixes.h"
#include "tools/check/flow.h"
#include "tools/check/uses.h"
#include "tools/intake/words.h"

typedef struct {
    Checker *checker;
    Faults refusals;
} Survey;

static void note_refusal(Node *node, void *context) {
    Survey *survey = context;
    CodeFault fault = {ERROR_ILLEGAL_CALL, NULL, node->where, FAULT_UNSUPPORTED};
    if (node->kind == NODE_CALL && node->keyword == KEYWORD_USR) // it refuses only when it runs
        fault.cause = "machine code (USR) is not supported";
    else if (node->kind == NODE_FAULT && node->fault == FAULT_UNSUPPORTED)
        fault.cause = node->name;
    if (fault.cause)
        LIST_PUSH(survey->refusals, fault);
}

// It is an error only where no run can avoid it: many listings ask first, or trap the refusal.
void faults_report_unsupported(Checker *checker) {
    Survey survey = {.checker = checker};
    LIST_EACH (Statement, statement, checker->program.statements)
        node_walk(statement->actions, note_refusal, &survey);
    Names counts = {0};
    LIST_EACH (CodeFault, fault, survey.refusals)
        names_set(&counts, fault->cause, names_find(&counts, fault->cause) + 1);
    int opening = checker->is_alone ? 0 : flow_first_branch(checker);
    LIST_EACH (CodeFault, fault, survey.refusals) {
        int more = names_find(&counts, fault->cause);
        if (more == NOT_FOUND)
            continue;
        names_set(&counts, fault->cause, NOT_FOUND);
        int statement = statement_at(&checker->program, fault->where);
        checker_report(checker, statement < opening ? SEVERITY_ERROR : SEVERITY_WARNING,
                       fault->where, "%s%s", fault->cause,
                       more ? arena_format(&checker->texts, " (here and in %d more place%s)", more,
                                           more > 1 ? "s" : "")
                            : "");
    }
    names_free(&counts);
    LIST_FREE(survey.refusals);
}

typedef struct {
    Faults *faults;
    Arena *texts; // for the causes; NULL if they are not wanted
} Collector;

static void collect(Collector *collector, CodeFault fault) {
    fault.cause = fault.cause && collector->texts
                      ? arena_text(collector->texts, fault.cause, strlen(fault.cause))
                      : NULL;
    LIST_PUSH(*collector->faults, fault);
}

// The compiler never sees the body of a function that nothing calls.
static void collect_from_tree(Node *node, void *collector) {
    if (node->kind == NODE_FAULT)
        collect(collector, (CodeFault){node->error, node->name, node->where, node->fault});
}

static int in_text_order(const void *left, const void *right) {
    const CodeFault *first = left, *second = right;
    int order = compare_positions(first->where, second->where);
    return order ? order : (int)first->error - (int)second->error;
}

static Faults faults_of(const Program *program, Runtime *runtime, Arena *texts) {
    Faults faults = {0};
    Collector collector = {&faults, texts};
    Compiler *compiler = compiler_new(program, runtime, (CompileOptions){.types_by_text = true});
    const Code *code = compiler_update(compiler);
    LIST_EACH (CodeFault, fault, code->faults)
        if (fault->kind != FAULT_GUARD)
            collect(&collector, *fault);
    compiler_free(compiler);
    LIST_EACH (Statement, statement, program->statements)
        node_walk(statement->actions, collect_from_tree, &collector);
    if (faults.count)
        qsort(faults.items, faults.count, sizeof(CodeFault), in_text_order);
    return faults;
}

static bool needs_other_lines(ErrorCode error) {
    return error == ERROR_UNDEFINED_LINE || error == ERROR_UNDEFINED_FUNCTION ||
           error == ERROR_FOR_WITHOUT_NEXT || error == ERROR_NEXT_WITHOUT_FOR ||
           error == ERROR_WHILE_WITHOUT_WEND || error == ERROR_WEND_WITHOUT_WHILE;
}

static bool has_mismatch(const Faults *faults) {
    LIST_EACH (CodeFault, fault, *faults)
        if (fault->error == ERROR_TYPE_MISMATCH)
            return true;
    return false;
}

// ON N GOTO 10,,30 leaves out a choice that is never made.
static bool is_gap_in_choices(const Checker *checker, const CodeFault *fault) {
    if (fault->where.line < 0 || *text_at(checker, fault->where) != ',')
        return false;
    const Node *action = checker_statement(checker, fault->where)->actions;
    return action && action->kind == NODE_ON && !action->next;
}

// A DEFSTR far down may run first, so a mismatch must also hold with the types that the listing
// ends with. Compiling leaves those in the runtime.
void faults_find(Checker *checker) {
    Faults all = faults_of(&checker->program, checker->runtime, &checker->texts), again = {0};
    bool doubts_types = dialect_of(checker)->typed_by_name && has_mismatch(&all);
    if (doubts_types)
        again = faults_of(&checker->program, checker->runtime, NULL);
    LIST_EACH (CodeFault, fault, all) {
        bool is_doubtful = doubts_types && fault->error == ERROR_TYPE_MISMATCH &&
                           !(again.count && bsearch(fault, again.items, again.count, sizeof *fault,
                                                    in_text_order));
        if (!is_doubtful && !(fault > all.items && !in_text_order(fault - 1, fault)) &&
            !(checker->is_alone && needs_other_lines(fault->error)) &&
            !is_gap_in_choices(checker, fault))
            LIST_PUSH(checker->faults, *fault);
    }
    LIST_FREE(all);
    LIST_FREE(again);
}

// A line among subs has no types or subs of its own, so only its syntax can be judged.
int faults_first_column(Checker *checker, const char *text, int from) {
    if (dialect_of(checker)->has_subs) {
        int column = parse_line_shape(text, checker->listing.dialect).fault_column;
        return column < from ? INT_MAX : column;
    }
    int body = 0, column = INT_MAX;
    Line line = {.text = (char *)text, .number = line_number_of(text, &body)};
    Program program = parse_listing(
        &(Listing){.dialect = checker->listing.dialect, .lines = {.items = &line, .count = 1}});
    Faults faults = faults_of(&program, checker->runtime, &program.nodes);
    LIST_EACH (CodeFault, fault, faults)
        if (fault->where.column >= from && fault->where.column < column &&
            !needs_other_lines(fault->error) && fault->kind != FAULT_UNSUPPORTED)
            column = fault->where.column;
    LIST_FREE(faults);
    program_free(&program);
    return column;
}

static bool has_own_report(const Checker *checker, const CodeFault *fault) {
    if (!dialect_of(checker)->errors_wait)
        return false;
    return fault->kind == FAULT_UNSUPPORTED || fault->error == ERROR_FOR_WITHOUT_NEXT ||
           fault->error == ERROR_NEXT_WITHOUT_FOR || flow_is_missing_line(checker, fault);
}

// Why GW-BASIC would never come to raise a fault, or NULL. Real listings keep notes in such places.
static const char *why_harmless(const Checker *checker, const CodeFault *fault) {
    if (!dialect_of(checker)->errors_wait || checker->is_alone || fault->error != ERROR_SYNTAX)
        return NULL;
    int index = statement_at(&checker->program, fault->where);
    const Statement *statement = &checker->program.statements.items[index];
    NodeKind kind = statement->actions ? statement->actions->kind : NODE_OMITTED;
    if (kind == NODE_GOTO || kind == NODE_GOSUB)
        return "what follows the line number is never run";
    bool is_no_statement = node_fault(statement->actions) && !flow_reached(checker, index);
    return is_no_statement ? "this is no valid statement, but nothing leads to it" : NULL;
}

// SLEEP 1 fails where an assignment would have its '=', which says little.
static void hint_at_unknown_statement(Checker *checker, Diagnostic *diagnostic,
                                      const CodeFault *fault) {
    if (dialect_of(checker)->has_subs || fault->error != ERROR_SYNTAX || fault->where.line < 0)
        return;
    Position start = checker_statement(checker, fault->where)->where;
    const char *word = text_at(checker, start), *next = after_first_word(word);
    int length = first_word_length(word);
    if (length > 1 && isalpha((unsigned char)*word) && next == text_at(checker, fault->where) &&
        !checker_knows(checker, word, length) && !uses_of_word(checker, start, length).sets)
        checker_hint(checker, diagnostic, "%.*s is no keyword of %s, so it was read as a variable",
                     length, word, dialect_of(checker)->title);
}

void faults_report(Checker *checker) {
    flow_search(checker, 0, INT_MAX, NULL, NULL);
    LIST_EACH (CodeFault, fault, checker->faults) {
        if (has_own_report(checker, fault))
            continue;
        const char *excuse = why_harmless(checker, fault);
        if (excuse)
            checker_report(checker, SEVERITY_WARNING, fault->where, "%s", excuse);
        else
            hint_at_unknown_statement(checker, faults_report_one(checker, SEVERITY_ERROR, fault),
                                      fault);
    }
}

Diagnostic *faults_report_one(Checker *checker, Severity severity, const CodeFault *fault) {
    Diagnostic *diagnostic =
        checker_report(checker, severity, fault->where, "%s%s%s",
                       dialect_error_wording(dialect_of(checker), fault->error),
                       fault->cause ? ": " : "", fault->cause ? fault->cause : "");
    diagnostic->error = fault->error;
    return diagnostic;
}
