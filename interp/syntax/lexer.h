// One line of text to tokens.
#pragma once

#include <stdint.h>

#include "base/keywords.h"
#include "base/list.h"

typedef enum {
    TOKEN_END,     // of the line
    TOKEN_COMMENT, // from REM or ' to the end of the line
    TOKEN_KEYWORD, // a word that GW-BASIC or QBasic reserves
    TOKEN_NAME,    // with its sigil; IBasic's keywords are names too, and may be used as such
    TOKEN_NUMBER,
    TOKEN_STRING, // with its quotes; the closing one may be missing
    TOKEN_DATA,   // what follows the keyword DATA
    TOKEN_SYMBOL, // any other single character
} TokenKind;

typedef struct {
    TokenKind kind;
    int start, length; // in the line's text
    Keyword keyword;   // the word that it spells, if any
    char symbol;       // NUL in other kinds
    bool overflow;     // of a number
    bool is_line;      // a number that stands where GW-BASIC expects a line's
    Type type;
    long double real;
    int64_t whole;
} Token;

typedef LIST(Token) Tokens;

// Replaces the tokens by those of the text from `start` on. The last is always TOKEN_END.
void lex_line(Tokens *tokens, const char *text, int start, Family family);
