#include "tools/intake/glue.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tools/intake/numbered.h"
#include "tools/intake/typography.h"
#include "tools/intake/words.h"

enum { LONGEST_NAME = 40 };
enum { NAME_ASSIGNED = 1, NAME_READ = 2, NAME_HOLDS_KEYWORD = 4, NAME_LIKE_STATEMENT = 8 };

bool starts_statement(Keyword keyword) {
    return keyword_has(keyword, FAMILY_GW, IS_STATEMENT);
}

Keyword glue_keyword_at(const char *text) {
    int length = 0;
    while (length < LONGEST_KEYWORD && isalpha((unsigned char)text[length]))
        length++;
    for (length += text[length] == '$' || text[length] == '('; length > 1; length--) {
        Keyword keyword = keyword_find(text, length, FAMILY_GW, HAS_ROLE);
        if (keyword != NO_KEYWORD)
            return keyword;
    }
    return NO_KEYWORD;
}

static int shape_of_name(const char *name, int length) {
    int marks = starts_statement(glue_keyword_at(name)) ? NAME_LIKE_STATEMENT : 0;
    for (int i = 0; i + 1 < length && i < LONGEST_NAME; i++)
        if (glue_keyword_at(name + i) != NO_KEYWORD)
            return marks | NAME_HOLDS_KEYWORD;
    return marks;
}

// In a line that is not valid, a word that seems to be read may be IFA of IFA<2.
static void learn_names(Draft *draft, const char *text, bool is_valid) {
    numbered_lex(&draft->tokens, text);
    bool at_target = true, in_list = false;
    LIST_EACH (Token, token, draft->tokens) {
        if (token->kind == TOKEN_NAME) {
            const char *name = text + token->start;
            bool assigns =
                in_list || (at_target && (token[1].symbol == '=' || token[1].symbol == '('));
            mark_word(&draft->names, name, token->length,
                      shape_of_name(name, token->length) | (assigns    ? NAME_ASSIGNED
                                                            : is_valid ? NAME_READ
                                                                       : 0));
        }
        at_target =
            token->symbol == ':' ||
            KEYWORD_IS_ONE_OF(token->keyword, KEYWORD_THEN, KEYWORD_ELSE, KEYWORD_LET, KEYWORD_FOR);
        in_list =
            !at_target && (in_list || KEYWORD_IS_ONE_OF(token->keyword, KEYWORD_INPUT, KEYWORD_READ,
                                                        KEYWORD_DIM, KEYWORD_DEF));
    }
}

// The length of a variable such as TOTAL here, or 0. LETX=1 assigns too, but nothing reads LETX.
static int variable_length(Draft *draft, const char *text) {
    int length = 0;
    while (length < LONGEST_NAME && is_word_part(text[length]))
        length++;
    for (; length > 2; length--) {
        int marks = marks_of_word(&draft->names, text, length);
        if (marks & NAME_ASSIGNED && marks & NAME_HOLDS_KEYWORD &&
            (marks & NAME_READ || !(marks & NAME_LIKE_STATEMENT)))
            return length;
    }
    return 0;
}

static bool touches(char c) {
    return is_word_part(c) || c == '.' || c == '"';
}

// Adds a keyword with the blanks that it needs, and returns its length.
static size_t add_keyword(Draft *draft, const char *text, Keyword keyword) {
    Buffer *out = &draft->unglued;
    size_t length = strlen(keywords[keyword].text);
    const char *last = out->length ? &out->bytes[out->length - 1] : " ";
    if (touches(*last) ||
        (*last == ')' && !keyword_has(keyword, FAMILY_GW, IS_FUNCTION | IS_VALUE)))
        buffer_add_byte(out, ' ');
    buffer_add(out, text, length);
    if (isalpha((unsigned char)text[length - 1]) && touches(text[length]) &&
        keyword != KEYWORD_FN && keyword != KEYWORD_USR)
        buffer_add_byte(out, ' ');
    return length;
}

// How much of the text here is not searched for keywords.
static size_t literal_length(const char *text, Keyword after) {
    if (after == KEYWORD_REM || *text == '\'')
        return strlen(text);
    size_t length = 0;
    bool in_string = false;
    while (text[length] &&
           (in_string || (after == KEYWORD_DATA ? text[length] != ':' : !length && *text == '"')))
        in_string ^= text[length++] == '"';
    if (!length && text[0] == '&' && toupper((unsigned char)text[1]) == 'H')
        length = 2 + strspn(text + 2, DIGITS "ABCDEFabcdef");
    return length;
}

static const char *part_keywords(Draft *draft, const char *text, bool early_only) {
    buffer_truncate(&draft->unglued, 0);
    for (Keyword last = NO_KEYWORD; *text;) {
        size_t length = literal_length(text, last);
        last = length ? NO_KEYWORD : glue_keyword_at(text);
        if (early_only && !keyword_has(last, FAMILY_GW, IS_EARLY))
            last = NO_KEYWORD;
        if (!length && isalpha((unsigned char)*text))
            length = variable_length(draft, text);
        if (last != NO_KEYWORD && length <= strlen(keywords[last].text)) {
            text += add_keyword(draft, text, last);
            continue;
        }
        last = NO_KEYWORD;
        buffer_add(&draft->unglued, text, length + !length);
        text += length + !length;
    }
    return buffer_string(&draft->unglued);
}

// In IFXORY, GW-BASIC's XOR is the wrong keyword to find.
const char *glue_parted(Draft *draft, const char *text) {
    for (int early_only = 0; draft->may_unglue && early_only <= 1; early_only++) {
        const char *parted = part_keywords(draft, text, early_only);
        if (strcmp(parted, text) && parses(parted, draft->dialect))
            return parted;
    }
    return NULL;
}

bool glue_parses(Draft *draft, const char *text) {
    text = typography_plain(draft, text);
    return parses(text, draft->dialect) || glue_parted(draft, text);
}

// Parting makes some typos valid too: PRINTT"A" prints a variable T, REMAINDER=(1 is a comment.
static bool is_convincing(Draft *draft, const char *glued, const char *parted) {
    numbered_lex(&draft->tokens, glued);
    LIST_EACH (Token, token, draft->tokens) {
        if (token->kind != TOKEN_NAME)
            continue;
        const char *name = glued + token->start;
        Keyword keyword = glue_keyword_at(name);
        if (keyword == KEYWORD_REM && !variable_length(draft, name))
            return token[1].symbol != '=';
        bool operand_follows = is_blank(name[token->length]) &&
                               (token[1].kind == TOKEN_STRING || token[1].kind == TOKEN_NUMBER ||
                                (token[1].kind == TOKEN_NAME &&
                                 glue_keyword_at(glued + token[1].start) == NO_KEYWORD));
        bool has_spare_letter =
            token->length == (int)strlen("PRINT") + 1 && token[1].kind == TOKEN_STRING;
        if ((keyword == KEYWORD_PRINT && (operand_follows || has_spare_letter)) ||
            (keyword == KEYWORD_DATA && operand_follows))
            return false;
    }
    numbered_lex(&draft->tokens, parted);
    LIST_EACH (Token, token, draft->tokens)
        if (token->kind == TOKEN_NAME &&
            !(marks_of_word(&draft->names, parted + token->start, token->length) & NAME_ASSIGNED))
            return false;
    return true;
}

// The first word that holds a keyword and is no variable, or NULL.
static const char *glued_word(Draft *draft, const char *text) {
    numbered_lex(&draft->tokens, text);
    LIST_EACH (Token, token, draft->tokens) {
        const char *name = text + token->start;
        if (token->kind == TOKEN_NAME && shape_of_name(name, token->length) &&
            variable_length(draft, name) < token->length)
            return name;
    }
    return NULL;
}

static bool hides_code(Draft *draft, const char *text) {
    const char *word = glued_word(draft, text);
    return word && glue_keyword_at(word) != KEYWORD_REM;
}

static bool has_later_keyword(Draft *draft, const char *text) {
    numbered_lex(&draft->tokens, text);
    LIST_EACH (Token, token, draft->tokens)
        if (token->kind == TOKEN_KEYWORD && !keyword_has(token->keyword, FAMILY_GW, IS_EARLY))
            return true;
    return false;
}

// A few glued words in a GW-BASIC listing are typos, and must not change how its loops work.
static bool is_8k(Draft *draft, const char *const *parted) {
    int glued = 0, count = draft->lines.count;
    bool is_later = false;
    for (int i = 0; i < count; i++) {
        const char *text = draft->lines.items[i].text;
        glued += parted[i] && hides_code(draft, text) && is_convincing(draft, text, parted[i]);
        is_later = is_later || has_later_keyword(draft, parted[i] ? parted[i] : text);
    }
    return is_later ? glued > 1 && glued * 4 >= count : glued > 2 || glued * 10 >= count;
}

static const char *keep_unglued(Draft *draft, const char *text) {
    const char *parted = glue_parted(draft, text);
    return parted ? arena_text(&draft->texts, parted, strlen(parted)) : NULL;
}

static void apply_unglued(Draft *draft, const char *const *parted) {
    int count = 0;
    for (int i = 0; i < draft->lines.count; i++)
        count += parted[i] != NULL;
    // So many cannot be typos.
    bool always = draft->dialect->glued_keywords || (count > 4 && count * 5 > draft->lines.count);
    for (int i = 0; i < draft->lines.count; i++) {
        DraftLine *line = &draft->lines.items[i];
        const char *text = parted[i];
        if (!text && always && hides_code(draft, line->text))
            text = keep_unglued(draft, line->text); // valid by chance, like IF X=AANDY=B THEN 90
        if (text && (always || is_convincing(draft, line->text, text))) {
            line->text = text;
            draft_count_repair(draft, REPAIR_GLUE, line, 1);
        }
    }
}

void glue_repair(Draft *draft) {
    IntList faulty = {0};
    for (int i = 0; i < draft->lines.count; i++)
        if (glued_word(draft, draft->lines.items[i].text) &&
            !parses(draft->lines.items[i].text, draft->dialect))
            LIST_PUSH(faulty, i);
    if (!faulty.count && !draft->dialect->glued_keywords)
        return;
    const char **parted = allocate(draft->lines.count + 1, sizeof *parted);
    for (int i = 0, next_fault = 0; i < draft->lines.count; i++) {
        bool is_faulty = next_fault < faulty.count && faulty.items[next_fault] == i;
        next_fault += is_faulty;
        learn_names(draft, draft->lines.items[i].text, !is_faulty);
    }
    LIST_EACH (int, index, faulty)
        parted[*index] = keep_unglued(draft, draft->lines.items[*index].text);
    LIST_EACH (int, index, faulty)
        if (parted[*index])
            learn_names(draft, parted[*index], true);
    if (!draft->dialect->glued_keywords && is_8k(draft, parted))
        draft->dialect = &dialect_8k;
    apply_unglued(draft, parted);
    free(parted);
    LIST_FREE(faulty);
}
