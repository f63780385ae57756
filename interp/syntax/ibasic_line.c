// Cuts IBasic's lines into statements, and parses the simple ones.
#include <string.h>

#include "syntax/ibasic.h"

// PRINT {expression (',' | ';')} [expression]
static void print(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    bool stays_open = false;
    add_command(parser, "print.screen");
    while (!at_statement_end(parser)) {
        if (!at_symbol(parser, ','))
            add_command(parser, "print", ibasic_expression(parser));
        stays_open = accept_symbol(parser, ',') || accept_symbol(parser, ';');
        if (!stays_open)
            break;
    }
    if (!stays_open)
        add_command(parser, "print.newline");
}

// INPUT [string ','] place {',' place}
static void input(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Node *prompt = make_string(parser, ""), *places = make_node(parser, NODE_ASSIGN);
    if (peek(parser)->kind == TOKEN_STRING) {
        prompt = ibasic_expression(parser);
        if (!accept_symbol(parser, ';'))
            expect_symbol(parser, ',');
    }
    do
        add_child(parser, places, ibasic_place(parser));
    while (accept_symbol(parser, ','));
    EACH_CHILD (place, places)
        add_command(parser, "input.expect",
                    node_add(make_node(parser, NODE_TYPE_OF), node_copy(parser->program, place)));
    add_command(parser, "input.ask", prompt, make_integer(parser, false));
    EACH_CHILD (place, places)
        add_assignment(parser, node_copy(parser->program, place), make_call(parser, "input.value"));
}

// Each sub has labels of its own.
static const char *label_key(Ibasic *ibasic) {
    const char *name = ibasic_name(&ibasic->parser, "a label");
    return arena_format(&ibasic->parser.program->nodes, "%d %s", ibasic->sub, name);
}

// LABEL name
static void label(Ibasic *ibasic) {
    const char *key = label_key(ibasic);
    if (names_find(&ibasic->labels, key) != NOT_FOUND) {
        ibasic->parser.at--;
        fail(&ibasic->parser, ERROR_DUPLICATE_DEFINITION, "there is a label of this name already");
    }
    names_set(&ibasic->labels, key, ibasic->parser.program->statements.count - 1);
}

// GOTO name
static void goto_statement(Ibasic *ibasic) {
    Node *jump = make_node(&ibasic->parser, NODE_JUMP);
    jump->name = label_key(ibasic);
    LIST_PUSH(ibasic->gotos, add_action(&ibasic->parser, jump));
}

// RETURN [expression]
static void return_statement(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    if (ibasic->sub == IN_MAIN && !ibasic->shape) {
        parser->at--;
        fail(parser, ERROR_SYNTAX, "this RETURN is in no SUB");
    }
    Node *node = make_node(parser, NODE_LEAVE);
    add_action(parser, at_statement_end(parser)
                           ? node
                           : add_child(parser, node, ibasic_expression(parser)));
}

// In `locate (a + 1) * 2, 5` the bracket belongs to the first argument.
static bool brackets_hold_rest(const Parser *parser) {
    Parser ahead = *parser;
    int depth = 0;
    do {
        char symbol = advance(&ahead)->symbol;
        depth += (symbol == '(') - (symbol == ')');
    } while (depth > 0 && !at_line_end(&ahead));
    return at_symbol(parser, '(') && at_statement_end(&ahead);
}

// [GOSUB] name ['(' [arguments] ')' | arguments]
static void call(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Node *node = make_node(parser, NODE_CALL);
    node->name = ibasic_name(parser, "a statement");
    bool bracketed = brackets_hold_rest(parser) && accept_symbol(parser, '(');
    if (bracketed ? !at_symbol(parser, ')') : !at_statement_end(parser))
        ibasic_arguments(parser, node);
    if (bracketed)
        expect_symbol(parser, ')');
    expect_statement_end(parser);
    add_action(parser, node);
}

// place '=' expression {',' expression}
static void assignment(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Node *place = ibasic_place(parser);
    expect_symbol(parser, '=');
    Node *value = ibasic_expression(parser);
    if (!strcmp(place->name, "TIME$") || !strcmp(place->name, "DATE$")) {
        add_command(parser, *place->name == 'T' ? "time.set" : "date.set", value);
    } else if (!ibasic_assign_record(ibasic, place, value)) {
        Node *node = add_assignment(parser, place, value);
        if (accept_symbol(parser, ','))
            ibasic_arguments(parser, node);
    }
}

static const IbasicRow simple_statements[] = {
    {"PRINT", print},    {"INPUT", input},
    {"LABEL", label},    {"GOTO", goto_statement},
    {"GOSUB", call},     {"RETURN", return_statement},
    {"LET", assignment}, {0},
};

static const IbasicRow *accept_statement_word(Parser *parser) {
    const IbasicRow *const tables[] = {simple_statements, ibasic_block_statements,
                                       ibasic_declarations};
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const IbasicRow *row = tables[i]; row->word; row++)
            if (accept_word(parser, row->word))
                return row;
    return NULL;
}

// statement = assignment | word ... | call
static void statement(Parser *parser, void *context) {
    Ibasic *ibasic = context;
    char follower = peek_ahead(parser, 1)->symbol;
    bool assigns = follower && strchr("=[.", follower);
    ibasic_check_place(ibasic);
    const IbasicRow *row = assigns ? NULL : accept_statement_word(parser);
    if (at_symbol(parser, '#') && !row)
        fail_unsupported(parser, "a pointer");
    ibasic->runs_on = false;
    (row ? row->rule : assigns ? assignment : call)(ibasic);
    if (!ibasic->runs_on)
        expect_statement_end(parser);
}

// line = statement {':' statement}
static void line(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    for (;;) {
        while (accept_symbol(parser, ':'))
            continue;
        if (at_line_end(parser))
            break;
        begin_statement(parser);
        LIST_LAST(parser->program->statements).sub = ibasic->sub;
        int start = parser->at;
        bool declares = at_word(parser, "DEF") || at_word(parser, "DIM") ||
                        at_word(parser, "DECLARE") || at_word(parser, "SUB");
        Node *fault = attempt(parser, statement, ibasic);
        if (!fault)
            continue;
        fault->child = NULL; // nothing runs in a program with a mistake
        if (fault->whole == ERROR_OUT_OF_MEMORY) {
            ibasic->breach = fault;
            return;
        }
        add_action(parser, fault);
        // The colon in a declaration does not end it.
        while (!at_line_end(parser) &&
               (declares || parser->at <= start || !at_statement_end(parser)))
            advance(parser);
    }
    ibasic_end_line(ibasic);
}

static void resolve_gotos(Ibasic *ibasic) {
    for (int i = 0; i < ibasic->gotos.count; i++) {
        Node *jump = ibasic->gotos.items[i];
        jump->target = names_find(&ibasic->labels, jump->name);
        if (jump->target != NOT_FOUND)
            continue;
        jump->kind = NODE_FAULT;
        jump->whole = ERROR_UNDEFINED_LINE;
        jump->name = arena_format(&ibasic->parser.program->nodes, "there is no LABEL%s here",
                                  strchr(jump->name, ' '));
    }
}

// This waits for the end, since a SUB further down may be called Menu or Line.
static void refuse_foreign_call(Node *node, void *context) {
    Program *program = context;
    if (node->kind != NODE_CALL || names_find(&program->sub_names, node->name) != NOT_FOUND)
        return;
    const char *refusal = ibasic_refusal(program, node->name);
    if (!refusal)
        return;
    node->kind = NODE_FAULT;
    node->whole = ERROR_ILLEGAL_CALL;
    node->name = refusal;
    node->child = NULL;
}

// Past a limit the blocks no longer match, so nothing else that could be said would be reliable.
static void keep_only_breach(Ibasic *ibasic, int first_statement) {
    Program *program = ibasic->parser.program;
    for (int i = first_statement; i < program->statements.count; i++)
        program->statements.items[i].actions = NULL;
    LIST_LAST(program->statements).actions = ibasic->breach;
}

void ibasic_parse_lines(Program *program, int first_line, LineShape *shape) {
    Ibasic ibasic = {.parser.program = program, .sub = IN_MAIN, .shape = shape};
    int first_statement = program->statements.count;
    for (int index = first_line; index < program->source.lines.count; index++) {
        parser_start_line(&ibasic.parser, index, 0);
        if (!ibasic.breach)
            line(&ibasic);
    }
    if (shape)
        shape->opens = ibasic.blocks.count;
    ibasic_abandon_blocks(&ibasic);
    resolve_gotos(&ibasic);
    if (ibasic.breach)
        keep_only_breach(&ibasic, first_statement);
    for (int i = first_statement; !shape && i < program->statements.count; i++)
        node_walk(program->statements.items[i].actions, refuse_foreign_call, program);
    LIST_FREE(ibasic.blocks);
    LIST_FREE(ibasic.exits);
    LIST_FREE(ibasic.gotos);
    names_free(&ibasic.labels);
    parser_free(&ibasic.parser);
}
