// IBasic's declarations: variables, constants and subs.
#include "syntax/ibasic.h"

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
    const char *refusal = ibasic_refusal(parser->program, token_name(parser, peek(parser)));
    if (refusal)
        fail(parser, ERROR_ILLEGAL_CALL, "%s", refusal);
    if (!ibasic->shape) // a line alone cannot know the record types
        fail_expecting(parser, "a type such as INT, DOUBLE or STRING");
    ibasic_name(parser, "a type");
    return TYPE_INTEGER;
}

static bool accept_type_mark(Parser *parser) {
    return accept_symbol(parser, ':') || accept_word(parser, "AS");
}

// (DEF | DIM) place {',' place} (':' | AS) type {',' ...}
static void def(Ibasic *ibasic) {
    Parser *parser = &ibasic->parser;
    do {
        Node *places = make_node(parser, NODE_DECLARE);
        do
            add_child(parser, places, ibasic_place(parser));
        while (accept_symbol(parser, ','));
        if (!accept_type_mark(parser))
            fail_expecting(parser, "':' and a type");
        int record = ibasic_record_type(parser);
        Type type = record == NOT_FOUND ? plain_type(ibasic) : TYPE_NONE;
        parser->at += record != NOT_FOUND;
        EACH_CHILD (place, places)
            ibasic_declare(ibasic, place, type, record);
    } while (accept_symbol(parser, ','));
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
    if (ibasic_record_type(parser) != NOT_FOUND)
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
    LIST_EACH (Parameter, each, sub->parameters)
        ibasic_note_name(ibasic, each->name, NOT_FOUND);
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
    {"TYPE", ibasic_type},
    {"ENDTYPE", ibasic_endtype},
    {"DECLARE", declare},
    {"SUB", sub_statement},
    {"ENDSUB", endsub},
    {0},
};
