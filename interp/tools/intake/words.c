#include "tools/intake/words.h"

#include <ctype.h>
#include <string.h>

#include "base/typo.h"
#include "listing/encoding.h"
#include "syntax/parse.h"

bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == (char)HARD_SPACE;
}

const char *skip_blanks(const char *text) {
    while (is_blank(*text))
        text++;
    return text;
}

bool is_empty(const char *text) {
    return !*skip_blanks(text);
}

bool is_word_part(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$';
}

const char *word_end(const char *text) {
    while (is_word_part(*text))
        text++;
    return text;
}

int first_word_length(const char *text) {
    return (int)(word_end(text) - text);
}

const char *after_first_word(const char *text) {
    return skip_blanks(word_end(skip_blanks(text)));
}

int matching_length(const char *text, const char *words) {
    while (*words) {
        const char *at = text;
        while (*words && *words != '|' && *words != '*' &&
               (*words == '?' ? is_word_part(*at) || *at == '?'
                              : toupper((unsigned char)*at) == toupper((unsigned char)*words)))
            at++, words++;
        if (*words == '*' || ((!*words || *words == '|') && !is_word_part(*at)))
            return (int)(at - text);
        while (*words && *words++ != '|')
            continue;
    }
    return 0;
}

bool starts_with_word(const char *text, const char *words) {
    return matching_length(text, words) > 0;
}

bool starts_with_one_of(const char *text, const Keyword *list) {
    while (*list && !starts_with_word(text, keywords[*list].text))
        list++;
    return *list;
}

const char *statement_start(const char *text) {
    char next = *after_first_word(text);
    return next == '=' || next == '[' ? "" : skip_blanks(text);
}

Keyword first_keyword(const char *text, Family family, unsigned flags) {
    return keyword_find(text, first_word_length(text), family, flags);
}

bool is_statement_word(const char *text) {
    return first_keyword(text, FAMILY_IBASIC, IS_STATEMENT);
}

bool is_comment(const char *text) {
    text = skip_blanks(text);
    return *text == '\'' || STARTS_WITH(text, KEYWORD_REM);
}

bool parses(const char *text, const Dialect *dialect) {
    return parse_line_shape(text, dialect).fault_column < 0;
}

typedef struct {
    char text[64];
} Capitals;

static Capitals in_capitals(const char *word, size_t length) {
    Capitals capitals = {0};
    for (size_t i = 0; i < length && i + 1 < sizeof capitals.text; i++)
        capitals.text[i] = (char)toupper((unsigned char)word[i]);
    return capitals;
}

Keyword word_near(const char *text, Family family) {
    Capitals typed = in_capitals(text, first_word_length(text));
    for (Keyword keyword = NO_KEYWORD; keyword < WORD_COUNT; keyword++) {
        const char *word = keywords[keyword].text;
        int cost =
            keyword_has(keyword, family, IS_FREQUENT)
                ? typo_cost(typed.text, word, strlen(word) > 2 ? COST_ANY_LETTER : COST_LOOKALIKE)
                : 0;
        if (cost && cost < COST_TOO_HIGH)
            return keyword;
    }
    return NO_KEYWORD;
}

int marks_of_word(const Names *names, const char *word, size_t length) {
    int marks = names_find(names, in_capitals(word, length).text);
    return marks == NOT_FOUND ? 0 : marks;
}

void mark_word(Names *names, const char *word, size_t length, int marks) {
    int known = marks ? marks_of_word(names, word, length) : 0;
    if (marks & ~known)
        names_set(names, in_capitals(word, length).text, known | marks);
}
