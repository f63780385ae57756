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
        add_child(parser, call, gw_optional_expression(parser));
        if (accept_symbol(parser, ')')) // the original takes it for a comma that may also come last
            after_comma = !at_statement_end(parser);
        else if (!(after_comma = accept_symbol(parser, ',')))
            break;
    }
    if (!after_comma && !at_statement_end(parser))
        fail(parser, ERROR_ILLEGAL_CALL, "expected ',' or the end of the statement");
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
    for (bool goes_on = parse_arguments(parser, call, 5); goes_on;
         goes_on = accept_symbol(parser, ',')) {
        expect_operand(parser);
        gw_optional_expression(parser);
    }
    add_action(parser, call);
}

// point = [STEP] pair
// pair = "(" expression "," expression ")"
static void parse_point(Parser *parser) {
    bool is_step = accept_keyword(parser, KEYWORD_STEP);
    Node *call = gw_add_arguments(parser, gw_open_call(parser, HIDDEN_GRAPHICS_POINT), "(e,e)");
    add_action(parser, add_child(parser, call, make_integer(parser, is_step)));
}

// Starts a statement that draws. Without a point of its own, a "-" continues from the last.
static void parse_first_point(Parser *parser) {
    add_command(parser, HIDDEN_GRAPHICS_BEGIN);
    if (!at_symbol(parser, '-'))
        parse_point(parser);
}

// options = {"," [expression]}, of which the last is not left out
static Node *add_options(Parser *parser, Node *call, int limit) {
    for (int count = 0; count < limit && !at_statement_end(parser); count++) {
        expect_symbol(parser, ',');
        add_child(parser, call, gw_expression_if(parser, !at_symbol(parser, ',')));
    }
    return call;
}

// (PSET | PRESET) point options
static void parse_pset(Parser *parser) {
    bool erases = statement_keyword(parser) == KEYWORD_PRESET;
    parse_first_point(parser);
    Node *call = add_options(parser, gw_open_call(parser, KEYWORD_PSET), 1);
    add_action(parser,
               erases && !call->child ? add_child(parser, call, make_integer(parser, 0)) : call);
}

// LINE [point] "-" point ["," [expression] ["," ["B" ["F"]] ["," expression]]]
void gw_graphics_line(Parser *parser) {
    parse_first_point(parser);
    expect_symbol(parser, '-');
    parse_point(parser);
    add_action(parser, add_options(parser, gw_open_call(parser, HIDDEN_GRAPHICS_INK), 1));
    int shape = 0;
    if (!at_statement_end(parser)) {
        expect_symbol(parser, ',');
        shape = accept_word(parser, "BF")  ? 2
                : accept_word(parser, "B") ? 1 + accept_word(parser, "F")
                                           : 0;
        if (!shape && !at_symbol(parser, ','))
            fail_expecting(parser, "B, BF or ','");
    }
    Node *style = gw_expression_if(parser, accept_symbol(parser, ','));
    add_command(parser, KEYWORD_LINE, make_integer(parser, shape), style);
}

// CIRCLE point "," expression options
static void parse_circle(Parser *parser) {
    parse_first_point(parser);
    Node *call = gw_add_arguments(parser, gw_open_call(parser, KEYWORD_CIRCLE), ",e");
    add_action(parser, add_options(parser, call, 4));
}

// PAINT point options
static void parse_paint(Parser *parser) {
    parse_first_point(parser);
    add_action(parser, add_options(parser, gw_open_call(parser, KEYWORD_PAINT), 3));
}

// DRAW expression
static void parse_draw(Parser *parser) {
    add_command(parser, HIDDEN_GRAPHICS_BEGIN);
    add_command(parser, KEYWORD_DRAW, parse_expression(parser));
}

// GET point "-" point "," name | PUT point "," name ["," (PSET | PRESET | AND | OR | XOR)]
bool gw_graphics_picture(Parser *parser) {
    if (!at_symbol(parser, '(') && !at_keyword(parser, KEYWORD_STEP))
        return false;
    bool gets = statement_keyword(parser) == KEYWORD_GET;
    parse_first_point(parser);
    if (gets) {
        expect_symbol(parser, '-');
        parse_point(parser);
    }
    expect_symbol(parser, ',');
    Node *array = parser->grammar->array(parser);
    array->kind = NODE_ELEMENT;
    if (gets) {
        add_command(parser, HIDDEN_GRAPHICS_GET, array);
        return true;
    }
    Keyword action = KEYWORD_XOR;
    if (!at_statement_end(parser)) {
        expect_symbol(parser, ',');
        action = peek(parser)->keyword;
        if (!KEYWORD_IS_ONE_OF(action, KEYWORD_PSET, KEYWORD_PRESET, KEYWORD_AND, KEYWORD_OR,
                               KEYWORD_XOR))
            fail_expecting(parser, "PSET, PRESET, AND, OR or XOR");
        advance(parser);
    }
    add_command(parser, HIDDEN_GRAPHICS_PUT, array, make_integer(parser, (int)action));
    return true;
}

// WINDOW [[SCREEN] pair "-" pair] | VIEW [[SCREEN] pair "-" pair options]
// VIEW PRINT [expression TO expression]
static void parse_view_or_window(Parser *parser) {
    Keyword name = statement_keyword(parser);
    if (name == KEYWORD_VIEW && accept_keyword(parser, KEYWORD_PRINT)) {
        Node *call = gw_open_call(parser, HIDDEN_VIEW_PRINT);
        add_action(parser, gw_add_arguments(parser, call, at_statement_end(parser) ? "" : "ete"));
        return;
    }
    add_command(parser, HIDDEN_GRAPHICS_BEGIN);
    bool has_corners = !at_statement_end(parser);
    Node *call = gw_open_call(parser, name);
    add_child(parser, call, make_integer(parser, accept_keyword(parser, KEYWORD_SCREEN)));
    if (has_corners)
        gw_add_arguments(parser, call, "(e,e)-(e,e)");
    add_action(parser, add_options(parser, call, name == KEYWORD_VIEW ? 2 : 0));
}

// PALETTE [expression "," expression | USING element]
static void parse_palette(Parser *parser) {
    if (accept_keyword(parser, KEYWORD_USING)) {
        Node *first = parse_place(parser);
        if (first->kind != NODE_ELEMENT && !parser->grammar->loose_using)
            fail_expecting(parser, "a subscript");
        first->kind = NODE_ELEMENT;
        add_command(parser, HIDDEN_PALETTE_USING, first);
        return;
    }
    Node *call = gw_open_call(parser, KEYWORD_PALETTE);
    add_action(parser, gw_add_arguments(parser, call, at_statement_end(parser) ? "" : "e,e"));
}

const StatementRow gw_graphics_statements[] = {
    {KEYWORD_LOCATE, parse_locate_or_cls},
    {KEYWORD_CLS, parse_locate_or_cls},
    {KEYWORD_COLOR, parse_color},
    {KEYWORD_SCREEN, parse_screen},
    {KEYWORD_PALETTE, parse_palette},
    {KEYWORD_VIEW, parse_view_or_window},
    {KEYWORD_WINDOW, parse_view_or_window},
    {KEYWORD_PSET, parse_pset},
    {KEYWORD_PRESET, parse_pset},
    {KEYWORD_CIRCLE, parse_circle},
    {KEYWORD_PAINT, parse_paint},
    {KEYWORD_DRAW, parse_draw},
    {0},
};
