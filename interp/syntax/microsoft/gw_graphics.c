// GW-BASIC's statements for the screen and for drawing on it.
#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"

static void expect_operand(Parser *parser) {
    if (at_statement_end(parser))
        fail(parser, ERROR_MISSING_OPERAND, "expected a value, but the statement ends");
}

// arguments = [expression] {"," [expression]}
// Stops after `limit` of them, and a comma after the last. Says whether it ended on a comma.
static bool parse_arguments(Parser *parser, Node *call, int limit) {
    bool after_comma = false;
    for (int count = 0; count < limit && !at_statement_end(parser); count++) {
        gw_add_argument(parser, call, gw_optional_expression(parser));
        if (!(after_comma = accept_symbol(parser, ',')))
            break;
    }
    return after_comma;
}

// LOCATE arguments | CLS [expression] [","]
static void parse_locate_or_cls(Parser *parser) {
    Node *call = gw_open_call(parser, statement_keyword(parser));
    parse_arguments(parser, call, call->keyword == KEYWORD_CLS ? 1 : 5);
    expect_statement_end(parser);
    add_action(parser, call);
}

// COLOR arguments
static void parse_color(Parser *parser) {
    Node *call = gw_open_call(parser, KEYWORD_COLOR);
    bool after_comma = parse_arguments(parser, call, 3);
    while (after_comma && accept_symbol(parser, ','))
        continue;
    if (after_comma)
        expect_operand(parser);
    if (after_comma || !call->child)
        fail(parser, ERROR_ILLEGAL_CALL, "COLOR takes one to three values");
    add_action(parser, call);
}

// SCREEN arguments
static void parse_screen(Parser *parser) {
    Node *call = gw_open_call(parser, HIDDEN_SCREEN_MODE);
    expect_operand(parser);
    if (parse_arguments(parser, call, 4))
        expect_operand(parser);
    add_action(parser, call);
}

// (CIRCLE | DRAW | PAINT | PRESET | PSET | VIEW | WINDOW) anything
static noreturn void parse_graphics(Parser *parser) {
    const char *name = keywords[statement_keyword(parser)].text;
    fail_unsupported(parser, arena_format(&parser->program->nodes, "graphics (%s)", name));
}

// VIEW PRINT [expression TO expression]
static void parse_view(Parser *parser) {
    if (!accept_keyword(parser, KEYWORD_PRINT))
        parse_graphics(parser);
    Node *call = gw_open_call(parser, HIDDEN_VIEW_PRINT);
    add_action(parser, gw_add_arguments(parser, call, at_statement_end(parser) ? "" : "ete"));
}

// PALETTE [expression "," expression]
static void parse_palette(Parser *parser) {
    if (at_keyword(parser, KEYWORD_USING))
        fail_unsupported(parser, "PALETTE USING");
    Node *call = gw_open_call(parser, KEYWORD_PALETTE);
    add_action(parser, gw_add_arguments(parser, call, at_statement_end(parser) ? "" : "e,e"));
}

const StatementRow gw_graphics_statements[] = {
    {KEYWORD_LOCATE, parse_locate_or_cls},
    {KEYWORD_CLS, parse_locate_or_cls},
    {KEYWORD_COLOR, parse_color},
    {KEYWORD_SCREEN, parse_screen},
    {KEYWORD_VIEW, parse_view},
    {KEYWORD_PALETTE, parse_palette},
    {KEYWORD_CIRCLE, parse_graphics},
    {KEYWORD_DRAW, parse_graphics},
    {KEYWORD_PAINT, parse_graphics},
    {KEYWORD_PRESET, parse_graphics},
    {KEYWORD_PSET, parse_graphics},
    {KEYWORD_WINDOW, parse_graphics},
    {0},
};
