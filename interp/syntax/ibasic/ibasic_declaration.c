#include "syntax/ibasic/ibasic_declaration.h"

#include <string.h>

#include "syntax/block.h"
#include "syntax/ibasic/ibasic_expression.h"

enum { FIELD_LIMIT = 500, NO_RECORD = NOT_FOUND - 1 };

static int find_record_type(const Parser *parser) {
    return names_find(&parser->program->record_type_names, token_name(parser, peek(parser)));
}

static const char *local_key(const Parser *parser, const char *name) {
    Program *program = parser->program;
    return parser->sub == IN_MAIN ? name
                                  : arena_format(&program->nodes, "%s:%s",
                                                 program->subs.items[parser->sub].name, name);
}

static const char *field_key(Program *program, int record, const char *field) {
    return arena_format(&program->nodes, "%d.%.*s", record, (int)strcspn(field, "."), field);
}

// Notes which record type a new name has. With NOT_FOUND it hides a record of that name.
static void note_name(Parser *parser, const char *name, int record) {
    Program *program = parser->program;
    const char *key = block_innermost_is(parser, BLOCK_TYPE)
                          ? field_key(program, program->record_types.count - 1, name)
                          : local_key(parser, name);
    names_set(&program->records, key, record == NOT_FOUND ? NO_RECORD : record);
}

// The type of a place that is a whole record, or NOT_FOUND.
static int record_of(const Parser *parser, const Node *node) {
    Program *program = parser->program;
    if (!program->record_types.count || !node_is_place(node))
        return NOT_FOUND;
    const char *root = arena_text(&program->nodes, node->name, strcspn(node->name, "."));
    int record = names_find(&program->records, local_key(parser, root));
    if (record == NOT_FOUND)
        record = names_find(&program->records, root);
    for (const char *point = node->name; (point = strchr(point, '.'));)
        record = names_find(&program->records, field_key(program, record, ++point));
    return record == NO_RECORD ? NOT_FOUND : record;
}

// A record's place with a field's name and subscripts added.
static Node *field_place(Parser *parser, const Node *record, const Node *field) {
    Node *place = node_copy(parser->program, record);
    place->name = arena_format(&parser->program->nodes, "%s.%s", record->name, field->name);
    EACH_CHILD (size, field)
        node_add(place, node_copy(parser->program, size))->kind = NODE_ELEMENT;
    return place;
}

static void declare_place(Parser *parser, Node *place, Type type) {
    Node *node = node_add(node_new(parser->program, NODE_DECLARE, place->where), place);
    node->type = type;
    if (!block_innermost_is(parser, BLOCK_TYPE)) {
        add_action(parser, node);
        return;
    }
    RecordType *record = &LIST_LAST(parser->program->record_types);
    if (record->fields.count >= FIELD_LIMIT)
        fail(parser, ERROR_OUT_OF_MEMORY, "a TYPE has more than %d fields", FIELD_LIMIT);
    LIST_PUSH(record->fields, node);
}

// Declares a variable, or a field of the open TYPE, of a plain type or else of a record type.
static void declare_name(Parser *parser, const Node *place, Type type, int record) {
    note_name(parser, place->name, record);
    if (record == NOT_FOUND) {
        declare_place(parser, node_copy(parser->program, place), type);
        return;
    }
    if (block_innermost_is(parser, BLOCK_TYPE) && record == parser->program->record_types.count - 1)
        fail(parser, ERROR_SYNTAX, "a TYPE cannot hold itself");
    LIST_EACH (Node *, field, parser->program->record_types.items[record].fields)
        declare_place(parser, field_place(parser, place, (*field)->child), (*field)->type);
}

// Works out a record's subscripts once, so that all its fields come from the same element.
static Node *pinned(Parser *parser, const Node *record, const char *role) {
    Program *program = parser->program;
    Node *place = node_new(program, record->kind, record->where);
    place->name = record->name;
    EACH_CHILD (subscript, record) {
        Node *kept = node_new(program, NODE_VARIABLE, subscript->where);
        kept->name = arena_format(&program->nodes, "%s%d@%d", role, node_child_count(place),
                                  program->statements.count);
        add_assignment(parser, node_copy(program, kept), node_copy(program, subscript));
        node_add(place, kept);
    }
    return place;
}

bool ibasic_assign_record(Parser *parser, const Node *place, const Node *value) {
    int record = record_of(parser, place);
    if (record == NOT_FOUND)
        return false;
    const RecordType *type = &parser->program->record_types.items[record];
    if (record_of(parser, value) != record)
        fail(parser, ERROR_TYPE_MISMATCH, "%s takes only another %s", place->name, type->name);
    place = pinned(parser, place, "to");
    value = pinned(parser, value, "from");
    for (int i = 0; i < type->fields.count; i++) {
        const Node *field = type->fields.items[i]->child;
        if (field->child)
            fail_unsupported(parser, "copying a record that holds an array");
        add_assignment(parser, field_place(parser, place, field),
                       field_place(parser, value, field));
    }
    return true;
}

// TYPE name
static void type_statement(Parser *parser) {
    const char *name = ibasic_name(parser, "the type's name");
    Program *program = parser->program;
    if (names_find(&program->record_type_names, name) == NOT_FOUND)
        names_set(&program->record_type_names, name, program->record_types.count);
    LIST_PUSH(program->record_types, (RecordType){.name = name});
    block_open(parser, BLOCK_TYPE);
}

static void endtype(Parser *parser) {
    block_close(parser, BLOCK_TYPE, "ENDTYPE");
}

// type = INT | UINT | INT64 | UINT64 | WORD | CHAR | FLOAT | DOUBLE | STRING
static Type plain_type(Parser *parser) {
    static const char *const names[] = {
        [TYPE_BYTE] = "CHAR",    [TYPE_WORD] = "WORD",     [TYPE_INTEGER] = "INT",
        [TYPE_UINT] = "UINT",    [TYPE_INT64] = "INT64",   [TYPE_UINT64] = "UINT64",
        [TYPE_SINGLE] = "FLOAT", [TYPE_DOUBLE] = "DOUBLE", [TYPE_STRING] = "STRING"};
    for (Type type = TYPE_BYTE; type <= TYPE_STRING; type++)
        if (accept_word(parser, names[type]))
            return type;
    const char *refusal = ibasic_refusal(parser->program, peek(parser)->keyword);
    if (refusal)
        fail(parser, ERROR_ILLEGAL_CALL, "%s", refusal);
    if (!parser->shape) // a line alone cannot know the record types
        fail_expecting(parser, "a type such as INT, DOUBLE or STRING");
    ibasic_name(parser, "a type");
    return TYPE_INTEGER;
}

static bool accept_type_mark(Parser *parser) {
    return accept_symbol(parser, ':') || accept_keyword(parser, KEYWORD_AS);
}

// (DEF | DIM) place {',' place} (':' | AS) type {',' ...}
static void def(Parser *parser) {
    do {
        Node *places = add_list(parser, make_node(parser, NODE_DECLARE), ibasic_place);
        if (!accept_type_mark(parser))
            fail_expecting(parser, "':' and a type");
        int record = find_record_type(parser);
        Type type = record == NOT_FOUND ? plain_type(parser) : TYPE_NONE;
        parser->at += record != NOT_FOUND;
        EACH_CHILD (place, places)
            declare_name(parser, place, type, record);
    } while (accept_symbol(parser, ','));
}

// CONST name '=' expression
static void constant(Parser *parser) {
    Node *node = make_node(parser, NODE_CONSTANT), *variable = make_node(parser, NODE_VARIABLE);
    variable->name = ibasic_name(parser, "the constant's name");
    expect_symbol(parser, '=');
    add_action(parser, add_child(parser, node_add(node, variable), parse_expression(parser)));
}

static int find_or_add_sub(Parser *parser) {
    Program *program = parser->program;
    Position where = here(parser);
    const char *name = ibasic_name(parser, "the sub's name");
    if (names_find(&program->sub_names, name) == NOT_FOUND) {
        names_set(&program->sub_names, name, program->subs.count);
        LIST_PUSH(program->subs, (Sub){.name = name, .where = where, .first_statement = NO_TARGET});
    }
    return names_find(&program->sub_names, name);
}

// parameter = name ['[' ... ']'] [(':' | AS) type]
static Parameter parameter(Parser *parser) {
    Parameter parameter = {.name = ibasic_name(parser, "a parameter")};
    if (accept_symbol(parser, '[')) {
        parameter.is_array = true;
        while (!at_line_end(parser) && !at_symbol(parser, ']'))
            advance(parser);
        expect_symbol(parser, ']');
    }
    if (!accept_type_mark(parser))
        return parameter;
    if (find_record_type(parser) != NOT_FOUND)
        fail_unsupported(parser, "passing a whole record");
    parameter.type = plain_type(parser);
    return parameter;
}

// parameters = ['(' [parameter {',' parameter}] ')']
// The SUB line names them; either it or the DECLARE may give their types.
static void parameters(Parser *parser, Sub *sub, bool known, bool gives_names) {
    if (!accept_symbol(parser, '('))
        return;
    int count = 0;
    for (bool more = !at_symbol(parser, ')'); more; more = accept_symbol(parser, ','), count++) {
        Parameter read = parameter(parser);
        if (!known && count < NESTING_LIMIT)
            LIST_PUSH(sub->parameters, read);
        if (count >= sub->parameters.count)
            continue;
        Parameter *kept = &sub->parameters.items[count];
        *kept =
            (Parameter){gives_names ? read.name : kept->name, kept->type ? kept->type : read.type,
                        kept->is_array || read.is_array, false};
    }
    if (count != sub->parameters.count)
        fail(parser, ERROR_SYNTAX, "%s has %d parameter%s here, but %d in its %s", sub->name, count,
             count == 1 ? "" : "s", sub->parameters.count, gives_names ? "DECLARE" : "SUB");
    expect_symbol(parser, ')');
}

// DECLARE name parameters
static void declare(Parser *parser) {
    if (peek(parser)->kind == TOKEN_STRING || at_word(parser, "IMPORT"))
        fail_unsupported(parser, "calling a DLL");
    int index = find_or_add_sub(parser);
    Sub *sub = &parser->program->subs.items[index];
    bool known = sub->declared || sub->first_statement != NO_TARGET;
    sub->declared = true;
    parameters(parser, sub, known, false);
}

// SUB name parameters
static void sub_statement(Parser *parser) {
    block_abandon_all(parser);
    if (parser->shape)
        parser->shape->starts_sub = true;
    int index = find_or_add_sub(parser);
    Sub *sub = &parser->program->subs.items[index];
    if (sub->first_statement != NO_TARGET) {
        parser->at--;
        fail(parser, ERROR_DUPLICATE_DEFINITION, "there is a SUB %s already", sub->name);
    }
    sub->first_statement = parser->program->statements.count - 1;
    parser->sub = LIST_LAST(parser->program->statements).sub = index;
    parameters(parser, sub, sub->declared, true);
    LIST_EACH (Parameter, each, sub->parameters)
        note_name(parser, each->name, NOT_FOUND);
}

static void endsub(Parser *parser) {
    if (parser->shape)
        parser->shape->ends_sub = true;
    else if (parser->sub == IN_MAIN)
        fail(parser, ERROR_SYNTAX, "this ENDSUB has no SUB");
    block_abandon_all(parser);
    parser->sub = IN_MAIN;
}

const StatementRow ibasic_declarations[] = {
    {KEYWORD_DEF, def},
    {KEYWORD_DIM, def},
    {KEYWORD_CONST, constant},
    {KEYWORD_TYPE, type_statement},
    {KEYWORD_ENDTYPE, endtype},
    {KEYWORD_DECLARE, declare},
    {KEYWORD_SUB, sub_statement},
    {KEYWORD_ENDSUB, endsub},
    {0},
};
