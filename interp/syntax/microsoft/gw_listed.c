#include "syntax/microsoft/gw_listed.h"

#include <ctype.h>
#include <string.h>

#include "number/format.h"
#include "number/scan.h"
#include "syntax/lexer.h"

static void add_capitals(Buffer *line, const char *text, int length) {
    for (int i = 0; i < length; i++)
        buffer_add_byte(line, toupper((unsigned char)text[i]));
}

// A number is listed from its value, unless that would change it.
static void add_number(Buffer *line, const char *text, const Token *token) {
    char listed[NUMBER_TEXT_SIZE];
    int length = number_format_listed(listed, token->real, token->type);
    if (token->is_line)
        buffer_format(line, "%d", (int)token->whole);
    else if (*text == '&' && !token->overflow)
        buffer_format(line, toupper((unsigned char)text[1]) == 'H' ? "&H%X" : "&O%o",
                      (unsigned)token->whole & UINT16_MAX);
    else if (*text == '&' || number_parse(listed, length).value != token->real)
        add_capitals(line, text, token->length);
    else
        buffer_add(line, listed, (size_t)length);
}

static void add_token(Buffer *line, const char *text, const Token *token) {
    int capitals = token->kind == TOKEN_NAME || token->keyword == KEYWORD_USR ? token->length
                   : token->kind == TOKEN_COMMENT && *text != '\''            ? (int)strlen("REM")
                                                                              : 0;
    if (token->kind == TOKEN_KEYWORD && token->keyword != KEYWORD_USR) {
        buffer_add_string(line, keywords[token->keyword].text);
    } else if (token->kind == TOKEN_NUMBER) {
        add_number(line, text, token);
    } else {
        add_capitals(line, text, capitals);
        buffer_add(line, text + capitals, (size_t)(token->length - capitals));
    }
}

// A word that touches a name or a number gets a blank. ELSE hides a colon, and so needs none.
static bool needs_blank(const Token *left, const Token *right) {
    bool left_is_word = left->kind == TOKEN_KEYWORD && left->keyword != KEYWORD_FN &&
                        left->keyword != KEYWORD_TAB && left->keyword != KEYWORD_SPC;
    bool right_is_value = right->kind == TOKEN_NAME || right->kind == TOKEN_NUMBER;
    if (right->keyword == KEYWORD_ELSE && left->kind == TOKEN_NUMBER)
        return false;
    return right->kind == TOKEN_KEYWORD
               ? left_is_word || left->kind == TOKEN_NAME || left->kind == TOKEN_NUMBER
               : left_is_word && right_is_value;
}

Listing gw_as_listed(const Listing *listing) {
    Listing copy = {.dialect = listing->dialect, .codepage = listing->codepage};
    Tokens tokens = {0};
    LIST_EACH (Line, line, listing->lines) {
        Buffer text = {0};
        int done = 0;
        line_number_of(line->text, &done);
        buffer_add(&text, line->text, (size_t)done);
        lex_line(&tokens, line->text, done, FAMILY_GW);
        LIST_EACH (Token, token, tokens) {
            buffer_add(&text, line->text + done, (size_t)(token->start - done));
            if (token->start == done && token > tokens.items && needs_blank(token - 1, token))
                buffer_add_byte(&text, ' ');
            add_token(&text, line->text + token->start, token);
            done = token->start + token->length;
        }
        listing_append(&copy, (Line){.text = text.bytes, .number = line->number});
        buffer_free(&text);
    }
    LIST_FREE(tokens);
    return copy;
}
