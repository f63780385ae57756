#include "intake/words.h"

#include <ctype.h>

#include "base/slips.h"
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

bool starts_with_word(const char *text, const char *words) {
    while (*words) {
        const char *at = text;
        while (*words && *words != '|' &&
               toupper((unsigned char)*at) == toupper((unsigned char)*words))
            at++, words++;
        if ((!*words || *words == '|') && !is_word_part(*at))
            return true;
        while (*words && *words++ != '|')
            continue;
    }
    return false;
}

bool starts_with_keyword(const char *text, const char *words) {
    char next = *after_first_word(text);
    return starts_with_word(skip_blanks(text), words) && next != '=' && next != '[';
}

bool is_comment(const char *text) {
    text = skip_blanks(text);
    return *text == '\'' || starts_with_word(text, "REM");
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

const char *word_near(const char *text, const char *words) {
    Capitals typed = in_capitals(text, first_word_length(text));
    for (; *words; words = word_end(words) + (*word_end(words) == '|')) {
        int length = first_word_length(words);
        int cost = slip_cost(typed.text, in_capitals(words, length).text,
                             length > 2 ? COST_ANY_LETTER : COST_LOOKALIKE);
        if (cost && cost < COST_TOO_HIGH)
            return words;
    }
    return NULL;
}

int marks_of_word(const Names *names, const char *word, size_t length) {
    int marks = names_find(names, in_capitals(word, length).text);
    return marks == NOT_FOUND ? 0 : marks;
}

int mark_word(Names *names, const char *word, size_t length, int marks) {
    int known = marks_of_word(names, word, length);
    if (marks & ~known)
        names_set(names, in_capitals(word, length).text, known | marks);
    return known | marks;
}
