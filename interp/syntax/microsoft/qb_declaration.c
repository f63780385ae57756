#include "syntax/microsoft/qb_declaration.h"

#include <string.h>

#include "syntax/block.h"
#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"
#include "syntax/microsoft/qb_names.h"

// type = INTEGER | LONG | SINGLE | DOUBLE | STRING ['*' operand] | name
static void add_type(Parser *parser, Node *node) {
    static const Type types[KEYWORD_COUNT] = {[KEYWORD_INTEGER] = TYPE_INTEGER,
                                              [KEYWORD_LONG] = TYPE_INT64,
                                              [KEYWORD_SINGLE] = TYPE_SINGLE,
                                              [KEYWORD_DOUBLE] = TYPE_DOUBLE,
                                              [KEYWORD_STRING_TYPE] = TYPE_STRING};
    node->type = types[peek(parser)->keyword];
    if (!node->type && peek(parser)->kind != TOKEN_NAME)
        fail_expecting(parser, "a type");
    const char *name = token_name(parser, advance(parser));
    node->name = node->type ? NULL : name;
    if (node->type == TYPE_STRING && accept_symbol(parser, '*'))
        node_add(node, gw_operand(parser));
}

// declared = name ['(' [bounds {',' bounds}] ')'] [AS type]
// bounds = [expression TO] expression
static Node *declared(Parser *parser, Keyword statement) {
    Node *node = make_node(parser, NODE_DECLARE), *place = gw_variable(parser);
    node->keyword = statement;
    node->is_dynamic = parser->is_dynamic;
    if (accept_symbol(parser, '(')) {
        place->kind = NODE_ELEMENT;
        for (bool goes_on = !at_symbol(parser, ')'); goes_on;
             goes_on = accept_symbol(parser, ',')) {
            Node *first = parse_expression(parser);
            bool is_lowest = accept_keyword(parser, KEYWORD_TO);
            add_child(parser, place, is_lowest ? first : make_node(parser, NODE_OMITTED));
            add_child(parser, place, is_lowest ? parse_expression(parser) : first);
        }
        expect_symbol(parser, ')');
    }
    node_add(node, place);
    if (accept_keyword(parser, KEYWORD_AS))
        add_type(parser, node);
    return node;
}

// (DIM | REDIM | COMMON | SHARED | STATIC) [SHARED] ['/' name '/'] declared {',' declared}
static void declarations(Parser *parser) {
    Keyword keyword = statement_keyword(parser);
    bool is_shared = accept_keyword(parser, KEYWORD_SHARED);
    if (keyword == KEYWORD_COMMON && accept_symbol(parser, '/')) {
        gw_variable(parser);
        expect_symbol(parser, '/');
    }
    do
        add_action(parser, declared(parser, keyword))->is_shared = is_shared;
    while (accept_symbol(parser, ','));
}

// CONST name '=' expression {',' name '=' expression}
static void constants(Parser *parser) {
    do {
        Node *node = make_node(parser, NODE_CONSTANT);
        add_action(parser, gw_add_arguments(parser, node_add(node, gw_variable(parser)), "=e"));
    } while (accept_symbol(parser, ','));
}

// TYPE name
static void record_type(Parser *parser) {
    Program *program = parser->program;
    block_open(parser, BLOCK_TYPE);
    LIST_PUSH(program->record_types, (RecordType){.name = ""});
    const char *name = gw_variable(parser)->name;
    if (names_find(&program->record_type_names, name) != NOT_FOUND)
        fail(parser, ERROR_DUPLICATE_DEFINITION, "there is a TYPE %s already", name);
    LIST_LAST(program->record_types).name = name;
    names_set(&program->record_type_names, name, program->record_types.count - 1);
}

// field = name AS type
// A field's name may be a keyword.
bool qb_field(Parser *parser) {
    Program *program = parser->program;
    bool in_type = block_innermost_is(parser, BLOCK_TYPE);
    if (!in_type && !(parser->shape && peek_ahead(parser, 1)->keyword == KEYWORD_AS))
        return false;
    if (peek(parser)->kind == TOKEN_KEYWORD)
        parser->tokens.items[parser->at].kind = TOKEN_NAME;
    Node *field = make_node(parser, NODE_DECLARE);
    node_add(field, gw_variable(parser));
    expect_keyword(parser, KEYWORD_AS);
    add_type(parser, field);
    expect_statement_end(parser);
    if (!in_type)
        return true;
    RecordType *type = &LIST_LAST(program->record_types);
    int inner = field->name ? names_find(&program->record_type_names, field->name) : NOT_FOUND;
    if (field->name && (inner == NOT_FOUND || inner == program->record_types.count - 1)) {
        parser->at--;
        fail(parser, ERROR_SYNTAX, "there is no TYPE %s above this one", field->name);
    }
    type->size += 1 + (field->name ? program->record_types.items[inner].size : 0);
    if (type->size > NESTING_LIMIT)
        fail(parser, ERROR_OUT_OF_MEMORY, "a TYPE has at most %d fields in all", NESTING_LIMIT);
    LIST_PUSH(type->fields, field);
    return true;
}

// parameters = ['(' [declared {',' declared}] ')']
static void add_parameters(Parser *parser, Node *heading) {
    if (!accept_symbol(parser, '(') || accept_symbol(parser, ')'))
        return;
    do {
        if (at_word(parser, "BYVAL") && peek_ahead(parser, 1)->kind == TOKEN_NAME)
            fail_unsupported(parser, "BYVAL, which is for libraries,");
        add_child(parser, heading, declared(parser, heading->keyword));
    } while (accept_symbol(parser, ','));
    expect_symbol(parser, ')');
}

static Node *heading(Parser *parser, Keyword kind) {
    Node *node = gw_variable(parser);
    node->kind = NODE_HEADING;
    node->keyword = kind;
    return node;
}

// DECLARE (SUB | FUNCTION) name parameters
// The procedure's own heading says it all again.
static void declare(Parser *parser) {
    if (!accept_keyword(parser, KEYWORD_SUB))
        expect_keyword(parser, KEYWORD_FUNCTION);
    Node *node = heading(parser, KEYWORD_DECLARE);
    if (at_word(parser, "CDECL") || at_word(parser, "ALIAS") || at_word(parser, "LIB"))
        fail_unsupported(parser, "a procedure from a library");
    add_parameters(parser, node);
    add_action(parser, node);
}

static Node *open_heading(const Parser *parser) {
    return parser->program->subs.items[parser->sub].heading;
}

// The main program keeps a statement here, for the jumps that lead past the procedure.
static Node *begin_procedure(Parser *parser, Keyword kind) {
    Program *program = parser->program;
    qb_abandon_procedure(parser);
    if (kind != KEYWORD_DEF)
        block_abandon_all(parser);
    LIST_LAST(program->statements).sub = IN_MAIN;
    Node *node = heading(parser, kind);
    const char *name = qb_stem(program, node->name);
    if (names_find(&program->sub_names, name) != NOT_FOUND)
        add_action(parser, node_make_fault(node_copy(program, node), ERROR_DUPLICATE_DEFINITION,
                                           "there is a procedure of this name already"));
    else
        names_set(&program->sub_names, name, program->subs.count);
    parser->sub = program->subs.count;
    parser->outer_blocks = parser->blocks.count;
    LIST_PUSH(program->subs, (Sub){name, node->where, .heading = node,
                                   .first_statement = program->statements.count});
    begin_statement(parser);
    add_action(parser, node);
    if (parser->shape)
        parser->shape->starts_sub = true;
    add_parameters(parser, node);
    return node;
}

// (SUB | FUNCTION) name parameters [STATIC]
static void procedure(Parser *parser) {
    Node *node = begin_procedure(parser, statement_keyword(parser));
    if (at_keyword(parser, KEYWORD_AS))
        fail_unsupported(parser, "FreeBASIC's FUNCTION ... AS");
    node->whole = accept_keyword(parser, KEYWORD_STATIC);
}

static Node *result_of(Parser *parser, const Node *heading) {
    Node *variable = make_node(parser, NODE_VARIABLE);
    variable->name = heading->name;
    return variable;
}

static void add_leave(Parser *parser) {
    Node *node = add_action(parser, make_node(parser, NODE_LEAVE));
    if (open_heading(parser)->keyword != KEYWORD_SUB)
        node_add(node, result_of(parser, open_heading(parser)));
}

static void finish_procedure(Parser *parser) {
    block_abandon_all(parser);
    add_leave(parser);
    parser->sub = IN_MAIN;
    parser->outer_blocks = 0;
}

void qb_abandon_procedure(Parser *parser) {
    if (parser->sub == IN_MAIN)
        return;
    const Node *node = open_heading(parser);
    const char *word = keywords[node->keyword].text;
    begin_statement(parser);
    add_action(parser, node_new_fault(parser->program, node->where, ERROR_SYNTAX,
                                      "this %s has no END %s", word, word));
    finish_procedure(parser);
    begin_statement(parser);
}

// Returns false for a line that is parsed alone, whose procedure starts elsewhere.
static bool expect_procedure_word(Parser *parser) {
    Keyword kind = peek(parser)->keyword;
    if (!KEYWORD_IS_ONE_OF(kind, KEYWORD_SUB, KEYWORD_FUNCTION, KEYWORD_DEF))
        fail_expecting(parser, "the word of a block or a procedure");
    if (!parser->shape && parser->sub == IN_MAIN)
        fail(parser, ERROR_SYNTAX, "no %s is open here", keywords[kind].text);
    advance(parser);
    return parser->sub != IN_MAIN;
}

void qb_leave(Parser *parser) {
    if (expect_procedure_word(parser))
        add_leave(parser);
}

void qb_end_procedure(Parser *parser) {
    if (expect_procedure_word(parser))
        finish_procedure(parser);
    if (parser->shape)
        parser->shape->ends_sub = true;
}

static void function_body(Parser *parser, void *heading) {
    add_assignment(parser, result_of(parser, heading), parse_expression(parser));
}

// DEF name parameters ['=' expression] | DEF SEG ['=' expression]
static void def(Parser *parser) {
    if (gw_def_seg(parser))
        return;
    if (strncmp(token_name(parser, peek(parser)), "FN", 2))
        fail_expecting(parser, "FN or SEG");
    Node *node = begin_procedure(parser, KEYWORD_DEF);
    if (!accept_symbol(parser, '='))
        return;
    attempt_and_go_on(parser, function_body, node);
    finish_procedure(parser);
    begin_statement(parser);
    if (parser->shape)
        parser->shape->starts_sub = false;
}

const StatementRow qb_declarations[] = {
    {KEYWORD_DIM, declarations},
    {KEYWORD_REDIM, declarations},
    {KEYWORD_COMMON, declarations},
    {KEYWORD_SHARED, declarations},
    {KEYWORD_STATIC, declarations},
    {KEYWORD_CONST, constants},
    {KEYWORD_TYPE, record_type},
    {KEYWORD_DECLARE, declare},
    {KEYWORD_SUB, procedure},
    {KEYWORD_FUNCTION, procedure},
    {KEYWORD_DEF, def},
    {0},
};
