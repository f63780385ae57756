// Where the line breaks that IBasic was given back could as well have stood elsewhere.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tools/intake/draft.h"
#include "tools/intake/words.h"

enum { LONGEST_STATEMENT = 20, LONGEST_TAIL = 200 }; // in words, and in bytes

static const char *next_word(const char *text) {
    while (*text && !is_blank(*text))
        text++;
    return skip_blanks(text);
}

// Whether some of the first words, or all, are a statement that is like code and has no stranger.
static bool starts_with_statement(Draft *draft, const char *start, int least_words) {
    const char *end = start;
    for (int count = 1; *end && count <= LONGEST_STATEMENT; count++) {
        end = next_word(end);
        char *part = copy_text(start, end - start);
        bool is_code =
            looks_like_code(part) || count_ibasic_words(part) || STARTS_WITH(part, KEYWORD_GOSUB);
        bool is_statement = (count >= least_words || !*end) && is_code &&
                            is_sound_structured(draft, part) && !count_strangers(draft, part);
        free(part);
        if (is_statement)
            return true;
    }
    return false;
}

// Comments say `with n = 1 at first` too, but seldom `n = n + 1`, or end with a statement.
static bool is_hidden_statement(Draft *draft, const char *word) {
    return starts_structured(draft, word) &&
           starts_with_statement(
               draft, word, STARTS_WITH(word, KEYWORD_PRINT, KEYWORD_DECLARE, KEYWORD_DEF) ? 2 : 5);
}

// Keywords that are near many an English word are left out, and so are `or` and `prints`.
static bool has_misspelt_keyword(Draft *draft, const char *word) {
    Keyword keyword = word_near(word, FAMILY_IBASIC);
    if (!keyword || is_statement_word(word) ||
        starts_with_word(word, "OR|PRINTS|INPUTS|DECLARES|DECLARED"))
        return false;
    Buffer mended = {0};
    buffer_format(&mended, "%s%.*s", keywords[keyword].text, LONGEST_TAIL, word_end(word));
    bool is_statement = starts_with_statement(draft, mended.bytes, 1);
    buffer_free(&mended);
    return is_statement;
}

static int count_marks_of_code(const char *text) {
    int marks = STARTS_WITH(text, KEYWORD_FOR, KEYWORD_DEF, KEYWORD_DECLARE), quotes = 0;
    for (const char *at = text; *at; at++) {
        marks += strchr("=()[;*+-<>\"", *at) != NULL;
        marks += isdigit((unsigned char)*at) && (at[1] == 'O' || at[1] == 'l');
        quotes += *at == '"';
    }
    return marks + quotes % 2;
}

// What starts as a statement does, and up to the next one has more marks of code than strangers.
static bool is_broken_statement(Draft *draft, const char *word) {
    bool is_opener = STARTS_WITH(word, KEYWORD_PRINT, KEYWORD_FOR, KEYWORD_DEF, KEYWORD_DECLARE,
                                 KEYWORD_IF, KEYWORD_WHILE, KEYWORD_UNTIL);
    if (!is_opener && !(isalpha((unsigned char)*word) && *after_first_word(word) == '='))
        return false;
    const char *end = next_word(word);
    while (*end && !is_statement_word(end) && end - word < LONGEST_TAIL)
        end = next_word(end);
    char *part = copy_text(word, end - word);
    int strangers = count_strangers(draft, part);
    bool is_broken = strangers <= 1 && count_marks_of_code(part) > strangers + !is_opener &&
                     !is_sound_structured(draft, part);
    free(part);
    return is_broken;
}

static void doubt(DraftLine *line, const char *place, const char *reason) {
    line->doubt = reason;
    line->doubt_column = (int)(place - line->text);
}

void doubt_comment(Draft *draft, DraftLine *line) {
    for (const char *word = next_word(line->text); *word && !line->doubt; word = next_word(word))
        if (is_hidden_statement(draft, word))
            doubt(line, word, "this was read as part of a comment, but could be a statement");
        else if (has_misspelt_keyword(draft, word) || (is_broken_statement(draft, word)))
            doubt(line, word,
                  "this was read as part of a comment, but could be a mistyped statement");
}

void doubt_code(DraftLine *line, bool in_if, const char *comment_before) {
    const char *text = line->text;
    for (const char *word = text; in_if && STARTS_WITH(text, KEYWORD_IF) && *word;
         word = next_word(word))
        if (STARTS_WITH(word, KEYWORD_ELSE))
            doubt(line, word,
                  "this ELSE was given to the IF on its line, but could belong to the block");
    if (!comment_before)
        return;
    bool is_english =
        !text[strspn(text, "abcdefghijklmnopqrstuvwxyz ")] &&
        STARTS_WITH(text, KEYWORD_PRINT, KEYWORD_END, KEYWORD_STOP, KEYWORD_INPUT, KEYWORD_COLOR);
    bool may_be_disabled =
        !comment_before[1] && !STARTS_WITH(text, KEYWORD_DECLARE, KEYWORD_DEF, KEYWORD_DIM,
                                           KEYWORD_CONST, KEYWORD_SUB, KEYWORD_OPENCONSOLE);
    if (is_english || may_be_disabled)
        doubt(line, text,
              "this was read as a statement, but could belong to the comment before it");
}
