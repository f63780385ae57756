#include "syntax/microsoft/qb_extension.h"

#include <string.h>

// Pairs of tokens. An empty second stands for any name.
static const struct {
    const char *first, *second, *feature;
} marks[] = {
    {"CALL", "ABSOLUTE", "machine code (CALL ABSOLUTE)"},
    {"CALL", "INTERRUPT", "QuickBASIC's library (CALL INTERRUPT)"},
    {"CALL", "INTERRUPTX", "QuickBASIC's library (CALL INTERRUPTX)"},
    {"DECLARE", "LIBRARY", "QB64's DECLARE LIBRARY"},
    {"DECLARE", "DYNAMIC", "QB64's DECLARE DYNAMIC LIBRARY"},
    {"DIM", "AS", "FreeBASIC's DIM AS"},
    {"SHARED", "AS", "FreeBASIC's DIM SHARED AS"},
    {"BYREF", "", "FreeBASIC's BYREF"},
    {"REDIM", "PRESERVE", "FreeBASIC's REDIM PRESERVE"},
    {"OPTION", "EXPLICIT", "FreeBASIC's OPTION EXPLICIT"},
    {"EXIT", "WHILE", "EXIT WHILE, of QB64 and FreeBASIC,"},
};

static void refuse_at(Parser *parser) {
    Parser ahead = *parser;
    const Token *token = advance(&ahead), *next = peek(&ahead);
    bool joins_word = next->start == token->start + 1 &&
                      (next->kind == TOKEN_NAME || next->kind == TOKEN_KEYWORD);
    const char *owner = !joins_word                           ? NULL
                        : token->symbol == '_'                ? "QB64's _"
                        : token->symbol == '$' && !parser->at ? "QB64's $"
                        : token->symbol == '#' && !parser->at ? "FreeBASIC's #"
                                                              : NULL;
    if (owner)
        fail_unsupported(
            parser, arena_format(&parser->program->nodes, "%s%s", owner, token_name(parser, next)));
    if (token->kind == TOKEN_COMMENT) {
        const char *text = token_name(parser, token);
        text += *text == '\'' ? 1 : strlen("REM");
        if (!strncmp(text + strspn(text, " \t"), "$INCLUDE", strlen("$INCLUDE")))
            fail_unsupported(parser, "$INCLUDE");
    }
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (at_word(parser, marks[i].first) &&
            (*marks[i].second ? at_word(&ahead, marks[i].second) : next->kind == TOKEN_NAME))
            fail_unsupported(parser, marks[i].feature);
}

void qb_refuse_extensions(Parser *parser, void *context) {
    (void)context;
    for (; peek(parser)->kind != TOKEN_END; advance(parser))
        refuse_at(parser);
    parser->at = 0;
}
