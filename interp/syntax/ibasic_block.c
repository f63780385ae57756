// IBasic's blocks, which become jumps. A block opens before its head is parsed, so that one mistake
// in the head does not also orphan its end.
#include <string.h>

#include "syntax/ibasic.h"

static const struct {
    const char *opener, *closer;
} words[] = {
    [BLOCK_IF] = {"IF", "ENDIF"},          [BLOCK_LINE_IF] = {"IF ... THEN", "end"},
    [BLOCK_FOR] = {"FOR", "NEXT"},         [BLOCK_DO] = {"DO", "UNTIL"},
    [BLOCK_WHILE] = {"WHILE", "ENDWHILE"}, [BLOCK_SELECT] = {"SELECT", "ENDSELECT"},
    [BLOCK_TYPE] = {"TYPE", "ENDTYPE"},
};

static int this_statement(const Ibasic *ibasic) {
    return ibasic->parser.program->statements.count - 1;
}

static int next_statement(Ibasic *ibasic) {
    int statement = begin_statement(&ibasic->parser);
    LIST_LAST(ibasic->parser.program->statements).sub = ibasic->sub;
    return statement;
}

Block *ibasic_open_block(Ibasic *ibasic, BlockKind kind) {
    if (ibasic->blocks.count >= NESTING_LIMIT)
        fail(&ibasic->parser, ERROR_OUT_OF_MEMORY, "blocks are more than %d levels deep",
             NESTING_LIMIT);
    LIST_PUSH(ibasic->blocks, (Block){.kind = kind,
                                      .statement = this_statement(ibasic),
                                      .first_exit = ibasic->exits.count,
                                      .branch = NO_TARGET});
    return &LIST_LAST(ibasic->blocks);
}

// Lands the innermost block's jumps on a statement, and forgets the block.
static Block finish_block(Ibasic *ibasic, int end) {
    Block block = ibasic->blocks.items[--ibasic->blocks.count];
    if (block.skip)
        block.skip->target = end;
    while (ibasic->exits.count > block.first_exit)
        ibasic->exits.items[--ibasic->exits.count]->target = end;
    return block;
}

// Nothing will run, but its jumps must stay within their sub.
static void abandon_block(Ibasic *ibasic) {
    Program *program = ibasic->parser.program;
    Block block = finish_block(ibasic, LIST_LAST(ibasic->blocks).statement);
    Statement *opener = &program->statements.items[block.statement];
    if (ibasic->shape)
        return;
    Node *fault = node_new(program, NODE_FAULT, opener->where);
    fault->whole = ERROR_SYNTAX;
    fault->name = arena_format(&program->nodes, "this %s has no %s", words[block.kind].opener,
                               words[block.kind].closer);
    Node **end = &opener->actions;
    while (*end)
        end = &(*end)->next;
    *end = fault;
}

void ibasic_abandon_blocks(Ibasic *ibasic) {
    while (ibasic->blocks.count)
        abandon_block(ibasic);
}

// The innermost block of a kind. Blocks left open inside it are marked as faulty.
static Block *enclosing(Ibasic *ibasic, BlockKind kind, const char *word) {
    int depth = ibasic->blocks.count;
    while (depth && ibasic->blocks.items[depth - 1].kind != kind)
        depth--;
    if (!depth && ibasic->shape) {
        ibasic->shape->closes++;
        return ibasic_open_block(ibasic, kind);
    }
    if (!depth) {
        ibasic->parser.at--;
        fail(&ibasic->parser, ERROR_SYNTAX, "this %s has no %s", word, words[kind].opener);
    }
    for (int inner = depth; inner < ibasic->blocks.count; inner++)
        if (ibasic->blocks.items[inner].kind == BLOCK_LINE_IF) {
            ibasic->parser.at--;
            fail(&ibasic->parser, ERROR_SYNTAX, "this %s is in a one-line IF, but its %s is not",
                 word, words[kind].opener);
        }
    while (ibasic->blocks.count > depth)
        abandon_block(ibasic);
    return &LIST_LAST(ibasic->blocks);
}

Block ibasic_close_block(Ibasic *ibasic, BlockKind kind, const char *closer) {
    enclosing(ibasic, kind, closer);
    return finish_block(ibasic, this_statement(ibasic));
}

void ibasic_check_place(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Block *block = ibasic->blocks.count ? &LIST_LAST(ibasic->blocks) : NULL;
    if (!block || block->has_strays || at_word(parser, words[block->kind].closer))
        return;
    bool wants_field =
        block->kind == BLOCK_TYPE && !at_word(parser, "DEF") && !at_word(parser, "DIM");
    bool wants_case = block->kind == BLOCK_SELECT && block->branch == NO_TARGET &&
                      !block->last_branch && !at_word(parser, "CASE") &&
                      !at_word(parser, "DEFAULT");
    block->has_strays = wants_field || wants_case;
    if (block->has_strays)
        fail_expecting(parser, wants_field ? "DEF or ENDTYPE" : "CASE");
}

void ibasic_end_line(Ibasic *ibasic) {
    for (int depth = ibasic->blocks.count; depth > 0; depth--) {
        if (ibasic->blocks.items[depth - 1].kind != BLOCK_LINE_IF)
            continue;
        enclosing(ibasic, BLOCK_LINE_IF, "");
        finish_block(ibasic, next_statement(ibasic));
    }
}

static Node *add_test(Parser *parser, Node *condition) {
    Node *jump = node_new(parser->program, NODE_JUMP_UNLESS, condition->where);
    return add_action(parser, node_add(jump, condition));
}

// Ends the branch so far with a jump to the block's end, and starts the next.
static void begin_branch(Ibasic *ibasic, Block *block, const char *word) {
    Parser *parser = &ibasic->parser;
    if (block->last_branch)
        fail(parser, ERROR_SYNTAX, "this %s comes after the last branch of its %s", word,
             words[block->kind].opener);
    if (!block->skip)
        return;
    Node *exit = add_action(parser, make_node(parser, NODE_JUMP));
    LIST_PUSH(ibasic->exits, exit);
    block->skip->target = next_statement(ibasic);
    block->skip = NULL;
}

static bool then_has_statement(const Parser *parser) {
    Parser ahead = *parser;
    while (!at_statement_end(&ahead))
        if (accept_word(&ahead, "THEN"))
            return !at_line_end(&ahead);
        else
            advance(&ahead);
    return false;
}

// IF expression [THEN] ... ENDIF | IF expression THEN statements [ELSE statements]
static void if_statement(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Block *block = ibasic_open_block(ibasic, then_has_statement(parser) ? BLOCK_LINE_IF : BLOCK_IF);
    block->skip = add_test(parser, ibasic_expression(parser));
    ibasic->runs_on = accept_word(parser, "THEN");
}

// ELSEIF expression [THEN]
static void elseif(Ibasic *ibasic) {
    Block *block = enclosing(ibasic, BLOCK_IF, "ELSEIF");
    begin_branch(ibasic, block, "ELSEIF");
    block->skip = add_test(&ibasic->parser, ibasic_expression(&ibasic->parser));
    accept_word(&ibasic->parser, "THEN");
}

static bool in_line_if(const Ibasic *ibasic) {
    return ibasic->blocks.count && LIST_LAST(ibasic->blocks).kind == BLOCK_LINE_IF;
}

static void else_statement(Ibasic *ibasic) {
    while (in_line_if(ibasic) && LIST_LAST(ibasic->blocks).last_branch)
        finish_block(ibasic, this_statement(ibasic));
    Block *block = enclosing(ibasic, in_line_if(ibasic) ? BLOCK_LINE_IF : BLOCK_IF, "ELSE");
    begin_branch(ibasic, block, "ELSE");
    block->last_branch = ibasic->runs_on = true;
}

static void endif(Ibasic *ibasic) {
    ibasic_close_block(ibasic, BLOCK_IF, "ENDIF");
}

// FOR name '=' expression TO expression [('#' | STEP) expression]
static void for_statement(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Block *block = ibasic_open_block(ibasic, BLOCK_FOR);
    Node *node = make_node(parser, NODE_FOR);
    if (node_add(node, ibasic_place(parser))->child->kind != NODE_VARIABLE)
        fail(parser, ERROR_SYNTAX, "an array's element cannot count a loop");
    expect_symbol(parser, '=');
    add_child(parser, node, ibasic_expression(parser));
    expect_word(parser, "TO");
    add_child(parser, node, ibasic_expression(parser));
    bool has_step = accept_symbol(parser, '#') || accept_word(parser, "STEP");
    add_child(parser, node, has_step ? ibasic_expression(parser) : make_integer(parser, 1));
    block->head = add_action(parser, node);
}

// NEXT [name]
static void next(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Block block = ibasic_close_block(ibasic, BLOCK_FOR, "NEXT");
    int name_at = parser->at;
    const Node *counter = at_statement_end(parser) ? NULL : ibasic_place(parser);
    if (!block.head)
        return;
    Node *node = add_action(parser, make_node(parser, NODE_NEXT));
    node->target = block.statement;
    block.head->target = this_statement(ibasic);
    next_statement(ibasic); // where an empty range lands
    if (counter && strcmp(counter->name, block.head->child->name)) {
        parser->at = name_at;
        fail(parser, ERROR_NEXT_WITHOUT_FOR, "the open FOR counts with %s",
             block.head->child->name);
    }
}

static void do_statement(Ibasic *ibasic) {
    ibasic_open_block(ibasic, BLOCK_DO);
}

// UNTIL expression
static void until(Ibasic *ibasic) {
    int top = ibasic_close_block(ibasic, BLOCK_DO, "UNTIL").statement;
    add_test(&ibasic->parser, ibasic_expression(&ibasic->parser))->target = top;
}

// WHILE expression
static void while_statement(Ibasic *ibasic) {
    Block *block = ibasic_open_block(ibasic, BLOCK_WHILE);
    block->skip = add_test(&ibasic->parser, ibasic_expression(&ibasic->parser));
}

static void endwhile(Ibasic *ibasic) {
    int top = enclosing(ibasic, BLOCK_WHILE, "ENDWHILE")->statement;
    add_action(&ibasic->parser, make_node(&ibasic->parser, NODE_JUMP))->target = top;
    finish_block(ibasic, next_statement(ibasic));
}

// SELECT expression
static void select_statement(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Block *block = ibasic_open_block(ibasic, BLOCK_SELECT);
    block->head = make_node(parser, NODE_VARIABLE);
    block->head->name = arena_format(&parser->program->nodes, "select@%d", block->statement);
    add_assignment(parser, node_copy(parser->program, block->head), ibasic_expression(parser));
}

static bool follows_case(const Ibasic *ibasic, const Block *block) {
    return block->skip && block->branch == this_statement(ibasic) - 1;
}

// CASE expression {',' expression}
// One that directly follows another widens that one's test, so that they share a body.
static void case_statement(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Block *block = enclosing(ibasic, BLOCK_SELECT, "CASE");
    if (!follows_case(ibasic, block))
        begin_branch(ibasic, block, "CASE");
    block->branch = this_statement(ibasic);
    do {
        Node *value = ibasic_expression(parser);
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

static void default_statement(Ibasic *ibasic) {
    Block *block = enclosing(ibasic, BLOCK_SELECT, "DEFAULT");
    if (follows_case(ibasic, block)) {
        block->skip->target = this_statement(ibasic);
        block->skip = NULL;
    }
    begin_branch(ibasic, block, "DEFAULT");
    block->last_branch = true;
}

static void endselect(Ibasic *ibasic) {
    ibasic_close_block(ibasic, BLOCK_SELECT, "ENDSELECT");
}

const IbasicRow ibasic_block_statements[] = {
    {"IF", if_statement},
    {"ELSEIF", elseif},
    {"ELSE", else_statement},
    {"ENDIF", endif},
    {"FOR", for_statement},
    {"NEXT", next},
    {"DO", do_statement},
    {"UNTIL", until},
    {"WHILE", while_statement},
    {"ENDWHILE", endwhile},
    {"SELECT", select_statement},
    {"CASE", case_statement},
    {"DEFAULT", default_statement},
    {"ENDSELECT", endselect},
    {0},
};
