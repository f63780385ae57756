#include "syntax/microsoft/qb.h"

#include <stdlib.h>
#include <string.h>

#include "syntax/block.h"
#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"
#include "syntax/microsoft/qb_bind.h"
#include "syntax/microsoft/qb_declaration.h"
#include "syntax/microsoft/qb_extension.h"

// call = name [expression {',' expression}] | CALL name ['(' expression {',' expression} ')']
static void call(Parser *parser, bool is_bracketed) {
    Node *node = gw_variable(parser);
    node->kind = NODE_CALL;
    if (is_bracketed ? accept_symbol(parser, '(') : !at_statement_end(parser)) {
        do
            add_child(parser, node, parse_expression(parser));
        while (accept_symbol(parser, ','));
        if (is_bracketed)
            expect_symbol(parser, ')');
    }
    add_action(parser, node);
}

static void call_statement(Parser *parser) {
    call(parser, true);
}

// EXIT (DO | FOR | SUB | FUNCTION | DEF)
static void exit_statement(Parser *parser) {
    if (accept_keyword(parser, KEYWORD_DO))
        block_exit(parser, BLOCK_DO);
    else if (accept_keyword(parser, KEYWORD_FOR))
        block_exit(parser, BLOCK_FOR);
    else
        qb_leave(parser);
}

// END [IF | SELECT | TYPE | SUB | FUNCTION | DEF]
static void end(Parser *parser) {
    if (at_statement_end(parser))
        add_command(parser, KEYWORD_END);
    else if (accept_keyword(parser, KEYWORD_IF))
        block_close(parser, BLOCK_IF, "END IF");
    else if (accept_keyword(parser, KEYWORD_SELECT))
        block_close(parser, BLOCK_SELECT, "END SELECT");
    else if (accept_keyword(parser, KEYWORD_TYPE))
        block_close(parser, BLOCK_TYPE, "END TYPE");
    else
        qb_end_procedure(parser);
}

// SEEK ['#'] expression ',' expression
static void seek(Parser *parser) {
    add_action(parser, gw_add_arguments(parser, gw_open_call(parser, KEYWORD_SEEK), "#,e"));
}

static const StatementRow own_statements[] = {
    {KEYWORD_CALL, call_statement},
    {KEYWORD_EXIT, exit_statement},
    {KEYWORD_END, end},
    {KEYWORD_SEEK, seek},
    {0},
};

// Where two tables have a rule for a word, the earlier wins.
extern const StatementRow gw_graphics_statements[];
static const StatementRow *const statements[] = {own_statements,
                                                 qb_declarations,
                                                 block_statements,
                                                 gw_control_statements,
                                                 gw_variable_statements,
                                                 gw_program_statements,
                                                 gw_text_statements,
                                                 gw_file_statements,
                                                 gw_graphics_statements,
                                                 gw_device_statements,
                                                 NULL};
static const Grammar grammar = {statements, gw_operators, gw_operand, gw_place, gw_combine};

// In `a(1) = 2` and `a(1).b = 2` the name is assigned to. In `a (1), 2` it is called.
static bool at_assignment(const Parser *parser) {
    Parser ahead = *parser;
    advance(&ahead);
    for (int depth = 0; (depth || at_symbol(&ahead, '(')) && !at_line_end(&ahead);) {
        char symbol = advance(&ahead)->symbol;
        depth += (symbol == '(') - (symbol == ')');
    }
    return at_symbol(&ahead, '=') || at_symbol(&ahead, '.');
}

// statement = field | keyword ... | line number (after THEN or ELSE) | assignment | call
static void statement(Parser *parser, void *context) {
    (void)context;
    bool in_branch = parser->runs_on;
    parser->runs_on = false;
    if (!at_keyword(parser, KEYWORD_END) && qb_field(parser))
        return;
    if (!at_keyword(parser, KEYWORD_END))
        block_check_place(parser);
    if (in_branch && peek(parser)->kind == TOKEN_NUMBER)
        add_action(parser, gw_jump(parser, NODE_GOTO));
    else if (peek(parser)->kind == TOKEN_NAME && at_assignment(parser))
        gw_assignment(parser);
    else if (peek(parser)->kind == TOKEN_NAME)
        call(parser, false);
    else if (!keyword_has(peek(parser)->keyword, FAMILY_QBASIC, IS_STATEMENT))
        fail_expecting(parser, "a statement");
    else if (!parse_statement(parser))
        gw_command(parser);
    if (!parser->runs_on)
        expect_statement_end(parser);
}

static void label(Parser *parser) {
    Node *node = gw_line_number(parser);
    const char *key = qb_label_key(parser->program, parser->sub, node->name);
    if (names_find(&parser->program->labels, key) != NOT_FOUND) {
        parser->at--;
        fail(parser, ERROR_DUPLICATE_LABEL, "there is a label %s already", node->name);
    }
    names_set(&parser->program->labels, key, LIST_LAST(parser->program->line_starts));
}

// labels = [number] [name ':']
static void labels(Parser *parser, void *context) {
    (void)context;
    if (peek(parser)->kind == TOKEN_NUMBER)
        label(parser);
    if (peek(parser)->kind == TOKEN_NAME && peek_ahead(parser, 1)->symbol == ':')
        label(parser);
}

// line = labels statement {':' statement}
// Returns a fault that leaves nothing else worth saying, or NULL.
static Node *line(Parser *parser) {
    parser->runs_on = false;
    Node *fault = attempt(parser, labels, NULL);
    if (fault) {
        begin_statement(parser);
        add_action(parser, fault);
    }
    while (!fault && !at_line_end(parser)) {
        if (accept_symbol(parser, ':'))
            continue;
        begin_statement(parser);
        int start = parser->at;
        Node *mistake = attempt(parser, statement, NULL);
        if (!mistake)
            continue;
        if (mistake->error == ERROR_OUT_OF_MEMORY)
            return mistake;
        add_action(parser, mistake);
        while (!at_line_end(parser) && (parser->at <= start || !at_statement_end(parser)))
            advance(parser);
    }
    block_end_line(parser);
    const char *remark =
        peek(parser)->kind == TOKEN_COMMENT ? token_name(parser, peek(parser)) : "";
    if (strstr(remark, "$DYNAMIC") || strstr(remark, "$STATIC"))
        parser->is_dynamic = strstr(remark, "$DYNAMIC");
    return NULL;
}

// Starts a line. One that ends in `_` takes the text of the next, and leaves that empty.
static void start_joined_line(Parser *parser, int index) {
    Line *lines = parser->program->source.lines.items;
    parser_start_line(parser, index, 0);
    for (int next = index + 1; next < parser->program->source.lines.count; next++) {
        const Token *last = peek_ahead(parser, MAX(parser->tokens.count - 2, 0));
        if (last->symbol != '_' || next - index > NESTING_LIMIT)
            return;
        Buffer text = {0};
        buffer_format(&text, "%.*s %s", last->start, lines[index].text, lines[next].text);
        free(lines[index].text);
        lines[index].text = text.bytes;
        *lines[next].text = '\0';
        lex_line(&parser->tokens, text.bytes, 0, FAMILY_QBASIC);
    }
}

void qb_parse_lines(Program *program, int first_line, LineShape *shape) {
    Parser parser = {program, &grammar, .sub = IN_MAIN, .shape = shape};
    int first = program->statements.count;
    LIST_PUSH(program->statements, (Statement){NOWHERE, NULL, first, IN_MAIN}); // for the binder
    Node *breach = NULL;
    int numbers[2] = {0}; // the latest in the main program, and in the current procedure
    for (int index = first_line; index < program->source.lines.count; index++) {
        start_joined_line(&parser, index);
        bool in_sub = parser.sub != IN_MAIN;
        numbers[1] *= in_sub;
        if (peek(&parser)->kind == TOKEN_NUMBER && peek(&parser)->real <= LAST_LINE_NUMBER)
            numbers[in_sub] = (int)peek(&parser)->real;
        if (index < program->stored_lines)
            LIST_PUSH(program->nearest_numbers, numbers[in_sub]);
        breach = breach ? breach : attempt(&parser, qb_refuse_extensions, NULL);
        breach = breach ? breach : line(&parser);
    }
    if (shape)
        shape->opens = parser.blocks.count;
    else
        qb_abandon_procedure(&parser);
    block_abandon_all(&parser);
    for (int i = first; breach && i < program->statements.count; i++)
        program->statements.items[i].actions = i == first ? breach : NULL;
    if (!shape && !breach)
        qb_bind(program, first);
    parser_free(&parser);
}
