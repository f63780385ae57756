#include "listing/keywords.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const KeywordRow keywords[NO_KEYWORD] = {
#define AS_ROW(name, text, code, role) {text, code, ROLE_##role},
    KEYWORDS(AS_ROW)
#undef AS_ROW
};

static int compare_with_row(const void *word, const void *row) {
    return strcmp(word, ((const KeywordRow *)row)->text);
}

Keyword keyword_named(const char *text, int length) {
    char word[sizeof keywords->text] = {0};
    if (length >= (int)sizeof word)
        return NO_KEYWORD;
    for (int i = 0; i < length; i++)
        word[i] = (char)toupper((unsigned char)text[i]);
    const KeywordRow *row = bsearch(word, keywords, NO_KEYWORD, sizeof *row, compare_with_row);
    return row ? (Keyword)(row - keywords) : NO_KEYWORD;
}
