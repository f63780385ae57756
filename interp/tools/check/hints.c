// Lends the checker's fixes to the errors of a run.
#include <string.h>

#include "tools/check/check.h"
#include "tools/check/checker.h"

static Diagnostics check_around(const Program *program, int line) {
    Diagnostics found = {0};
    Listing listing = program->source;
    bool is_numbered = listing.dialect->numbered_lines;
    if (is_numbered && line >= program->stored_lines) {
        check_line(&listing, line, &found);
        return found;
    }
    listing.lines.count = is_numbered ? program->stored_lines : listing.lines.count;
    check_listing(&listing, &found);
    return found;
}

static void lend_hint(Diagnostics *errors, Diagnostic *error, const char *hint) {
    error->hint = arena_text(&errors->texts, hint, strlen(hint));
}

// The first fix in the error's statement, or a later one that is at the error's own place.
static void hint_at_statement(const Program *program, const Diagnostics *found, int *first,
                              Diagnostics *errors, Diagnostic *error) {
    int statement = statement_at(program, error->where);
    Position start = {error->where.line, program->statements.items[statement].where.column};
    Position end = {error->where.line, statement_end(program, statement)};
    if (program->line_starts.items[start.line] == statement)
        start.column = 0; // with the line's number
    const Diagnostic *all = found->list.items;
    while (*first < found->list.count && compare_positions(all[*first].where, start) < 0)
        ++*first;
    for (int i = *first; i < found->list.count && compare_positions(all[i].where, end) < 0; i++)
        if (all[i].hint && (!error->hint || all[i].where.column == error->where.column))
            lend_hint(errors, error, all[i].hint);
}

// The statement whose loss causes an error on another line, or NO_KEYWORD.
static Keyword lost_statement(ErrorCode error) {
    switch (error) {
    case ERROR_FOR_WITHOUT_NEXT: return KEYWORD_NEXT;
    case ERROR_WHILE_WITHOUT_WEND: return KEYWORD_WEND;
    case ERROR_OUT_OF_DATA: return KEYWORD_DATA;
    case ERROR_UNDEFINED_FUNCTION: return KEYWORD_DEF;
    default: return NO_KEYWORD;
    }
}

static void note_lost_statement(const Diagnostics *found, Keyword keyword, Diagnostics *errors) {
    LIST_EACH (Diagnostic, slip, found->list)
        if (slip->proposal == keyword) {
            lend_hint(errors, diagnose(errors, SEVERITY_NOTE, slip->where, "this may be the cause"),
                      slip->hint);
            return;
        }
}

void add_hints(const Program *program, ErrorCode code, Diagnostics *errors) {
    if (!errors->list.count || LIST_LAST(errors->list).where.line < 0)
        return;
    Diagnostics found = check_around(program, LIST_LAST(errors->list).where.line);
    int first = 0;
    LIST_EACH (Diagnostic, error, errors->list)
        if (error->where.line >= 0)
            hint_at_statement(program, &found, &first, errors, error);
    if (lost_statement(code) && !errors->list.items[0].hint)
        note_lost_statement(&found, lost_statement(code), errors);
    diagnostics_free(&found);
}
