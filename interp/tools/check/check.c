#include "tools/check/check.h"

#include <stdlib.h>
#include <string.h>

#include "syntax/parse.h"
#include "tools/check/faults.h"
#include "tools/check/fixes.h"
#include "tools/check/flow.h"
#include "tools/check/machines.h"
#include "tools/check/suspects.h"
#include "tools/check/uses.h"
#include "workspace/platform.h"

enum { MOST_FIXES_IN_LINE = 10, LINES_FOR_TYPES = 1000 };

static void keep_one_at_each_place(Diagnostics *found, int first) {
    diagnostics_sort(found, first);
    Diagnostic *all = found->list.items;
    int kept = first;
    for (int i = first; i < found->list.count; i++)
        if (kept == first || compare_positions(all[i].where, all[kept - 1].where))
            all[kept++] = all[i];
    found->list.count = kept;
}

static void forget_program(Checker *checker) {
    uses_free(&checker->uses);
    checker->faults.count = 0;
    platform_free_runtime(checker->runtime);
    program_free(&checker->program);
}

// The parser joins lines that are continued, and its positions are in the joined text.
static void take_joined_lines(Checker *checker) {
    for (int i = 0; i < checker->listing.lines.count; i++) {
        Line *line = &checker->listing.lines.items[i];
        const char *parsed = checker->program.source.lines.items[i].text;
        if (strcmp(line->text, parsed)) {
            free(line->text);
            line->text = copy_string(parsed);
        }
    }
}

static void study_program(Checker *checker) {
    checker->program = parse_listing(&checker->listing);
    take_joined_lines(checker);
    checker->runtime = platform_new_runtime(NULL, &(RuntimeOptions){.memory_limit = SIZE_MAX});
    checker->runtime->dialect = checker->listing.dialect;
    faults_find(checker);
    uses_find(checker);
}

// Takes over the listing.
static void check(Listing listing, bool is_alone, Diagnostics *found) {
    Checker checker = {.listing = listing, .is_alone = is_alone, .found = found};
    int first = found->list.count;
    checker.fixes = allocate(listing.lines.count + 1, sizeof(Edits));
    study_program(&checker);
    for (int round = 0; round < MOST_FIXES_IN_LINE && fixes_apply(&checker, round); round++) {
        forget_program(&checker);
        study_program(&checker);
    }
    checker.visits = allocate(checker.program.statements.count, sizeof(int));
    faults_report(&checker);
    if (listing.dialect->errors_wait)
        faults_report_unsupported(&checker);
    suspects_report_tokens(&checker);
    if (!is_alone)
        suspects_report_names(&checker);
    if (listing.dialect->typed_by_name && !is_alone)
        machines_report_signs(&checker);
    if (listing.dialect->numbered_lines && !is_alone)
        flow_report_lines(&checker);
    if (listing.dialect->pairing != PAIR_AS_BLOCKS && !is_alone)
        flow_report_loops(&checker);
    keep_one_at_each_place(found, first);

    forget_program(&checker);
    for (int i = 0; i < listing.lines.count; i++)
        LIST_FREE(checker.fixes[i]);
    free(checker.fixes);
    free(checker.visits);
    LIST_FREE(checker.faults);
    LIST_FREE(checker.tokens);
    arena_free(&checker.texts);
    listing_clear(&checker.listing);
}

void check_listing(const Listing *listing, Diagnostics *found) {
    check(listing_copy(listing), false, found);
}

// A DEFSTR stands near the top, if anywhere.
static bool may_retype_names(const Listing *listing) {
    for (int i = 0; i < listing->lines.count && i < LINES_FOR_TYPES; i++)
        if (strstr(listing->lines.items[i].text, "DEFSTR") ||
            strstr(listing->lines.items[i].text, "defstr"))
            return true;
    return false;
}

void check_line(const Listing *listing, int line_index, Diagnostics *found) {
    Listing alone = {.dialect = listing->dialect, .codepage = listing->codepage};
    listing_append(&alone, listing->lines.items[line_index]);
    int kept = found->list.count;
    check(alone, true, found);
    for (int i = kept; i < found->list.count; i++) {
        Diagnostic *each = &found->list.items[i];
        each->where.line = line_index;
        if (each->error != ERROR_TYPE_MISMATCH || !may_retype_names(listing))
            found->list.items[kept++] = *each;
    }
    found->list.count = kept;
}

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
