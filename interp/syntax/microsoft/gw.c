// Cuts GW-BASIC's lines into statements. IF and ELSE live here, since they reach to the line's end.
#include "syntax/microsoft/gw.h"

#include <string.h>

#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"

typedef struct {
    int statement;
    Node *jump; // NULL if its condition is faulty
} OpenIf;

typedef struct {
    LIST(OpenIf) open_ifs;   // those without an ELSE yet
    LIST(Node *) else_jumps; // over an ELSE part, to the next line
    int origin;              // of the next statement, if that follows THEN or ELSE; else NO_TARGET
    int lost_after; // RESUME NEXT finds no statement of the line after this one; or NO_TARGET
} LineState;

static const StatementRow *const statements[] = {
    gw_control_statements, gw_variable_statements, gw_program_statements, gw_text_statements,
    gw_file_statements,    gw_graphics_statements, gw_device_statements,  NULL};
static const Grammar grammar = {statements, gw_operators, gw_operand,
                                gw_place,   gw_variable,  .combine = gw_combine};

// command = keyword [expression {',' expression}]
void gw_command(Parser *parser) {
    Keyword keyword = peek(parser)->keyword;
    Node *call = gw_open_call(parser, keyword);
    advance(parser);
    if (!at_statement_end(parser))
        add_list(parser, call, parse_expression);
    if (!keyword_has(keyword, FAMILY_GW, IS_EAGER))
        expect_statement_end(parser);
    add_action(parser, call);
}

// if = IF expression [','] (THEN | GOTO)
static void if_head(Parser *parser, LineState *state) {
    LIST_PUSH(state->open_ifs, (OpenIf){parser->program->statements.count - 1, NULL});
    Node *jump = make_node(parser, NODE_JUMP_UNLESS);
    advance(parser);
    add_child(parser, jump, open_after(parser, parse_expression(parser)));
    accept_symbol(parser, ',');
    if (!accept_keyword(parser, KEYWORD_GOTO))
        expect_keyword(parser, KEYWORD_THEN);
    LIST_LAST(state->open_ifs).jump = add_action(parser, jump);
    state->origin = LIST_LAST(parser->program->statements).origin;
}

static void else_head(Parser *parser, LineState *state) {
    Node *jump = add_action(parser, make_node(parser, NODE_JUMP));
    LIST_PUSH(state->else_jumps, jump);
    advance(parser);
    state->origin = parser->program->statements.count - 1;
    if (!state->open_ifs.count)
        return;
    OpenIf open = state->open_ifs.items[--state->open_ifs.count];
    if (open.jump)
        open.jump->target = parser->program->statements.count;
    state->origin = parser->program->statements.items[open.statement].origin;
}

// statement = if | ELSE | line number (after those two) | keyword ... | assignment
static void statement(Parser *parser, void *context) {
    LineState *state = context;
    bool in_branch = state->origin != NO_TARGET;
    if (in_branch && !at_keyword(parser, KEYWORD_ELSE))
        LIST_LAST(parser->program->statements).origin = state->origin;
    state->origin = NO_TARGET;

    Keyword keyword = peek(parser)->keyword;
    if (keyword == KEYWORD_IF) {
        if_head(parser, state);
    } else if (keyword == KEYWORD_ELSE) {
        else_head(parser, state);
    } else if (keyword_has(keyword, FAMILY_GW, IS_STATEMENT | IS_CLAUSE)) {
        if (!parse_statement(parser))
            gw_command(parser);
    } else if (in_branch && gw_at_line_number(parser)) {
        add_action(parser, gw_jump(parser, NODE_GOTO));
    } else if (peek(parser)->kind == TOKEN_NAME) {
        if (!gw_noise(parser))
            gw_assignment(parser);
    } else if (!at_statement_end(parser)) {
        fail_expecting(parser, "a statement");
    }
    // RESUME NEXT would search from behind the junk's first character, and so within a string.
    if (state->origin == NO_TARGET && peek(parser)->kind == TOKEN_STRING)
        state->lost_after = LIST_LAST(parser->program->statements).origin;
    if (state->origin == NO_TARGET)
        expect_statement_end(parser);
}

// What follows a THEN is still parsed, for the ELSE and the loops in it.
static void skip_faulty_rest(Parser *parser, LineState *state) {
    while (!at_statement_end(parser))
        if (advance(parser)->keyword == KEYWORD_THEN) {
            state->origin = LIST_LAST(parser->program->statements).origin;
            return;
        }
}

// line = [number] statement {':' statement}
static void line(Parser *parser, LineState *state) {
    state->open_ifs.count = state->else_jumps.count = 0;
    state->origin = state->lost_after = NO_TARGET;
    do {
        begin_statement(parser);
        if (state->lost_after != NO_TARGET)
            LIST_LAST(parser->program->statements).origin = state->lost_after;
        Node *fault = attempt(parser, statement, state);
        if (fault) {
            add_action(parser, fault);
            skip_faulty_rest(parser, state);
        }
        while (accept_symbol(parser, ':'))
            state->origin = NO_TARGET;
    } while (!at_line_end(parser));

    int next_line = parser->program->statements.count;
    LIST_EACH (OpenIf, open, state->open_ifs)
        if (open->jump)
            open->jump->target = next_line;
    for (int i = 0; i < state->else_jumps.count; i++)
        state->else_jumps.items[i]->target = next_line;
}

// The original says Overflow as it reads the line, and keeps the largest number. That is listed as
// 1.701412E+38, which is itself too large, but was not so in a tokenised file.
static void count_overflows(Parser *parser) {
    LIST_EACH (Token, token, parser->tokens)
        parser->program->overflows +=
            token->overflow && token->type != TYPE_INTEGER &&
            strncmp(token_text(parser, token), "1.701412E+38", token->length);
}

void gw_parse_lines(Program *program, int first_line) {
    Parser parser = {program, &grammar, .sub = IN_MAIN};
    LineState state = {0};
    for (int index = first_line; index < program->source.lines.count; index++) {
        int body = 0;
        line_number_of(program->source.lines.items[index].text, &body);
        parser_start_line(&parser, index, body);
        count_overflows(&parser);
        line(&parser, &state);
    }
    LIST_FREE(state.open_ifs);
    LIST_FREE(state.else_jumps);
    parser_free(&parser);
}
