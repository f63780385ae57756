#include "tools/intake/vocabulary.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "tools/intake/typography.h"
#include "tools/intake/words.h"

enum { WORD_AFTER_SUB = 64, WORD_IN_CODE = 128, WORD_SEEN = 256, LONGEST_LIST = 200 };

int vocabulary_uses(const Draft *draft, const char *text) {
    int uses = marks_of_word(&draft->vocabulary, text, first_word_length(text));
    return uses & WORD_AFTER_SUB && uses & WORD_IN_CODE ? uses | WORD_SUB : uses;
}

// Followed by an equals sign, or one of a list that ends in a type or a bracket: def a, b: int.
static bool is_given_value(const char *word, Family family) {
    const char *at = after_first_word(word);
    if (*at == '=' || word_end(word)[-1] == '$')
        return true;
    while (at - word < LONGEST_LIST && *at == ',')
        at = after_first_word(at + 1);
    return *at == '[' || *at == ')' || STARTS_WITH(at, KEYWORD_AS) ||
           (*at == ':' && first_keyword(skip_blanks(at + 1), family, IS_TYPE));
}

static int uses_by_neighbours(Keyword before, const char *word, Family family) {
    if (family == FAMILY_QBASIC && KEYWORD_IS_ONE_OF(before, KEYWORD_SUB, KEYWORD_FUNCTION))
        return before == KEYWORD_SUB ? WORD_SUB : WORD_SUB | WORD_VALUE | WORD_FUNCTION;
    if (before == KEYWORD_SUB || before == KEYWORD_DECLARE)
        return *after_first_word(word) == '(' ? WORD_SUB
               : before == KEYWORD_SUB        ? WORD_AFTER_SUB
                                              : WORD_IN_CODE;
    if (*word_end(word) == '(' || before == KEYWORD_GOSUB)
        return WORD_IN_CODE;
    return is_given_value(word, family) || keyword_has(before, family, IS_DECLARATION) ||
                   KEYWORD_IS_ONE_OF(before, KEYWORD_LABEL, KEYWORD_GOTO, KEYWORD_INPUT)
               ? WORD_VALUE
               : 0;
}

static void learn_words(Draft *draft, const char *text) {
    Family family = draft->dialect->family;
    Keyword before = NO_KEYWORD;
    const char *sub = "";
    bool is_label = false;
    char last = '\0';
    for (const char *word = skip_blanks(text); *word;
         last = *word, word = skip_blanks(MAX(word_end(word), word + 1))) {
        // A sub that returns something is a value too.
        if (before == KEYWORD_RETURN && *word != ':' && !vocabulary_starts_statement(draft, word))
            mark_word(&draft->vocabulary, sub, first_word_length(sub), WORD_VALUE);
        is_label = (is_label && (*word == ',' || last == ',')) || // the list of ON ... GOTO
                   KEYWORD_IS_ONE_OF(before, KEYWORD_GOTO, KEYWORD_GOSUB, KEYWORD_RESTORE,
                                     KEYWORD_RESUME) ||
                   (isdigit((unsigned char)*word) &&
                    KEYWORD_IS_ONE_OF(before, KEYWORD_THEN, KEYWORD_ELSE));
        if (family == FAMILY_QBASIC && is_word_part(*word))
            mark_word(&draft->vocabulary, word, first_word_length(word),
                      (vocabulary_uses(draft, word) ? WORD_REPEATED : WORD_SEEN) |
                          is_label * WORD_LABEL);
        if (isalpha((unsigned char)*word)) {
            int uses = uses_by_neighbours(before, word, family);
            // A name alone on its line may be a call, if it also follows SUB.
            if (*word_end(word) == '\n' && (word == text || is_blank(word[-1])) &&
                before != KEYWORD_SUB)
                uses |= WORD_IN_CODE;
            mark_word(&draft->vocabulary, word, first_word_length(word), uses);
        }
        if (before == KEYWORD_SUB && vocabulary_uses(draft, word) & WORD_SUB)
            sub = word;
        bool ends_sub =
            before == KEYWORD_EXIT || (before == KEYWORD_END && *word_end(word) == '\n');
        before = ends_sub ? NO_KEYWORD : first_keyword(word, family, HAS_ROLE);
    }
}

bool vocabulary_splits_word(const Draft *draft, const char *above, const char *rest) {
    const char *start = above + strlen(above);
    while (start > above && is_word_part(start[-1]))
        start--;
    char word[64] = "";
    size_t head = strlen(start), tail = first_word_length(rest);
    if (!head || !tail || head + tail >= sizeof word)
        return false;
    snprintf(word, sizeof word, "%.*s%.*s", (int)head, start, (int)tail, rest);
    return (first_keyword(word, draft->dialect->family, HAS_ROLE) ||
            vocabulary_uses(draft, word) & (WORD_VALUE | WORD_SUB)) &&
           !starts_with_word(start, draft->dialect->family == FAMILY_QBASIC ? "GO|END" : "GO");
}

void vocabulary_learn(Draft *draft) {
    enum { MOSTLY = 10 };
    Buffer all = {0};
    bool is_qbasic = draft->dialect->family == FAMILY_QBASIC;
    int lead[2] = {0};
    LIST_EACH (DraftLine, line, draft->lines) {
        const char *text = skip_blanks(line->text);
        if (draft->dialect->numbered_lines) {
            if (!draft->is_sound && isdigit((unsigned char)*text) && *after_first_word(text))
                mark_word(&draft->vocabulary, text, first_word_length(text), WORD_LINE_NUMBER);
            continue;
        }
        for (int i = 0; i < 2 && is_qbasic && first_keyword(text, FAMILY_QBASIC, IS_STATEMENT); i++)
            lead[i] += isupper((unsigned char)text[i]) ? 1 : -MOSTLY;
        buffer_add_string(&all, text);
        if (line == &LIST_LAST(draft->lines) ||
            !vocabulary_splits_word(draft, text, line[1].text) ||
            first_keyword(line[1].text, draft->dialect->family, IS_STATEMENT))
            buffer_add_byte(&all, '\n');
    }
    draft->capitals = lead[0] > 0 ? 1 + (lead[1] > 0) : 0;
    learn_words(draft, buffer_string(&all));
    buffer_free(&all);
}

bool vocabulary_starts_statement(const Draft *draft, const char *text) {
    const char *end = word_end(text);
    bool is_qbasic = draft->dialect->family == FAMILY_QBASIC;
    char next = *skip_blanks(end + (is_qbasic ? strspn(end, "%&!#") : 0));
    if (!isalpha((unsigned char)*text) && *text != '_')
        return typography_matches(draft, *text, '\'');
    if (is_qbasic && !first_keyword(text, FAMILY_QBASIC, HAS_ROLE) &&
        (((next == '(' || next == ':') && vocabulary_uses(draft, text) & WORD_REPEATED) ||
         STARTS_WITH(skip_blanks(end), KEYWORD_AS)))
        return true;
    return next == '=' || next == '[' || (next == '.' && is_word_part(word_end(text)[1])) ||
           first_keyword(text, draft->dialect->family,
                         IS_STATEMENT | IS_COMMENT | IS_UNSUPPORTED) ||
           vocabulary_uses(draft, text) & (WORD_SUB | WORD_AFTER_SUB);
}

Keyword vocabulary_misspelt(const Draft *draft, const char *text) {
    Family family = draft->dialect->family;
    bool is_word = first_keyword(text, family, HAS_ROLE) || !is_word_part(*text) ||
                   vocabulary_uses(draft, text) & (WORD_VALUE | WORD_SUB) ||
                   starts_with_word(text, "SET|DATE|DEC|POINT|POINTS|FOUR|RED|FAR|PRINTS|INPUTS|"
                                          "DECLARES|DECLARED|WHOLE|WHITE|COST|UNIT");
    return is_word ? NO_KEYWORD : word_near(text, family);
}
