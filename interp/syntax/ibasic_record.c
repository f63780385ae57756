// IBasic's records. They exist only here: each field becomes a variable of its own.
#include <string.h>

#include "syntax/ibasic.h"

enum { FIELD_LIMIT = 500, NO_RECORD = NOT_FOUND - 1 };

int ibasic_record_type(const Parser *parser) {
    return names_find(&parser->program->record_type_names, token_name(parser, peek(parser)));
}

static bool in_type(const Ibasic *ibasic) {
    return ibasic->blocks.count && LIST_LAST(ibasic->blocks).kind == BLOCK_TYPE;
}

static const char *local_key(const Ibasic *ibasic, const char *name) {
    Program *program = ibasic->parser.program;
    return ibasic->sub == IN_MAIN ? name
                                  : arena_format(&program->nodes, "%s:%s",
                                                 program->subs.items[ibasic->sub].name, name);
}

static const char *field_key(Program *program, int record, const char *field) {
    return arena_format(&program->nodes, "%d.%.*s", record, (int)strcspn(field, "."), field);
}

void ibasic_note_name(Ibasic *ibasic, const char *name, int record) {
    Program *program = ibasic->parser.program;
    const char *key = in_type(ibasic) ? field_key(program, program->record_types.count - 1, name)
                                      : local_key(ibasic, name);
    names_set(&program->records, key, record == NOT_FOUND ? NO_RECORD : record);
}

// The type of a place that is a whole record, or NOT_FOUND.
static int record_of(const Ibasic *ibasic, const Node *node) {
    Program *program = ibasic->parser.program;
    if (!program->record_types.count || (node->kind != NODE_VARIABLE && node->kind != NODE_ELEMENT))
        return NOT_FOUND;
    const char *root = arena_text(&program->nodes, node->name, strcspn(node->name, "."));
    int record = names_find(&program->records, local_key(ibasic, root));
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

static void declare_place(Ibasic *ibasic, Node *place, Type type) {
    Parser *parser = &ibasic->parser;
    Node *node = node_add(node_new(parser->program, NODE_DECLARE, place->where), place);
    node->type = type;
    if (!in_type(ibasic)) {
        add_action(parser, node);
        return;
    }
    RecordType *record = &LIST_LAST(parser->program->record_types);
    if (record->fields.count >= FIELD_LIMIT)
        fail(parser, ERROR_OUT_OF_MEMORY, "a TYPE has more than %d fields", FIELD_LIMIT);
    LIST_PUSH(record->fields, node);
}

void ibasic_declare(Ibasic *ibasic, const Node *place, Type type, int record) {
    Parser *parser = &ibasic->parser;
    ibasic_note_name(ibasic, place->name, record);
    if (record == NOT_FOUND) {
        declare_place(ibasic, node_copy(parser->program, place), type);
        return;
    }
    if (in_type(ibasic) && record == parser->program->record_types.count - 1)
        fail(parser, ERROR_SYNTAX, "a TYPE cannot hold itself");
    LIST_EACH (Node *, field, parser->program->record_types.items[record].fields)
        declare_place(ibasic, field_place(parser, place, (*field)->child), (*field)->type);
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

bool ibasic_assign_record(Ibasic *ibasic, const Node *place, const Node *value) {
    Parser *parser = &ibasic->parser;
    int record = record_of(ibasic, place);
    if (record == NOT_FOUND)
        return false;
    const RecordType *type = &parser->program->record_types.items[record];
    if (record_of(ibasic, value) != record)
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
void ibasic_type(Ibasic *ibasic) {
    const char *name = ibasic_name(&ibasic->parser, "the type's name");
    Program *program = ibasic->parser.program;
    if (names_find(&program->record_type_names, name) == NOT_FOUND)
        names_set(&program->record_type_names, name, program->record_types.count);
    LIST_PUSH(program->record_types, (RecordType){.name = name});
    ibasic_open_block(ibasic, BLOCK_TYPE);
}

void ibasic_endtype(Ibasic *ibasic) {
    ibasic_close_block(ibasic, BLOCK_TYPE, "ENDTYPE");
}
