// IBasic's declarations: variables, constants, record types and subs.
#include <string.h>

#include "syntax/ibasic.h"

enum { FIELD_LIMIT = 500 };

static int find_record_type(const Parser *parser) {
    for (int i = 0; i < parser->program->record_types.count; i++)
        if (at_word(parser, parser->program->record_types.items[i].name))
            return i;
    return NOT_FOUND;
}

// type = INT | UINT | INT64 | UINT64 | WORD | CHAR | FLOAT | DOUBLE | STRING
static Type plain_type(Ibasic *ibasic) {
    static const char *const names[] = {
        [TYPE_BYTE] = "CHAR",    [TYPE_WORD] = "WORD",     [TYPE_INTEGER] = "INT",
        [TYPE_UINT] = "UINT",    [TYPE_INT64] = "INT64",   [TYPE_UINT64] = "UINT64",
        [TYPE_SINGLE] = "FLOAT", [TYPE_DOUBLE] = "DOUBLE", [TYPE_STRING] = "STRING"};
    Parser *parser = &ibasic->parser;
    for (Type type = TYPE_BYTE; type <= TYPE_STRING; type++)
        if (accept_word(parser, names[type]))
            return type;
    ibasic_refuse_foreign(parser);
    if (!ibasic->shape) // a line alone cannot know the record types
        fail_expecting(parser, "a type such as INT, DOUBLE or STRING");
    ibasic_name(parser, "a type");
    return TYPE_INTEGER;
}

static bool accept_type_mark(Parser *parser) {
    return accept_symbol(parser, ':') || accept_word(parser, "AS");
}

// A record's place with a field's name and subscripts added.
static Node *field_place(Parser *parser, const Node *record, const Node *field) {
    Node *place = node_copy(parser->program, record);
    place->name = arena_format(&parser->program->nodes, "%s.%s", record->name, field->name);
    EACH_CHILD (size, field)
        node_add(place, node_copy(parser->program, size))->kind = NODE_ELEMENT;
    return place;
}

static void declare_place(Ibasic *ibasic, Node *place, Type type) {
    Parser *parser = &ibasic->parser;
    Node *node = node_add(node_new(parser->program, NODE_DECLARE, place->where), place);
    node->type = type;
    bool in_type = ibasic->blocks.count && LIST_LAST(ibasic->blocks).kind == BLOCK_TYPE;
    if (!in_type) {
        add_action(parser, node);
        return;
    }
    RecordType *record = &LIST_LAST(parser->program->record_types);
    if (record->fields.count >= FIELD_LIMIT)
        fail(parser, ERROR_OUT_OF_MEMORY, "a TYPE has more than %d fields", FIELD_LIMIT);
    LIST_PUSH(record->fields, node);
}

// (DEF | DIM) place {',' place} (':' | AS) type {',' ...}
static void def(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Program *program = parser->program;
    do {
        Node *places = make_node(parser, NODE_DECLARE);
        do
            add_child(parser, places, ibasic_place(parser));
        while (accept_symbol(parser, ','));
        if (!accept_type_mark(parser))
            fail_expecting(parser, "':' and a type");
        int record = find_record_type(parser);
        Type type = record == NOT_FOUND ? plain_type(ibasic) : TYPE_NONE;
        parser->at += record != NOT_FOUND;
        EACH_CHILD (place, places) {
            names_set(&program->records, place->name, record);
            int fields = type ? 0 : program->record_types.items[record].fields.count;
            if (type)
                declare_place(ibasic, node_copy(program, place), type);
            for (int i = 0; i < fields; i++) {
                const Node *field = program->record_types.items[record].fields.items[i];
                declare_place(ibasic, field_place(parser, place, field->child), field->type);
            }
        }
    } while (accept_symbol(parser, ','));
}

static int record_of(const Parser *parser, const Node *node) {
    bool is_place = node->kind == NODE_VARIABLE || node->kind == NODE_ELEMENT;
    return is_place ? names_find(&parser->program->records, node->name) : NOT_FOUND;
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
static void type_statement(Ibasic *ibasic) {
    const char *name = ibasic_name(&ibasic->parser, "the type's name");
    LIST_PUSH(ibasic->parser.program->record_types, (RecordType){.name = name});
    ibasic_open_block(ibasic, BLOCK_TYPE);
}

static void endtype(Ibasic *ibasic) {
    ibasic_close_block(ibasic, BLOCK_TYPE, "ENDTYPE");
}

// CONST name '=' expression
static void constant(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    Node *node = make_node(parser, NODE_CONSTANT), *variable = make_node(parser, NODE_VARIABLE);
    variable->name = ibasic_name(parser, "the constant's name");
    expect_symbol(parser, '=');
    add_action(parser, add_child(parser, node_add(node, variable), ibasic_expression(parser)));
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
static Parameter parameter(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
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
    parameter.type = plain_type(ibasic);
    return parameter;
}

// parameters = ['(' [parameter {',' parameter}] ')']
// The SUB line names them; either it or the DECLARE may give their types.
static void parameters(Ibasic *ibasic, Sub *sub, bool known, bool gives_names) {
    Parser *parser = &ibasic->parser;
    if (!accept_symbol(parser, '('))
        return;
    int count = 0;
    for (bool more = !at_symbol(parser, ')'); more; more = accept_symbol(parser, ','), count++) {
        Parameter read = parameter(ibasic);
        if (!known && count < NESTING_LIMIT)
            LIST_PUSH(sub->parameters, read);
        if (count >= sub->parameters.count)
            continue;
        Parameter *kept = &sub->parameters.items[count];
        *kept = (Parameter){gives_names ? read.name : kept->name,
                            kept->type ? kept->type : read.type, kept->is_array || read.is_array};
    }
    if (count != sub->parameters.count)
        fail(parser, ERROR_SYNTAX, "%s has %d parameter%s here, but %d in its %s", sub->name, count,
             count == 1 ? "" : "s", sub->parameters.count, gives_names ? "DECLARE" : "SUB");
    expect_symbol(parser, ')');
}

// DECLARE name parameters
static void declare(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    if (peek(parser)->kind == TOKEN_STRING || at_word(parser, "IMPORT"))
        fail_unsupported(parser, "calling a DLL");
    int index = find_or_add_sub(parser);
    Sub *sub = &parser->program->subs.items[index];
    bool known = sub->declared || sub->first_statement != NO_TARGET;
    sub->declared = true;
    parameters(ibasic, sub, known, false);
}

// SUB name parameters
static void sub_statement(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    ibasic_abandon_blocks(ibasic);
    if (ibasic->shape)
        ibasic->shape->starts_sub = true;
    int index = find_or_add_sub(parser);
    Sub *sub = &parser->program->subs.items[index];
    if (sub->first_statement != NO_TARGET) {
        parser->at--;
        fail(parser, ERROR_DUPLICATE_DEFINITION, "there is a SUB %s already", sub->name);
    }
    sub->first_statement = parser->program->statements.count - 1;
    ibasic->sub = LIST_LAST(parser->program->statements).sub = index;
    parameters(ibasic, sub, sub->declared, true);
}

static void endsub(Ibasic *ibasic) {
    if (ibasic->shape)
        ibasic->shape->ends_sub = true;
    else if (ibasic->sub == IN_MAIN)
        fail(&ibasic->parser, ERROR_SYNTAX, "this ENDSUB has no SUB");
    ibasic_abandon_blocks(ibasic);
    ibasic->sub = IN_MAIN;
}

const IbasicRow ibasic_declarations[] = {
    {"DEF", def},
    {"DIM", def},
    {"CONST", constant},
    {"TYPE", type_statement},
    {"ENDTYPE", endtype},
    {"DECLARE", declare},
    {"SUB", sub_statement},
    {"ENDSUB", endsub},
    {0},
};
