// GW-BASIC's jumps, loops and error handling.
#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"

static NodeKind jump_kind(Keyword keyword) {
    return keyword == KEYWORD_GOTO ? NODE_GOTO : NODE_GOSUB;
}

// (GOTO | GOSUB) line
static void jump(Parser *parser) {
    add_action(parser, gw_jump(parser, jump_kind(statement_keyword(parser))));
}

// RETURN [line]
static void return_statement(Parser *parser) {
    Node *node =
        node_new(parser->program, NODE_RETURN, LIST_LAST(parser->program->statements).where);
    add_action(parser, gw_at_line_number(parser) ? node_add(node, gw_line_number(parser)) : node);
}

// ON expression (GOTO | GOSUB) [line] {',' [line]}
static void on_choice(Parser *parser) {
    Node *node = make_node(parser, NODE_ON);
    add_action(parser, add_child(parser, node, parse_expression(parser)));
    if (!at_keyword(parser, KEYWORD_GOTO) && !at_keyword(parser, KEYWORD_GOSUB))
        fail_expecting(parser, "GOTO or GOSUB");
    NodeKind kind = jump_kind(advance(parser)->keyword);
    do
        add_child(parser, node,
                  gw_at_line_number(parser)
                      ? gw_jump(parser, kind)
                      : node_make_fault(make_node(parser, NODE_FAULT), ERROR_SYNTAX,
                                        "expected a line number"));
    while (accept_symbol(parser, ','));
}

// ON ERROR GOTO line | ON event GOSUB line | ON expression ...
static void on(Parser *parser) {
    switch (peek(parser)->keyword) {
    case KEYWORD_ERROR:
        advance(parser);
        expect_keyword(parser, KEYWORD_GOTO);
        add_command(parser, HIDDEN_ON_ERROR, gw_line_number(parser));
        break;
    case KEYWORD_TIMER:
    case KEYWORD_KEY:
    case KEYWORD_PLAY:
    case KEYWORD_PEN:
    case KEYWORD_STRIG:
    case KEYWORD_COM: gw_on_event(parser); break;
    default: on_choice(parser);
    }
}

// RESUME [NEXT | 0 | line]
static void resume(Parser *parser) {
    Node *node =
        node_new(parser->program, NODE_RESUME, LIST_LAST(parser->program->statements).where);
    node->whole = accept_keyword(parser, KEYWORD_NEXT);
    Node *line = node->whole || at_statement_end(parser) ? NULL : gw_line_number(parser);
    expect_statement_end(parser);
    add_action(parser, line && line->whole ? node_add(node, line) : node);
}

// FOR variable '=' expression TO expression [STEP expression]
static void for_statement(Parser *parser) {
    Node *node = open_node(parser, make_node(parser, NODE_FOR));
    gw_add_arguments(parser, node_add(node, gw_variable(parser)), "=ete");
    add_child(parser, node,
              accept_keyword(parser, KEYWORD_STEP) ? parse_expression(parser)
                                                   : make_integer(parser, 1));
    expect_statement_end(parser);
    add_action(parser, node);
}

// NEXT [variable] {',' [variable]}
// Each gets a statement, since a loop that is skipped goes on after its own.
static void next(Parser *parser) {
    int origin = LIST_LAST(parser->program->statements).origin;
    for (;;) {
        Node *node = open_node(parser, make_node(parser, NODE_NEXT));
        if (at_statement_end(parser))
            node->where = LIST_LAST(parser->program->statements).where;
        else
            node_add(node, gw_variable(parser));
        add_action(parser, node);
        if (!accept_symbol(parser, ','))
            return;
        begin_statement(parser);
        LIST_LAST(parser->program->statements).origin = origin;
    }
}

// WHILE expression | WEND
// Both are plain jumps. Their keywords tell gw_link to pair them.
static void while_or_wend(Parser *parser) {
    Keyword keyword = statement_keyword(parser);
    Node *node = node_new(parser->program, keyword == KEYWORD_WHILE ? NODE_JUMP_UNLESS : NODE_JUMP,
                          LIST_LAST(parser->program->statements).where);
    open_node(parser, node)->keyword = keyword;
    if (keyword == KEYWORD_WHILE)
        add_child(parser, node, parse_expression(parser));
    else
        expect_statement_end(parser);
    add_action(parser, node);
}

const StatementRow gw_control_statements[] = {
    {KEYWORD_GOTO, jump},
    {KEYWORD_GOSUB, jump},
    {KEYWORD_RETURN, return_statement},
    {KEYWORD_ON, on},
    {KEYWORD_RESUME, resume},
    {KEYWORD_FOR, for_statement},
    {KEYWORD_NEXT, next},
    {KEYWORD_WHILE, while_or_wend},
    {KEYWORD_WEND, while_or_wend},
    {0},
};
