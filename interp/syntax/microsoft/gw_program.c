// GW-BASIC's statements that act on the program as a whole: running, loading, listing, editing.
#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"

static Node *omitted(Parser *parser) {
    return make_node(parser, NODE_OMITTED);
}

// A line number or a point, as a plain number, since that line need not exist.
static Node *optional_number(Parser *parser) {
    bool is_current = peek(parser)->length == 1 && *token_text(parser, peek(parser)) == '.';
    if (!is_current && !gw_at_line_number(parser))
        return omitted(parser);
    Node *node = is_current ? make_integer(parser, CURRENT_LINE) : gw_line_number(parser);
    if (is_current)
        advance(parser);
    node->kind = NODE_NUMBER;
    node->type = TYPE_INT64;
    return node;
}

// range = [line] ['-' [line]]
static void add_range(Parser *parser, Node *call) {
    Node *first = optional_number(parser);
    node_add(call, first);
    node_add(call, accept_symbol(parser, '-') ? optional_number(parser)
                                              : node_copy(parser->program, first));
}

static Node *begin_call(Parser *parser) {
    Node *call = gw_open_call(parser, statement_keyword(parser));
    call->where = LIST_LAST(parser->program->statements).where;
    return call;
}

static void end_call(Parser *parser, Node *call) {
    expect_statement_end(parser);
    add_action(parser, call);
}

static Node *keep_files_flag(Parser *parser) {
    bool keep = accept_symbol(parser, ',');
    if (keep)
        expect_word(parser, "R");
    return make_integer(parser, keep);
}

// RUN [line] | RUN expression [',' R]
static void run(Parser *parser) {
    Node *call = begin_call(parser);
    if (gw_at_line_number(parser) && peek(parser)->kind == TOKEN_NUMBER) {
        call->keyword = HIDDEN_RUN_FROM;
        add_action(parser, node_add(call, gw_line_number(parser)));
        return;
    }
    add_child(parser, call, at_statement_end(parser) ? omitted(parser) : parse_expression(parser));
    end_call(parser, node_add(call, keep_files_flag(parser)));
}

// LOAD expression [',' R]
static void load(Parser *parser) {
    Node *call = begin_call(parser);
    add_child(parser, call, parse_expression(parser));
    end_call(parser, node_add(call, keep_files_flag(parser)));
}

// SAVE expression [',' A]
static void save(Parser *parser) {
    Node *call = begin_call(parser);
    add_child(parser, call, parse_expression(parser));
    if (accept_symbol(parser, ',')) {
        if (at_word(parser, "P"))
            fail_unsupported(parser, "saving in the protected format");
        expect_word(parser, "A");
    }
    end_call(parser, call);
}

// CHAIN [MERGE] expression [',' [expression] [',' ALL] [',' DELETE range]]
static void chain(Parser *parser) {
    Node *call = begin_call(parser);
    node_add(call, make_integer(parser, accept_keyword(parser, KEYWORD_MERGE)));
    add_child(parser, call, parse_expression(parser));
    add_child(parser, call,
              accept_symbol(parser, ',') ? gw_optional_expression(parser) : omitted(parser));
    bool more = accept_symbol(parser, ','), all = more && accept_word(parser, "ALL");
    node_add(call, make_integer(parser, all));
    if (all ? accept_symbol(parser, ',') : more) {
        accept_symbol(parser, ',');
        expect_keyword(parser, KEYWORD_DELETE);
        add_range(parser, call);
    }
    end_call(parser, call);
}

// names = name ['(' [operand] ')'] {',' ...}
// The original accepts square brackets here, and then overlooks the name.
static void common_names(Parser *parser, void *node) {
    if (at_statement_end(parser))
        return;
    do {
        Node *variable = gw_variable(parser);
        bool is_passed = !at_symbol(parser, '[');
        if (accept_symbol(parser, '(') || accept_symbol(parser, '[')) {
            variable->kind = NODE_ELEMENT;
            if (!at_symbol(parser, ')') && !at_symbol(parser, ']'))
                gw_operand(parser);
            if (!accept_symbol(parser, ']'))
                expect_symbol(parser, ')');
        }
        if (is_passed)
            add_child(parser, node, variable);
    } while (accept_symbol(parser, ','));
    expect_statement_end(parser);
}

// COMMON names
// A run passes over it, so a mistake in it waits for CHAIN.
static void common(Parser *parser) {
    Node *node = make_node(parser, NODE_COMMON);
    if (gw_follows_colon(parser))
        add_action(parser, node);
    Node *fault = attempt(parser, common_names, node);
    if (fault)
        node_add(node, fault);
    skip_statement(parser);
}

// (LIST | LLIST | DELETE) range, and for LIST [',' expression]
static void ranged(Parser *parser) {
    bool takes_file = statement_keyword(parser) == KEYWORD_LIST;
    Node *call = begin_call(parser);
    add_range(parser, call);
    if (takes_file && accept_symbol(parser, ','))
        add_child(parser, call, parse_expression(parser));
    end_call(parser, call);
}

// (RENUM | AUTO | EDIT) [line] {',' [line]}
static void numbered(Parser *parser) {
    end_call(parser, add_list(parser, begin_call(parser), optional_number));
}

// CLEAR [expression] {',' [expression]}
static void clear(Parser *parser) {
    Node *call = add_list(parser, begin_call(parser), gw_optional_expression);
    if (node_child_count(call) == 4 && !parser_dialect(parser)->pcjr_video)
        fail(parser, ERROR_SYNTAX, "only the PCjr and Tandy take a size of video memory");
    end_call(parser, call);
}

const StatementRow gw_program_statements[] = {
    {KEYWORD_RUN, run},
    {KEYWORD_LOAD, load},
    {KEYWORD_SAVE, save},
    {KEYWORD_CHAIN, chain},
    {KEYWORD_COMMON, common},
    {KEYWORD_LIST, ranged},
    {KEYWORD_LLIST, ranged},
    {KEYWORD_DELETE, ranged},
    {KEYWORD_RENUM, numbered},
    {KEYWORD_AUTO, numbered},
    {KEYWORD_EDIT, numbered},
    {KEYWORD_CLEAR, clear},
    {0},
};
