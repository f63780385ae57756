#include "syntax/microsoft/gw_expression.h"

#include <string.h>

enum {
    BINDS_IMP = 1,
    BINDS_EQV,
    BINDS_XOR,
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_MOD,
    BINDS_QUOTIENT,
    BINDS_PRODUCT,
    BINDS_POWER
};

enum { NAME_LIMIT = 40 }; // the letters of a name that count

const OperatorRow gw_operators[] = {
    {"^", OPERATOR_POWER, BINDS_POWER},
    {"*", OPERATOR_MULTIPLY, BINDS_PRODUCT},
    {"/", OPERATOR_DIVIDE, BINDS_PRODUCT},
    {"\\", OPERATOR_QUOTIENT, BINDS_QUOTIENT},
    {"MOD", OPERATOR_REMAINDER, BINDS_MOD},
    {"+", OPERATOR_ADD, BINDS_SUM},
    {"-", OPERATOR_SUBTRACT, BINDS_SUM},
    {"<=>", OPERATOR_UNEQUAL, BINDS_COMPARISON},
    {"<>=", OPERATOR_UNEQUAL, BINDS_COMPARISON},
    {"=<>", OPERATOR_UNEQUAL, BINDS_COMPARISON},
    {"=><", OPERATOR_UNEQUAL, BINDS_COMPARISON},
    {"><=", OPERATOR_UNEQUAL, BINDS_COMPARISON},
    {">=<", OPERATOR_UNEQUAL, BINDS_COMPARISON},
    {"<>", OPERATOR_UNEQUAL, BINDS_COMPARISON},
    {"><", OPERATOR_UNEQUAL, BINDS_COMPARISON},
    {"<=", OPERATOR_NOT_GREATER, BINDS_COMPARISON},
    {"=<", OPERATOR_NOT_GREATER, BINDS_COMPARISON},
    {">=", OPERATOR_NOT_LESS, BINDS_COMPARISON},
    {"=>", OPERATOR_NOT_LESS, BINDS_COMPARISON},
    {"=", OPERATOR_EQUAL, BINDS_COMPARISON},
    {"<", OPERATOR_LESS, BINDS_COMPARISON},
    {">", OPERATOR_GREATER, BINDS_COMPARISON},
    {"AND", OPERATOR_AND, BINDS_AND},
    {"OR", OPERATOR_OR, BINDS_OR},
    {"XOR", OPERATOR_XOR, BINDS_XOR},
    {"EQV", OPERATOR_XOR, BINDS_EQV},
    {"IMP", OPERATOR_OR, BINDS_IMP},
    {0},
};

// A EQV B is (NOT A) XOR B, and A IMP B is (NOT A) OR B. A <=> B is always true, and so becomes
// (A <> B) <= 0, which still works out both.
Node *gw_combine(Parser *parser, const OperatorRow *row, Node *node) {
    if (row->precedence == BINDS_COMPARISON && strlen(row->spelling) == 3)
        return make_operator(parser, OPERATOR_NOT_GREATER, node, make_integer(parser, 0));
    if (row->precedence > BINDS_EQV)
        return node;
    Node *left = node->child, *right = left->next;
    left->next = node->child = NULL;
    add_child(parser, node, make_operator(parser, OPERATOR_COMPLEMENT, left, NULL));
    return node_add(node, right);
}

bool gw_follows_colon(const Parser *parser) {
    return parser->at == 1 || parser->tokens.items[parser->at - 2].symbol == ':';
}

Node *gw_expression_if(Parser *parser, bool is_there) {
    return is_there ? parse_expression(parser) : make_node(parser, NODE_OMITTED);
}

Node *gw_optional_expression(Parser *parser) {
    return gw_expression_if(parser, !at_symbol(parser, ',') && !at_statement_end(parser));
}

Node *gw_open_call(Parser *parser, Keyword builtin) {
    return open_node(parser, make_call(parser, builtin));
}

Node *gw_add_arguments(Parser *parser, Node *call, const char *pattern) {
    for (; *pattern; pattern++) {
        if (*pattern == '#')
            accept_symbol(parser, '#');
        if (strchr("#ep", *pattern))
            add_child(parser, call, (*pattern == 'p' ? parse_place : parse_expression)(parser));
        else if (*pattern == 't')
            expect_keyword(parser, KEYWORD_TO);
        else
            expect_symbol(parser, *pattern);
    }
    return call;
}

Node *gw_variable(Parser *parser) {
    if (peek(parser)->kind != TOKEN_NAME)
        fail_expecting(parser, "a variable");
    Node *node = make_node(parser, NODE_VARIABLE);
    const char *name = node->name = token_name(parser, advance(parser));
    size_t stem = strcspn(name, SIGILS);
    if (stem > NAME_LIMIT)
        node->name = arena_format(&parser->program->nodes, "%.*s%s", NAME_LIMIT, name, name + stem);
    return node;
}

// place = name [('(' | '[') expression {',' expression} (')' | ']')]
Node *gw_place(Parser *parser) {
    Node *node = gw_variable(parser);
    if (!accept_symbol(parser, '(') && !accept_symbol(parser, '['))
        return node;
    open_node(parser, node)->kind = NODE_ELEMENT;
    add_list(parser, node, parse_expression);
    if (!accept_symbol(parser, ']'))
        expect_symbol(parser, ')');
    return close_node(parser);
}

bool gw_at_line_number(const Parser *parser) {
    const Token *token = peek(parser);
    return parser_dialect(parser)->numbered_lines
               ? token->is_line
               : token->kind == TOKEN_NUMBER || token->kind == TOKEN_NAME;
}

// Where lines need no numbers, a number is only a label's name. Even there 0 has a meaning of its
// own, as in ON ERROR GOTO 0.
Node *gw_line_number(Parser *parser) {
    bool is_label = !parser_dialect(parser)->numbered_lines;
    if (!gw_at_line_number(parser))
        fail_expecting(parser, is_label ? "a label" : "a line number");
    Node *node = make_node(parser, NODE_LINE);
    const Token *token = advance(parser);
    node->whole = is_label ? token->kind == TOKEN_NAME || token->real != 0 : token->whole;
    if (is_label)
        node->name = token->kind == TOKEN_NAME
                         ? token_name(parser, token)
                         : arena_format(&parser->program->nodes, "%.17Lg", token->real);
    return node;
}

// arguments = '(' expression {',' expression} ')'
static void arguments(Parser *parser, Node *call, Keyword keyword) {
    open_after(parser, NULL); // a call that stood alone would be taken for a statement
    open_node(parser, call);
    expect_symbol(parser, '(');
    do {
        bool is_file =
            KEYWORD_IS_ONE_OF(keyword, KEYWORD_INPUT_TEXT, KEYWORD_IOCTL_TEXT, KEYWORD_VARPTR) &&
            accept_symbol(parser, '#');
        bool is_place = keyword == KEYWORD_VARPTR || keyword == KEYWORD_VARPTR_TEXT;
        if (is_place && is_file)
            fail_unsupported(parser, "VARPTR of a file");
        add_child(parser, call, is_place ? parse_place(parser) : parse_expression(parser));
    } while (accept_symbol(parser, ','));
    expect_symbol(parser, ')');
    close_node(parser);
    close_node(parser);
}

// function = FN name [arguments] | value keyword | RND [arguments] | function keyword arguments
static Node *function(Parser *parser) {
    Keyword keyword = peek(parser)->keyword;
    Node *call = make_call(parser, keyword);
    advance(parser);
    if (keyword == KEYWORD_FN) {
        call->kind = NODE_FN;
        call->name = gw_variable(parser)->name;
    }
    bool optional = keyword == KEYWORD_FN || keyword == KEYWORD_RND;
    if (optional ? at_symbol(parser, '(')
                 : keyword_has(keyword, parser_dialect(parser)->family, IS_FUNCTION))
        arguments(parser, call, keyword);
    return call;
}

static Node *number(Parser *parser) {
    const Token *token = peek(parser);
    if (token->overflow && !parser_dialect(parser)->soft_errors)
        fail(parser, ERROR_OVERFLOW, "the number does not fit its type");
    if (token->overflow && token->type == TYPE_INTEGER)
        fail(parser, ERROR_OVERFLOW, "the number does not fit 16 bits");
    return parse_literal(parser);
}

static Node *prefixed(Parser *parser, Operator operation, int precedence) {
    Position where = here(parser);
    advance(parser);
    Node *node = make_operator(parser, operation, parse_operators(parser, precedence), NULL);
    node->where = where;
    return node;
}

// operand = number | string | place | function | '(' expression ')' | ('+' | '-' | NOT) operand
Node *gw_operand(Parser *parser) {
    while (accept_symbol(parser, '+'))
        continue;
    const Token *token = peek(parser);
    if (token->kind == TOKEN_NUMBER)
        return number(parser);
    if (token->kind == TOKEN_STRING)
        return parse_literal(parser);
    if (token->kind == TOKEN_NAME)
        return parse_place(parser);
    if (token->symbol == '-')
        return prefixed(parser, OPERATOR_NEGATE, BINDS_POWER);
    if (token->keyword == KEYWORD_NOT)
        return prefixed(parser, OPERATOR_COMPLEMENT, BINDS_COMPARISON);
    if (token->keyword == KEYWORD_FN ||
        keyword_has(token->keyword, parser_dialect(parser)->family, IS_FUNCTION | IS_VALUE))
        return function(parser);
    open_after(parser, NULL); // so that a missing value is not taken for a missing comma
    if (at_statement_end(parser))
        fail(parser, ERROR_MISSING_OPERAND, "expected a value, but the statement ends");
    if (!accept_symbol(parser, '('))
        fail_expecting(parser, "a value");
    close_node(parser);
    Node *inner = open_after(parser, parse_expression(parser));
    expect_symbol(parser, ')');
    close_node(parser);
    inner->is_bracketed = true;
    return inner;
}

Node *gw_jump(Parser *parser, NodeKind kind) {
    Node *jump = make_node(parser, kind);
    return node_add(jump, gw_line_number(parser));
}
