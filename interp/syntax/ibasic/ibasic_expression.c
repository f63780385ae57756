#include "syntax/ibasic/ibasic_expression.h"

enum { BINDS_OR = 1, BINDS_AND, BINDS_COMPARISON, BINDS_SUM, BINDS_PRODUCT, BINDS_POWER };

const OperatorRow ibasic_operators[] = {
    {"^", OPERATOR_POWER, BINDS_POWER},
    {"*", OPERATOR_MULTIPLY, BINDS_PRODUCT},
    {"/", OPERATOR_DIVIDE, BINDS_PRODUCT},
    {"%", OPERATOR_REMAINDER, BINDS_PRODUCT},
    {"+", OPERATOR_ADD, BINDS_SUM},
    {"-", OPERATOR_SUBTRACT, BINDS_SUM},
    {"<>", OPERATOR_UNEQUAL, BINDS_COMPARISON},
    {"<=", OPERATOR_NOT_GREATER, BINDS_COMPARISON},
    {">=", OPERATOR_NOT_LESS, BINDS_COMPARISON},
    {"=", OPERATOR_EQUAL, BINDS_COMPARISON},
    {"<", OPERATOR_LESS, BINDS_COMPARISON},
    {">", OPERATOR_GREATER, BINDS_COMPARISON},
    {"&", OPERATOR_AND, BINDS_AND},
    {"AND", OPERATOR_AND, BINDS_AND},
    {"||", OPERATOR_XOR, BINDS_OR},
    {"|", OPERATOR_OR, BINDS_OR},
    {"OR", OPERATOR_OR, BINDS_OR},
    {0},
};

const char *ibasic_refusal(Program *program, Keyword keyword) {
    if (!keyword_has(keyword, FAMILY_IBASIC, IS_UNSUPPORTED))
        return NULL;
    return arena_format(&program->nodes,
                        "%s is not supported: only IBasic's console subset runs here, without "
                        "windows, dialogs, files, pointers or DLL calls",
                        keywords[keyword].text);
}

const char *ibasic_name(Parser *parser, const char *wanted) {
    if (peek(parser)->kind != TOKEN_NAME ||
        keyword_has(peek(parser)->keyword, FAMILY_IBASIC, IS_RESERVED))
        fail_expecting(parser, wanted);
    return token_name(parser, advance(parser));
}

Node *ibasic_named_node(Parser *parser, NodeKind kind, const char *wanted) {
    Node *node = make_node(parser, kind);
    node->keyword = peek(parser)->keyword;
    node->name = ibasic_name(parser, wanted);
    return node;
}

// place = name ['[' [list] ']'] {'.' name ['[' list ']']}
// A field is a variable of its own, so A[I].B[J] is the element [I, J] of A.B.
Node *ibasic_place(Parser *parser) {
    Node *node = ibasic_named_node(parser, NODE_VARIABLE, "a variable");
    for (int depth = 0;; depth++) {
        if (accept_symbol(parser, '[') && !accept_symbol(parser, ']')) {
            node->kind = NODE_ELEMENT;
            add_list(parser, node, parse_expression);
            expect_symbol(parser, ']');
        }
        if (depth == NESTING_LIMIT || !accept_symbol(parser, '.'))
            return node;
        const char *field = ibasic_name(parser, "a field");
        node->keyword = NO_KEYWORD;
        node->name = arena_format(&parser->program->nodes, "%s.%s", node->name, field);
    }
}

// call = name '(' [list] ')'
static Node *call(Parser *parser) {
    Node *node = ibasic_named_node(parser, NODE_CALL, "a value");
    advance(parser);
    if (!at_symbol(parser, ')'))
        add_list(parser, node, parse_expression);
    expect_symbol(parser, ')');
    return node;
}

// operand = number | string | place | call | '(' expression ')' | ('+' | '-' | NOT) operand
Node *ibasic_operand(Parser *parser) {
    while (accept_symbol(parser, '+'))
        continue;
    const Token *token = peek(parser);
    if (token->overflow)
        fail(parser, ERROR_OVERFLOW, "the number is too large");
    if (token->kind == TOKEN_STRING &&
        (token->length < 2 || token_text(parser, token)[token->length - 1] != '"'))
        fail(parser, ERROR_SYNTAX, "the string has no closing quote");
    if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING)
        return parse_literal(parser);
    if (accept_symbol(parser, '-'))
        return make_operator(parser, OPERATOR_NEGATE, parse_operators(parser, BINDS_POWER), NULL);
    if (accept_keyword(parser, KEYWORD_NOT)) {
        int reach = at_symbol(parser, '(') ? BINDS_POWER + 1 : BINDS_COMPARISON;
        Node *value = parse_operators(parser, reach);
        return make_operator(parser, OPERATOR_EQUAL, value, make_integer(parser, 0));
    }
    if (token->kind == TOKEN_NAME)
        return peek_ahead(parser, 1)->symbol == '(' ? call(parser) : ibasic_place(parser);
    if (token->symbol == '@' || token->symbol == '#')
        fail_unsupported(parser, token->symbol == '@' ? "a Windows constant" : "a pointer");
    if (!accept_symbol(parser, '('))
        fail_expecting(parser, "a value");
    Node *inner = parse_expression(parser);
    expect_symbol(parser, ')');
    return inner;
}
