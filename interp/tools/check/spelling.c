// What a mistyped word may have been meant as.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "tools/check/checker.h"
#include "tools/intake/words.h"

// The words that a listing may use. Where two are as near to a typo, one with an earlier flag wins.
enum { KNOWN = HAS_ROLE | IS_UNRESERVED };
static const unsigned preferences[] = {IS_FREQUENT, IS_RESERVED | IS_EARLY, KNOWN};

// TAB and SPC are keywords only with their bracket.
bool is_in_vocabulary(const Checker *checker, const char *text, int length) {
    char word[LONGEST_KEYWORD + 2];
    snprintf(word, sizeof word, "%.*s(", length, text);
    Family family = dialect_of(checker)->family;
    return keyword_find(word, length, family, KNOWN) ||
           keyword_find(word, length + 1, family, KNOWN);
}

bool gives_unreserved_word(const Checker *checker, const Edit *edit) {
    return first_keyword(edit->text, dialect_of(checker)->family, IS_UNRESERVED);
}

int word_length(const char *text) {
    int length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '.' || text[length] == '_')
        length++;
    return length + (length && type_of_sigil(text[length]));
}

bool gives_number(const Edit *edit) {
    return strspn(edit->text, DIGITS ".");
}

Edit make_edit(int column, int length, const char *text, int cost) {
    Edit edit = {.column = column, .length = length, .cost = cost};
    snprintf(edit.text, sizeof edit.text, "%s", text);
    return edit;
}

// 1O0, l5, O.5; a keyword may be glued on, as in 1OTHEN.
void add_number(const char *line, int column, int length, Edits *edits) {
    if (length > LONGEST_WORD)
        return;
    const char *word = line + column;
    int digits = (int)strspn(word, DIGITS ".OoIlL");
    for (int count = digits < length ? digits : length; count > (int)strspn(word, DIGITS ".");
         count--) {
        const char *rest = word + count;
        bool ends = count == length
                        ? !strchr("([", *rest) || !*rest
                        : strchr("!#%ED", *rest) ||
                              keyword_find(rest, length - count, FAMILY_GW, HAS_ROLE) != NO_KEYWORD;
        if (!ends)
            continue;
        char number[LONGEST_WORD + 1] = "";
        for (int i = 0; i < count; i++)
            number[i] = as_digit(word[i]);
        LIST_PUSH(*edits, make_edit(column, count, number, COST_LOOKALIKE));
        return;
    }
}

// In the letter case of the word that it replaces.
static void add_keyword(const char *line, int column, int length, const char *word, int cost,
                        Edits *edits) {
    LIST_PUSH(*edits, make_edit(column, length, word, cost));
    int balance = 0;
    for (const char *letter = line + column; letter < line + column + length; letter++)
        balance += (islower((unsigned char)*letter) && *letter != 'l') -
                   (isupper((unsigned char)*letter) && *letter != 'O');
    for (char *letter = LIST_LAST(*edits).text; balance > 0 && *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
}

void add_respellings(Checker *checker, const char *line, int column, int length, Edits *edits) {
    enum { LONG_ENOUGH_FOR_TWO_SLIPS = 6 };
    char word[LONGEST_WORD + 1] = "";
    if (length > LONGEST_WORD)
        return;
    add_number(line, column, length, edits);
    if ((int)strspn(line + column, DIGITS ".!#%") >= length)
        return;
    for (int i = 0; i < length; i++)
        word[i] = (char)toupper((unsigned char)line[column + i]);
    if (!strcmp(word, "WEND") &&
        !is_in_vocabulary(checker, word, length)) // a habit from the other dialect
        add_keyword(line, column, length, "ENDWHILE", COST_LOOKALIKE, edits);
    int limit = length < LONG_ENOUGH_FOR_TWO_SLIPS ? COST_ANY_LETTER : COST_ANY_LETTER + COST_SLIP;
    unsigned passed = 0;
    for (int rank = 0; rank < COUNT_OF(preferences); passed |= preferences[rank++])
        for (Keyword keyword = NO_KEYWORD; keyword < WORD_COUNT; keyword++) {
            unsigned flags = keywords[keyword].flags[dialect_of(checker)->family];
            if (!(flags & preferences[rank]) || flags & passed)
                continue;
            char known[LONGEST_KEYWORD + 1];
            int start = snprintf(known, sizeof known, "%.*s",
                                 (int)strcspn(keywords[keyword].text, "("), keywords[keyword].text);
            int cost = slip_cost(word, known, limit);
            if (cost && cost != COST_TOO_HIGH)
                add_keyword(line, column, length, known, cost, edits);
            if (start < length && !strncmp(word, known, start) && keyword != KEYWORD_REM &&
                keyword != KEYWORD_FN) {
                char parted[sizeof word + 1];
                snprintf(parted, sizeof parted, "%.*s %.*s", start, line + column, length - start,
                         line + column + start);
                bool is_number = strspn(word + start, DIGITS) == (size_t)(length - start);
                LIST_PUSH(*edits, make_edit(column, length, parted,
                                            is_number ? COST_SLIP : COST_ANY_LETTER + 1));
            }
        }
}
