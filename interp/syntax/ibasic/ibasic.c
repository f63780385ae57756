#include "syntax/ibasic/ibasic.h"

#include <string.h>
#include <strings.h>

#include "syntax/block.h"
#include "syntax/ibasic/ibasic_declaration.h"
#include "syntax/ibasic/ibasic_expression.h"

// PRINT {expression (',' | ';')} [expression]
static void print(Parser *parser) {
    bool stays_open = false;
    add_command(parser, HIDDEN_PRINT_SCREEN);
    while (!at_statement_end(parser)) {
        if (!at_symbol(parser, ','))
            add_command(parser, HIDDEN_PRINT, parse_expression(parser));
        stays_open = accept_symbol(parser, ',') || accept_symbol(parser, ';');
        if (!stays_open)
            break;
    }
    if (!stays_open)
        add_command(parser, HIDDEN_PRINT_NEWLINE);
}

// INPUT [string ','] place {',' place}
static void input(Parser *parser) {
    Node *prompt = make_string(parser, ""), *places = make_node(parser, NODE_ASSIGN);
    if (peek(parser)->kind == TOKEN_STRING) {
        prompt = parse_expression(parser);
        if (!accept_symbol(parser, ';'))
            expect_symbol(parser, ',');
    }
    add_list(parser, places, ibasic_place);
    Node *ask = node_add(make_call(parser, HIDDEN_INPUT_ASK), prompt);
    ask->where = prompt->where;
    add_input(parser, node_add(ask, make_integer(parser, false)), places);
}

// Each sub has labels of its own.
static const char *label_key(Parser *parser) {
    const char *name = ibasic_name(parser, "a label");
    return arena_format(&parser->program->nodes, "%d %s", parser->sub, name);
}

// LABEL name
static void label(Parser *parser) {
    const char *key = label_key(parser);
    if (names_find(&parser->labels, key) != NOT_FOUND) {
        parser->at--;
        fail(parser, ERROR_DUPLICATE_DEFINITION, "there is a label of this name already");
    }
    names_set(&parser->labels, key, parser->program->statements.count - 1);
}

// GOTO name
static void goto_statement(Parser *parser) {
    Node *jump = make_node(parser, NODE_JUMP);
    jump->name = label_key(parser);
    LIST_PUSH(parser->gotos, add_action(parser, jump));
}

// RETURN [expression]
static void return_statement(Parser *parser) {
    if (parser->sub == IN_MAIN && !parser->shape) {
        parser->at--;
        fail(parser, ERROR_SYNTAX, "this RETURN is in no SUB");
    }
    Node *node = make_node(parser, NODE_LEAVE);
    add_action(parser,
               at_statement_end(parser) ? node : add_child(parser, node, parse_expression(parser)));
}

// In `locate (a + 1) * 2, 5` the bracket belongs to the first argument.
static bool brackets_hold_rest(const Parser *parser) {
    Parser ahead = *parser;
    ahead.at = (int)(peek_past_brackets(parser, 0) - parser->tokens.items);
    return at_symbol(parser, '(') && at_statement_end(&ahead);
}

// [GOSUB] name ['(' [list] ')' | list]
static void call(Parser *parser) {
    Node *node = ibasic_named_node(parser, NODE_CALL, "a statement");
    bool bracketed = brackets_hold_rest(parser) && accept_symbol(parser, '(');
    if (bracketed ? !at_symbol(parser, ')') : !at_statement_end(parser))
        add_list(parser, node, parse_expression);
    if (bracketed)
        expect_symbol(parser, ')');
    expect_statement_end(parser);
    add_action(parser, node);
}

// place '=' expression {',' expression}
static void assignment(Parser *parser) {
    Node *place = ibasic_place(parser);
    expect_symbol(parser, '=');
    Node *value = parse_expression(parser);
    if (place->keyword == KEYWORD_TIME || place->keyword == KEYWORD_DATE) {
        add_command(parser, place->keyword == KEYWORD_TIME ? HIDDEN_TIME_SET : HIDDEN_DATE_SET,
                    value);
    } else if (!ibasic_assign_record(parser, place, value)) {
        Node *node = add_assignment(parser, place, value);
        if (accept_symbol(parser, ','))
            add_list(parser, node, parse_expression);
    }
}

static void do_statement(Parser *parser) {
    block_open(parser, BLOCK_DO);
}

// UNTIL expression
static void until(Parser *parser) {
    int top = block_close(parser, BLOCK_DO, "UNTIL").statement;
    block_add_test(parser, parse_expression(parser))->target = top;
}

// SELECT expression
static void select_statement(Parser *parser) {
    block_select(parser, block_open(parser, BLOCK_SELECT));
}

// A CASE or DEFAULT that directly follows a CASE shares its body.
static bool follows_case(const Parser *parser, const Block *block) {
    return block->skip && block->branch == parser->program->statements.count - 2;
}

// CASE expression {',' expression}
static void case_statement(Parser *parser) {
    Block *block = block_enclosing(parser, BLOCK_SELECT, "CASE");
    if (follows_case(parser, block))
        block->branch++;
    else
        block_begin_branch(parser, block, "CASE");
    do
        block_add_choice(parser, block, block_compare_selector(parser, block, OPERATOR_EQUAL));
    while (accept_symbol(parser, ','));
}

static void default_statement(Parser *parser) {
    Block *block = block_enclosing(parser, BLOCK_SELECT, "DEFAULT");
    if (follows_case(parser, block)) {
        block->skip->target = block->branch + 1;
        block->skip = NULL;
    }
    block_begin_branch(parser, block, "DEFAULT");
    block->last_branch = true;
}

static void endselect(Parser *parser) {
    block_close(parser, BLOCK_SELECT, "ENDSELECT");
}

static const StatementRow own_statements[] = {
    {KEYWORD_PRINT, print},         {KEYWORD_INPUT, input},
    {KEYWORD_LABEL, label},         {KEYWORD_GOTO, goto_statement},
    {KEYWORD_GOSUB, call},          {KEYWORD_RETURN, return_statement},
    {KEYWORD_LET, assignment},      {KEYWORD_DO, do_statement},
    {KEYWORD_UNTIL, until},         {KEYWORD_SELECT, select_statement},
    {KEYWORD_CASE, case_statement}, {KEYWORD_DEFAULT, default_statement},
    {KEYWORD_ENDSELECT, endselect}, {0},
};

static const StatementRow *const statements[] = {own_statements, block_statements,
                                                 ibasic_declarations, NULL};
static const char *const closers[] = {
    [BLOCK_IF] = "ENDIF",    [BLOCK_LINE_IF] = "end",    [BLOCK_FOR] = "NEXT",
    [BLOCK_DO] = "UNTIL",    [BLOCK_WHILE] = "ENDWHILE", [BLOCK_SELECT] = "ENDSELECT",
    [BLOCK_TYPE] = "ENDTYPE"};
static const Grammar grammar = {statements, ibasic_operators, ibasic_operand, ibasic_place,
                                .closers = closers};

// Reads END SUB as ENDSUB, and its like. END IF is left to QBasic: a short program of that dialect
// may have nothing else to tell it from IBasic, and would print otherwise here.
static bool join_closer(Parser *parser) {
    static const Keyword joined[KEYWORD_COUNT] = {[KEYWORD_SUB] = KEYWORD_ENDSUB,
                                                  [KEYWORD_WHILE] = KEYWORD_ENDWHILE,
                                                  [KEYWORD_SELECT] = KEYWORD_ENDSELECT,
                                                  [KEYWORD_TYPE] = KEYWORD_ENDTYPE};
    Keyword closer = joined[peek_ahead(parser, 1)->keyword];
    if (!closer || !accept_keyword(parser, KEYWORD_END))
        return false;
    parser->tokens.items[parser->at].keyword = closer;
    return true;
}

// statement = assignment | keyword ... | call
static void statement(Parser *parser, void *context) {
    (void)context;
    char follower = peek_ahead(parser, 1)->symbol;
    bool assigns = follower && strchr("=[.", follower);
    if (!join_closer(parser))
        block_check_place(parser);
    if (at_symbol(parser, '#'))
        fail_unsupported(parser, "a pointer");
    parser->runs_on = false;
    if (assigns || !parse_statement(parser))
        (assigns ? assignment : call)(parser);
    if (!parser->runs_on)
        expect_statement_end(parser);
}

static void resolve_gotos(Parser *parser) {
    for (int i = 0; i < parser->gotos.count; i++) {
        Node *jump = parser->gotos.items[i];
        if ((jump->target = names_find(&parser->labels, jump->name)) == NOT_FOUND)
            node_make_fault(jump, ERROR_UNDEFINED_LINE,
                            arena_format(&parser->program->nodes, "there is no LABEL%s here",
                                         strchr(jump->name, ' ')));
    }
}

// This waits for the end, since a SUB further down may be called Menu or Line.
static void refuse_unsupported_call(Node *node, void *context) {
    Program *program = context;
    const char *refusal = node->kind == NODE_CALL ? ibasic_refusal(program, node->keyword) : NULL;
    if (refusal && names_find(&program->sub_names, node->name) == NOT_FOUND)
        node_make_fault(node, ERROR_ILLEGAL_CALL, refusal)->fault = FAULT_UNSUPPORTED;
}

// AUTODEFINE ("ON" | "OFF")
// It is parsed as a call, since a SUB may have that name too. It holds for the text that follows.
static void take_autodefine(Program *program, int statement) {
    Node *call = program->statements.items[statement].actions;
    if (!call || call->kind != NODE_CALL || call->keyword != KEYWORD_AUTODEFINE ||
        names_find(&program->sub_names, call->name) != NOT_FOUND)
        return;
    const Node *word = call->child;
    const char *setting = word && word->kind == NODE_STRING && !word->next ? word->name : "";
    bool turns_off = !strcasecmp(setting, "OFF");
    if (!turns_off && strcasecmp(setting, "ON")) {
        node_make_fault(call, ERROR_SYNTAX, "AUTODEFINE takes \"ON\" or \"OFF\"");
        return;
    }
    if (turns_off != program->autodefine_switches.count % 2)
        LIST_PUSH(program->autodefine_switches, statement);
    program->statements.items[statement].actions = call->next;
}

void ibasic_parse_lines(Program *program, int first_line, LineShape *shape) {
    Parser parser = {program, &grammar, .sub = IN_MAIN, .shape = shape};
    int first_statement = program->statements.count;
    Node *fatal = NULL;
    for (int index = first_line; index < program->source.lines.count; index++) {
        parser_start_line(&parser, index, 0);
        fatal = fatal ? fatal : block_parse_statements(&parser, statement);
    }
    block_end_unit(&parser, first_statement, fatal);
    resolve_gotos(&parser);
    for (int i = first_statement; i < program->statements.count && !shape; i++) {
        take_autodefine(program, i);
        node_walk(program->statements.items[i].actions, refuse_unsupported_call, program);
    }
    parser_free(&parser);
}
