#include "syntax/microsoft/qb_bind.h"

#include <string.h>

#include "syntax/microsoft/qb_names.h"

enum { IMPLICIT_BOUND = 10 };

typedef struct {
    Node *first, *last;
} Chain;

typedef struct {
    Program *program;
    int sub;
    bool calls_function;        // the statement at hand does, and so may change any variable
    Chain before_run, on_entry; // the latter is for the sub at hand
    LIST(Node *) clears;        // the arrays must be made again after each
    Names declared;             // by DECLARE
    Names common;               // each one's place in the order of COMMON
} Binder;

static void append(Chain *chain, Node *node) {
    *(chain->last ? &chain->last->next : &chain->first) = node;
    chain->last = node;
    node->next = NULL;
}

// Takes the first node off a chain, or gives NULL.
static Node *take(Chain *chain) {
    Node *node = chain->first;
    if (node) {
        chain->first = node->next;
        node->next = NULL;
    }
    return node;
}

#define fault(binder, at, ...) node_new_fault((binder)->program, (at)->where, __VA_ARGS__)

static Node *integer(Binder *binder, const Node *at, int value) {
    Node *node = node_new(binder->program, NODE_NUMBER, at->where);
    node->type = value > INT16_MAX ? TYPE_INT64 : TYPE_INTEGER;
    node->whole = value;
    return node;
}

static Node *builtin(Binder *binder, const Node *at, Keyword keyword) {
    Node *node = node_new(binder->program, NODE_CALL, at->where);
    node->keyword = keyword;
    return node;
}

static Node *pair(Binder *binder, NodeKind kind, Node *first, Node *second) {
    return node_add(node_add(node_new(binder->program, kind, first->where), first), second);
}

static const Node *heading_of(const Binder *binder, int sub) {
    return sub == IN_MAIN ? NULL : binder->program->subs.items[sub].heading;
}

static int sub_named(const Binder *binder, const char *name) {
    return names_find(&binder->program->sub_names, qb_stem(binder->program, name));
}

static bool is_external(const Binder *binder, const Node *node) {
    bool may_call = node->kind == NODE_ELEMENT || (node->kind == NODE_CALL && node->name);
    return may_call && names_find(&binder->declared, node->name) != NOT_FOUND &&
           sub_named(binder, node->name) == NOT_FOUND;
}

// Declarations.

static const char *full_name(Binder *binder, int sub, const char *name, bool is_static) {
    Program *program = binder->program;
    return sub == IN_MAIN ? qb_stem(program, name)
                          : arena_format(&program->nodes, "%s%c%s", program->subs.items[sub].name,
                                         is_static ? '/' : ':', qb_stem(program, name));
}

static bool keeps_locals(const Binder *binder, int sub) {
    return sub != IN_MAIN && heading_of(binder, sub)->whole;
}

static Meaning *declare(Binder *binder, int sub, const Node *place, Meaning meaning) {
    meaning.name = full_name(binder, sub, place->name, keeps_locals(binder, sub));
    return qb_add(binder->program, sub, place, meaning);
}

// Adds the actions that give an array the bounds which are a place's children.
static void add_dimensions(Binder *binder, Chain *chain, Meaning array, const Node *bounds,
                           Sizing sizing) {
    Chain leaves = {.first = qb_leaves(binder->program, array, bounds)};
    for (Node *leaf; (leaf = take(&leaves));) {
        Node *node = node_new(binder->program, NODE_BOUNDS, bounds->where);
        node->whole = sizing;
        node->keyword = bounds->name ? KEYWORD_DIM : NO_KEYWORD;
        append(chain, node_add(node, leaf));
    }
}

// A name is declared by its first use. In a DEF FN it is the main program's.
static Meaning declare_by_use(Binder *binder, const Node *place) {
    int sub = binder->sub;
    if (sub != IN_MAIN && heading_of(binder, sub)->keyword == KEYWORD_DEF)
        sub = IN_MAIN;
    Meaning meaning = *declare(binder, sub, place, (Meaning){.type = qb_type_of(place)});
    Node *bounds = node_new(binder->program, NODE_ELEMENT, place->where);
    EACH_CHILD (subscript, place)
        node_add(node_add(bounds, integer(binder, place, binder->program->option_base)),
                 integer(binder, place, IMPLICIT_BOUND));
    bool is_local = name_is_local(meaning.name);
    if (place->child)
        add_dimensions(binder, is_local ? &binder->on_entry : &binder->before_run, meaning, bounds,
                       is_local ? SIZING_AFRESH : SIZING_STATIC);
    return meaning;
}

// The record whose field a place names, or NULL: a plain name may have a dot too.
static const Meaning *record_around(Binder *binder, const Node *place) {
    Program *program = binder->program;
    const char *dot = strchr(place->name, '.');
    Node head = *place;
    head.name = dot ? arena_text(&program->nodes, place->name, dot - place->name) : NULL;
    const Meaning *found = dot ? qb_find(program, binder->sub, &head, false) : NULL;
    return found && !found->type && !found->is_constant ? found : NULL;
}

// Finds a variable, or a field. Returns false for a field that the record lacks.
static bool find_variable(Binder *binder, const Node *place, Meaning *meaning) {
    const Meaning *found = record_around(binder, place);
    if (found) {
        *meaning = *found;
        return qb_select(binder->program, meaning, strchr(place->name, '.') + 1);
    }
    found = qb_find(binder->program, binder->sub, place, false);
    *meaning = found ? *found : declare_by_use(binder, place);
    return true;
}

static Node *bind(Binder *binder, Node *node);

static Node *bind_children(Binder *binder, Node *parent) {
    Chain unbound = {.first = parent->child}, bound = {0};
    for (Node *child; (child = take(&unbound));)
        append(&bound, bind(binder, child));
    parent->child = bound.first;
    return parent;
}

static bool is_constant(const Node *node) {
    EACH_CHILD (child, node)
        if (!is_constant(child))
            return false;
    return node->kind == NODE_VARIABLE ? name_is_internal(node->name)
                                       : node->kind == NODE_NUMBER || node->kind == NODE_STRING ||
                                             node->kind == NODE_OPERATOR;
}

// Works out once what would otherwise be worked out for each field of a record.
static void keep_subscripts(Binder *binder, Node *place, Node *first_use) {
    Node *other = first_use->child;
    for (Node *each = place->child; each; each = each->next, other = other->next) {
        bool is_plain = each->kind == NODE_VARIABLE && !strchr(each->name, '.');
        if ((is_plain && !binder->calls_function) || is_constant(each))
            continue;
        Node *kept = node_new(binder->program, NODE_VARIABLE, each->where), *next = other->next;
        const char *name = arena_format(&binder->program->nodes, "subscript %d %d",
                                        each->where.line, each->where.column);
        kept->name = arena_format(&binder->program->nodes, "%s%%",
                                  full_name(binder, binder->sub, name, false));
        *other = *pair(binder, NODE_ASSIGN, node_copy(binder->program, kept),
                       node_copy(binder->program, each));
        other->next = next;
        kept->next = each->next;
        *each = *kept;
    }
}

// Returns whether they are fixed before the run.
static bool bind_bounds(Binder *binder, Node *declaration, Meaning array, Chain *actions) {
    Node *bounds = declaration->child;
    bool is_static = declaration->keyword == KEYWORD_DIM && !declaration->is_dynamic &&
                     !array.is_dynamic && !name_is_local(array.name);
    for (Node *bound = bind_children(binder, bounds)->child; bound; bound = bound->next) {
        if (bound->kind == NODE_OMITTED)
            *bound = (Node){NODE_NUMBER, .type = TYPE_INTEGER, .where = bound->where,
                            .whole = binder->program->option_base, .next = bound->next};
        is_static &= is_constant(bound);
    }
    bool is_fresh = declaration->keyword == KEYWORD_REDIM || name_is_local(array.name);
    add_dimensions(binder, is_static ? &binder->before_run : actions, array, bounds,
                   is_static  ? SIZING_STATIC
                   : is_fresh ? SIZING_AFRESH
                              : SIZING_ONCE);
    return is_static;
}

static const char *common_key(Binder *binder, const Node *place) {
    return arena_format(&binder->program->nodes, "%d %s", place->kind, place->name);
}

// CHAIN hands variables on by their full names, so those in COMMON are named by their order.
static void note_common(Node *node, void *context) {
    Binder *binder = context;
    if (node->kind == NODE_DECLARE && node->keyword == KEYWORD_COMMON)
        names_set(&binder->common, common_key(binder, node->child), binder->common.count);
}

static void add_common(Binder *binder, const Node *place, Meaning meaning, Chain *actions) {
    Node *common = node_new(binder->program, NODE_COMMON, place->where);
    common->child =
        qb_leaves(binder->program, meaning, &(Node){place->kind, .where = place->where});
    append(actions, common);
}

static void bind_declaration(Binder *binder, Node *node, Chain *actions) {
    Program *program = binder->program;
    const Node *place = node->child;
    Keyword keyword = node->keyword;
    bool sizes = keyword == KEYWORD_DIM || keyword == KEYWORD_REDIM;
    int sub = keyword == KEYWORD_SHARED ? IN_MAIN : binder->sub;
    Meaning meaning = {.is_dynamic = !sizes};
    const char *problem = qb_read_type(program, binder->sub, node, &meaning);
    if (problem) {
        append(actions, fault(binder, node, ERROR_SYNTAX, "%s", problem));
        return;
    }
    Meaning *known = qb_find(program, sub, place, false);
    if (known && keyword != KEYWORD_REDIM && !(sizes && known->is_dynamic && place->child))
        known = qb_find(program, sub, place, true); // a procedure can size a shared array
    bool differs =
        known && meaning.has_as && (known->type != meaning.type || known->record != meaning.record);
    if (differs && !known->has_as) {
        known = NULL; // the name with another type's sigil
    } else if (differs || (known && known->is_constant)) {
        append(actions, fault(binder, node, ERROR_DUPLICATE_DEFINITION,
                              "%s has another meaning already", place->name));
        return;
    }
    if (!known) {
        int order =
            sub == IN_MAIN ? names_find(&binder->common, common_key(binder, place)) : NOT_FOUND;
        meaning.name = order != NOT_FOUND
                           ? arena_format(&program->nodes, "COMMON %d", order)
                           : full_name(binder, sub, place->name,
                                       keyword == KEYWORD_STATIC || keeps_locals(binder, sub));
        known = qb_add(program, sub, place, meaning);
    }
    int index = (int)(known - program->meanings.items);
    known->is_shared |= node->is_shared;
    bool has_as = meaning.has_as;
    meaning = *known;
    meaning.has_as = has_as || !meaning.type;
    if (sub != binder->sub)
        qb_add(program, binder->sub, place, meaning);
    if (keyword == KEYWORD_COMMON)
        add_common(binder, place, meaning, actions);
    if (sizes && place->child && !bind_bounds(binder, node, meaning, actions))
        program->meanings.items[index].is_dynamic = true;
}

// The compiler gives a name with an @ the type of its value.
static void bind_constant(Binder *binder, Node *node, Chain *actions) {
    int length = qb_whole_value(binder->program, binder->sub, node->child->next);
    Node *place = node->child, *value = bind(binder, place->next);
    const char *name = place->name;
    const Meaning *known = qb_find(binder->program, binder->sub, place, true);
    if (known || !is_constant(value)) {
        append(actions,
               known ? fault(binder, node, ERROR_DUPLICATE_DEFINITION, "%s is in use already", name)
                     : fault(binder, value, ERROR_SYNTAX, "a CONST needs a constant value"));
        return;
    }
    node->type = type_of_any_sigil(name[strlen(name) - 1]);
    Meaning *meaning = declare(binder, binder->sub, place,
                               (Meaning){.type = node->type,
                                         .length = length,
                                         .is_constant = true,
                                         .has_as = true,
                                         .is_shared = true});
    place->name = meaning->name =
        arena_format(&binder->program->nodes, "%s@", full_name(binder, binder->sub, name, true));
    for (char *dot; (dot = strchr(place->name, '.'));)
        *dot = ' '; // which would make it a field
    place->next = value;
    append(&binder->before_run, node);
}

static void bind_heading(Binder *binder, Node *heading, Chain *actions) {
    Program *program = binder->program;
    Sub *sub = &program->subs.items[binder->sub];
    EACH_CHILD (formal, heading) {
        const Node *place = formal->child;
        Meaning meaning = {.name = full_name(binder, binder->sub, place->name, false)};
        const char *problem = qb_read_type(program, binder->sub, formal, &meaning);
        if (problem || qb_find(program, binder->sub, place, true)) {
            append(actions, fault(binder, formal, ERROR_SYNTAX, "%s",
                                  problem ? problem : "two parameters have this name"));
            continue;
        }
        qb_add(program, binder->sub, place, meaning);
        for (const Node *leaf = qb_leaves(program, meaning, place); leaf; leaf = leaf->next) {
            const char *name = strchr(leaf->name, ':') + 1;
            LIST_PUSH(sub->parameters,
                      (Parameter){qb_stem(program, name), leaf->type, place->kind == NODE_ELEMENT,
                                  heading->keyword != KEYWORD_DEF});
        }
    }
}

// Expressions.

const char *qb_label_key(Program *program, int sub, const char *name) {
    return arena_format(&program->nodes, "%d %s", sub, name);
}

static Node *bind_label(Binder *binder, Node *line, int sub) {
    Program *program = binder->program;
    line->target = names_find(&program->labels, qb_label_key(program, sub, line->name));
    return line->target != NOT_FOUND
               ? line
               : fault(binder, line, ERROR_UNDEFINED_LINE, "there is no label %s in %s", line->name,
                       sub == IN_MAIN ? "the main program" : program->subs.items[sub].name);
}

// A jump stays within its procedure. Any other label is one of the main program.
static Node *bind_jump(Binder *binder, Node *node) {
    if (node->kind == NODE_RESUME && binder->sub != IN_MAIN)
        return fault(binder, node, ERROR_SYNTAX, "a procedure cannot RESUME");
    Node *line = node->child ? bind_label(binder, node->child, binder->sub) : NULL;
    return line && line->kind == NODE_FAULT ? line : node;
}

// The function that a name calls, or NOT_FOUND.
static int function_named(const Binder *binder, const Node *place) {
    int sub = sub_named(binder, place->name);
    const Node *heading = sub == NOT_FOUND ? NULL : heading_of(binder, sub);
    char sigil = place->name[strcspn(place->name, SIGILS)];
    return heading && heading->keyword != KEYWORD_SUB &&
                   (!sigil || qb_type_of(place) == qb_type_of(heading)) &&
                   !qb_find(binder->program, binder->sub, place, true)
               ? sub
               : NOT_FOUND;
}

// Binds what may be a whole record, to a chain of its fields. Returns the record's type, or
// NOT_FOUND for any other value.
static int bind_fields(Binder *binder, Node *node, Chain *fields) {
    Meaning meaning;
    if (!node_is_place(node) || function_named(binder, node) != NOT_FOUND ||
        !find_variable(binder, node, &meaning) || meaning.type || meaning.is_constant) {
        append(fields, bind(binder, node));
        return NOT_FOUND;
    }
    Node *first = qb_leaves(binder->program, meaning, bind_children(binder, node));
    if (!first)
        return meaning.record;
    keep_subscripts(binder, node, first);
    Chain others = {.first = qb_leaves(binder->program, meaning, node)->next};
    for (Node *leaf = first; leaf; leaf = take(&others))
        append(fields, leaf);
    return meaning.record;
}

static Node *bind_call(Binder *binder, Node *call, int sub) {
    Program *program = binder->program;
    const Node *heading = heading_of(binder, sub), *formal = heading->child;
    int wanted = node_child_count(heading), given = node_child_count(call);
    if (wanted != given)
        return fault(binder, call, ERROR_ARGUMENT_COUNT, "%s takes %d argument%s, not %d",
                     call->name, wanted, wanted == 1 ? "" : "s", given);
    Chain unbound = {.first = call->child}, arguments = {0};
    for (Node *argument; formal && (argument = take(&unbound)); formal = formal->next) {
        int record =
            formal->name ? names_find(&program->record_type_names, formal->name) : NOT_FOUND;
        if (bind_fields(binder, argument, &arguments) != record)
            return arguments.last && arguments.last->kind == NODE_FAULT
                       ? arguments.last
                       : fault(binder, argument, ERROR_TYPE_MISMATCH,
                               "this is not of the parameter's type");
    }
    call->kind = NODE_CALL;
    call->name = program->subs.items[sub].name;
    call->child = arguments.first;
    return call;
}

static Node *bind_variable(Binder *binder, Node *place) {
    Meaning meaning;
    if (!find_variable(binder, place, &meaning))
        return fault(binder, place, ERROR_SYNTAX, "there is no field %s", place->name);
    if (meaning.is_constant) {
        place->name = meaning.name;
        return place;
    }
    if (!meaning.type)
        return fault(binder, place, ERROR_TYPE_MISMATCH, "%s is a record, and needs a field",
                     place->name);
    return qb_variable(binder->program, meaning, bind_children(binder, place));
}

// Within a function, its name is a variable only where it is assigned to.
static Node *bind_target(Binder *binder, Node *place) {
    int function = function_named(binder, place);
    if (function == NOT_FOUND)
        return bind_variable(binder, place);
    if (function != binder->sub || place->kind != NODE_VARIABLE)
        return fault(binder, place, ERROR_DUPLICATE_DEFINITION, "%s is a function", place->name);
    Meaning result = {.name = full_name(binder, binder->sub, "its result", false),
                      .type = qb_type_of(heading_of(binder, binder->sub))};
    return qb_variable(binder->program, result, place);
}

// LEN of a variable other than a string is its size.
static Node *bind_length(Binder *binder, Node *call) {
    Chain fields = {0};
    int64_t size = 0;
    bool is_record = bind_fields(binder, call->child, &fields) != NOT_FOUND;
    if (!fields.first)
        return fault(binder, call, ERROR_SYNTAX, "the TYPE has no fields");
    call->child = fields.first;
    if (!is_record && (!node_is_place(call->child) || call->child->type == TYPE_STRING ||
                       is_constant(call->child)))
        return call;
    EACH_CHILD (field, call)
        size += field->type == TYPE_STRING ? field->whole : size_of_type(field->type);
    return integer(binder, call, (int)size);
}

static Node *bind_builtin(Binder *binder, Node *call) {
    Node *first = call->child;
    if (!first)
        return call;
    if (call->keyword == KEYWORD_LEN && !first->next)
        return bind_length(binder, call);
    if (KEYWORD_IS_ONE_OF(call->keyword, HIDDEN_INPUT_LINE, HIDDEN_INPUT_FILE_LINE)) {
        Node **last = &call->child; // the others are the parser's own constants
        while ((*last)->next)
            last = &(*last)->next;
        *last = bind_target(binder, *last);
        return call;
    }
    bool takes_array = call->keyword == KEYWORD_LBOUND || call->keyword == KEYWORD_UBOUND;
    bool takes_address = KEYWORD_IS_ONE_OF(call->keyword, KEYWORD_VARPTR, KEYWORD_VARSEG);
    if (!(takes_array || takes_address) || !node_is_place(first))
        return bind_children(binder, call);
    Chain fields = {0};
    call->child = first->next;
    bind_children(binder, call);
    if (takes_array)
        first->kind = NODE_ELEMENT;
    bool is_record = record_around(binder, first);
    is_record |= bind_fields(binder, first, &fields) != NOT_FOUND;
    if (!fields.first)
        return fault(binder, call, ERROR_SYNTAX, "the TYPE has no fields");
    // This is refused only when it runs, since many programs need it only for an option.
    if (takes_address && (is_record || (node_is_place(fields.first) && fields.first->whole)))
        call->keyword = HIDDEN_NO_ADDRESS;
    fields.first->next = call->child;
    call->child = fields.first;
    return call;
}

// The loop must stay even if its counter is none, for the sake of its NEXT.
static Node *bind_loop(Binder *binder, Node *loop) {
    Node *counter = loop->child, *bound = bind_target(binder, counter);
    loop->child = counter->next;
    bind_children(binder, loop);
    if (!node_is_place(bound)) { // the fault takes the place of the first value
        bound->next = loop->child ? loop->child->next : NULL;
        loop->child = bound;
        bound = counter;
    }
    bound->next = loop->child;
    loop->child = bound;
    return loop;
}

// Returns the node that takes this one's place.
static Node *bind(Binder *binder, Node *node) {
    int sub = node_is_place(node) ? function_named(binder, node) : NOT_FOUND;
    if (is_external(binder, node)) {
        node = fault(binder, node, ERROR_UNDEFINED_SUB,
                     "%s is only declared, and libraries are not supported", node->name);
        node->fault = FAULT_UNSUPPORTED;
        return node;
    }
    switch (node->kind) {
    case NODE_VARIABLE:
    case NODE_ELEMENT:
        if (name_is_internal(node->name))
            return node;
        if (sub == NOT_FOUND && !strncmp(node->name, "FN", 2))
            return fault(binder, node, ERROR_UNDEFINED_FUNCTION, "there is no DEF %s", node->name);
        return sub == NOT_FOUND ? bind_variable(binder, node) : bind_call(binder, node, sub);
    case NODE_CALL:
        if (!node->name)
            return bind_builtin(binder, node);
        if ((sub = sub_named(binder, node->name)) != NOT_FOUND &&
            heading_of(binder, sub)->keyword == KEYWORD_SUB)
            return bind_call(binder, node, sub);
        return fault(binder, node, ERROR_UNDEFINED_SUB, "there is no SUB %s", node->name);
    case NODE_LINE: return node->whole ? bind_label(binder, node, IN_MAIN) : node;
    case NODE_GOTO:
    case NODE_GOSUB:
    case NODE_RETURN:
    case NODE_RESUME: return bind_jump(binder, node);
    case NODE_TYPE_OF:
    case NODE_LEAVE:
        if (node->child && node_fault(node->child = bind_target(binder, node->child)))
            return node->child;
        return node;
    case NODE_FOR: return bind_loop(binder, node);
    default: return bind_children(binder, node);
    }
}

// Actions.

static int bind_target_fields(Binder *binder, Node *place, Chain *fields) {
    if (function_named(binder, place) == NOT_FOUND)
        return bind_fields(binder, place, fields);
    append(fields, bind_target(binder, place));
    return NOT_FOUND;
}

// An assignment or a SWAP, which for records is one for each field.
static void bind_transfer(Binder *binder, Node *node, Chain *actions) {
    Node *place = node->child, *source = place->next;
    Chain targets = {0}, sources = {0};
    int record = bind_target_fields(binder, place, &targets);
    if (bind_fields(binder, source, &sources) != record) {
        append(actions, fault(binder, node, ERROR_TYPE_MISMATCH,
                              "a record goes only with another of its TYPE"));
        return;
    }
    while ((place = take(&targets)) && (source = take(&sources)))
        append(actions, !node_is_place(place) ? place
                        : node->kind == NODE_SWAP && !node_is_place(source)
                            ? fault(binder, source, ERROR_SYNTAX, "SWAP needs two variables")
                            : pair(binder, node->kind, place, source));
}

// GET or PUT with a variable moves its fields one by one.
static void bind_record_access(Binder *binder, Node *call, Chain *actions) {
    bool puts = call->keyword == KEYWORD_PUT;
    Node *place = call->child->next->next;
    Chain fields = {0};
    call->keyword = HIDDEN_RECORD_BEGIN;
    call->child->next->next = integer(binder, call, puts);
    append(actions, bind_children(binder, call));
    bind_target_fields(binder, place, &fields);
    for (Node *field; (field = take(&fields));) {
        Node *step = builtin(binder, field, puts ? HIDDEN_RECORD_PUT : HIDDEN_RECORD_GET);
        if (!node_is_place(field))
            step = field;
        else if (field->type == TYPE_STRING)
            node_add(node_add(step, field), integer(binder, field, (int)field->whole));
        else
            step = puts ? node_add(step, field) : pair(binder, NODE_ASSIGN, field, step);
        append(actions, step);
    }
    append(actions, builtin(binder, call, HIDDEN_RECORD_END));
}

static void bind_erase(Binder *binder, Node *node, Chain *actions) {
    Chain fields = {0};
    node->kind = NODE_ELEMENT;
    bind_fields(binder, node, &fields);
    for (Node *field; (field = take(&fields));) {
        field->kind = node_is_place(field) ? NODE_ERASE : field->kind;
        append(actions, field);
    }
}

// The arrays must be made again after a CLEAR. RUN from a line needs that too, and so is a CLEAR
// and a jump.
static void bind_restart(Binder *binder, Node *node, Chain *actions) {
    if (binder->sub != IN_MAIN) {
        append(actions,
               fault(binder, node, ERROR_ILLEGAL_CALL, "only the main program can do this"));
        return;
    }
    Node *clear =
        node->keyword == KEYWORD_CLEAR ? bind(binder, node) : builtin(binder, node, KEYWORD_CLEAR);
    append(actions, clear);
    LIST_PUSH(binder->clears, clear);
    if (clear == node)
        return;
    append(actions, builtin(binder, node, KEYWORD_RESET));
    node->kind = NODE_GOTO;
    append(actions, bind(binder, node));
}

static void bind_action(Binder *binder, Node *node, Chain *actions) {
    Keyword keyword = node->kind == NODE_CALL ? node->keyword : NO_KEYWORD;
    if (node->kind == NODE_DECLARE)
        bind_declaration(binder, node, actions);
    else if (node->kind == NODE_CONSTANT)
        bind_constant(binder, node, actions);
    else if (node->kind == NODE_HEADING && node->keyword == KEYWORD_DECLARE)
        names_set(&binder->declared, node->name, true);
    else if (node->kind == NODE_HEADING)
        bind_heading(binder, node, actions);
    else if ((node->kind == NODE_ASSIGN && !name_is_internal(node->child->name)) ||
             node->kind == NODE_SWAP)
        bind_transfer(binder, node, actions);
    else if (node->kind == NODE_ERASE)
        bind_erase(binder, node, actions);
    else if ((keyword == KEYWORD_GET || keyword == KEYWORD_PUT) && node_child_count(node) == 3)
        bind_record_access(binder, node, actions);
    else if (keyword == HIDDEN_OPTION_BASE)
        binder->program->option_base = (int)node->child->whole;
    else if (keyword == KEYWORD_CLEAR || keyword == HIDDEN_RUN_FROM)
        bind_restart(binder, node, actions);
    else if (node->kind != NODE_DEF_TYPE)
        append(actions, bind(binder, node));
}

static void note_function(Node *node, void *context) {
    Binder *binder = context;
    binder->calls_function |= node_is_place(node) && function_named(binder, node) != NOT_FOUND;
}

static void bind_statement(Binder *binder, Statement *statement) {
    binder->calls_function = false;
    if (binder->program->record_types.count) // only records ask
        node_walk(statement->actions, note_function, binder);
    Chain unbound = {.first = statement->actions}, actions = {0};
    for (Node *node; (node = take(&unbound));)
        bind_action(binder, node, &actions);
    statement->actions = actions.first;
}

// Adds copies of actions at a link.
static void insert(Binder *binder, Node **link, const Node *first) {
    for (const Node *each = first; each; each = each->next) {
        Node *copy = node_copy(binder->program, each);
        copy->next = *link;
        *link = copy;
        link = &copy->next;
    }
}

// DEFINT and its siblings hold for the text that follows them, whatever its scope.
static void note_default_type(Node *node, void *context) {
    Type *types = ((Program *)context)->default_types;
    for (int letter = 0; node->kind == NODE_DEF_TYPE && letter < 26; letter++)
        if (node->whole >> letter & 1)
            types[letter] = node->type;
    bool is_named = node_is_place(node) || node->kind == NODE_HEADING || node->kind == NODE_ERASE;
    if (is_named && *node->name >= 'A' && *node->name <= 'Z')
        node->type = types[*node->name - 'A'] ? types[*node->name - 'A'] : TYPE_SINGLE;
}

// The main program goes first, since the procedures see what it shares wherever they stand.
void qb_bind(Program *program, int first_statement) {
    Binder binder = {.program = program, .sub = IN_MAIN};
    Statement *first = &program->statements.items[first_statement],
              *end = program->statements.items + program->statements.count;
    for (Statement *statement = first; statement < end; statement++) {
        node_walk(statement->actions, note_default_type, program);
        if (statement->where.line < program->stored_lines)
            node_walk(statement->actions, note_common, &binder);
    }
    for (Statement *statement = first; statement < end; statement++)
        if (statement->sub == IN_MAIN)
            bind_statement(&binder, statement);
    for (Statement *statement = first; statement < end; statement++) {
        if ((binder.sub = statement->sub) == IN_MAIN)
            continue;
        bind_statement(&binder, statement);
        int entry = program->subs.items[binder.sub].first_statement;
        insert(&binder, &program->statements.items[entry].actions, binder.on_entry.first);
        binder.on_entry = (Chain){0};
    }
    first->actions = binder.before_run.first;
    for (int i = 0; i < binder.clears.count; i++)
        insert(&binder, &binder.clears.items[i]->next, first->actions);
    LIST_FREE(binder.clears);
    names_free(&binder.declared);
    names_free(&binder.common);
}
