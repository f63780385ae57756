#include "syntax/block.h"

#include <string.h>

static const struct {
    const char *opener, *closer;
} words[] = {
    [BLOCK_IF] = {"IF", "ENDIF"},          [BLOCK_LINE_IF] = {"IF ... THEN", "end"},
    [BLOCK_FOR] = {"FOR", "NEXT"},         [BLOCK_DO] = {"DO", "UNTIL"},
    [BLOCK_WHILE] = {"WHILE", "ENDWHILE"}, [BLOCK_SELECT] = {"SELECT", "ENDSELECT"},
    [BLOCK_TYPE] = {"TYPE", "ENDTYPE"},
};

static int this_statement(const Parser *parser) {
    return parser->program->statements.count - 1;
}

Block *block_open(Parser *parser, BlockKind kind) {
    if (parser->blocks.count >= NESTING_LIMIT)
        fail(parser, ERROR_OUT_OF_MEMORY, "blocks are more than %d levels deep", NESTING_LIMIT);
    LIST_PUSH(parser->blocks, (Block){.kind = kind,
                                      .statement = this_statement(parser),
                                      .first_exit = parser->exits.count,
                                      .branch = NO_TARGET});
    return &LIST_LAST(parser->blocks);
}

// Lands the innermost block's jumps on a statement, and forgets the block.
static Block finish_block(Parser *parser, int end) {
    Block block = parser->blocks.items[--parser->blocks.count];
    if (block.skip)
        block.skip->target = end;
    while (parser->exits.count > block.first_exit)
        parser->exits.items[--parser->exits.count]->target = end;
    return block;
}

// Nothing will run, but its jumps must stay within their sub.
static void abandon_block(Parser *parser) {
    Program *program = parser->program;
    Block block = finish_block(parser, LIST_LAST(parser->blocks).statement);
    Statement *opener = &program->statements.items[block.statement];
    if (parser->shape)
        return;
    const char *cause = arena_format(&program->nodes, "this %s has no %s", words[block.kind].opener,
                                     words[block.kind].closer);
    Node **end = &opener->actions;
    while (*end)
        end = &(*end)->next;
    *end = node_make_fault(node_new(program, NODE_FAULT, opener->where), ERROR_SYNTAX, cause);
}

void block_abandon_all(Parser *parser) {
    while (parser->blocks.count)
        abandon_block(parser);
}

// The innermost block of a kind. Blocks left open inside it are marked as faulty.
static Block *enclosing(Parser *parser, BlockKind kind, const char *word) {
    int depth = parser->blocks.count;
    while (depth && parser->blocks.items[depth - 1].kind != kind)
        depth--;
    if (!depth && parser->shape) {
        parser->shape->closes++;
        return block_open(parser, kind);
    }
    if (!depth) {
        parser->at--;
        fail(parser, ERROR_SYNTAX, "this %s has no %s", word, words[kind].opener);
    }
    for (int inner = depth; inner < parser->blocks.count; inner++)
        if (parser->blocks.items[inner].kind == BLOCK_LINE_IF) {
            parser->at--;
            fail(parser, ERROR_SYNTAX, "this %s is in a one-line IF, but its %s is not", word,
                 words[kind].opener);
        }
    while (parser->blocks.count > depth)
        abandon_block(parser);
    return &LIST_LAST(parser->blocks);
}

Block block_close(Parser *parser, BlockKind kind, const char *closer) {
    enclosing(parser, kind, closer);
    return finish_block(parser, this_statement(parser));
}

void block_check_place(Parser *parser) {
    Block *block = parser->blocks.count ? &LIST_LAST(parser->blocks) : NULL;
    if (!block || block->has_strays || at_word(parser, words[block->kind].closer))
        return;
    bool wants_field = block->kind == BLOCK_TYPE && !at_keyword(parser, KEYWORD_DEF) &&
                       !at_keyword(parser, KEYWORD_DIM);
    bool wants_case = block->kind == BLOCK_SELECT && block->branch == NO_TARGET &&
                      !block->last_branch && !at_keyword(parser, KEYWORD_CASE) &&
                      !at_keyword(parser, KEYWORD_DEFAULT);
    block->has_strays = wants_field || wants_case;
    if (block->has_strays)
        fail_expecting(parser, wants_field ? "DEF or ENDTYPE" : "CASE");
}

void block_end_line(Parser *parser) {
    for (int depth = parser->blocks.count; depth > 0; depth--) {
        if (parser->blocks.items[depth - 1].kind != BLOCK_LINE_IF)
            continue;
        enclosing(parser, BLOCK_LINE_IF, "");
        finish_block(parser, begin_statement(parser));
    }
}

static Node *add_test(Parser *parser, Node *condition) {
    Node *jump = node_new(parser->program, NODE_JUMP_UNLESS, condition->where);
    return add_action(parser, node_add(jump, condition));
}

// Ends the branch so far with a jump to the block's end, and starts the next.
static void begin_branch(Parser *parser, Block *block, const char *word) {
    if (block->last_branch)
        fail(parser, ERROR_SYNTAX, "this %s comes after the last branch of its %s", word,
             words[block->kind].opener);
    if (!block->skip)
        return;
    Node *exit = add_action(parser, make_node(parser, NODE_JUMP));
    LIST_PUSH(parser->exits, exit);
    block->skip->target = begin_statement(parser);
    block->skip = NULL;
}

static bool then_has_statement(const Parser *parser) {
    Parser ahead = *parser;
    while (!at_statement_end(&ahead))
        if (accept_keyword(&ahead, KEYWORD_THEN))
            return !at_line_end(&ahead);
        else
            advance(&ahead);
    return false;
}

// IF expression [THEN] ... ENDIF | IF expression THEN statements [ELSE statements]
static void if_statement(Parser *parser) {
    Block *block = block_open(parser, then_has_statement(parser) ? BLOCK_LINE_IF : BLOCK_IF);
    block->skip = add_test(parser, parse_expression(parser));
    parser->runs_on = accept_keyword(parser, KEYWORD_THEN);
}

// ELSEIF expression [THEN]
static void elseif(Parser *parser) {
    Block *block = enclosing(parser, BLOCK_IF, "ELSEIF");
    begin_branch(parser, block, "ELSEIF");
    block->skip = add_test(parser, parse_expression(parser));
    accept_word(parser, "THEN");
}

static bool in_line_if(const Parser *parser) {
    return parser->blocks.count && LIST_LAST(parser->blocks).kind == BLOCK_LINE_IF;
}

static void else_statement(Parser *parser) {
    while (in_line_if(parser) && LIST_LAST(parser->blocks).last_branch)
        finish_block(parser, this_statement(parser));
    Block *block = enclosing(parser, in_line_if(parser) ? BLOCK_LINE_IF : BLOCK_IF, "ELSE");
    begin_branch(parser, block, "ELSE");
    block->last_branch = parser->runs_on = true;
}

static void endif(Parser *parser) {
    block_close(parser, BLOCK_IF, "ENDIF");
}

// FOR name '=' expression TO expression [('#' | STEP) expression]
static void for_statement(Parser *parser) {
    Block *block = block_open(parser, BLOCK_FOR);
    Node *node = make_node(parser, NODE_FOR);
    if (node_add(node, parser->grammar->place(parser))->child->kind != NODE_VARIABLE)
        fail(parser, ERROR_SYNTAX, "an array's element cannot count a loop");
    expect_symbol(parser, '=');
    add_child(parser, node, parse_expression(parser));
    expect_keyword(parser, KEYWORD_TO);
    add_child(parser, node, parse_expression(parser));
    bool has_step = accept_symbol(parser, '#') || accept_keyword(parser, KEYWORD_STEP);
    add_child(parser, node, has_step ? parse_expression(parser) : make_integer(parser, 1));
    block->head = add_action(parser, node);
}

// NEXT [name]
static void next(Parser *parser) {
    Block block = block_close(parser, BLOCK_FOR, "NEXT");
    int name_at = parser->at;
    const Node *counter = at_statement_end(parser) ? NULL : parser->grammar->place(parser);
    if (!block.head)
        return;
    Node *node = add_action(parser, make_node(parser, NODE_NEXT));
    node->target = block.statement;
    block.head->target = this_statement(parser);
    begin_statement(parser); // where an empty range lands
    if (counter && strcmp(counter->name, block.head->child->name)) {
        parser->at = name_at;
        fail(parser, ERROR_NEXT_WITHOUT_FOR, "the open FOR counts with %s",
             block.head->child->name);
    }
}

static void do_statement(Parser *parser) {
    block_open(parser, BLOCK_DO);
}

// UNTIL expression
static void until(Parser *parser) {
    int top = block_close(parser, BLOCK_DO, "UNTIL").statement;
    add_test(parser, parse_expression(parser))->target = top;
}

// WHILE expression
static void while_statement(Parser *parser) {
    Block *block = block_open(parser, BLOCK_WHILE);
    block->skip = add_test(parser, parse_expression(parser));
}

static void endwhile(Parser *parser) {
    int top = enclosing(parser, BLOCK_WHILE, "ENDWHILE")->statement;
    add_action(parser, make_node(parser, NODE_JUMP))->target = top;
    finish_block(parser, begin_statement(parser));
}

// SELECT expression
static void select_statement(Parser *parser) {
    Block *block = block_open(parser, BLOCK_SELECT);
    block->head = make_node(parser, NODE_VARIABLE);
    block->head->name = arena_format(&parser->program->nodes, "select@%d", block->statement);
    add_assignment(parser, node_copy(parser->program, block->head), parse_expression(parser));
}

static bool follows_case(const Parser *parser, const Block *block) {
    return block->skip && block->branch == this_statement(parser) - 1;
}

// CASE expression {',' expression}
// One that directly follows another widens that one's test, so that they share a body.
static void case_statement(Parser *parser) {
    Block *block = enclosing(parser, BLOCK_SELECT, "CASE");
    if (!follows_case(parser, block))
        begin_branch(parser, block, "CASE");
    block->branch = this_statement(parser);
    do {
        Node *value = parse_expression(parser);
        Node *chosen =
            block->head ? node_copy(parser->program, block->head) : make_integer(parser, 0);
        chosen->where = value->where;
        Node *test = make_operator(parser, OPERATOR_EQUAL, chosen, value);
        if (block->skip)
            block->skip->child = make_operator(parser, OPERATOR_OR, block->skip->child, test);
        else
            block->skip = add_test(parser, test);
    } while (accept_symbol(parser, ','));
}

static void default_statement(Parser *parser) {
    Block *block = enclosing(parser, BLOCK_SELECT, "DEFAULT");
    if (follows_case(parser, block)) {
        block->skip->target = this_statement(parser);
        block->skip = NULL;
    }
    begin_branch(parser, block, "DEFAULT");
    block->last_branch = true;
}

static void endselect(Parser *parser) {
    block_close(parser, BLOCK_SELECT, "ENDSELECT");
}

const StatementRow block_statements[] = {
    {KEYWORD_IF, if_statement},
    {KEYWORD_ELSEIF, elseif},
    {KEYWORD_ELSE, else_statement},
    {KEYWORD_ENDIF, endif},
    {KEYWORD_FOR, for_statement},
    {KEYWORD_NEXT, next},
    {KEYWORD_DO, do_statement},
    {KEYWORD_UNTIL, until},
    {KEYWORD_WHILE, while_statement},
    {KEYWORD_ENDWHILE, endwhile},
    {KEYWORD_SELECT, select_statement},
    {KEYWORD_CASE, case_statement},
    {KEYWORD_DEFAULT, default_statement},
    {KEYWORD_ENDSELECT, endselect},
    {0},
};
