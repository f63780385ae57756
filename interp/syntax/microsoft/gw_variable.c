// GW-BASIC's statements that give variables their types, sizes and values.
#include <ctype.h>
#include <string.h>

#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"

// [LET] place '=' expression
void gw_assignment(Parser *parser) {
    Node *place = parse_place(parser);
    if (place->child && !at_symbol(parser, '='))
        open_after(parser, place);
    expect_symbol(parser, '=');
    Node *node = open_node(parser, node_new(parser->program, NODE_ASSIGN, place->where));
    add_action(parser, gw_add_arguments(parser, node_add(node, place), "e"));
}

// MID$ '(' place ',' expression [',' expression] ')' '=' expression
static void mid(Parser *parser) {
    expect_symbol(parser, '(');
    Node *call = gw_add_arguments(parser, gw_open_call(parser, HIDDEN_MID_ASSIGN), "p,e");
    add_child(parser, call, gw_expression_if(parser, accept_symbol(parser, ',')));
    add_action(parser, gw_add_arguments(parser, call, ")=e"));
}

// SWAP place ',' place
static void swap(Parser *parser) {
    Node *node = make_node(parser, NODE_SWAP);
    node_add(node, open_after(parser, parse_place(parser)));
    expect_symbol(parser, ',');
    add_action(parser, node_add(node, parse_place(parser)));
}

// DIM place {',' place}
static void dim(Parser *parser) {
    do {
        Node *node = make_node(parser, NODE_DIM);
        if (node_add(node, parse_place(parser))->child->kind == NODE_ELEMENT)
            add_action(parser, node);
    } while (accept_symbol(parser, ','));
}

// ERASE name {',' name}
static void erase(Parser *parser) {
    do
        add_action(parser, parser->grammar->array(parser))->kind = NODE_ERASE;
    while (accept_symbol(parser, ','));
}

// OPTION BASE ('0' | '1')
static void option(Parser *parser) {
    expect_word(parser, "BASE");
    if (peek(parser)->length != 1 || !strchr("01", *token_text(parser, peek(parser))))
        fail_expecting(parser, "0 or 1");
    add_command(parser, HIDDEN_OPTION_BASE, parse_literal(parser));
}

static int letter(Parser *parser) {
    if (peek(parser)->kind != TOKEN_NAME || peek(parser)->length != 1)
        fail_expecting(parser, "a letter");
    return toupper((unsigned char)*token_text(parser, advance(parser))) - 'A';
}

// (DEFINT | DEFLNG | DEFSNG | DEFDBL | DEFSTR) letter ['-' letter] {',' letter ['-' letter]}
static void def_type(Parser *parser) {
    Keyword keyword = statement_keyword(parser);
    Node *node = add_action(parser, make_node(parser, NODE_DEF_TYPE));
    node->type = keyword == KEYWORD_DEFINT   ? TYPE_INTEGER
                 : keyword == KEYWORD_DEFLNG ? TYPE_INT64
                 : keyword == KEYWORD_DEFSNG ? TYPE_SINGLE
                 : keyword == KEYWORD_DEFDBL ? TYPE_DOUBLE
                                             : TYPE_STRING;
    do {
        int first = letter(parser), last = accept_symbol(parser, '-') ? letter(parser) : first;
        if (last < first)
            fail(parser, ERROR_SYNTAX, "the letters are not in order");
        node->whole |= (2 << last) - (1 << first);
    } while (accept_symbol(parser, ','));
}

static void function_parameters(Parser *parser, void *node) {
    if (!accept_symbol(parser, '('))
        return;
    add_list(parser, node, gw_variable);
    expect_symbol(parser, ')');
}

static void function_body(Parser *parser, void *function) {
    Node *node = function;
    expect_symbol(parser, '=');
    Node *body = open_after(parser, parse_expression(parser));
    expect_statement_end(parser);
    body->next = node->child;
    node->child = body;
}

// DEF FN name ['(' variable {',' variable} ')'] '=' expression
// A mistake is raised when the function is called, and one among the parameters also now.
static void def_fn(Parser *parser) {
    int line_number = program_line_number(parser->program, here(parser));
    if (line_number == NO_NUMBER)
        fail(parser, ERROR_ILLEGAL_DIRECT, "DEF FN needs a line number");
    Node *node = gw_variable(parser);
    node->kind = NODE_DEF_FN;
    node->whole = line_number << 14 | (node->where.column & 0x3fff);
    Node *early = attempt(parser, function_parameters, node);
    Node *fault = early ? node_copy(parser->program, early) : attempt(parser, function_body, node);
    if (fault) {
        fault->next = node->child;
        node->child = fault;
    }
    skip_statement(parser);
    add_action(parser, node);
    if (early)
        add_action(parser, early);
}

// DEF SEG ['=' expression]
bool gw_def_seg(Parser *parser) {
    return accept_word(parser, "SEG") &&
           add_command(parser, HIDDEN_DEF_SEG,
                       gw_expression_if(parser, accept_symbol(parser, '=')));
}

// DEF FN ... | DEF SEG ... | DEF USR '=' expression
static void def(Parser *parser) {
    if (accept_keyword(parser, KEYWORD_FN)) {
        def_fn(parser);
    } else if (accept_keyword(parser, KEYWORD_USR)) {
        expect_symbol(parser, '=');
        add_command(parser, HIDDEN_ADDRESS, parse_expression(parser)); // only USR is refused
    } else if (!gw_def_seg(parser)) {
        fail_expecting(parser, "FN, SEG or USR");
    }
}

// DATA item {',' item}
void gw_data(Parser *parser) {
    Program *program = parser->program;
    const Token *token = advance(parser);
    const char *start = token_text(parser, token), *line = start - token->start;
    ItemSource source = {
        .text = start, .end = start + token->length, .blanks = " \t\n\r", .padding = " \t"};
    Buffer text = {0};
    for (bool goes_on = parser->line < program->stored_lines; goes_on;) {
        Position where = {parser->line,
                          (int)(source.text - line + strspn(source.text, source.blanks))};
        Item item = item_read(&source, ITEM_STRING, &text);
        LIST_PUSH(program->data,
                  (DataItem){arena_text(&program->nodes, text.bytes, text.length), item.is_quoted,
                             item.has_junk, where, program->line_starts.items[parser->line]});
        // The junk after a closing quote is passed over, up to the next comma.
        for (goes_on = item.has_comma; !goes_on && source.text < source.end;)
            goes_on = *source.text++ == ',';
    }
    buffer_free(&text);
}

static void data(Parser *parser) {
    if (gw_follows_colon(parser))
        gw_data(parser);
    else
        advance(parser);
}

// READ place {',' place}
static void read_statement(Parser *parser) {
    do {
        Node *value = make_call(parser, HIDDEN_READ);
        add_assignment(parser, parse_place(parser), value);
    } while (accept_symbol(parser, ','));
}

// RESTORE [line]
static void restore(Parser *parser) {
    if (!at_statement_end(parser) && !gw_at_line_number(parser))
        fail(parser, ERROR_UNDEFINED_LINE, "expected a line number");
    add_command(parser, KEYWORD_RESTORE,
                at_statement_end(parser) ? make_node(parser, NODE_OMITTED)
                                         : gw_line_number(parser));
}

// RANDOMIZE [expression]
void gw_randomize(Parser *parser, const char *question, Keyword builtin) {
    if (!at_statement_end(parser)) {
        add_command(parser, KEYWORD_RANDOMIZE, parse_expression(parser));
        return;
    }
    add_command(parser, HIDDEN_INPUT_EXPECT, make_integer(parser, TYPE_INTEGER));
    add_command(parser, HIDDEN_INPUT_ASK, make_string(parser, question),
                make_integer(parser, false));
    add_command(parser, builtin, make_call(parser, HIDDEN_INPUT_VALUE));
}

static void randomize(Parser *parser) {
    gw_randomize(parser, "Random number seed (-32768 to 32767)? ", KEYWORD_RANDOMIZE);
}

const StatementRow gw_variable_statements[] = {
    {KEYWORD_LET, gw_assignment},
    {KEYWORD_MID, mid},
    {KEYWORD_SWAP, swap},
    {KEYWORD_DIM, dim},
    {KEYWORD_ERASE, erase},
    {KEYWORD_OPTION, option},
    {KEYWORD_DEFINT, def_type},
    {KEYWORD_DEFLNG, def_type},
    {KEYWORD_DEFSNG, def_type},
    {KEYWORD_DEFDBL, def_type},
    {KEYWORD_DEFSTR, def_type},
    {KEYWORD_DEF, def},
    {KEYWORD_DATA, data},
    {KEYWORD_READ, read_statement},
    {KEYWORD_RESTORE, restore},
    {KEYWORD_RANDOMIZE, randomize},
    {0},
};
