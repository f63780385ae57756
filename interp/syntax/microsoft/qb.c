#include "syntax/microsoft/qb.h"

#include <stdlib.h>
#include <string.h>

#include "syntax/block.h"
#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"
#include "syntax/microsoft/qb_bind.h"
#include "syntax/microsoft/qb_block.h"
#include "syntax/microsoft/qb_declaration.h"
#include "syntax/microsoft/qb_extension.h"

// call = name [expression {',' expression}] | CALL name ['(' expression {',' expression} ')']
static void call(Parser *parser, bool is_bracketed) {
    Node *node = gw_variable(parser);
    node->kind = NODE_CALL;
    if (is_bracketed ? accept_symbol(parser, '(') : !at_statement_end(parser)) {
        add_list(parser, node, parse_expression);
        if (is_bracketed)
            expect_symbol(parser, ')');
    }
    add_action(parser, node);
}

static void call_statement(Parser *parser) {
    call(parser, true);
}

// SEEK ['#'] expression ',' expression
static void seek(Parser *parser) {
    add_action(parser, gw_add_arguments(parser, gw_open_call(parser, KEYWORD_SEEK), "#,e"));
}

// (GET | PUT) ['#'] expression [',' [expression] [',' place]], unless it is for a picture
static void get_or_put(Parser *parser) {
    if (gw_graphics_picture(parser))
        return;
    Node *call = gw_add_arguments(parser, make_call(parser, statement_keyword(parser)), "#");
    add_child(parser, call,
              gw_expression_if(parser, accept_symbol(parser, ',') && !at_symbol(parser, ',')));
    add_action(parser,
               accept_symbol(parser, ',') ? add_child(parser, call, parse_place(parser)) : call);
}

static void randomize(Parser *parser) {
    gw_randomize(parser, "Random-number seed (-32768 to 32767)? ", HIDDEN_SEED);
}

// place = name ['(' [expression {',' expression}] ')'] {'.' name}
// A field becomes a part of the name.
static Node *place(Parser *parser) {
    bool is_whole_array =
        peek_ahead(parser, 1)->symbol == '(' && peek_ahead(parser, 2)->symbol == ')';
    Node *node = is_whole_array ? gw_variable(parser) : gw_place(parser);
    if (is_whole_array) {
        node->kind = NODE_ELEMENT;
        parser->at += 2;
    }
    while (accept_symbol(parser, '.'))
        node->name = arena_format(&parser->program->nodes, "%s.%s", node->name,
                                  token_name(parser, advance(parser)));
    return node;
}

static const StatementRow own_statements[] = {
    {KEYWORD_CALL, call_statement},
    {KEYWORD_SEEK, seek},
    {KEYWORD_GET, get_or_put},
    {KEYWORD_PUT, get_or_put},
    {KEYWORD_DATA, gw_data},
    {KEYWORD_RANDOMIZE, randomize},
    {0},
};

// Where two tables have a rule for a word, the earlier wins.
static const StatementRow *const statements[] = {
    own_statements,        qb_declarations,        qb_block_statements,   block_statements,
    gw_control_statements, gw_variable_statements, gw_program_statements, gw_text_statements,
    gw_file_statements,    gw_graphics_statements, gw_device_statements,  NULL};
static const Grammar grammar = {
    statements, gw_operators,       gw_operand,         place, place, gw_combine,
    qb_closers, .needs_then = true, .loose_using = true};

// In `a(1) = 2` and `a(1).b = 2` the name is assigned to. In `a (1), 2` it is called.
static bool at_assignment(const Parser *parser) {
    char symbol = peek_past_brackets(parser, 1)->symbol;
    return symbol == '=' || symbol == '.';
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

// line = labels statements
// Returns a fault that leaves nothing else worth saying, or NULL.
static Node *line(Parser *parser) {
    parser->runs_on = false;
    Node *fault = attempt(parser, labels, NULL);
    if (fault) {
        begin_statement(parser);
        add_action(parser, fault);
    }
    Node *fatal = fault ? NULL : block_parse_statements(parser, statement);
    const char *remark =
        peek(parser)->kind == TOKEN_COMMENT ? token_name(parser, peek(parser)) : "";
    if (strstr(remark, "$DYNAMIC") || strstr(remark, "$STATIC"))
        parser->is_dynamic = strstr(remark, "$DYNAMIC");
    return fatal;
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
    Node *fatal = NULL;
    int numbers[2] = {0}; // the latest in the main program, and in the current procedure
    for (int index = first_line; index < program->source.lines.count; index++) {
        start_joined_line(&parser, index);
        bool in_sub = parser.sub != IN_MAIN;
        numbers[1] *= in_sub;
        if (peek(&parser)->kind == TOKEN_NUMBER && peek(&parser)->real <= LAST_LINE_NUMBER)
            numbers[in_sub] = (int)peek(&parser)->real;
        if (index < program->stored_lines)
            LIST_PUSH(program->nearest_numbers, numbers[in_sub]);
        fatal = fatal ? fatal : attempt(&parser, qb_refuse_extensions, NULL);
        fatal = fatal ? fatal : line(&parser);
    }
    if (!shape)
        qb_abandon_procedure(&parser);
    block_end_unit(&parser, first, fatal);
    if (!shape && !fatal)
        qb_bind(program, first);
    parser_free(&parser);
}
