// What a mistyped word may have been meant as.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "check/checker.h"
#include "intake/words.h"

// Where two words are as near, the earlier wins. The dialect's other words come after these.
static const char gw_favourites[] =
    "PRINT IF THEN GOTO GOSUB NEXT FOR TO RETURN AND OR ELSE INPUT END DIM READ LOCATE COLOR CLS "
    "INT RND DATA REM STEP LET ON CHR$ MID$ LEN VAL STR$ LEFT$ RIGHT$ SQR ABS SIN COS LOG USING "
    "DEF KEY OFF STOP WHILE WEND OPEN CLOSE AS SEG BASE OUTPUT APPEND";
static const char ibasic_favourites[] =
    "PRINT IF ENDIF ELSE FOR NEXT TO DO UNTIL DEF INT STRING RETURN SUB DECLARE WHILE ENDWHILE "
    "THEN END INPUT SELECT CASE ENDSELECT DEFAULT ELSEIF DOUBLE FLOAT CHAR WORD UINT INT64 UINT64 "
    "CONST DIM AS STEP AND OR NOT GOTO GOSUB LABEL LET TYPE ENDTYPE ENDSUB REM";

static void learn_word(Checker *checker, const char *text, size_t length) {
    char word[LONGEST_WORD];
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    if (!is_in_vocabulary(checker, word, (int)length))
        LIST_PUSH(checker->vocabulary, names_set(&checker->words, word, true));
}

static void learn_builtin(const Builtin *row, void *context) {
    if (row->family & FAMILY_IBASIC && isupper((unsigned char)*row->name))
        learn_word(context, row->name, strlen(row->name));
}

void learn_words(Checker *checker) {
    for (const char *word = is_gw(checker) ? gw_favourites : ibasic_favourites; *word;) {
        size_t length = strcspn(word, " ");
        learn_word(checker, word, length);
        word += length + (word[length] == ' ');
    }
    for (Keyword keyword = 0; is_gw(checker) && keyword < NO_KEYWORD; keyword++)
        learn_word(checker, keywords[keyword].text, strcspn(keywords[keyword].text, "("));
    if (!is_gw(checker))
        builtins_each(learn_builtin, checker);
}

bool is_in_vocabulary(const Checker *checker, const char *text, int length) {
    return marks_of_word(&checker->words, text, length);
}

bool gives_unreserved_word(const Checker *checker, const Edit *edit) {
    return is_gw(checker) && starts_with_word(edit->text, "AS|SEG|BASE|OUTPUT|APPEND");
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
        bool ends = count == length ? !strchr("([", *rest) || !*rest
                                    : strchr("!#%ED", *rest) ||
                                          keyword_named(rest, length - count) != NO_KEYWORD;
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
    if (!is_gw(checker) && !strcmp(word, "WEND")) // a habit from the other dialect
        add_keyword(line, column, length, "ENDWHILE", COST_LOOKALIKE, edits);
    int limit = length < LONG_ENOUGH_FOR_TWO_SLIPS ? COST_ANY_LETTER : COST_ANY_LETTER + COST_SLIP;
    for (int i = 0; i < checker->vocabulary.count; i++) {
        const char *known = checker->vocabulary.items[i];
        int cost = slip_cost(word, known, limit), start = (int)strlen(known);
        if (cost && cost != COST_TOO_HIGH)
            add_keyword(line, column, length, known, cost, edits);
        if (start < length && !strncmp(word, known, start) && strcmp(known, "REM") &&
            strcmp(known, "FN")) {
            char parted[sizeof word + 1];
            snprintf(parted, sizeof parted, "%.*s %.*s", start, line + column, length - start,
                     line + column + start);
            bool is_number = strspn(word + start, DIGITS) == (size_t)(length - start);
            LIST_PUSH(*edits, make_edit(column, length, parted,
                                        is_number ? COST_SLIP : COST_ANY_LETTER + 1));
        }
    }
}
