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
    COST_SUSPECT = 45,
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

static unsigned block_of(Keyword keyword) {
    static const Keyword words[][5] = {
        {KEYWORD_IF, KEYWORD_ELSE, KEYWORD_ELSEIF, KEYWORD_ENDIF},
        {KEYWORD_FOR, KEYWORD_NEXT},
        {KEYWORD_DO, KEYWORD_LOOP, KEYWORD_UNTIL},
        {KEYWORD_WHILE, KEYWORD_WEND, KEYWORD_ENDWHILE},
        {KEYWORD_SELECT, KEYWORD_CASE, KEYWORD_DEFAULT, KEYWORD_ENDSELECT},
    };
    for (int i = 0; keyword && i < COUNT_OF(words); i++)
        if (keyword_is_in(keyword, words[i]))
            return 1U << i;
    return 0;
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
    // A call may throw a result away, or name what only a comment has put behind the word SUB.
    int uses = vocabulary_uses(draft, word);
    if (!assigns && !keyword_has(token->keyword, family, IS_STATEMENT) &&
        (uses & WORD_SUB ? uses & WORD_VALUE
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
    bool is_digit_typo = isdigit((unsigned char)word[-1]) && strchr("OoIl", *word);
    bool is_target = uses & WORD_SUB || (uses & WORD_LABEL && token[1].symbol == ':');
    bool follows_jump = KEYWORD_IS_ONE_OF(before, KEYWORD_CALL, KEYWORD_GOTO, KEYWORD_RESTORE,
                                          KEYWORD_RESUME, KEYWORD_THEN, KEYWORD_ELSE);
    if (draft->dialect->typed_by_name && is_target && !(uses & WORD_FUNCTION))
        return follows_jump ? 0 : COST_UNKNOWN_NAME;
    if (draft->dialect->typed_by_name)
        return uses & (WORD_VALUE | WORD_REPEATED) || token->length == 1 ? 0 : COST_ODD / 2;
    return uses & WORD_VALUE || is_digit_typo ? 0 : COST_UNKNOWN_NAME;
}

static bool is_operand(const Draft *draft, const Token *token) {
    return token->kind == TOKEN_NUMBER ||
           (token->kind == TOKEN_NAME &&
            !keyword_has(token->keyword, draft->dialect->family, HAS_ROLE | IS_UNRESERVED));
}

static void weigh_word(Draft *draft, Score *score, const char *word, const Token *token,
                       bool starts) {
    const Token *before = token - (token > draft->tokens.items);
    bool is_jump = starts && before < token && before->keyword && ends_statement(token + 1) &&
                   vocabulary_uses(draft, word) & WORD_LABEL;
    if (starts && draft->dialect->typed_by_name && !is_jump)
        weigh_undeclared(draft, score, word, token);
    else if (starts && token->kind == TOKEN_NAME && !draft->dialect->typed_by_name)
        weigh_statement(draft, score, word, token);
    else if (token->kind == TOKEN_NAME)
        score->cost += cost_of_name(draft, word, token);
    // A full stop, or a sum of constants, is more at home in a comment.
    else if (token->kind == TOKEN_NUMBER &&
             (word[token->length - 1] == '.' ||
              (token[1].symbol == '+' && token[2].kind == TOKEN_NUMBER && before->symbol == '=')))
        score->cost += COST_ODD;
}

// What the parser lets pass within a statement, though it is likelier the start of another.
static void weigh_neighbours(const Draft *draft, Score *score, const Token *head,
                             const Token *token) {
    const Token *before = token - 1;
    Family family = draft->dialect->family;
    bool follows_value =
        is_operand(draft, before) || before->kind == TOKEN_STRING || before->symbol == ')';
    bool is_command = keyword_has(token->keyword, family, IS_STATEMENT) && !ends_statement(token);
    bool clashes = before > head && follows_value && (is_operand(draft, token) || is_command);
    bool are_names = before->kind == TOKEN_NAME && token->kind == TOKEN_NAME;
    if (clashes && head->keyword == KEYWORD_PRINT && (are_names || family == FAMILY_QBASIC))
        score->cost += COST_ODD;
    // After these the parser finds another error than one of syntax.
    if (clashes && family != FAMILY_IBASIC &&
        KEYWORD_IS_ONE_OF(head->keyword, KEYWORD_SCREEN, KEYWORD_COLOR, KEYWORD_LOCATE,
                          KEYWORD_WIDTH))
        score->validity = LINE_MISTYPED;
    // In `print x = 1`, an assignment is likelier than printing the truth of a comparison.
    bool is_argument = before->symbol == ',' || before->symbol == ';' ||
                       (before == head && !block_of(head->keyword));
    bool assigns = token->kind == TOKEN_NAME && is_argument && is_assigned(token) &&
                   !KEYWORD_IS_ONE_OF(head->keyword, KEYWORD_LET, KEYWORD_CONST, KEYWORD_DEF,
                                      KEYWORD_LSET, KEYWORD_RSET);
    if (family != FAMILY_GW && (assigns || (token->keyword == KEYWORD_ELSE && !score->has_if)))
        score->cost += COST_SUSPECT;
}

// A number may have blanks in it, and DATA any text, so either can swallow the next line's number.
static int cost_of_inner_numbers(const char *text, const Token *token) {
    const char *word = text + token->start;
    int cost = 0;
    for (const char *at = word + 1; at < word + token->length; at++)
        if (is_blank(at[-1]) && isdigit((unsigned char)*at) &&
            (token->kind == TOKEN_NUMBER
                 ? numbered_candidate(text, at) != NO_NUMBER
                 : STARTS_WITH(skip_blanks(at + strspn(at, DIGITS)), KEYWORD_DATA)))
            cost += 2 * COST_ODD;
    return cost;
}

static void weigh_tokens(Draft *draft, Score *score, const char *text) {
    bool is_numbered = draft->dialect->numbered_lines, starts = true, is_typed = false;
    const Token *first = draft->tokens.items, *head = first;
    for (const Token *token = first; token->kind != TOKEN_END && token->kind != TOKEN_COMMENT;
         token++) {
        const char *word = text + token->start;
        if (token->symbol != ':')
            score->meaning += hash_bytes(starts, word, token->length);
        if (!is_numbered)
            weigh_word(draft, score, word, token, starts && !is_typed);
        else if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_DATA)
            score->cost += cost_of_inner_numbers(text, token);
        head = starts ? token : head;
        if (!starts)
            weigh_neighbours(draft, score, head, token);
        score->blocks |= starts ? block_of(token[token->keyword == KEYWORD_END].keyword) : 0;
        score->has_if |= starts && token->keyword == KEYWORD_IF;
        is_typed |= starts && keyword_has(token->keyword, draft->dialect->family, IS_TYPED);
        starts = (token == first && token->kind == TOKEN_NUMBER && !is_numbered) ||
                 token->symbol == ':' ||
                 KEYWORD_IS_ONE_OF(token->keyword, KEYWORD_THEN, KEYWORD_ELSE);
        // What follows a one-line IF depends on it, if it is on that line.
        score->meaning += starts && score->has_if && !ends_statement(token + 1);
    }
}

static int cost_of_ending(const Score *score, bool is_microsoft, const char *text,
                          const Token *first, const Token *last) {
    // A string may be left open, but hardly the empty one in A", or one that starts with a colon.
    const char *inside = skip_blanks(text + last->start + (last->length > 0));
    bool is_unnumbered = score->number == NO_NUMBER;
    if (score->last == TOKEN_STRING)
        return is_unnumbered || strchr(";:,)", *inside) ? COST_SUSPECT : COST_UNUSUAL;
    if (last->kind == TOKEN_DATA)
        return !last->length || text[last->start + last->length - 1] == ',' ? COST_ODD / 2 : 0;
    if (last->symbol == ':' && score->keyword != KEYWORD_LABEL)
        return !is_microsoft                    ? COST_ODD
               : score->has_if && is_unnumbered ? COST_SUSPECT
                                                : COST_UNUSUAL;
    // These may go without their last arguments, but seldom do.
    Keyword unfinished = last->symbol == ',' ? first->keyword : last->keyword;
    if (is_microsoft && is_unnumbered &&
        KEYWORD_IS_ONE_OF(unfinished, KEYWORD_COLOR, KEYWORD_LOCATE, KEYWORD_WRITE))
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
    bool dangles =
        starts_with_word(
            last, "a|an|the|to|and|or|we|you|will|then|if|when|where|of|at|"
                  "whether|with|each|its|must|can|that|set|sets|so|until|"
                  "while|as|because|since|means|unless|for|otherwise|is|no|let|else|by|from") &&
        length == (size_t)first_word_length(last);
    return dangles || (length && last[length - 1] == ',') ? COST_DANGLING : 0;
}

static void weigh_comment(Draft *draft, Score *score, const char *mark) {
    const char *body = skip_blanks(mark + (*mark == '\'' ? 1 : strlen("REM"))), *last = body;
    int cost = 0;
    for (const char *word = body; *word; last = word, word = next_word(word))
        cost += cost_of_comment_word(draft, word) * (word - mark > USUAL_WIDTH ? 2 : 1);
    score->cost_of_sequel = body[strspn(body, DIGITS)] ? cost_of_sequel(last) : COST_EMPTY_COMMENT;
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
    score->cost_of_comment = cost + (score->has_code ? COST_PROSE_WORD : 0);
}

static Validity kind_of_mistake(Draft *draft, Score *score, const char *body) {
    Keyword meant = vocabulary_misspelt(draft, body);
    if ((score->is_misspelt = meant != NO_KEYWORD))
        score->keyword = meant, score->blocks |= block_of(meant);
    bool is_like_code =
        draft->dialect->numbered_lines
            ? starts_like_statement(body) || STARTS_WITH(body, KEYWORD_GOTO, KEYWORD_GOSUB)
            : vocabulary_starts_statement(draft, body) ||
                  (vocabulary_uses(draft, body) & WORD_VALUE && *after_first_word(body));
    // A typo leaves one or two operands side by side, and prose leaves more.
    int clashes = 0;
    for (const Token *token = draft->tokens.items; token->kind != TOKEN_END; token++)
        clashes += is_operand(draft, token) && is_operand(draft, token + 1);
    if (clashes > 1 && !draft->dialect->numbered_lines && !strpbrk(body, "=\"$"))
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
    weigh_tokens(draft, &score, text);
    if (score.validity != LINE_VALID ||
        (first->symbol && first->symbol != ':' && !strchr(text, '=')) ||
        (keyword_has(first->keyword, dialect->family, IS_INFIX) && first->keyword != KEYWORD_ELSE))
        score.validity = kind_of_mistake(draft, &score, text);
    if (score.validity != LINE_VALID && dialect->numbered_lines)
        score.cost = 0;
    // What is no code costs more than it would in a comment.
    bool is_prose = score.validity == LINE_GARBLED && !dialect->numbered_lines;
    for (const char *word = text; *word; word = next_word(word), score.words++)
        score.cost += is_prose ? cost_of_comment_word(draft, word) : 0;
    if (first->keyword && islower((unsigned char)text[draft->capitals > 1]) && draft->capitals)
        score.cost += COST_ODD + COST_PROSE_WORD * score.words;
    bool has_else_inline = score.keyword == KEYWORD_ELSE && !ends_statement(first + 1);
    score.cost += dialect->numbered_lines ? 0
                  : first->symbol         ? COST_ODD
                                          : has_else_inline * COST_ODD / 2;
    score.cost += score.validity == LINE_VALID
                      ? cost_of_ending(&score, dialect->family != FAMILY_IBASIC, text, first, last)
                      : 0;
    if (last->kind == TOKEN_COMMENT && !dialect->numbered_lines) // numbers are better evidence
        weigh_comment(draft, &score, text + last->start);
    return score;
}
