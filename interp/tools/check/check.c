// The order of the checker's work, and the way from its mended copy back to the listing.
#include "tools/check/check.h"

#include <stdlib.h>
#include <string.h>

#include "syntax/parse.h"
#include "tools/check/checker.h"
#include "workspace/platform.h"

enum { MOST_MENDS_IN_LINE = 10, LINES_FOR_TYPES = 1000 };

static Position unmended(const Checker *checker, Position where) {
    for (int i = where.line < 0 ? 0 : checker->mends[where.line].count; i-- > 0;) {
        const Edit *mend = &checker->mends[where.line].items[i];
        int added = (int)strlen(mend->text);
        if (where.column >= mend->column + added)
            where.column += mend->length - added;
        else if (where.column > mend->column)
            where.column = mend->column;
    }
    return where;
}

Diagnostic *report(Checker *checker, Severity severity, Position where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&checker->texts, format, arguments);
    va_end(arguments);
    return diagnose(checker->found, severity, unmended(checker, where), "%s", message);
}

void give_hint(Checker *checker, Diagnostic *diagnostic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostic->hint = arena_vformat(&checker->found->texts, format, arguments);
    va_end(arguments);
}

void lex_statements(Checker *checker, int line) {
    const char *text = checker->listing.lines.items[line].text;
    int body = 0;
    if (dialect_of(checker)->numbered_lines)
        line_number_of(text, &body);
    lex_line(&checker->tokens, text, body, checker->listing.dialect->family);
}

// The program's last statement is the closing one, which has no text.
int statement_at(const Program *program, Position where) {
    int low = 0, high = program->statements.count - 2;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (compare_positions(program->statements.items[middle].where, where) <= 0)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

int statement_end(const Program *program, int statement) {
    const Statement *own = &program->statements.items[statement];
    bool has_next = statement + 2 < program->statements.count &&
                    own[1].where.line == own->where.line && own[1].where.column > own->where.column;
    return has_next ? own[1].where.column
                    : (int)strlen(program->source.lines.items[own->where.line].text);
}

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

static void study_program(Checker *checker) {
    checker->program = parse_listing(&checker->listing);
    checker->runtime = platform_new_runtime(NULL, &(RuntimeOptions){.memory_limit = SIZE_MAX});
    checker->runtime->dialect = checker->listing.dialect;
    find_faults(checker);
    find_uses(checker);
}

// Takes over the listing.
static void check(Listing listing, bool is_alone, Diagnostics *found) {
    Checker checker = {.listing = listing, .is_alone = is_alone, .found = found};
    int first = found->list.count;
    checker.mends = allocate(listing.lines.count + 1, sizeof(Edits));
    study_program(&checker);
    for (int round = 0; round < MOST_MENDS_IN_LINE && mend_slips(&checker, round); round++) {
        forget_program(&checker);
        study_program(&checker);
    }
    checker.visits = allocate(checker.program.statements.count, sizeof(int));
    report_faults(&checker);
    if (listing.dialect->errors_wait)
        report_unsupported(&checker);
    report_odd_tokens(&checker);
    if (!is_alone)
        report_stray_names(&checker);
    if (listing.dialect->numbered_lines && !is_alone)
        report_missing_lines(&checker);
    if (listing.dialect->pairing != PAIR_AS_BLOCKS && !is_alone)
        report_unpaired_loops(&checker);
    keep_one_at_each_place(found, first);

    forget_program(&checker);
    for (int i = 0; i < listing.lines.count; i++)
        LIST_FREE(checker.mends[i]);
    free(checker.mends);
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
