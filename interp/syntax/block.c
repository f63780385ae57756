#include "syntax/block.h"

#include <string.h>

static const struct {
    const char *opener, *closers[2]; // IBasic's and QBasic's
} words[] = {
    [BLOCK_IF] = {"IF", {"ENDIF", "END IF"}},
    [BLOCK_LINE_IF] = {"IF ... THEN", {"end", "end"}},
    [BLOCK_FOR] = {"FOR", {"NEXT", "NEXT"}},
    [BLOCK_DO] = {"DO", {"UNTIL", "LOOP"}},
    [BLOCK_WHILE] = {"WHILE", {"ENDWHILE", "WEND"}},
    [BLOCK_SELECT] = {"SELECT", {"ENDSELECT", "END SELECT"}},
    [BLOCK_TYPE] = {"TYPE", {"ENDTYPE", "END TYPE"}},
};

static const char *closer_of(const Parser *parser, BlockKind kind) {
    return words[kind].closers[is_qbasic(parser)];
}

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
                                     closer_of(parser, block.kind));
    Node **end = &opener->actions;
    while (*end)
        end = &(*end)->next;
    *end = node_make_fault(node_new(program, NODE_FAULT, opener->where), ERROR_SYNTAX, cause);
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

// The innermost block of a kind. Blocks left open inside it are marked as faulty.
static Block *enclosing(Parser *parser, BlockKind kind, const char *word) {
    int depth = depth_of(parser, kind);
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

// The jump goes among the exits of its own block, below those of the blocks within.
void block_exit(Parser *parser, BlockKind kind) {
    int depth = depth_of(parser, kind), at = parser->exits.count;
    if (!depth && parser->shape)
        return;
    if (!depth)
        fail(parser, ERROR_SYNTAX, "this EXIT is in no %s", words[kind].opener);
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
    if (!block || block->has_strays || at_word(parser, closer_of(parser, block->kind)))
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
    for (int depth = parser->blocks.count; depth > parser->outer_blocks; depth--) {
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

static bool at_rem(const Parser *parser) {
    return peek(parser)->kind == TOKEN_COMMENT && *token_text(parser, peek(parser)) != '\'';
}

// IBasic may leave THEN out, and QBasic only before GOTO.
static void then(Parser *parser) {
    if (is_qbasic(parser) && !at_keyword(parser, KEYWORD_GOTO))
        expect_keyword(parser, KEYWORD_THEN);
    parser->runs_on = is_qbasic(parser) || accept_keyword(parser, KEYWORD_THEN);
}

static bool then_has_statement(const Parser *parser) {
    Parser ahead = *parser;
    while (!at_statement_end(&ahead))
        if (accept_keyword(&ahead, KEYWORD_THEN))
            return !at_line_end(&ahead) || (is_qbasic(parser) && at_rem(&ahead));
        else if (advance(&ahead)->keyword == KEYWORD_GOTO && is_qbasic(parser))
            return true;
    return false;
}

// IF expression [THEN] ... ENDIF | IF expression THEN statements [ELSE statements]
static void if_statement(Parser *parser) {
    Block *block = block_open(parser, then_has_statement(parser) ? BLOCK_LINE_IF : BLOCK_IF);
    block->skip = add_test(parser, parse_expression(parser));
    then(parser);
}

// ELSEIF expression [THEN]
static void elseif(Parser *parser) {
    Block *block = enclosing(parser, BLOCK_IF, "ELSEIF");
    begin_branch(parser, block, "ELSEIF");
    block->skip = add_test(parser, parse_expression(parser));
    then(parser);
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

// The same counter may be written with and without its sigil.
static bool is_namesake(const char *name, const char *other) {
    size_t stem = strcspn(name, SIGILS);
    return stem == strcspn(other, SIGILS) && !strncmp(name, other, stem);
}

// NEXT [name], and in QBasic {',' name}
static void next(Parser *parser) {
    enclosing(parser, BLOCK_FOR, "NEXT");
    int statement = this_statement(parser);
    Block block = LIST_LAST(parser->blocks);
    if (block.head) {
        add_action(parser, make_node(parser, NODE_NEXT))->target = block.statement;
        block.head->target = statement;
    }
    finish_block(parser, begin_statement(parser)); // where an empty range lands too
    int name_at = parser->at;
    const Node *counter = at_statement_end(parser) ? NULL : parser->grammar->place(parser);
    if (counter && block.head && !is_namesake(counter->name, block.head->child->name)) {
        parser->at = name_at;
        fail(parser, ERROR_NEXT_WITHOUT_FOR, "the open FOR counts with %s",
             block.head->child->name);
    }
    if (is_qbasic(parser) && accept_symbol(parser, ',')) {
        begin_statement(parser);
        next(parser);
    }
}

// condition = [(WHILE | UNTIL) expression]
// Adds a jump that leaves the innermost block when the loop is over.
static void add_loop_condition(Parser *parser) {
    bool is_until = accept_keyword(parser, KEYWORD_UNTIL);
    if (!is_until && !accept_keyword(parser, KEYWORD_WHILE))
        return;
    Node *test = add_test(parser, parse_expression(parser));
    test->keyword = is_until ? KEYWORD_UNTIL : NO_KEYWORD;
    LIST_PUSH(parser->exits, test);
}

// DO, and in QBasic a condition
static void do_statement(Parser *parser) {
    block_open(parser, BLOCK_DO);
    if (is_qbasic(parser))
        add_loop_condition(parser);
}

static void repeat(Parser *parser) {
    add_action(parser, make_node(parser, NODE_JUMP))->target = LIST_LAST(parser->blocks).statement;
    finish_block(parser, begin_statement(parser));
}

static void loop_condition(Parser *parser, void *context) {
    (void)context;
    add_loop_condition(parser);
}

// LOOP condition
static void loop(Parser *parser) {
    enclosing(parser, BLOCK_DO, "LOOP");
    Node *fault = attempt(parser, loop_condition, NULL);
    if (fault)
        add_action(parser, fault);
    while (fault && !at_statement_end(parser))
        advance(parser);
    repeat(parser);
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
    enclosing(parser, BLOCK_WHILE, closer_of(parser, BLOCK_WHILE));
    repeat(parser);
}

// SELECT expression, with CASE between them in QBasic
static void select_statement(Parser *parser) {
    Block *block = block_open(parser, BLOCK_SELECT);
    if (is_qbasic(parser))
        expect_keyword(parser, KEYWORD_CASE);
    block->head = make_node(parser, NODE_VARIABLE);
    block->head->name = arena_format(&parser->program->nodes, "select@%d", block->statement);
    add_assignment(parser, node_copy(parser->program, block->head), parse_expression(parser));
}

static bool follows_case(const Parser *parser, const Block *block) {
    return !is_qbasic(parser) && block->skip && block->branch == this_statement(parser) - 1;
}

static Node *compare_selector(Parser *parser, const Block *block, Operator operation) {
    Node *value = parse_expression(parser);
    Node *chosen = block->head ? node_copy(parser->program, block->head) : make_integer(parser, 0);
    chosen->where = value->where;
    Node *test = make_operator(parser, operation, chosen, value);
    test->keyword = is_qbasic(parser) ? KEYWORD_CASE : NO_KEYWORD;
    return test;
}

// choice = expression, and in QBasic expression TO expression | [IS] comparison expression
static Node *choice(Parser *parser, const Block *block) {
    if (!is_qbasic(parser))
        return compare_selector(parser, block, OPERATOR_EQUAL);
    bool has_is = accept_keyword(parser, KEYWORD_IS);
    const OperatorRow *row = operator_here(parser);
    if (row && is_comparison(row->operation)) {
        parser->at += (int)strlen(row->spelling);
        return compare_selector(parser, block, row->operation);
    }
    if (has_is)
        fail_expecting(parser, "a comparison");
    Node *test = compare_selector(parser, block, OPERATOR_EQUAL);
    if (!accept_keyword(parser, KEYWORD_TO))
        return test;
    test->operation = OPERATOR_NOT_LESS;
    return make_operator(parser, OPERATOR_AND, test,
                         compare_selector(parser, block, OPERATOR_NOT_GREATER));
}

static void default_statement(Parser *parser);

// CASE choice {',' choice}, and in QBasic CASE ELSE
// In IBasic, one that directly follows another widens that one's test, so that they share a body.
static void case_statement(Parser *parser) {
    if (is_qbasic(parser) && accept_keyword(parser, KEYWORD_ELSE)) {
        default_statement(parser);
        return;
    }
    Block *block = enclosing(parser, BLOCK_SELECT, "CASE");
    if (!follows_case(parser, block))
        begin_branch(parser, block, "CASE");
    block->branch = this_statement(parser);
    do {
        Node *test = choice(parser, block);
        if (block->skip)
            block->skip->child = make_operator(parser, OPERATOR_OR, block->skip->child, test);
        else
            block->skip = add_test(parser, test);
    } while (accept_symbol(parser, ','));
}

static void default_statement(Parser *parser) {
    const char *word = is_qbasic(parser) ? "CASE ELSE" : "DEFAULT";
    Block *block = enclosing(parser, BLOCK_SELECT, word);
    if (follows_case(parser, block)) {
        block->skip->target = this_statement(parser);
        block->skip = NULL;
    }
    begin_branch(parser, block, word);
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
    {KEYWORD_WEND, endwhile},
    {KEYWORD_LOOP, loop},
    {KEYWORD_SELECT, select_statement},
    {KEYWORD_CASE, case_statement},
    {KEYWORD_DEFAULT, default_statement},
    {KEYWORD_ENDSELECT, endselect},
    {0},
};
