#include "tools/check/suspects.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#include "tools/check/fixes.h"
#include "tools/check/uses.h"
#include "tools/intake/words.h"

// Typos that leave a line valid, but make a name that nothing sets or nothing reads.

// An upper-case I or L is too common a name to be taken for a 1 more than once.
static bool is_plausible(const Use *use, const char *word, const Edit *edit) {
    int stem = uses_stem_length(use->key);
    if (edit_gives_number(edit))
        return !strchr("IL", *word) || use->reads == 1;
    if (strchr(edit->text, ' '))
        return edit->cost <= COST_TYPO;
    return edit->cost <= COST_ANY_LETTER &&
           (strchr(use->key, '(') || stem > 2 || edit->cost < COST_ANY_LETTER) && stem > 1;
}

// The likeliest keyword or number that is valid in the name's place.
static Edit best_respelling(Checker *checker, const Use *use, int length) {
    Position where = use->first_read;
    const char *line = line_text(checker, where.line);
    Edits edits = {0};
    Edit best = {.cost = COST_TOO_HIGH};
    if (strnlen(line, LONGEST_LINE) < LONGEST_LINE)
        fixes_add_spellings(checker, line, where.column, length, &edits);
    LIST_EACH (Edit, edit, edits)
        if (edit->cost < best.cost && is_plausible(use, line + where.column, edit) &&
            !edit_gives_unreserved_word(checker, edit) && fixes_try(checker, where.line, edit))
            best = *edit;
    LIST_FREE(edits);
    return best;
}

static void report_unset(Checker *checker, const Use *use) {
    Position where = use->first_read;
    const char *line = line_text(checker, where.line);
    int length = (int)strlen(use->spelling);
    bool is_tail_of_number = where.column && strchr(DIGITS ".", line[where.column - 1]) &&
                             !use->spelling[strspn(use->spelling, DIGITS ".OoIlL")];
    if (is_tail_of_number || strncasecmp(line + where.column, use->spelling, length) ||
        checker_knows(checker, use->spelling, length))
        return;
    Edit best = best_respelling(checker, use, length);
    bool is_array = strchr(use->key, '(');
    // A typo is not made again and again. If it is in the one place that sets the name, it is
    // reported there.
    int cost = 0;
    const Use *other = uses_nearest(checker, use, &cost);
    bool is_name = other && cost <= best.cost &&
                   (use->reads <= MOST_REPEATS ||
                    (!other->reads && (other->sets > 1 || uses_stem_length(use->key) ==
                                                              uses_stem_length(other->key))));
    if (is_name)
        best = edit_new(where.column, length, other->spelling, cost);
    if (best.cost == COST_TOO_HIGH && !is_array)
        return;
    // An array that is neither dimensioned nor set, where a function fits, is past doubt.
    bool is_certain = is_array && !is_name && best.cost != COST_TOO_HIGH;
    Diagnostic *diagnostic =
        checker_report(checker, is_certain ? SEVERITY_ERROR : SEVERITY_WARNING, where,
                       is_array ? "%.*s is no function, and no array that is ever set"
                                : "%.*s is read but never set",
                       length, line + where.column);
    if (best.cost != COST_TOO_HIGH)
        fixes_hint(checker, diagnostic, line, &best);
}

// SCROE=SCORE+1
static void report_unread(Checker *checker, const Use *use) {
    int cost = 0, length = (int)strlen(use->spelling);
    const Use *other = uses_nearest(checker, use, &cost);
    bool is_field = checker->program.record_types.count && strchr(use->key, '.');
    if (!other || is_field)
        return;
    Edit edit = edit_new(use->first_set.column, length, other->spelling, cost);
    const char *line = line_text(checker, use->first_set.line);
    if (strncasecmp(line + edit.column, use->spelling, length))
        return;

    fixes_hint(checker,
               checker_report(checker, SEVERITY_WARNING, use->first_set, "%s is set but never read",
                              use->spelling),
               line, &edit);
}

void suspects_report_names(Checker *checker) {
    uses_trust_faulty(checker);
    LIST_EACH (Use, use, checker->uses.list) {
        if (!use->sets)
            report_unset(checker, use);
        else if (!use->reads && use->sets == 1)
            report_unread(checker, use);
    }
}

// Typos that leave a line valid, but show in its tokens: letters among digits, and lost quotes.

// Reports a word if it is a number but for some lookalikes.
static void report_lookalike(Checker *checker, Severity severity, Position where, int length) {
    const char *line = line_text(checker, where.line);
    Edits edits = {0};
    if (strnlen(line, LONGEST_LINE) < LONGEST_LINE)
        fixes_add_number(line, where.column, length, &edits);
    if (edits.count && edits.items->length == length && fixes_try(checker, where.line, edits.items))
        fixes_hint(checker,
                   checker_report(checker, severity, where, "%s",
                                  fixes_describe(checker, line, edits.items)),
                   line, edits.items);
    LIST_FREE(edits);
}

// Counts the names of one letter, in each letter case.
static void count_letters(Checker *checker, int *counts) {
    for (int line = 0; line < checker->listing.lines.count; line++) {
        checker_lex(checker, line);
        LIST_EACH (Token, token, checker->tokens)
            if (token->kind == TOKEN_NAME && token->length == 1)
                counts[(unsigned char)*text_at(checker, (Position){line, token->start})]++;
    }
}

// An l where the listing otherwise writes L, or an I where it writes i.
static bool is_in_odd_case(const int *counts, unsigned char letter) {
    int other = islower(letter) ? toupper(letter) : tolower(letter);
    return strchr("lIoO", letter) && counts[letter] <= MOST_REPEATS &&
           counts[letter] <= counts[other];
}

// PRINT 1O prints a number and a variable.
static void report_mixed_words(Checker *checker) {
    int counts[UCHAR_MAX + 1] = {0};
    count_letters(checker, counts);
    for (int line = 0; line < checker->listing.lines.count; line++) {
        checker_lex(checker, line);
        LIST_EACH (Token, token, checker->tokens) {
            Position where = {line, token->start};
            if (token->kind == TOKEN_NUMBER && token[1].kind == TOKEN_NAME &&
                token[1].start == token->start + token->length) {
                report_lookalike(checker, SEVERITY_ERROR, where, token->length + token[1].length);
                token++;
            } else if (token->kind == TOKEN_NAME && token->length == 1 &&
                       is_in_odd_case(counts, *text_at(checker, where))) {
                report_lookalike(checker, SEVERITY_WARNING, where, 1);
            }
        }
    }
}

static bool is_numeric_item(const DataItem *item, const char *characters) {
    return !item->quoted && *item->text && !item->text[strspn(item->text, characters)];
}

// An item such as 1O0 is suspect beside plain numbers, and one such as O only among them.
static bool is_mixed_item(const DataItem *items, int count, int index) {
    const char *text = items[index].text + strspn(items[index].text, "+-");
    if (!is_numeric_item(&items[index], DIGITS ".-+OoIl") || !strpbrk(text, "OoIl"))
        return false;
    int numbers = 0, others = 0;
    for (int near = index < 2 ? 0 : index - 2; near < count && near <= index + 2; near++)
        *(is_numeric_item(&items[near], DIGITS ".-+E") ? &numbers : &others) += near != index;
    if (!strpbrk(text, DIGITS) && strcmp(text, "l"))
        return numbers > 1 && !others && !strchr(text, 'I');
    bool is_tune = text[0] == 'l' && text[1] && others; // PLAY's l16, among its notes
    return !is_tune && (numbers || strchr(text, 'l'));
}

static void report_mixed_data(Checker *checker) {
    const DataItem *items = checker->program.data.items;
    for (int i = 0, count = checker->program.data.count; i < count; i++) {
        int sign = (int)strspn(items[i].text, "+-");
        Position where = {items[i].where.line, items[i].where.column + sign};
        if (is_mixed_item(items, count, i))
            report_lookalike(checker, SEVERITY_WARNING, where, (int)strlen(items[i].text) - sign);
    }
}

// Whether the text after a string's lost quote is code whose names the listing sets.
static bool is_code(Checker *checker, int index, const Edit *quote) {
    const char *line = line_text(checker, index);
    Tokens rest = {0};
    lex_line(&rest, line, quote->column + 1, FAMILY_GW);
    bool is_known = rest.count > 1;
    LIST_EACH (Token, token, rest)
        is_known &= token->kind != TOKEN_NAME ||
                    uses_of_word(checker, (Position){index, token->start}, token->length).sets;
    LIST_FREE(rest);
    return is_known && fixes_try(checker, index, quote);
}

// GW-BASIC lets the line's end close a string, so PRINT "HI:GOTO 90 is valid, and so is PRINT HI".
static void report_lost_quote(Checker *checker, int index) {
    const char *line = line_text(checker, index);
    checker_lex(checker, index);
    if (checker->tokens.count < 3 || strnlen(line, LONGEST_LINE) == LONGEST_LINE)
        return;
    const Token *last = &LIST_LAST(checker->tokens) - 1, *before = last - 1;
    if (last->kind != TOKEN_STRING || strchr(line + last->start + 1, '"'))
        return;
    if (before->kind == TOKEN_NAME &&
        !uses_of_word(checker, (Position){index, before->start}, before->length).sets &&
        !checker->is_alone) {
        checker_hint(checker,
                     checker_report(checker, SEVERITY_WARNING, (Position){index, last->start},
                                    "this quote starts a string that nothing ends"),
                     "is a '\"' missing further left?");
        return;
    }
    if (strstr(line + last->start, "''")) // it shows a line of BASIC, with these for its quotes
        return;
    for (Edit quote = {.column = last->start + 1, .text = "\""}; line[quote.column]; quote.column++)
        if (strchr(":;", line[quote.column]) && is_code(checker, index, &quote)) {
            fixes_hint(checker,
                       checker_report(checker, SEVERITY_WARNING, (Position){index, quote.column},
                                      "the string goes on over what looks like code"),
                       line, &quote);
            return;
        }
}

void suspects_report_tokens(Checker *checker) {
    report_mixed_words(checker);
    report_mixed_data(checker);
    const Faults *faults = &checker->faults;
    for (int line = 0, next = 0;
         dialect_of(checker)->errors_wait && line < checker->listing.lines.count; line++) {
        while (next < faults->count && faults->items[next].where.line < line)
            next++;
        if (next == faults->count || faults->items[next].where.line > line)
            report_lost_quote(checker, line);
    }
}
