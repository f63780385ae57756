// What GW-BASIC has and typein has not. A listing that draws does so on many lines, so each
// feature is reported once.
#include "tools/check/checker.h"

typedef struct {
    Checker *checker;
    Faults refusals;
} Survey;

// The built-ins that refuse only when they run.
static const char *feature_of(const Node *call) {
    const Node *first = call->child;
    if (call->keyword == HIDDEN_SCREEN_MODE)
        return first && first->kind == NODE_NUMBER && first->type == TYPE_INTEGER && first->whole
                   ? "graphics (SCREEN)"
                   : NULL;
    if (call->keyword == KEYWORD_POINT || call->keyword == KEYWORD_PMAP)
        return "graphics (POINT and PMAP)";
    if (call->keyword == KEYWORD_USR)
        return "machine code (USR)";
    return KEYWORD_IS_ONE_OF(call->keyword, KEYWORD_VARPTR, HIDDEN_VARPTR_TEXT) ? "VARPTR" : NULL;
}

static void note_refusal(Node *node, void *context) {
    Survey *survey = context;
    const char *feature = node->kind == NODE_CALL ? feature_of(node) : NULL;
    CodeFault fault = {ERROR_ILLEGAL_CALL, NULL, node->where, FAULT_UNSUPPORTED};
    if (feature)
        fault.cause = arena_format(&survey->checker->texts, "%s is not supported", feature);
    else if (node->kind == NODE_FAULT && node->fault == FAULT_UNSUPPORTED)
        fault.cause = node->name;
    if (fault.cause)
        LIST_PUSH(survey->refusals, fault);
}

// It is an error only where no run can avoid it: many listings ask first, or trap the refusal.
void report_unsupported(Checker *checker) {
    Survey survey = {.checker = checker};
    LIST_EACH (Statement, statement, checker->program.statements)
        node_walk(statement->actions, note_refusal, &survey);
    Names counts = {0};
    LIST_EACH (CodeFault, fault, survey.refusals)
        names_set(&counts, fault->cause, names_find(&counts, fault->cause) + 1);
    int opening = checker->is_alone ? 0 : end_of_opening(checker);
    LIST_EACH (CodeFault, fault, survey.refusals) {
        int more = names_find(&counts, fault->cause);
        if (more == NOT_FOUND)
            continue;
        names_set(&counts, fault->cause, NOT_FOUND);
        int statement = statement_at(&checker->program, fault->where);
        report(checker, statement < opening ? SEVERITY_ERROR : SEVERITY_WARNING, fault->where,
               "%s%s", fault->cause,
               more ? arena_format(&checker->texts, " (here and in %d more place%s)", more,
                                   more > 1 ? "s" : "")
                    : "");
    }
    names_free(&counts);
    LIST_FREE(survey.refusals);
}
