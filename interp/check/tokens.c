// Slips that leave a line valid, but show in its tokens: letters among digits, and lost quotes.
#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "check/checker.h"

// Reports a word if it is a number but for some lookalikes.
static void report_lookalike(Checker *checker, Severity severity, Position where, int length) {
    const char *line = checker->listing.lines.items[where.line].text;
    Edits edits = {0};
    add_respellings(checker, line, where.column, length, &edits);
    if (edits.count && gives_number(edits.items) && edits.items->length == length)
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

// Whether the text behind a string's lost quote is code whose names the listing sets.
static bool is_code(Checker *checker, const char *line, const Edit *quote) {
    Tokens rest = {0};
    lex_line(&rest, line, quote->column + 1, FAMILY_GW);
    bool is_known = rest.count > 1;
    LIST_EACH (Token, token, rest)
        is_known &= token->kind != TOKEN_NAME ||
                    use_of_word(checker, line + token->start, token->length).sets;
    LIST_FREE(rest);
    Buffer text = edited(line, quote);
    is_known = is_known && first_fault_column(checker, text.bytes, 0) == INT_MAX;
    buffer_free(&text);
    return is_known;
}

// GW-BASIC lets the line's end close a string, so PRINT "HI:GOTO 90 is valid, and so is PRINT HI".
static void report_lost_quote(Checker *checker, int index) {
    const char *line = checker->listing.lines.items[index].text;
    lex_statements(checker, index);
    if (checker->tokens.count < 3 || strnlen(line, LONGEST_LINE) == LONGEST_LINE)
        return;
    const Token *last = &LIST_LAST(checker->tokens) - 1, *before = last - 1;
    if (last->kind != TOKEN_STRING || strchr(line + last->start + 1, '"'))
        return;
    if (before->kind == TOKEN_NAME &&
        !use_of_word(checker, line + before->start, before->length).sets && !checker->is_alone) {
        give_hint(checker,
                  report(checker, SEVERITY_WARNING, (Position){index, last->start},
                         "this quote starts a string that nothing ends"),
                  "is a '\"' missing further left?");
        return;
    }
    for (Edit quote = {.column = last->start + 1, .text = "\""}; line[quote.column]; quote.column++)
        if (strchr(":;", line[quote.column]) && is_code(checker, line, &quote)) {
            hint_at_edit(checker,
                         report(checker, SEVERITY_WARNING, (Position){index, quote.column},
                                "the string goes on over what looks like code"),
                         line, &quote);
            return;
        }
}

void report_odd_tokens(Checker *checker) {
    report_mixed_words(checker);
    report_mixed_data(checker);
    const Faults *faults = &checker->faults;
    for (int line = 0, next = 0; is_gw(checker) && line < checker->listing.lines.count; line++) {
        while (next < faults->count && faults->items[next].where.line < line)
            next++;
        if (next == faults->count || faults->items[next].where.line > line)
            report_lost_quote(checker, line);
    }
}
