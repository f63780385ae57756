#include "syntax/block.h"

#include <string.h>

static const char *const openers[] = {
    [BLOCK_IF] = "IF",    [BLOCK_LINE_IF] = "IF ... THEN", [BLOCK_FOR] = "FOR",
    [BLOCK_DO] = "DO",    [BLOCK_WHILE] = "WHILE",         [BLOCK_SELECT] = "SELECT",
    [BLOCK_TYPE] = "TYPE"};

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
    Node **end = &opener->actions;
    while (*end)
        end = &(*end)->next;
    *end = node_new_fault(program, opener->where, ERROR_SYNTAX, "this %s has no %s",
                          openers[block.kind], parser->grammar->closers[block.kind]);
}

void block_abandon_all(Parser *parser) {
    while (parser->blocks.count > parser->outer_blocks)
        abandon_block(parser);
}

// How deep the innermost block of a kind is, or 0 if the current sub has none open.
static int depth_of(const Parser *parser, BlockKind kind) {
    int depth = parser->blocks.count;
    while (depth > parser->outer_blocks && parser->blocks.items[depth - 1].kind != kind)
        depth--;
    return depth > parser->outer_blocks ? depth : 0;
}

Block *block_enclosing(Parser *parser, BlockKind kind, const char *word) {
    int depth = depth_of(parser, kind);
    if (!depth && parser->shape) {
        parser->shape->closes++;
        return block_open(parser, kind);
    }
    if (!depth) {
        parser->at--;
        fail(parser, ERROR_SYNTAX, "this %s has no %s", word, openers[kind]);
    }
    for (int inner = depth; inner < parser->blocks.count; inner++)
        if (parser->blocks.items[inner].kind == BLOCK_LINE_IF) {
            parser->at--;
            fail(parser, ERROR_SYNTAX, "this %s is in a one-line IF, but its %s is not", word,
                 openers[kind]);
        }
    while (parser->blocks.count > depth)
        abandon_block(parser);
    return &LIST_LAST(parser->blocks);
}

Block block_close(Parser *parser, BlockKind kind, const char *closer) {
    block_enclosing(parser, kind, closer);
    return finish_block(parser, this_statement(parser));
}

// The jump goes among the exits of its own block, below those of the blocks within.
void block_exit(Parser *parser, BlockKind kind) {
    int depth = depth_of(parser, kind), at = parser->exits.count;
    if (!depth && parser->shape)
        return;
    if (!depth)
        fail(parser, ERROR_SYNTAX, "this EXIT is in no %s", openers[kind]);
    Node *exit = add_action(parser, make_node(parser, NODE_JUMP));
    LIST_PUSH(parser->exits, exit);
    for (int inner = parser->blocks.count; inner > depth; inner--) {
        int first = parser->blocks.items[inner - 1].first_exit++;
        parser->exits.items[at] = parser->exits.items[first];
        parser->exits.items[at = first] = exit;
    }
}

void block_check_place(Parser *parser) {
    Block *block = parser->blocks.count ? &LIST_LAST(parser->blocks) : NULL;
    if (!block || block->has_strays || at_word(parser, parser->grammar->closers[block->kind]))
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

static void end_line(Parser *parser) {
    for (int depth = parser->blocks.count; depth > parser->outer_blocks; depth--) {
        if (parser->blocks.items[depth - 1].kind != BLOCK_LINE_IF)
            continue;
        block_enclosing(parser, BLOCK_LINE_IF, "");
        finish_block(parser, begin_statement(parser));
    }
}

// statements = statement {':' statement}
Node *block_parse_statements(Parser *parser, void (*statement)(Parser *parser, void *context)) {
    while (!at_line_end(parser)) {
        if (accept_symbol(parser, ':'))
            continue;
        begin_statement(parser);
        int start = parser->at;
        bool is_typed =
            keyword_has(peek(parser)->keyword, parser_dialect(parser)->family, IS_TYPED);
        Node *fault = attempt(parser, statement, NULL);
        if (!fault)
            continue;
        if (fault->error == ERROR_OUT_OF_MEMORY)
            return fault;
        add_action(parser, fault);
        while (!at_line_end(parser) &&
               (is_typed || parser->at <= start || !at_statement_end(parser)))
            advance(parser);
    }
    end_line(parser);
    return NULL;
}

void block_end_unit(Parser *parser, int first_statement, Node *fatal) {
    if (parser->shape)
        parser->shape->opens = parser->blocks.count;
    block_abandon_all(parser);
    for (int i = first_statement; fatal && i < parser->program->statements.count; i++)
        parser->program->statements.items[i].actions = i == first_statement ? fatal : NULL;
}

Node *block_add_test(Parser *parser, Node *condition) {
    Node *jump = node_new(parser->program, NODE_JUMP_UNLESS, condition->where);
    return add_action(parser, node_add(jump, condition));
}

void block_begin_branch(Parser *parser, Block *block, const char *word) {
    if (block->last_branch)
        fail(parser, ERROR_SYNTAX, "this %s comes after the last branch of its %s", word,
             openers[block->kind]);
    block->branch = this_statement(parser) + !!block->skip;
    if (!block->skip)
        return;
    Node *exit = add_action(parser, make_node(parser, NODE_JUMP));
    LIST_PUSH(parser->exits, exit);
    block->skip->target = begin_statement(parser);
    block->skip = NULL;
}

static bool at_rem(const Parser *parser) {
    return peek(parser)->kind == TOKEN_COMMENT && *token_text(parser, peek(parser)) != '\'';
}

static void then(Parser *parser) {
    bool needs_then = parser->grammar->needs_then;
    if (needs_then && !at_keyword(parser, KEYWORD_GOTO))
        expect_keyword(parser, KEYWORD_THEN);
    parser->runs_on = needs_then || accept_keyword(parser, KEYWORD_THEN);
}

static bool then_has_statement(const Parser *parser) {
    Parser ahead = *parser;
    while (!at_statement_end(&ahead))
        if (accept_keyword(&ahead, KEYWORD_THEN))
            return !at_line_end(&ahead) || (parser->grammar->needs_then && at_rem(&ahead));
        else if (advance(&ahead)->keyword == KEYWORD_GOTO && parser->grammar->needs_then)
            return true;
    return false;
}

// IF expression [THEN] ... ENDIF | IF expression THEN statements [ELSE statements]
static void if_statement(Parser *parser) {
    Block *block = block_open(parser, then_has_statement(parser) ? BLOCK_LINE_IF : BLOCK_IF);
    block->skip = block_add_test(parser, parse_expression(parser));
    then(parser);
}

// ELSEIF expression [THEN]
static void elseif(Parser *parser) {
    Block *block = block_enclosing(parser, BLOCK_IF, "ELSEIF");
    block_begin_branch(parser, block, "ELSEIF");
    block->skip = block_add_test(parser, parse_expression(parser));
    then(parser);
}

bool block_innermost_is(const Parser *parser, BlockKind kind) {
    return parser->blocks.count && LIST_LAST(parser->blocks).kind == kind;
}

static void else_statement(Parser *parser) {
    while (block_innermost_is(parser, BLOCK_LINE_IF) && LIST_LAST(parser->blocks).last_branch)
        finish_block(parser, this_statement(parser));
    Block *block = block_enclosing(
        parser, block_innermost_is(parser, BLOCK_LINE_IF) ? BLOCK_LINE_IF : BLOCK_IF, "ELSE");
    block_begin_branch(parser, block, "ELSE");
    block->last_branch = parser->runs_on = true;
}

static void endif(Parser *parser) {
    block_close(parser, BLOCK_IF, "ENDIF");
}

// FOR name '=' expression TO expression [('#' | STEP) expression]
static void for_statement(Parser *parser) {
    Block *block = block_open(parser, BLOCK_FOR);
    Node *node = make_node(parser, NODE_FOR);
    if (node_add(node, parse_place(parser))->child->kind != NODE_VARIABLE)
        fail(parser, ERROR_SYNTAX, "an array's element cannot count a loop");
    expect_symbol(parser, '=');
    add_child(parser, node, parse_expression(parser));
    expect_keyword(parser, KEYWORD_TO);
    add_child(parser, node, parse_expression(parser));
    bool has_step = accept_symbol(parser, '#') || accept_keyword(parser, KEYWORD_STEP);
    add_child(parser, node, has_step ? parse_expression(parser) : make_integer(parser, 1));
    block->head = add_action(parser, node);
}

// The same counter may be written with and without its sigil.
static bool is_namesake(const char *name, const char *other) {
    size_t stem = strcspn(name, SIGILS);
    return stem == strcspn(other, SIGILS) && !strncmp(name, other, stem);
}

// NEXT [name]
void block_next(Parser *parser) {
    block_enclosing(parser, BLOCK_FOR, "NEXT");
    int statement = this_statement(parser);
    Block block = LIST_LAST(parser->blocks);
    if (block.head) {
        add_action(parser, make_node(parser, NODE_NEXT))->target = block.statement;
        block.head->target = statement;
    }
    finish_block(parser, begin_statement(parser)); // where an empty range lands too
    int name_at = parser->at;
    const Node *counter = at_statement_end(parser) ? NULL : parse_place(parser);
    if (counter && block.head && !is_namesake(counter->name, block.head->child->name)) {
        parser->at = name_at;
        fail(parser, ERROR_NEXT_WITHOUT_FOR, "the open FOR counts with %s",
             block.head->child->name);
    }
}

void block_repeat(Parser *parser) {
    add_action(parser, make_node(parser, NODE_JUMP))->target = LIST_LAST(parser->blocks).statement;
    finish_block(parser, begin_statement(parser));
}

// WHILE expression
static void while_statement(Parser *parser) {
    Block *block = block_open(parser, BLOCK_WHILE);
    block->skip = block_add_test(parser, parse_expression(parser));
}

static void endwhile(Parser *parser) {
    block_enclosing(parser, BLOCK_WHILE, parser->grammar->closers[BLOCK_WHILE]);
    block_repeat(parser);
}

void block_select(Parser *parser, Block *block) {
    block->head = make_node(parser, NODE_VARIABLE);
    block->head->name = arena_format(&parser->program->nodes, "select@%d", block->statement);
    add_assignment(parser, node_copy(parser->program, block->head), parse_expression(parser));
}

Node *block_compare_selector(Parser *parser, const Block *block, Operator operation) {
    Node *value = parse_expression(parser);
    Node *chosen = block->head ? node_copy(parser->program, block->head) : make_integer(parser, 0);
    chosen->where = value->where;
    return make_operator(parser, operation, chosen, value);
}

void block_add_choice(Parser *parser, Block *block, Node *test) {
    if (block->skip)
        block->skip->child = make_operator(parser, OPERATOR_OR, block->skip->child, test);
    else
        block->skip = block_add_test(parser, test);
}

const StatementRow block_statements[] = {
    {KEYWORD_IF, if_statement},       {KEYWORD_ELSEIF, elseif},
    {KEYWORD_ELSE, else_statement},   {KEYWORD_ENDIF, endif},
    {KEYWORD_FOR, for_statement},     {KEYWORD_NEXT, block_next},
    {KEYWORD_WHILE, while_statement}, {KEYWORD_ENDWHILE, endwhile},
    {KEYWORD_WEND, endwhile},         {0},
};
