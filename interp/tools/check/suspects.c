// Slips that leave a line valid, but make a name that nothing sets or nothing reads.
#include <string.h>
#include <strings.h>

#include "tools/check/checker.h"
#include "tools/intake/words.h"

// An upper-case I or L is too common a name to be taken for a 1 more than once.
static bool is_plausible(const Use *use, const char *word, const Edit *edit) {
    int stem = stem_length(use->key);
    if (gives_number(edit))
        return !strchr("IL", *word) || use->reads == 1;
    if (strchr(edit->text, ' '))
        return edit->cost <= COST_SLIP;
    return edit->cost <= COST_ANY_LETTER &&
           (strchr(use->key, '(') || stem > 2 || edit->cost < COST_ANY_LETTER) && stem > 1;
}

// The likeliest keyword or number that is valid in the name's place.
static Edit best_respelling(Checker *checker, const Use *use, int length) {
    Position where = use->first_read;
    const char *line = checker->listing.lines.items[where.line].text;
    Edits edits = {0};
    Edit best = {.cost = COST_TOO_HIGH};
    if (strnlen(line, LONGEST_LINE) < LONGEST_LINE)
        add_respellings(checker, line, where.column, length, &edits);
    LIST_EACH (Edit, edit, edits)
        if (edit->cost < best.cost && is_plausible(use, line + where.column, edit) &&
            !gives_unreserved_word(checker, edit) && is_valid_with(checker, where.line, edit))
            best = *edit;
    LIST_FREE(edits);
    return best;
}

static void report_unset(Checker *checker, const Use *use) {
    Position where = use->first_read;
    const char *line = checker->listing.lines.items[where.line].text;
    int length = (int)strlen(use->spelling);
    bool is_tail_of_number = where.column && strchr(DIGITS ".", line[where.column - 1]) &&
                             !use->spelling[strspn(use->spelling, DIGITS ".OoIlL")];
    if (is_tail_of_number || strncasecmp(line + where.column, use->spelling, length) ||
        is_in_vocabulary(checker, use->spelling, length))
        return;
    Edit best = best_respelling(checker, use, length);
    bool is_array = strchr(use->key, '(');
    // A slip is not made again and again. If it is in the one place that sets the name, it is
    // reported there.
    int cost = 0;
    const Use *other = nearest_name(checker, use, &cost);
    bool is_name =
        other && cost <= best.cost &&
        (use->reads <= MOST_REPEATS ||
         (!other->reads && (other->sets > 1 || stem_length(use->key) == stem_length(other->key))));
    if (is_name)
        best = make_edit(where.column, length, other->spelling, cost);
    if (best.cost == COST_TOO_HIGH && !is_array)
        return;
    // An array that is neither dimensioned nor set, where a function fits, is past doubt.
    bool is_certain = is_array && !is_name && best.cost != COST_TOO_HIGH;
    Diagnostic *diagnostic = report(checker, is_certain ? SEVERITY_ERROR : SEVERITY_WARNING, where,
                                    is_array ? "%.*s is no function, and no array that is ever set"
                                             : "%.*s is read but never set",
                                    length, line + where.column);
    if (best.cost != COST_TOO_HIGH)
        hint_at_edit(checker, diagnostic, line, &best);
}

// SCROE=SCORE+1
static void report_unread(Checker *checker, const Use *use) {
    int cost = 0, length = (int)strlen(use->spelling);
    const Use *other = nearest_name(checker, use, &cost);
    bool is_field = checker->program.record_types.count && strchr(use->key, '.');
    if (!other || is_field)
        return;
    Edit edit = make_edit(use->first_set.column, length, other->spelling, cost);
    const char *line = checker->listing.lines.items[use->first_set.line].text;
    if (strncasecmp(line + edit.column, use->spelling, length))
        return;

    hint_at_edit(checker,
                 report(checker, SEVERITY_WARNING, use->first_set, "%s is set but never read",
                        use->spelling),
                 line, &edit);
}

void report_stray_names(Checker *checker) {
    trust_faulty_statements(checker);
    LIST_EACH (Use, use, checker->uses.list) {
        if (!use->sets)
            report_unset(checker, use);
        else if (!use->reads && use->sets == 1)
            report_unread(checker, use);
    }
}
