// Where the line breaks that IBasic was given back could as well have stood elsewhere.
#include <string.h>

#include "intake/draft.h"

enum { LONGEST_STATEMENT = 12 }; // in words

static const char *next_word(const char *text) {
    while (*text && !is_blank(*text))
        text++;
    return skip_blanks(text);
}

// Comments say `with n = 1 at first` too, but seldom `n = n + 1`, or end with a statement.
static bool starts_hidden_statement(Draft *draft, const char *start, Buffer *part) {
    int least = starts_with_word(start, "PRINT|DECLARE|DEF") ? 2 : 5;
    const char *end = start;
    for (int count = 1; *end && count <= LONGEST_STATEMENT; count++) {
        end = next_word(end);
        buffer_truncate(part, 0);
        buffer_add(part, start, end - start);
        if ((count >= least || !*end) && looks_like_code(part->bytes) &&
            is_sound_structured(draft, part->bytes) && !count_strangers(draft, part->bytes))
            return true;
    }
    return false;
}

static void doubt(DraftLine *line, const char *place, const char *reason) {
    line->doubt = reason;
    line->doubt_column = (int)(place - line->text);
}

void doubt_comment(Draft *draft, DraftLine *line, bool code_follows) {
    Buffer part = {0};
    for (const char *word = next_word(line->text); *word && !line->doubt; word = next_word(word))
        if (starts_structured(draft, word) && starts_hidden_statement(draft, word, &part))
            doubt(line, word, "this was read as part of a comment, but could be a statement");
    buffer_free(&part);
    int open = 0;
    for (const char *c = line->text; *c; c++)
        open += (*c == '(') - (*c == ')');
    if (!line->doubt && open > 0 && code_follows)
        doubt(line, strchr(line->text, '('),
              "this comment leaves a bracket open, and could hide a mistyped statement");
}

void doubt_code(DraftLine *line, bool in_if, const char *comment_before) {
    const char *text = line->text;
    for (const char *word = text; in_if && starts_with_word(text, "IF") && *word;
         word = next_word(word))
        if (starts_with_word(word, "ELSE"))
            doubt(line, word,
                  "this ELSE was given to the IF on its line, but could belong to the block");
    if (!comment_before)
        return;
    bool is_english = !text[strspn(text, "abcdefghijklmnopqrstuvwxyz ")] &&
                      starts_with_word(text, "PRINT|END|STOP|INPUT|COLOR");
    bool may_be_disabled =
        !comment_before[1] && !starts_with_word(text, "DECLARE|DEF|DIM|CONST|SUB|OPENCONSOLE");
    if (is_english || may_be_disabled)
        doubt(line, text,
              "this was read as a statement, but could belong to the comment before it");
}
