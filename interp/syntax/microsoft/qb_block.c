#include "syntax/microsoft/qb_block.h"

#include <string.h>

#include "syntax/block.h"
#include "syntax/microsoft/qb_declaration.h"

const char *const qb_closers[] = {
    [BLOCK_IF] = "END IF",    [BLOCK_LINE_IF] = "end", [BLOCK_FOR] = "NEXT",
    [BLOCK_DO] = "LOOP",      [BLOCK_WHILE] = "WEND",  [BLOCK_SELECT] = "END SELECT",
    [BLOCK_TYPE] = "END TYPE"};

// NEXT [name {',' name}]
static void next(Parser *parser) {
    for (block_next(parser); accept_symbol(parser, ','); block_next(parser))
        begin_statement(parser);
}

// condition = [(WHILE | UNTIL) expression]
// Adds a jump that leaves the innermost block when the loop is over.
static void condition(Parser *parser, void *context) {
    (void)context;
    bool is_until = accept_keyword(parser, KEYWORD_UNTIL);
    if (!is_until && !accept_keyword(parser, KEYWORD_WHILE))
        return;
    Node *test = block_add_test(parser, parse_expression(parser));
    test->keyword = is_until ? KEYWORD_UNTIL : NO_KEYWORD;
    LIST_PUSH(parser->exits, test);
}

// DO condition
static void do_statement(Parser *parser) {
    block_open(parser, BLOCK_DO);
    condition(parser, NULL);
}

// LOOP condition
static void loop(Parser *parser) {
    block_enclosing(parser, BLOCK_DO, "LOOP");
    attempt_and_go_on(parser, condition, NULL);
    block_repeat(parser);
}

// SELECT CASE expression
static void select_statement(Parser *parser) {
    Block *block = block_open(parser, BLOCK_SELECT);
    expect_keyword(parser, KEYWORD_CASE);
    block_select(parser, block);
}

// The keyword gives the value the selector's type.
static Node *comparison(Parser *parser, const Block *block, Operator operation) {
    Node *test = block_compare_selector(parser, block, operation);
    test->keyword = KEYWORD_CASE;
    return test;
}

// choice = expression [TO expression] | [IS] comparison expression
static Node *choice(Parser *parser, const Block *block) {
    bool has_is = accept_keyword(parser, KEYWORD_IS);
    const OperatorRow *row = operator_here(parser);
    if (row && is_comparison(row->operation)) {
        parser->at += (int)strlen(row->spelling);
        return comparison(parser, block, row->operation);
    }
    if (has_is)
        fail_expecting(parser, "a comparison");
    Node *test = comparison(parser, block, OPERATOR_EQUAL);
    if (!accept_keyword(parser, KEYWORD_TO))
        return test;
    test->operation = OPERATOR_NOT_LESS;
    return make_operator(parser, OPERATOR_AND, test,
                         comparison(parser, block, OPERATOR_NOT_GREATER));
}

// CASE (ELSE | choice {',' choice})
static void case_statement(Parser *parser) {
    Block *block = block_enclosing(parser, BLOCK_SELECT, "CASE");
    block_begin_branch(parser, block, "CASE");
    if ((block->last_branch = accept_keyword(parser, KEYWORD_ELSE)))
        return;
    do
        block_add_choice(parser, block, choice(parser, block));
    while (accept_symbol(parser, ','));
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

const StatementRow qb_block_statements[] = {
    {KEYWORD_NEXT, next},
    {KEYWORD_DO, do_statement},
    {KEYWORD_LOOP, loop},
    {KEYWORD_SELECT, select_statement},
    {KEYWORD_CASE, case_statement},
    {KEYWORD_EXIT, exit_statement},
    {KEYWORD_END, end},
    {0},
};
