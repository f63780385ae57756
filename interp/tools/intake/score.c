#include "tools/intake/score.h"

#include <ctype.h>
#include <string.h>

#include "tools/intake/glue.h"
#include "tools/intake/numbered.h"
#include "tools/intake/typography.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

enum {
    COST_UNKNOWN_NAME = 70,
    COST_ODD = 60, // valid, but hardly meant
    COST_UNUSUAL = 12,
    COST_PROSE_WORD = 22,
    COST_CODE_IN_COMMENT = 40, // a word with a bracket, say
    COST_QUOTE_IN_COMMENT = 60,
    COST_KEYWORD_IN_COMMENT = 110, // one like ENDIF, which is no English
    COST_DISABLED_CODE = 25,
    COST_EMPTY_COMMENT = 30,
    COST_DANGLING = 90,
};
enum { USUAL_WIDTH = 80, LONGEST_PLACE = 40 }; // in columns, and in tokens

static const char *next_word(const char *text) {
    while (*text && !is_blank(*text))
        text++;
    return skip_blanks(text);
}

static bool ends_statement(const Token *token) {
    return token->kind == TOKEN_END || token->kind == TOKEN_COMMENT || token->symbol == ':' ||
           token->keyword == KEYWORD_ELSE;
}

static bool is_assigned(const Token *name) {
    const Token *at = name + 1;
    for (int depth = 0; at->kind != TOKEN_END && at < name + LONGEST_PLACE &&
                        (depth || at->symbol == '[' || at->symbol == '.' || at[-1].symbol == '.' ||
                         (at->symbol == '(' && !name->keyword));
         at++)
        depth +=
            (at->symbol == '[' || at->symbol == '(') - (at->symbol == ']' || at->symbol == ')');
    return at->symbol == '=';
}

// The parser takes any word for a call, and gives any call arguments.
static void weigh_statement(Draft *draft, Score *score, const char *word, const Token *token) {
    Family family = draft->dialect->family;
    bool assigns = token[1].symbol && strchr("=[.", token[1].symbol);
    bool is_call = !assigns && !keyword_has(token->keyword, family, IS_STATEMENT);
    int uses = vocabulary_uses(draft, word);
    // It may throw a result away, or call what only a comment has put behind the word SUB.
    if (is_call && (uses & WORD_SUB ? uses & WORD_VALUE
                                    : vocabulary_starts_statement(draft, word) && !token->keyword))
        score->cost += COST_ODD;
    bool is_label = token[1].symbol == ':' && uses & WORD_VALUE;
    if ((!vocabulary_starts_statement(draft, word) && !is_label) ||
        (!assigns && keyword_has(token->keyword, family, IS_BARE) && !ends_statement(token + 1) &&
         !score->shape.ends_sub && !score->shape.closes))
        score->validity = LINE_MISTYPED;
}

// Where names need no declaration, only a sub's and a label's say anything. The name may also be
// that of a record's field.
static void weigh_undeclared(Draft *draft, Score *score, const char *word, const Token *token) {
    int uses = vocabulary_uses(draft, word);
    if (token == draft->tokens.items &&
        (token->kind == TOKEN_NUMBER || (token->kind == TOKEN_NAME && token[1].symbol == ':'))) {
        score->keyword = KEYWORD_LABEL;
        bool needs_jump =
            token->kind == TOKEN_NAME || token[1].kind == TOKEN_END || token[1].symbol == ':';
        score->cost += uses & (WORD_LABEL | WORD_SUB) ? 0 : needs_jump ? COST_ODD : COST_ODD / 2;
    } else if (token->kind == TOKEN_NAME && !is_assigned(token) && token[1].keyword != KEYWORD_AS &&
               (!(uses & WORD_SUB) || uses & WORD_FUNCTION)) {
        score->validity = LINE_MISTYPED;
    }
}

static int cost_of_name(Draft *draft, const char *word, const Token *token) {
    int uses = vocabulary_uses(draft, word);
    Keyword before = token[-1].keyword;
    if (keyword_has(token->keyword, draft->dialect->family,
                    IS_CLAUSE | IS_TYPE | IS_VALUE | IS_RESERVED |
                        (token[1].symbol == '(' ? IS_FUNCTION : 0)) ||
        KEYWORD_IS_ONE_OF(before, KEYWORD_SUB, KEYWORD_DECLARE, KEYWORD_GOSUB))
        return before == KEYWORD_SUB && !(uses & WORD_SUB) ? COST_UNKNOWN_NAME : 0;
    // In `print x = 1`, an assignment is likelier than printing the truth of a comparison.
    if ((before == KEYWORD_PRINT || before == KEYWORD_RETURN || token[-1].symbol == ',' ||
         token[-1].symbol == ';') &&
        is_assigned(token))
        return COST_ODD * 3 / 4;
    bool is_digit_typo = isdigit((unsigned char)word[-1]) && strchr("OoIl", *word);
    if (draft->dialect->typed_by_name)
        return uses & (WORD_VALUE | WORD_SUB | WORD_LABEL | WORD_REPEATED) ? 0 : COST_ODD / 2;
    return uses & WORD_VALUE || is_digit_typo ? 0 : COST_UNKNOWN_NAME;
}

static bool is_plain_name(const char *text, const Token *token) {
    return token->kind == TOKEN_NAME &&
           isalpha((unsigned char)text[token->start + token->length - 1]) &&
           !first_keyword(text + token->start, FAMILY_GW, IS_UNRESERVED);
}

static void weigh_tokens(Draft *draft, Score *score, const char *text) {
    bool is_numbered = draft->dialect->numbered_lines, starts = true, is_typed = false;
    const Token *first = draft->tokens.items;
    for (const Token *token = first; token->kind != TOKEN_END && token->kind != TOKEN_COMMENT;
         token++) {
        const char *word = text + token->start;
        if (token->symbol != ':')
            score->meaning += hash_bytes(starts, word, token->length);
        if (is_numbered)
            score->cost +=
                is_plain_name(text, token) && is_plain_name(text, token + 1) ? COST_ODD : 0;
        else if (starts && draft->dialect->typed_by_name &&
                 !(token > first && token[-1].keyword && ends_statement(token + 1) &&
                   vocabulary_uses(draft, word) & WORD_LABEL))
            weigh_undeclared(draft, score, word, token);
        else if (token->kind == TOKEN_NAME && starts && !is_typed && !draft->dialect->typed_by_name)
            weigh_statement(draft, score, word, token);
        else if (token->kind == TOKEN_NAME)
            score->cost += cost_of_name(draft, word, token);
        // A full stop, or a sum of constants, is more at home in a comment.
        else if (token->kind == TOKEN_NUMBER &&
                 (word[token->length - 1] == '.' ||
                  (token[1].symbol == '+' && token[2].kind == TOKEN_NUMBER &&
                   token[-(token > first)].symbol == '=')))
            score->cost += COST_ODD;
        is_typed |= starts && keyword_has(token->keyword, draft->dialect->family, IS_TYPED);
        starts = (token == first && token->kind == TOKEN_NUMBER && !is_numbered) ||
                 token->symbol == ':' ||
                 KEYWORD_IS_ONE_OF(token->keyword, KEYWORD_THEN, KEYWORD_ELSE);
        // What follows a one-line IF depends on it, if it is on that line.
        score->meaning += starts && first->keyword == KEYWORD_IF && !ends_statement(token + 1);
    }
}

static int cost_of_ending(const Score *score, bool is_microsoft, const char *text,
                          const Token *first, const Token *last) {
    const char *inside = skip_blanks(text + last->start + (last->length > 0));
    // A string may be left open, but hardly the empty one in A", or one that starts with a colon.
    if (score->last == TOKEN_STRING)
        return (*inside ? strchr(";:,)", *inside) != NULL
                        : last == first || last[-1].kind != TOKEN_KEYWORD)
                   ? COST_ODD * 3 / 4
                   : COST_UNUSUAL;
    if (last->kind == TOKEN_DATA)
        return !last->length || text[last->start + last->length - 1] == ',' ? COST_ODD / 2 : 0;
    if (last->symbol == ':')
        return !is_microsoft                                ? COST_ODD
               : score->is_if && score->number == NO_NUMBER ? COST_ODD * 3 / 4
                                                            : COST_UNUSUAL;
    // These may go without their last arguments, but seldom do.
    if (is_microsoft && score->number == NO_NUMBER && last->kind != TOKEN_COMMENT &&
        (last->symbol == ','
             ? KEYWORD_IS_ONE_OF(first->keyword, KEYWORD_COLOR, KEYWORD_LOCATE)
             : KEYWORD_IS_ONE_OF(last->keyword, KEYWORD_COLOR, KEYWORD_LOCATE, KEYWORD_WRITE)))
        return COST_ODD;
    bool dangles = KEYWORD_IS_ONE_OF(last->keyword, KEYWORD_THEN, KEYWORD_ELSE);
    return dangles && !score->shape.opens ? COST_ODD : 0;
}

static int cost_of_comment_word(Draft *draft, const char *word) {
    Family family = draft->dialect->family;
    size_t length = next_word(word) - word;
    if (memchr(word, '"', length))
        return COST_QUOTE_IN_COMMENT;
    if (*word == '\'' || strcspn(word, "=($[ \t\xff") < strcspn(word, " \t\xff"))
        return COST_CODE_IN_COMMENT;
    Keyword keyword = first_keyword(word, family, HAS_ROLE);
    if (!keyword && length > strlen("DECLARE "))
        keyword = vocabulary_misspelt(draft, word);
    bool is_code = keyword == KEYWORD_SUB
                       ? vocabulary_uses(draft, after_first_word(word)) & WORD_SUB
                       : keyword_has(keyword, family, IS_DISTINCTIVE) &&
                             !KEYWORD_IS_ONE_OF(keyword, KEYWORD_UNTIL, KEYWORD_DECLARE);
    return is_code ? COST_KEYWORD_IN_COMMENT : COST_PROSE_WORD;
}

static int cost_of_sequel(const char *last) {
    size_t length = strcspn(last, " \t");
    if (length == 1 && strchr("+-*/=<>^", *last))
        return 2 * COST_DANGLING;
    if (length && last[length - 1] == ':')
        return COST_DANGLING / 2;
    bool dangles = starts_with_word(last, "a|an|the|to|and|or|we|you|will|then|if|when|where|of|at|"
                                          "whether|with|each|its|must|can|that|set|sets|so|until|"
                                          "while|as|because|since|means|unless|for|otherwise|is") &&
                   length == (size_t)first_word_length(last);
    return dangles || (length && last[length - 1] == ',') ? COST_DANGLING : 0;
}

static void weigh_comment(Draft *draft, Score *score, const char *mark) {
    const char *body = skip_blanks(mark + (*mark == '\'' ? 1 : strlen("REM"))), *last = body;
    int cost = 0;
    for (const char *word = body; *word; last = word, word = next_word(word))
        cost += cost_of_comment_word(draft, word) * (word - mark > USUAL_WIDTH ? 2 : 1);
    score->cost_of_sequel = *body ? cost_of_sequel(last) : COST_EMPTY_COMMENT;
    // It may be a statement that its author has switched off.
    if (cost > COST_DISABLED_CODE && vocabulary_starts_statement(draft, body) &&
        !strchr(body, '\'') && !is_comment(body) &&
        !first_keyword(body, draft->dialect->family, IS_DECLARATION | IS_TYPED)) {
        char *copy = copy_string(body);
        Score code = score_line(draft, copy);
        if (code.validity == LINE_VALID && code.last != TOKEN_COMMENT)
            cost = MIN(cost, COST_DISABLED_CODE + code.cost);
        free(copy);
    }
    score->cost += cost + (score->has_code ? COST_PROSE_WORD : 0);
}

static Validity kind_of_mistake(Draft *draft, Score *score, const char *body) {
    Keyword meant = vocabulary_misspelt(draft, body);
    if ((score->is_misspelt = meant != NO_KEYWORD))
        score->keyword = meant;
    bool is_like_code =
        draft->dialect->numbered_lines
            ? starts_like_statement(body) || STARTS_WITH(body, KEYWORD_GOTO, KEYWORD_GOSUB)
            : vocabulary_starts_statement(draft, body) ||
                  (vocabulary_uses(draft, body) & WORD_VALUE && *after_first_word(body));
    // QBasic's editor puts keywords in capitals, so a small one without a sign of code is prose.
    if (draft->dialect->family == FAMILY_QBASIC && islower((unsigned char)*body) &&
        !strpbrk(body, "=\"($"))
        return LINE_GARBLED;
    return meant || is_like_code ? LINE_MISTYPED : LINE_GARBLED;
}

Score score_line(Draft *draft, const char *text) {
    const Dialect *dialect = draft->dialect;
    text = skip_blanks(typography_plain(draft, text));
    Score score = {.number = dialect->numbered_lines ? number_of(text) : NO_NUMBER};
    if (score.number != NO_NUMBER) {
        score.meaning = score.number + 1;
        text = isdigit((unsigned char)*text) && numbered_mistyped(text) == NO_NUMBER
                   ? skip_blanks(text + strspn(text, DIGITS))
                   : after_first_word(text);
    }
    // The parser would take the 20 of `10 20 PRINT` for the line's number.
    bool has_two_numbers = score.number != NO_NUMBER && isdigit((unsigned char)*text);
    score.shape = has_two_numbers ? (LineShape){0} : parse_line_shape(text, dialect);
    const char *parted =
        score.shape.fault_column < 0 || has_two_numbers ? NULL : glue_parted(draft, text);
    text = parted ? parted : text;
    score.validity = parted || score.shape.fault_column < 0 ? LINE_VALID : LINE_MISTYPED;
    lex_line(&draft->tokens, text, 0, dialect->family);
    const Token *first = draft->tokens.items, *last = first + MAX(draft->tokens.count - 2, 0);
    bool is_closed = last->length > 1 && text[last->start + last->length - 1] == '"';
    score.last = last->kind == TOKEN_STRING && is_closed ? TOKEN_END : last->kind;
    score.has_code =
        first[first->kind == TOKEN_NUMBER && !dialect->numbered_lines].kind != TOKEN_COMMENT;
    score.is_bare = first->kind == TOKEN_END;
    score.is_hopeless = score.validity != LINE_VALID && score.shape.fault_column < last->start;
    score.keyword = !score.is_bare && is_assigned(first) ? NO_KEYWORD : first->keyword;
    for (const char *word = text; *word; word = next_word(word))
        score.words++;
    weigh_tokens(draft, &score, text);
    if (score.validity != LINE_VALID ||
        (first->symbol && first->symbol != ':' && !strchr(text, '=')) ||
        (keyword_has(first->keyword, dialect->family, IS_INFIX) && first->keyword != KEYWORD_ELSE))
        score.validity = kind_of_mistake(draft, &score, text);
    if (score.validity != LINE_VALID && dialect->numbered_lines)
        score.cost = score.validity == LINE_GARBLED || strpbrk(text, "=\"($,") ? 0 : COST_UNUSUAL;
    score.is_out_of_style = draft->has_capitals && first->keyword && islower((unsigned char)*text);
    score.cost += score.is_out_of_style ? COST_ODD + COST_PROSE_WORD * score.words : 0;
    const Token *head = first + (first->kind == TOKEN_NUMBER);
    score.is_if = KEYWORD_IS_ONE_OF(head->keyword == KEYWORD_END ? head[1].keyword
                                    : head > first               ? head->keyword
                                                                 : score.keyword,
                                    KEYWORD_IF, KEYWORD_ELSE, KEYWORD_ELSEIF, KEYWORD_ENDIF);
    if (!dialect->numbered_lines &&
        (first->symbol || (score.keyword == KEYWORD_ELSE && !ends_statement(first + 1))))
        score.cost += first->symbol ? COST_ODD : COST_ODD / 2;
    score.cost += score.validity == LINE_VALID
                      ? cost_of_ending(&score, dialect->family != FAMILY_IBASIC, text, first, last)
                      : 0;
    if (last->kind == TOKEN_COMMENT && !dialect->numbered_lines) // numbers are better evidence
        weigh_comment(draft, &score, text + last->start);
    return score;
}
