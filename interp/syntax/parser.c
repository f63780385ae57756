#include "syntax/parser.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *line_text(const Parser *parser) {
    return parser->program->source.lines.items[parser->line].text;
}

void parser_start_line(Parser *parser, int line, int column) {
    parser->line = line;
    parser->at = 0;
    lex_line(&parser->tokens, line_text(parser), column, parser_dialect(parser)->family);
    LIST_PUSH(parser->program->line_starts, parser->program->statements.count);
}

void parser_free(Parser *parser) {
    LIST_FREE(parser->tokens);
    LIST_FREE(parser->open);
    LIST_FREE(parser->blocks);
    LIST_FREE(parser->exits);
    LIST_FREE(parser->gotos);
    names_free(&parser->labels);
}

const Token *peek_ahead(const Parser *parser, int distance) {
    int at = parser->at + distance;
    return at < parser->tokens.count ? &parser->tokens.items[at] : &LIST_LAST(parser->tokens);
}

const Token *peek(const Parser *parser) {
    return peek_ahead(parser, 0);
}

const Token *advance(Parser *parser) {
    const Token *token = peek(parser);
    parser->at += token->kind != TOKEN_END;
    return token;
}

Position here(const Parser *parser) {
    return (Position){parser->line, peek(parser)->start};
}

const char *token_text(const Parser *parser, const Token *token) {
    return line_text(parser) + token->start;
}

const char *token_name(const Parser *parser, const Token *token) {
    char *name = arena_text(&parser->program->nodes, token_text(parser, token), token->length);
    for (char *letter = name; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return name;
}

bool at_symbol(const Parser *parser, char symbol) {
    return peek(parser)->symbol == symbol;
}

bool at_keyword(const Parser *parser, Keyword keyword) {
    return peek(parser)->keyword == keyword;
}

bool at_word(const Parser *parser, const char *word) {
    const Token *token = peek(parser);
    return (token->kind == TOKEN_NAME || token->kind == TOKEN_KEYWORD) &&
           !strncasecmp(token_text(parser, token), word, token->length) && !word[token->length];
}

bool at_line_end(const Parser *parser) {
    return peek(parser)->kind == TOKEN_END || peek(parser)->kind == TOKEN_COMMENT;
}

bool at_statement_end(const Parser *parser) {
    return at_line_end(parser) || at_symbol(parser, ':') || at_keyword(parser, KEYWORD_ELSE);
}

static bool advance_if(Parser *parser, bool matches) {
    parser->at += matches;
    return matches;
}

bool accept_symbol(Parser *parser, char symbol) {
    return advance_if(parser, at_symbol(parser, symbol));
}

bool accept_keyword(Parser *parser, Keyword keyword) {
    return advance_if(parser, at_keyword(parser, keyword));
}

bool accept_word(Parser *parser, const char *word) {
    return advance_if(parser, at_word(parser, word));
}

void expect_symbol(Parser *parser, char symbol) {
    if (!accept_symbol(parser, symbol))
        fail_expecting(parser, (char[]){'\'', symbol, '\'', '\0'});
}

void expect_keyword(Parser *parser, Keyword keyword) {
    if (!accept_keyword(parser, keyword))
        fail_expecting(parser, keywords[keyword].text);
}

void expect_word(Parser *parser, const char *word) {
    if (!accept_word(parser, word))
        fail_expecting(parser, word);
}

void expect_statement_end(Parser *parser) {
    if (!at_statement_end(parser))
        fail_expecting(parser, "the end of the statement");
}

void skip_statement(Parser *parser) {
    while (!at_statement_end(parser))
        advance(parser);
}

const Token *peek_past_brackets(const Parser *parser, int distance) {
    const Token *token = peek_ahead(parser, distance);
    for (int depth = 0; token->kind != TOKEN_END; token++) {
        depth += token->symbol == '(' || token->symbol == '[';
        if (!depth)
            break;
        depth -= token->symbol == ')' || token->symbol == ']';
    }
    return token;
}

Node *open_node(Parser *parser, Node *node) {
    LIST_PUSH(parser->open, node);
    return node;
}

Node *close_node(Parser *parser) {
    return parser->open.items[--parser->open.count];
}

Node *open_after(Parser *parser, Node *value) {
    Node *sequence = open_node(parser, make_node(parser, NODE_SEQUENCE));
    sequence->fault = FAULT_GUARD;
    if (value)
        node_add(sequence, value);
    return value;
}

static noreturn void leave_with(Parser *parser, Node *fault) {
    parser->failure = fault;
    if (fault->error == ERROR_OUT_OF_MEMORY) // the prefix is too large to keep
        parser->open.count = 0;
    while (parser_dialect(parser)->errors_wait && parser->open.count)
        parser->failure = node_add(close_node(parser), parser->failure);
    longjmp(*parser->recover, 1);
}

void fail(Parser *parser, ErrorCode error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(&parser->program->nodes, format, arguments);
    va_end(arguments);
    leave_with(parser, node_make_fault(make_node(parser, NODE_FAULT), error, cause));
}

void fail_expecting(Parser *parser, const char *wanted) {
    const Token *token = peek(parser);
    if (at_line_end(parser))
        fail(parser, ERROR_SYNTAX, "expected %s, but the line ends", wanted);
    fail(parser, ERROR_SYNTAX, "expected %s, found '%.*s'", wanted,
         token->length < 40 ? token->length : 40, token_text(parser, token));
}

void fail_unsupported(Parser *parser, const char *feature) {
    Node *fault = node_new_fault(parser->program, here(parser), ERROR_ILLEGAL_CALL,
                                 "%s is not supported", feature);
    fault->fault = FAULT_UNSUPPORTED;
    leave_with(parser, fault);
}

Node *attempt(Parser *parser, void (*rule)(Parser *parser, void *context), void *context) {
    jmp_buf recover, *outer = parser->recover;
    int depth = parser->depth;
    parser->recover = &recover;
    parser->open.count = 0;
    if (!setjmp(recover)) {
        rule(parser, context);
        parser->failure = NULL;
    }
    parser->open.count = 0;
    parser->recover = outer;
    parser->depth = depth;
    return parser->failure;
}

void attempt_and_go_on(Parser *parser, void (*rule)(Parser *parser, void *context), void *context) {
    Node *fault = attempt(parser, rule, context);
    if (!fault)
        return;
    add_action(parser, fault);
    skip_statement(parser);
}

Node *make_node(Parser *parser, NodeKind kind) {
    return node_new(parser->program, kind, here(parser));
}

Node *make_integer(Parser *parser, int value) {
    Node *node = make_node(parser, NODE_NUMBER);
    node->type = TYPE_INTEGER;
    node->whole = value;
    return node;
}

Node *make_string(Parser *parser, const char *text) {
    Node *node = make_node(parser, NODE_STRING);
    node->name = text;
    return node;
}

Node *make_call(Parser *parser, Keyword builtin) {
    Node *node = make_node(parser, NODE_CALL);
    node->keyword = builtin;
    return node;
}

Node *make_operator(Parser *parser, Operator operation, Node *left, Node *right) {
    Node *node = add_child(parser, node_new(parser->program, NODE_OPERATOR, left->where), left);
    node->operation = operation;
    return right ? add_child(parser, node, right) : node;
}

static void limit_nesting(Parser *parser, int depth) {
    if (depth > NESTING_LIMIT)
        fail(parser, ERROR_OUT_OF_MEMORY, "the expression is more than %d levels deep",
             NESTING_LIMIT);
}

Node *add_child(Parser *parser, Node *parent, Node *child) {
    limit_nesting(parser, child->height);
    if (node_child_count(parent) >= LIST_LIMIT)
        fail(parser, ERROR_OUT_OF_MEMORY, "the list has more than %d items", LIST_LIMIT);
    return node_add(parent, child);
}

Node *add_list(Parser *parser, Node *parent, Node *(*item)(Parser *parser)) {
    do
        add_child(parser, parent, item(parser));
    while (accept_symbol(parser, ','));
    return parent;
}

Node *parse_literal(Parser *parser) {
    Node *node = make_node(parser, peek(parser)->kind == TOKEN_STRING ? NODE_STRING : NODE_NUMBER);
    const Token *token = advance(parser);
    const char *text = token_text(parser, token);
    node->type = token->type;
    if (node->kind == NODE_STRING)
        node->name = arena_text(&parser->program->nodes, text + 1, strcspn(text + 1, "\""));
    else if (is_float(token->type))
        node->real = token->real;
    else
        node->whole = token->whole;
    return node;
}

int begin_statement(Parser *parser) {
    Program *program = parser->program;
    int index = program->statements.count;
    LIST_PUSH(program->statements, (Statement){here(parser), NULL, index, parser->sub});
    parser->last_action = &LIST_LAST(program->statements).actions;
    return index;
}

Node *add_action(Parser *parser, Node *action) {
    *parser->last_action = action;
    parser->last_action = &action->next;
    parser->open.count = 0;
    return action;
}

// An error in a command points at its first argument, or else at its statement.
Node *add_command_until_null(Parser *parser, int builtin, ...) {
    Node *call = make_call(parser, (Keyword)builtin);
    va_list arguments;
    va_start(arguments, builtin);
    for (Node *argument; (argument = va_arg(arguments, Node *));)
        node_add(call, argument);
    va_end(arguments);
    call->where = call->child ? call->child->where : LIST_LAST(parser->program->statements).where;
    return add_action(parser, call);
}

Node *add_assignment(Parser *parser, Node *place, Node *value) {
    Node *node = node_new(parser->program, NODE_ASSIGN, place->where);
    return add_action(parser, node_add(node_add(node, place), value));
}

void add_input(Parser *parser, Node *ask, const Node *places) {
    EACH_CHILD (place, places)
        add_command(parser, HIDDEN_INPUT_EXPECT,
                    node_add(make_node(parser, NODE_TYPE_OF), node_copy(parser->program, place)));
    add_action(parser, ask);
    EACH_CHILD (place, places)
        add_assignment(parser, node_copy(parser->program, place),
                       make_call(parser, HIDDEN_INPUT_VALUE));
}

bool parse_statement(Parser *parser) {
    Keyword keyword = peek(parser)->keyword;
    for (const StatementRow *const *table = parser->grammar->statements; keyword && *table; table++)
        for (const StatementRow *row = *table; row->rule; row++)
            if (accept_keyword(parser, row->keyword)) {
                row->rule(parser);
                return true;
            }
    return false;
}

Keyword statement_keyword(const Parser *parser) {
    return parser->tokens.items[parser->at - 1].keyword;
}

Node *parse_place(Parser *parser) {
    return parser->grammar->place(parser);
}

// How many tokens the operator takes up here; 0 if it is not here.
static int spelt_here(const Parser *parser, const char *spelling) {
    if (isalpha((unsigned char)*spelling))
        return at_word(parser, spelling);
    int length = 0;
    for (; spelling[length]; length++)
        if (peek_ahead(parser, length)->symbol != spelling[length])
            return 0;
    return length;
}

const OperatorRow *operator_here(const Parser *parser) {
    const OperatorRow *row = parser->grammar->operators;
    while (row->spelling && !spelt_here(parser, row->spelling))
        row++;
    return row->spelling ? row : NULL;
}

// operators = operand (operator operand)*, all binding to the left
Node *parse_operators(Parser *parser, int least_precedence) {
    const Grammar *grammar = parser->grammar;
    limit_nesting(parser, ++parser->depth);
    Node *left = grammar->operand(parser);
    for (;;) {
        const OperatorRow *row = operator_here(parser);
        if (!row || row->precedence < least_precedence)
            break;
        Node *node = open_node(parser, make_operator(parser, row->operation, left, NULL));
        node->where = here(parser);
        parser->at += spelt_here(parser, row->spelling);
        Node *right = parse_operators(parser, row->precedence + 1);
        add_child(parser, close_node(parser), right);
        left = grammar->combine ? grammar->combine(parser, row, node) : node;
    }
    parser->depth--;
    return left;
}

Node *parse_expression(Parser *parser) {
    return parse_operators(parser, 0);
}
