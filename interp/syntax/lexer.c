#include "syntax/lexer.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "listing/listing.h"
#include "number/scan.h"

static bool is_letter(char c) {
    return isalpha((unsigned char)c);
}

static bool is_digit(char c) {
    return isdigit((unsigned char)c);
}

static int word_length(const char *text, char joiner) {
    int length = 0;
    while (is_letter(text[length]) || is_digit(text[length]) || text[length] == joiner)
        length++;
    return length;
}

static Token make(TokenKind kind, size_t length) {
    return (Token){.kind = kind, .length = (int)length};
}

static Token make_keyword(Keyword keyword, int length) {
    return (Token){.kind = TOKEN_KEYWORD, .length = length, .keyword = keyword};
}

static Token string_token(const char *text) {
    size_t inside = strcspn(text + 1, "\"");
    return make(TOKEN_STRING, 1 + inside + (text[1 + inside] == '"'));
}

static Token data_token(const char *text) {
    int length = 0;
    while (text[length] && text[length] != ':')
        length += text[length] == '"' ? string_token(text + length).length : 1;
    return make(TOKEN_DATA, length);
}

// GO TO may hold any number of blanks, GO SUB only one.
static Token spaced_jump(const char *text) {
    int gap = (int)strspn(text + 2, " ");
    if (!strncasecmp(text + 2 + gap, "TO", 2) && !is_letter(text[4 + gap]))
        return make_keyword(KEYWORD_GOTO, 4 + gap);
    if (!strncasecmp(text + 2, " SUB", 4) && !is_letter(text[6]))
        return make_keyword(KEYWORD_GOSUB, 6);
    return make(TOKEN_NAME, 2 + (type_of_sigil(text[2]) != TYPE_NONE));
}

// A keyword counts only as a whole word, except for FN and USR, which start one.
static Token gw_word(const char *text) {
    if (!strncasecmp(text, "FN", 2))
        return make_keyword(KEYWORD_FN, 2);
    if (!strncasecmp(text, "USR", 3))
        return make_keyword(KEYWORD_USR, 3 + is_digit(text[3]));
    int length = word_length(text, '.');
    if (length == 2 && !strncasecmp(text, "GO", 2))
        return spaced_jump(text);
    for (int tail = text[length] == '$' || text[length] == '('; tail >= 0; tail--) {
        Keyword keyword = keyword_find(text, length + tail, FAMILY_GW, HAS_ROLE);
        if (keyword == KEYWORD_REM)
            return make(TOKEN_COMMENT, strlen(text));
        if (keyword != NO_KEYWORD)
            return make_keyword(keyword, length + tail);
    }
    return make(TOKEN_NAME, length + (type_of_sigil(text[length]) != TYPE_NONE));
}

// Only digits count, with any blanks among them, and only while another could not pass 65529.
static Token line_token(const char *text) {
    Token token = {TOKEN_NUMBER, .is_line = true, .type = TYPE_SINGLE};
    for (int at = 0; is_digit(text[at]) && token.whole <= LAST_LINE_NUMBER / 10;) {
        token.whole = token.whole * 10 + text[at] - '0';
        token.length = ++at;
        at += (int)strspn(text + at, " \t");
    }
    token.real = (double)token.whole;
    return token;
}

// Digits are line numbers from one of these words up to the next word, name or colon.
static bool expects_lines(const Token *token, bool did) {
    if (token->kind != TOKEN_KEYWORD)
        return did && token->kind != TOKEN_NAME && token->symbol != ':';
    return KEYWORD_IS_ONE_OF(token->keyword, KEYWORD_GOTO, KEYWORD_GOSUB, KEYWORD_THEN,
                             KEYWORD_ELSE, KEYWORD_RETURN, KEYWORD_RESUME, KEYWORD_RESTORE,
                             KEYWORD_RUN, KEYWORD_ERL, KEYWORD_LIST, KEYWORD_LLIST, KEYWORD_DELETE,
                             KEYWORD_EDIT, KEYWORD_AUTO, KEYWORD_RENUM);
}

static Token number_token(ParsedNumber number) {
    Token token = number.length ? make(TOKEN_NUMBER, number.length) : make(TOKEN_SYMBOL, 1);
    token.type = number.type;
    token.real = number.value;
    token.whole = is_integer(number.type) ? (int64_t)number.value : 0;
    token.overflow = number.overflow;
    return token;
}

static Token gw_token(const char *text, int left, bool in_lines) {
    if (in_lines && (is_digit(*text) || *text == '.'))
        return *text == '.' ? make(TOKEN_SYMBOL, 1) : line_token(text);
    if (is_letter(*text))
        return gw_word(text);
    if (*text == '?')
        return make_keyword(KEYWORD_PRINT, 1);
    if (!is_digit(*text) && *text != '.' && *text != '&')
        return make(TOKEN_SYMBOL, 1);
    return number_token(number_parse(text, left));
}

static Token ibasic_number(const char *text) {
    bool is_hex = !strncasecmp(text, "0x", 2) && isxdigit((unsigned char)text[2]);
    char *whole_end = NULL, *real_end = NULL;
    Token token = make(TOKEN_NUMBER, 0);
    token.real = strtod(text, &real_end);
    errno = 0;
    uint64_t whole = strtoull(text, &whole_end, is_hex ? 16 : 10);
    if (errno || (!is_hex && real_end > whole_end)) {
        token.type = TYPE_DOUBLE;
        token.length = (int)(real_end - text);
        token.overflow = isinf(token.real);
        return token;
    }
    bool fits_int = whole <= (is_hex ? UINT32_MAX : INT32_MAX);
    token.type = fits_int ? TYPE_INTEGER : whole <= INT64_MAX ? TYPE_INT64 : TYPE_UINT64;
    token.whole = fits_int ? (int32_t)whole : (int64_t)whole;
    token.length = (int)(whole_end - text);
    return token;
}

static Token ibasic_token(const char *text) {
    if (is_digit(*text) || (*text == '.' && is_digit(text[1])))
        return ibasic_number(text);
    if (!is_letter(*text) && *text != '_')
        return make(TOKEN_SYMBOL, 1);
    int length = word_length(text, '_');
    length += text[length] == '$';
    Keyword keyword = keyword_find(text, length, FAMILY_IBASIC, ~0U);
    return keyword == KEYWORD_REM ? make(TOKEN_COMMENT, strlen(text))
                                  : (Token){TOKEN_NAME, .length = length, .keyword = keyword};
}

// A word with a sigil is a name, unless the sigil is a part of the keyword, as in LEFT$.
static Token qbasic_word(const char *text) {
    int length = word_length(text, '.');
    while (text[length] == '_' && isalnum((unsigned char)text[length + 1]))
        length += 1 + word_length(text + length + 1, '.');
    if (length == 2 && !strncasecmp(text, "GO", 2) && spaced_jump(text).keyword)
        return spaced_jump(text);
    int gap = (int)strspn(text + length, " ");
    bool is_tab = !strncasecmp(text, "TAB", 3);
    if (length == 3 && text[length + gap] == '(' && (is_tab || !strncasecmp(text, "SPC", 3)))
        return make_keyword(is_tab ? KEYWORD_TAB : KEYWORD_SPC, length + gap + 1);
    length += text[length] == '$';
    Keyword keyword = keyword_find(text, length, FAMILY_QBASIC, HAS_ROLE);
    if (keyword == KEYWORD_REM)
        return make(TOKEN_COMMENT, strlen(text));
    bool has_sigil = text[length - 1] != '$' && type_of_any_sigil(text[length]);
    if (keyword && keyword != KEYWORD_FN && (!has_sigil || strchr("#&", text[length])))
        return make_keyword(keyword, length);
    return make(TOKEN_NAME, length + has_sigil);
}

static Token qbasic_token(const char *text) {
    if (is_letter(*text))
        return qbasic_word(text);
    if (!is_digit(*text) && *text != '&' &&
        !(*text == '.' && !is_letter(text[1 + strspn(text + 1, " ")])))
        return *text == '?' ? make_keyword(KEYWORD_PRINT, 1) : make(TOKEN_SYMBOL, 1);
    return number_token(number_parse_ieee(text, (int)strcspn(text, " \t:,")));
}

void lex_line(Tokens *tokens, const char *text, int start, Family family) {
    int end = (int)strlen(text);
    bool in_data = false, in_lines = false;
    tokens->count = 0;
    for (int at = start;;) {
        at += (int)strspn(text + at, " \t\n\r");
        const char *rest = text + at;
        Token token = in_data                   ? data_token(rest)
                      : !*rest                  ? make(TOKEN_END, 0)
                      : *rest == '\''           ? make(TOKEN_COMMENT, end - at)
                      : *rest == '"'            ? string_token(rest)
                      : family == FAMILY_GW     ? gw_token(rest, end - at, in_lines)
                      : family == FAMILY_QBASIC ? qbasic_token(rest)
                                                : ibasic_token(rest);
        token.start = at;
        if (token.kind == TOKEN_SYMBOL)
            token.symbol = *rest;
        LIST_PUSH(*tokens, token);
        if (token.kind == TOKEN_END)
            return;
        in_data = token.keyword == KEYWORD_DATA;
        in_lines = expects_lines(&token, in_lines);
        at += token.length;
    }
}
