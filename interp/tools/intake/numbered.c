#include "tools/intake/numbered.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tools/intake/foreign.h"
#include "tools/intake/glue.h"
#include "tools/intake/search.h"
#include "tools/intake/typography.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

int number_of(const char *text) {
    int body = 0, meant = numbered_mistyped(text);
    return meant != NO_NUMBER ? meant : line_number_of(text, &body);
}

void numbered_lex(Tokens *tokens, const char *text) {
    int body = 0;
    line_number_of(text, &body);
    lex_line(tokens, text, body, FAMILY_GW);
}

// FIELD 1, 20 AS A$ and OPEN F$ AS 1 LEN=20 look like lines 20 and 1.
static bool continues_statement(const char *text) {
    return first_keyword(text, FAMILY_GW, IS_INFIX) ||
           (STARTS_WITH(text, KEYWORD_AS) && isalpha((unsigned char)*skip_blanks(text + 2))) ||
           (STARTS_WITH(text, KEYWORD_LEN) && *skip_blanks(text + 3) == '=');
}

int numbered_candidate(const char *text, const char *at) {
    bool starts_word = at == text || is_blank(at[-1]);
    if (starts_word && is_word_part(*at) && numbered_mistyped(at) != NO_NUMBER)
        return numbered_mistyped(at);
    if (!isdigit((unsigned char)*at) || (!starts_word && !strchr("\");", at[-1])))
        return NO_NUMBER;
    const char *body = skip_blanks(at + strspn(at, DIGITS));
    // A letter of the upper half could be a curly apostrophe or quote, but not in 1¼.
    bool may_be_curly = (unsigned char)*body > 127 && is_blank(body[-1]);
    if (!*body || (!isalpha((unsigned char)*body) && !strchr("'?:", *body) && !may_be_curly &&
                   !starts_with_word(body, "1F|1NPUT|0N|0PEN")))
        return NO_NUMBER;
    // RESTORE 20:READ A is far more common than a line that starts with a colon and goes on.
    bool follows_end = at > text + 1 && strchr(";)\"$" DIGITS, at[-2]) && is_blank(body[-1]);
    if (*body == ':' && isalpha((unsigned char)*skip_blanks(body + 1)) && !is_comment(body + 1) &&
        !follows_end)
        return NO_NUMBER;
    return continues_statement(body) ? NO_NUMBER : number_of(at);
}

int numbered_mistyped(const char *text) {
    text = skip_blanks(text);
    int length = 0, digits = 0, number = 0;
    for (; length < 5 && text[length]; length++) {
        char c = text[length];
        if (isdigit((unsigned char)c))
            number = number * 10 + c - '0', digits++;
        else if (c == 'O' || c == 'o' || c == 'I' || c == 'l')
            number = number * 10 + (c == 'I' || c == 'l');
        else
            break;
    }
    if (length < 2 || digits == length || !is_blank(text[length]))
        return NO_NUMBER;
    bool has_digit = digits || text[length - 1] == 'O';
    bool is_line = starts_like_statement(text + length) ||
                   STARTS_WITH(skip_blanks(text + length), KEYWORD_GOTO, KEYWORD_GOSUB);
    return has_digit && is_line && !strchr("Oo", *text) && number <= LAST_LINE_NUMBER ? number
                                                                                      : NO_NUMBER;
}

static bool assigns_element(const char *bracket) {
    enum { LONGEST_SUBSCRIPT = 20 };
    const char *close = memchr(bracket, ')', strnlen(bracket, LONGEST_SUBSCRIPT));
    return close && *skip_blanks(close + 1) == '=';
}

bool starts_like_statement(const char *number) {
    const char *body = skip_blanks(number + strspn(number, DIGITS)), *end = word_end(body);
    while (end > body && *end && strchr(".%!#&", *end))
        end = word_end(end + 1);
    Keyword keyword = glue_keyword_at(body);
    return *body == '\'' ||
           (end > body && (*skip_blanks(end) == '=' || (*end == '(' && assigns_element(end)))) ||
           (starts_statement(keyword) && keyword != KEYWORD_GOTO && keyword != KEYWORD_GOSUB);
}

static int compare_lines(const void *a, const void *b) {
    const DraftLine *first = a, *second = b;
    int order = number_of(first->text) - number_of(second->text);
    order = order ? order : first->file_line - second->file_line;
    return order ? order : first->file_column - second->file_column;
}

// As when they are typed, the later of two lines with one number replaces the earlier, and a bare
// number deletes it.
static void put_in_order(Draft *draft) {
    DraftLine *lines = draft->lines.items;
    for (int i = 1; i < draft->lines.count; i++)
        if (number_of(lines[i].text) < number_of(lines[i - 1].text))
            draft_count_repair(draft, REPAIR_ORDER, &lines[i], 1);
    if (draft->repairs[REPAIR_ORDER].count)
        qsort(lines, draft->lines.count, sizeof *lines, compare_lines);
    int kept = 0;
    for (int i = 0; i < draft->lines.count; i++) {
        if (kept && number_of(lines[i].text) == number_of(lines[kept - 1].text) &&
            strcmp(lines[i].text, lines[--kept].text)) {
            if (is_empty(lines[i].text + strspn(lines[i].text, DIGITS " "))) {
                draft_leave_out(draft, &lines[kept],
                                "is deleted by a later line with its bare number");
                continue;
            }
            lines[i].doubt_column = 0;
            lines[i].doubt = arena_format(
                &draft->texts, "this replaces a line with the same number, line %d of the file",
                lines[kept].file_line);
        }
        lines[kept++] = lines[i];
    }
    draft->lines.count = kept;
}

// GW-BASIC reads 2 40 as 240. Where that is out of step, the 2 is likelier the rest of a line.
static void close_up_numbers(Draft *draft) {
    enum { LONGEST_STEP = 100 };
    int last = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        int number = number_of(line->text), whole = 0;
        const char *at = line->text, *body = at + strspn(at, DIGITS " ");
        for (; at < body && whole <= LAST_LINE_NUMBER; at++)
            whole = *at == ' ' ? whole : whole * 10 + *at - '0';
        if (number != NO_NUMBER && last && number <= last && whole > last &&
            whole <= last + LONGEST_STEP && whole <= LAST_LINE_NUMBER &&
            starts_like_statement(body) &&
            (is_empty(line[-1].text) ||
             (number_of(line[-1].text) == last && glue_parses(draft, line[-1].text)))) {
            line->text = arena_format(&draft->texts, "%d %s", number = whole, body);
            draft_count_repair(draft, REPAIR_NUMBER, line, 1);
        }
        last = number == NO_NUMBER ? last : number;
    }
}

static void take_stray(Draft *draft, const DraftLine *line, bool follows_code, bool precedes_code) {
    const char *text = skip_blanks(line->text), *body = skip_blanks(text + strspn(text, DIGITS));
    bool is_statement =
        *body && !is_comment(body) && glue_parses(draft, body) &&
        !STARTS_WITH(text, KEYWORD_RUN, KEYWORD_LIST, KEYWORD_NEW, KEYWORD_SAVE, KEYWORD_SYSTEM);
    if (is_statement && (body > text || follows_code))
        draft->refusal =
            arena_format(&draft->texts, "line %d of the file %s", line->file_line,
                         body > text ? "has a line number above 65529, the highest there is"
                                     : "has no line number and does not continue the line above "
                                       "(Direct statement in file)");
    else if (is_statement)
        draft_leave_out(draft, line, "is a statement without a line number");
    else if (follows_code && precedes_code && !is_comment(text))
        draft_leave_out(draft, line, "has no line number and does not continue the line above");
    else
        draft_count_repair(draft, REPAIR_TITLE, line, 1);
}

// A title can start with a number too: 101 BASIC GAMES.
static bool is_numbered_title(Draft *draft, const DraftLine *line, const DraftLine *last) {
    const DraftLine *next = line + 1;
    while (next < last && number_of(next->text) == NO_NUMBER)
        next++;
    return next <= last && number_of(next->text) < number_of(line->text) &&
           !strpbrk(line->text, "=\"") && !glue_parses(draft, line->text);
}

static void remove_strays(Draft *draft) {
    const DraftLine *last = draft->lines.items;
    int kept = 0, strays = 0;
    LIST_EACH (DraftLine, line, draft->lines)
        last = number_of(line->text) == NO_NUMBER ? last : line;
    LIST_EACH (DraftLine, line, draft->lines)
        if (number_of(line->text) != NO_NUMBER && (kept || !is_numbered_title(draft, line, last)))
            draft->lines.items[kept++] = *line;
        else if (!is_empty(line->text) && !draft->refusal)
            take_stray(draft, line, kept > 0, line < last), strays++;
    draft->lines.count = kept;
    if (!kept && strays && !draft->refusal)
        draft->refusal = "this has no line numbers, so it is no GW-BASIC listing";
}

void numbered_repair(Draft *draft) {
    if (!draft->is_sound)
        close_up_numbers(draft);
    bool has_strays = false;
    LIST_EACH (DraftLine, line, draft->lines)
        has_strays |= number_of(line->text) == NO_NUMBER && !is_empty(line->text);
    // Joining could hide what shows another BASIC.
    const char *foreign = has_strays ? foreign_dialect(draft) : NULL;
    int troubles = search_lines(draft);
    remove_strays(draft);
    if (foreign && !draft->is_forced &&
        (draft->refusal || (draft->repairs[REPAIR_WRAP].count > 1 &&
                            troubles * 3 > draft->repairs[REPAIR_WRAP].count &&
                            !draft->repairs[REPAIR_BREAKS].count)))
        draft->refusal = foreign;
    if (draft->refusal)
        return;
    typography_repair(draft);
    if (draft->may_unglue && (!draft->is_sound || draft->dialect->glued_keywords))
        glue_repair(draft);
    put_in_order(draft);
    if (!draft->is_forced)
        draft->refusal = foreign_machine(draft);
    if (!draft->is_forced && !draft->refusal && !draft->is_sound)
        draft->refusal = foreign_dialect(draft);
}
