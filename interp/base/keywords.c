#include "base/keywords.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const KeywordRow keywords[KEYWORD_COUNT] = {{.text = ""},
#define KEYWORD(name, text, code, in_gw, in_ibasic, in_qbasic) \
    {text,                                                     \
     code,                                                     \
     {[FAMILY_GW] = (in_gw), [FAMILY_IBASIC] = (in_ibasic), [FAMILY_QBASIC] = (in_qbasic)}},
#include "base/keyword_table.h"
#undef KEYWORD
#define AS_ROW(name, spelling) [HIDDEN_##name] = {.text = spelling},
                                            HIDDEN_BUILTINS(AS_ROW)};

static int compare_with_row(const void *word, const void *row) {
    return strcmp(word, ((const KeywordRow *)row)->text);
}

Keyword keyword_find(const char *text, int length, Family family, unsigned flags) {
    char word[LONGEST_KEYWORD + 1] = "";
    if (length > LONGEST_KEYWORD)
        return NO_KEYWORD;
    for (int i = 0; i < length; i++)
        word[i] = (char)toupper((unsigned char)text[i]);
    const KeywordRow *row = bsearch(word, keywords, WORD_COUNT, sizeof *row, compare_with_row);
    return row && row->flags[family] & flags ? (Keyword)(row - keywords) : NO_KEYWORD;
}

bool keyword_is_in(Keyword keyword, const Keyword *list) {
    while (*list && *list != keyword)
        list++;
    return *list;
}
