#include "tools/intake/vocabulary.h"

#include <string.h>
#include <strings.h>

#include "tools/intake/typography.h"
#include "tools/intake/words.h"

enum {
    WORD_SET = 1, // assigned, declared or a label
    WORD_CALLED = 2,
    WORD_AFTER_SUB = 4,
    WORD_AFTER_DECLARE = 8,
    WORD_YIELDS = 16, // a sub that returns a value
};

bool is_statement_word(const char *text) {
    return first_keyword(text, FAMILY_IBASIC, IS_STATEMENT);
}

static bool is_inner_word(const char *text) {
    return first_keyword(text, FAMILY_IBASIC, IS_CLAUSE | IS_TYPE | IS_VALUE);
}

bool looks_like_code(const char *text) {
    return strpbrk(text, "=($[\"");
}

int vocabulary_count_ibasic(const char *text) {
    int count = 0;
    bool in_string = false;
    for (const char *at = text; *at; at++) {
        in_string ^= *at == '"';
        if (in_string)
            continue;
        if (*at == ':')
            count += STARTS_WITH(skip_blanks(at + 1), KEYWORD_INT, KEYWORD_FLOAT, KEYWORD_DOUBLE,
                                 KEYWORD_STRING_TYPE);
        else if (at == text || is_blank(at[-1]))
            count += first_keyword(at, FAMILY_IBASIC, IS_DISTINCTIVE) != NO_KEYWORD;
    }
    return count;
}

// def a, b, c: int
static bool is_in_declaration(const char *after) {
    enum { FURTHEST = 200 };
    const char *at = after;
    while (at - after < FURTHEST && *at == ',')
        at = skip_blanks(word_end(skip_blanks(at + 1)));
    return *at == '[' || (*at == ':' && is_inner_word(skip_blanks(at + 1))) ||
           STARTS_WITH(at, KEYWORD_AS);
}

static int marks_by_neighbours(const char *previous, const char *word, const char *after) {
    if (STARTS_WITH(previous, KEYWORD_SUB))
        return WORD_AFTER_SUB | (*after == '(' ? WORD_CALLED : 0);
    if (STARTS_WITH(previous, KEYWORD_DECLARE))
        return WORD_AFTER_DECLARE | (*after == '(' ? WORD_CALLED : 0);
    if (*word_end(word) == '(' || STARTS_WITH(previous, KEYWORD_GOSUB))
        return WORD_CALLED;
    bool is_set = *after == '=' || *after == ')' || is_in_declaration(after) ||
                  word_end(word)[-1] == '$' ||
                  STARTS_WITH(previous, KEYWORD_LABEL, KEYWORD_TYPE, KEYWORD_DEF, KEYWORD_DIM);
    return is_set ? WORD_SET : 0;
}

// After RETURN, an assignment or a call of the sub itself may be the next line.
static bool starts_value(const char *text, const char *sub) {
    size_t length = word_end(text) - text;
    bool is_recursion = length && !strncasecmp(text, sub, length) && !is_word_part(sub[length]);
    return *text && !strchr("':", *text) && !is_statement_word(text) && !is_recursion &&
           *skip_blanks(text + length) != '=';
}

void vocabulary_learn(Draft *draft) {
    const char *sub = NULL;
    LIST_EACH (DraftLine, line, draft->lines) {
        const char *previous = "";
        for (const char *word = line->text; *word;) {
            if (!is_word_part(*word)) {
                previous = is_blank(*word++) ? previous : "";
                continue;
            }
            const char *end = word_end(word), *after = skip_blanks(end);
            int marks = marks_by_neighbours(previous, word, after);
            marks = mark_word(&draft->names, word, end - word, marks);
            if (STARTS_WITH(previous, KEYWORD_SUB) && marks & (WORD_CALLED | WORD_AFTER_DECLARE))
                sub = word;
            if (sub && STARTS_WITH(word, KEYWORD_RETURN) && starts_value(after, sub))
                mark_word(&draft->names, sub, word_end(sub) - sub, WORD_YIELDS);
            previous = word;
            word = end;
        }
    }
}

static bool begins_statement(const Draft *draft, const char *text, const Token *token) {
    return token == draft->tokens.items || token[-1].symbol == ':' ||
           STARTS_WITH(text + token[-1].start, KEYWORD_THEN, KEYWORD_ELSE);
}

bool vocabulary_starts_statement(Draft *draft, const char *text) {
    const char *end = word_end(text), *after = skip_blanks(end);
    int as_sub = WORD_AFTER_SUB | (*after == '(' ? WORD_AFTER_DECLARE : 0);
    return end > text && ((*after && strchr("=[.", *after)) || is_statement_word(text) ||
                          marks_of_word(&draft->names, text, end - text) & as_sub);
}

bool starts_sub(Draft *draft, const char *text) {
    const char *name = STARTS_WITH(text, KEYWORD_SUB) ? after_first_word(text) : "";
    return marks_of_word(&draft->names, name, first_word_length(name)) &
           (WORD_CALLED | WORD_AFTER_DECLARE);
}

bool vocabulary_calls_function(Draft *draft, const char *text) {
    return marks_of_word(&draft->names, text, word_end(text) - text) & WORD_YIELDS;
}

bool vocabulary_knows_statements(Draft *draft, const char *text) {
    lex_line(&draft->tokens, text, 0, FAMILY_IBASIC);
    bool declares = false;
    LIST_EACH (Token, token, draft->tokens) {
        const char *word = text + token->start;
        if (token->kind != TOKEN_NAME || !begins_statement(draft, text, token) || declares)
            continue;
        declares = first_keyword(word, FAMILY_IBASIC, IS_TYPED);
        if (!vocabulary_starts_statement(draft, word))
            return false;
        bool ends = token[1].kind == TOKEN_END || token[1].kind == TOKEN_COMMENT || token[1].symbol;
        if (!ends && first_keyword(word, FAMILY_IBASIC, IS_BARE) &&
            !STARTS_WITH(text + token[1].start, KEYWORD_ELSE))
            return false;
    }
    return true;
}

bool vocabulary_accepts(Draft *draft, const char *text) {
    text = typography_plain(draft, text);
    return vocabulary_knows_statements(draft, text) && parses(text, &dialect_ibasic);
}

static bool is_assigned(const Token *name) {
    const Token *after = name + 1;
    for (int depth = 0;
         after->kind != TOKEN_END &&
         (depth || after->symbol == '[' || after->symbol == '.' || after[-1].symbol == '.');
         after++)
        depth += (after->symbol == '[') - (after->symbol == ']');
    return after->symbol == '=';
}

static bool is_unknown(Draft *draft, const char *text, const Token *token) {
    const char *word = text + token->start;
    int marks = marks_of_word(&draft->names, word, token->length);
    bool begins = begins_statement(draft, text, token);
    if (is_inner_word(word) || (begins && is_statement_word(word)) ||
        STARTS_WITH(word, KEYWORD_ELSE))
        return false;
    bool is_sub = marks & WORD_AFTER_SUB && marks & (WORD_CALLED | WORD_AFTER_DECLARE);
    if (begins || STARTS_WITH(text + token[-1].start, KEYWORD_SUB, KEYWORD_DECLARE, KEYWORD_GOSUB))
        return !is_sub && !(token[1].symbol && strchr("=[.", token[1].symbol)) &&
               !(marks & WORD_SET && token > draft->tokens.items);
    if (is_sub)
        return !(marks & WORD_YIELDS);
    // In `print x = 1`, the assignment is far likelier than printing the truth of a comparison.
    const char *before = text + token[-1].start;
    bool may_follow_line = STARTS_WITH(before, KEYWORD_PRINT) || *before == ',' ||
                           (STARTS_WITH(before, KEYWORD_RETURN) && token > draft->tokens.items + 1);
    if (may_follow_line && is_assigned(token))
        return true;
    return !(marks & WORD_SET) && (token[1].symbol != '(' || is_statement_word(word));
}

int vocabulary_count_unknown(Draft *draft, const char *text) {
    int count = 0;
    text = typography_plain(draft, text);
    lex_line(&draft->tokens, text, 0, FAMILY_IBASIC);
    LIST_EACH (Token, token, draft->tokens)
        count += token->kind == TOKEN_NAME && is_unknown(draft, text, token);
    return count;
}
