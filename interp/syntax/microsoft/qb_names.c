#include "syntax/microsoft/qb_names.h"

#include <stdio.h>
#include <string.h>

static int stem_length(const char *name) {
    return (int)strcspn(name, SIGILS);
}

const char *qb_stem(Program *program, const char *name) {
    return arena_text(&program->nodes, name, stem_length(name));
}

Type qb_type_of(const Node *named) {
    Type type = type_of_any_sigil(named->name[stem_length(named->name)]);
    return type ? type : named->type;
}

// A name that is declared with AS, and a CONST, have the key of TYPE_NONE.
static void write_key(char *key, size_t size, int sub, const Node *place, Type type) {
    snprintf(key, size, "%d %d %d %.*s", sub, type, place->kind == NODE_ELEMENT,
             stem_length(place->name), place->name);
}

static Meaning *find_in(Program *program, int sub, const Node *place) {
    Type sigil = type_of_any_sigil(place->name[stem_length(place->name)]);
    for (int has_as = 1; has_as >= 0; has_as--) {
        char key[128];
        write_key(key, sizeof key, sub, place, has_as ? TYPE_NONE : qb_type_of(place));
        int index = names_find(&program->meaning_keys, key);
        Meaning *found = index == NOT_FOUND ? NULL : &program->meanings.items[index];
        if (found && (!sigil || found->type == sigil || (found->is_constant && !found->type)))
            return found;
    }
    return NULL;
}

Meaning *qb_find(Program *program, int sub, const Node *place, bool is_own) {
    Meaning *found = find_in(program, sub, place);
    if (found || is_own || sub == IN_MAIN)
        return found;
    found = find_in(program, IN_MAIN, place);
    bool sees_all = program->subs.items[sub].heading->keyword == KEYWORD_DEF;
    return found && (found->is_shared || sees_all) ? found : NULL;
}

Meaning *qb_add(Program *program, int sub, const Node *place, Meaning meaning) {
    char key[128];
    write_key(key, sizeof key, sub, place, meaning.has_as ? TYPE_NONE : qb_type_of(place));
    names_set(&program->meaning_keys, key, program->meanings.count);
    LIST_PUSH(program->meanings, meaning);
    return &LIST_LAST(program->meanings);
}

int qb_whole_value(Program *program, int sub, const Node *node) {
    const Meaning *named = node->kind == NODE_VARIABLE ? qb_find(program, sub, node, false) : NULL;
    if (node->kind != NODE_OPERATOR || node->operation > OPERATOR_MULTIPLY)
        return named && named->is_constant                               ? named->length
               : node->kind == NODE_NUMBER && node->type == TYPE_INTEGER ? (int)node->whole
                                                                         : 0;
    int left = qb_whole_value(program, sub, node->child),
        right = qb_whole_value(program, sub, node->child->next);
    int value = node->operation == OPERATOR_ADD        ? left + right
                : node->operation == OPERATOR_SUBTRACT ? left - right
                                                       : left * right;
    return left && right && value == (int16_t)value ? value : 0;
}

const char *qb_read_type(Program *program, int sub, const Node *declaration, Meaning *meaning) {
    const Node *length = declaration->child->next;
    meaning->has_as = declaration->type || declaration->name;
    meaning->type = meaning->has_as ? declaration->type : qb_type_of(declaration->child);
    meaning->length = 0;
    if (declaration->name)
        meaning->record = names_find(&program->record_type_names, declaration->name);
    if (declaration->name && meaning->record == NOT_FOUND)
        return arena_format(&program->nodes, "there is no TYPE %s", declaration->name);
    if (length && (meaning->length = qb_whole_value(program, sub, length)) < 1)
        return "a string's length must be a number from 1 to 32767, or a CONST that is one";
    return NULL;
}

static Meaning field_of(Program *program, Meaning record, const Node *field) {
    const char *name = field->child->name;
    record.name = arena_format(&program->nodes, "%s.%.*s", record.name, stem_length(name), name);
    qb_read_type(program, IN_MAIN, field, &record);
    return record;
}

Node *qb_leaves(Program *program, Meaning whole, const Node *place) {
    if (whole.type)
        return qb_variable(program, whole, place);
    const RecordType *type = &program->record_types.items[whole.record];
    Node *first = NULL, **end = &first;
    for (int i = 0; i < type->fields.count; i++)
        for (*end = qb_leaves(program, field_of(program, whole, type->fields.items[i]), place);
             *end;)
            end = &(*end)->next;
    return first;
}

bool qb_select(Program *program, Meaning *record, const char *path) {
    int length = (int)strcspn(path, "." SIGILS);
    const RecordType *type = record->type ? NULL : &program->record_types.items[record->record];
    for (int i = 0; type && i < type->fields.count; i++) {
        const char *name = type->fields.items[i]->child->name;
        if (stem_length(name) == length && !strncmp(name, path, length)) {
            *record = field_of(program, *record, type->fields.items[i]);
            return path[length] != '.' || qb_select(program, record, path + length + 1);
        }
    }
    return false;
}

Node *qb_variable(Program *program, Meaning meaning, const Node *place) {
    static const char sigils[TYPE_COUNT] = {[TYPE_INTEGER] = '%',
                                            [TYPE_INT64] = '&',
                                            [TYPE_SINGLE] = '!',
                                            [TYPE_DOUBLE] = '#',
                                            [TYPE_STRING] = '$'};
    Node *node = node_copy(program, place);
    node->name = arena_format(&program->nodes, "%s%.1s", meaning.name, &sigils[meaning.type]);
    node->type = meaning.type;
    node->whole = meaning.length;
    return node;
}
