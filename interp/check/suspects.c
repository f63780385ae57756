// Slips that leave a line valid: a name that nothing sets, and letters among digits.
#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#include "check/checker.h"

enum { MOST_REPEATS = 2, SHORTEST_UNREAD = 4 };

static bool is_number(const Edit *edit) {
    return strspn(edit->text, DIGITS ".");
}

// An upper-case I or L is too common a name to be taken for a 1 without more to go on.
static bool is_plausible(const Use *use, const char *word, const Edit *edit) {
    int stem = stem_length(use->key);
    if (is_number(edit))
        return !strchr("IL", *word) || (stem > 1 && use->reads == 1);
    if (strchr(edit->text, ' '))
        return edit->cost <= COST_SLIP;
    return edit->cost <= COST_ANY_LETTER &&
           (strchr(use->key, '(') || stem > 2 || edit->cost < COST_ANY_LETTER) && stem > 1;
}

// The likeliest keyword or number that is valid in the name's place.
static Edit best_respelling(Checker *checker, const Use *use, int length) {
    Position where = use->first_read;
    const char *line = checker->listing.lines.items[where.line].text;
    int start =
        checker->program.statements.items[statement_at(&checker->program, where)].where.column;
    Edits edits = {0};
    Edit best = {.cost = COST_TOO_HIGH};
    if (strnlen(line, LONGEST_LINE) < LONGEST_LINE)
        add_respellings(checker, line, where.column, length, &edits);
    LIST_EACH (Edit, edit, edits) {
        if (edit->cost >= best.cost || !is_plausible(use, line + where.column, edit))
            continue;
        Buffer text = edited(line, edit);
        if (first_fault_column(checker, text.bytes, start) == INT_MAX)
            best = *edit;
        buffer_free(&text);
    }
    LIST_FREE(edits);
    return best;
}

static void report_unset(Checker *checker, const Use *use) {
    Position where = use->first_read;
    const char *line = checker->listing.lines.items[where.line].text;
    int length = (int)strlen(use->spelling);
    bool is_tail_of_number = where.column && isdigit((unsigned char)line[where.column - 1]) &&
                             !use->spelling[strspn(use->spelling, DIGITS ".OoIlL")];
    if (is_tail_of_number || strncasecmp(line + where.column, use->spelling, length) ||
        is_in_vocabulary(checker, use->spelling, length))
        return;
    Edit best = best_respelling(checker, use, length);
    bool is_array = strchr(use->key, '(');
    // A slip is not made again and again, unless it is in the one place that sets the name.
    int cost = 0;
    const Use *other = nearest_name(checker, use, &cost);
    bool is_name = other && cost <= best.cost && (use->reads <= MOST_REPEATS || !other->reads);
    if (is_name)
        best = name_edit(other, where.column, length, cost);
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
    if (!other || !other->reads || strchr(use->key, '.'))
        return;
    int stem = stem_length(other->key);
    bool differs_in_type = stem == stem_length(use->key) && !strncmp(use->key, other->key, stem);
    bool mixes_zero = cost == COST_LOOKALIKE && strpbrk(use->key, "O0");
    if (differs_in_type || (stem < SHORTEST_UNREAD && !mixes_zero))
        return;
    Edit edit = name_edit(other, use->first_set.column, length, cost);
    const char *line = checker->listing.lines.items[use->first_set.line].text;
    if (strncasecmp(line + edit.column, use->spelling, length))
        return;

    hint_at_edit(checker,
                 report(checker, SEVERITY_WARNING, use->first_set, "%s is set but never read",
                        use->spelling),
                 line, &edit);
}

// Reports a word if it is a number but for some lookalikes.
static void report_lookalike(Checker *checker, Severity severity, Position where, int length) {
    const char *line = checker->listing.lines.items[where.line].text;
    Edits edits = {0};
    add_respellings(checker, line, where.column, length, &edits);
    if (edits.count && is_number(edits.items) && edits.items->length == length)
        hint_at_edit(
            checker,
            report(checker, severity, where, "%s", describe_slip(checker, line, edits.items)), line,
            edits.items);
    LIST_FREE(edits);
}

// Whether any word has a small letter that no scanner would have made of a digit.
static bool has_small_letters(Checker *checker) {
    for (int line = 0; line < checker->listing.lines.count; line++) {
        lex_statements(checker, line);
        LIST_EACH (Token, token, checker->tokens) {
            const char *word = text_at(checker, (Position){line, token->start});
            for (int i = 0;
                 (token->kind == TOKEN_NAME || token->kind == TOKEN_KEYWORD) && i < token->length;
                 i++)
                if (islower((unsigned char)word[i]) && !strchr("lo", word[i]))
                    return true;
        }
    }
    return false;
}

// PRINT 1O prints a number and a variable, and in a listing in capitals a lone l is no L.
static void report_mixed_words(Checker *checker) {
    bool is_in_capitals = !has_small_letters(checker);
    for (int line = 0; line < checker->listing.lines.count; line++) {
        lex_statements(checker, line);
        LIST_EACH (Token, token, checker->tokens) {
            Position where = {line, token->start};
            const char *word = text_at(checker, where);
            if (token->kind == TOKEN_NUMBER && token[1].kind == TOKEN_NAME &&
                token[1].start == token->start + token->length) {
                report_lookalike(checker, SEVERITY_ERROR, where, token->length + token[1].length);
            } else if (token->kind == TOKEN_NAME && is_in_capitals && strchr("lo", *word)) {
                report_lookalike(checker, SEVERITY_WARNING, where, token->length);
            }
        }
    }
}

static bool is_numeric_item(const DataItem *item, const char *characters) {
    return !item->quoted && *item->text && !item->text[strspn(item->text, characters)];
}

// An item such as 1O0 beside plain numbers.
static void report_mixed_data(Checker *checker) {
    const DataItem *items = checker->program.data.items;
    for (int i = 0, count = checker->program.data.count; i < count; i++) {
        const DataItem *item = &items[i];
        if (!is_numeric_item(item, DIGITS ".-+OoIl") || !strpbrk(item->text, "OoIl"))
            continue;
        int numbers = 0, others = 0;
        for (int near = i < 2 ? 0 : i - 2; near < count && near <= i + 2; near++)
            *(is_numeric_item(&items[near], DIGITS ".-+E") ? &numbers : &others) += near != i;
        int sign = (int)strspn(item->text, "+-");
        bool has_digit = strpbrk(item->text, DIGITS), is_odd = !strcmp(item->text + sign, "l");
        if (has_digit || is_odd ? numbers || strchr(item->text, 'l')
                                : numbers > 1 && !others && !strchr(item->text, 'I'))
            report_lookalike(checker, SEVERITY_WARNING,
                             (Position){item->where.line, item->where.column + sign},
                             (int)strlen(item->text) - sign);
    }
}

void report_suspects(Checker *checker) {
    trust_faulty_statements(checker);
    report_mixed_words(checker);
    report_mixed_data(checker);
    if (checker->is_alone)
        return;
    LIST_EACH (Use, use, checker->uses.list) {
        if (!use->sets)
            report_unset(checker, use);
        else if (!use->reads && use->sets == 1)
            report_unread(checker, use);
    }
}
