#include "compile/sub.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compile/alias.h"
#include "compile/bounds.h"
#include "compile/convert.h"
#include "compile/emit.h"
#include "compile/expression.h"
#include "compile/operand.h"
#include "compile/place.h"
#include "compile/scope.h"

int sub_find(const Compiler *compiler, const Node *node) {
    return node->name ? names_find(&compiler->program->sub_names, node->name) : NOT_FOUND;
}

bool sub_is_called(const Compiler *compiler, const Node *node) {
    bool is_named = node->kind == NODE_CALL || node->kind == NODE_VARIABLE;
    return (is_named && sub_find(compiler, node) != NOT_FOUND) ||
           sub_is_called_later(compiler, node->child);
}

bool sub_is_called_later(const Compiler *compiler, const Node *first) {
    for (const Node *node = first; node && compiler->subs.count; node = node->next)
        if (sub_is_called(compiler, node))
            return true;
    return false;
}

// A type that holds both. Between a number and a string the first stays, and the second is a
// mistake.
static Type widened(Type known, Type other) {
    return !known || (is_text(known) == is_text(other) && other > known) ? other : known;
}

static Type parameter_type(const Compiler *compiler, int sub, int index) {
    const Parameter *parameter = &compiler->program->subs.items[sub].parameters.items[index];
    if (parameter->type)
        return parameter->type;
    return strchr(parameter->name, '$') ? TYPE_STRING
                                        : compiler->subs.items[sub].parameters[index].learnt;
}

static int parameter_slot(Compiler *compiler, int sub, int index) {
    const Parameter *parameter = &compiler->program->subs.items[sub].parameters.items[index];
    return scope_local_slot(compiler, sub, parameter->name, parameter_type(compiler, sub, index),
                            parameter->is_array);
}

static Operand result_of(Compiler *compiler, int sub) {
    return operand_in(compiler, scope_local_slot(compiler, sub, "result",
                                                 compiler->subs.items[sub].result, false));
}

// Where a sub leaves a parameter's last value, since a recursive caller restores its own.
static Operand outcome_of(Compiler *compiler, int sub, int index) {
    char name[24];
    snprintf(name, sizeof name, "outcome%d", index);
    return operand_in(compiler, scope_local_slot(compiler, sub, name,
                                                 parameter_type(compiler, sub, index), false));
}

ParameterState *sub_parameter_in(Compiler *compiler, int slot) {
    int sub = compiler->sub;
    for (int i = 0; sub != IN_MAIN && i < compiler->program->subs.items[sub].parameters.count; i++)
        if (compiler->subs.items[sub].parameters[i].slot == slot)
            return &compiler->subs.items[sub].parameters[i];
    return NULL;
}

void sub_note_change(Compiler *compiler, const Node *place) {
    if (!compiler->dialect->numbers_by_reference || place->kind != NODE_VARIABLE ||
        !name_is_local(place->name))
        return;
    ParameterState *parameter =
        sub_parameter_in(compiler, scope_variable(compiler, place->name).slot);
    if (parameter && !parameter->is_changed)
        parameter->is_changed = compiler->again = true;
}

// A parameter that has no declared type takes one from its arguments.
static Type learn_type(Compiler *compiler, int sub, int index, Type given) {
    Type before = parameter_type(compiler, sub, index),
         *learnt = &compiler->subs.items[sub].parameters[index].learnt;
    if (compiler->program->subs.items[sub].first_statement >= compiler->first_statement)
        *learnt = widened(*learnt, given);
    compiler->again |= parameter_type(compiler, sub, index) != before;
    return parameter_type(compiler, sub, index);
}

static Operand array_argument(Compiler *compiler, const Node *node, int sub, int index) {
    point_at(compiler, node);
    if (node->kind != (compiler->dialect->typed_by_name ? NODE_ELEMENT : NODE_VARIABLE) ||
        node->child)
        return emit_mistake(compiler, ERROR_TYPE_MISMATCH, "an array is needed here");
    Operand array = scope_array(compiler, node->name, RANK_UNKNOWN);
    if (array.type && learn_type(compiler, sub, index, array.type) != array.type)
        return emit_mistake(compiler, ERROR_TYPE_MISMATCH,
                            "the elements of %s are not of the parameter's type", node->name);
    if (array.type && compiler->dialect->lower_bounds)
        bounds_note_passing(compiler, array.slot, parameter_slot(compiler, sub, index));
    return array;
}

static Operand in_own_place(Compiler *compiler, Operand string) {
    Operand place = operand_hidden(compiler, NULL, TYPE_STRING, OWN);
    place_store(compiler, place, string);
    return place;
}

// Strings and arrays go by reference, so any other string needs a place.
static Operand compile_argument(Compiler *compiler, const Node *node, int sub, int index) {
    const Symbol *symbol = node_is_place(node) && !compiler->dialect->typed_by_name
                               ? scope_find(compiler, node->name)
                               : NULL;
    if (compiler->program->subs.items[sub].parameters.items[index].is_array)
        return array_argument(compiler, node, sub, index);
    if (symbol && symbol->type == TYPE_STRING && !symbol->is_constant &&
        learn_type(compiler, sub, index, TYPE_STRING) == TYPE_STRING)
        return place_refer(compiler, node);
    Operand value = expression_compile(compiler, node, TYPE_NONE);
    value = convert(compiler, value,
                    learn_type(compiler, sub, index, convert_seen_type(compiler, value)));
    if (value.type != TYPE_STRING)
        return sub_is_called_later(compiler, node->next) ? operand_hold(compiler, value) : value;
    return in_own_place(compiler, value);
}

typedef struct {
    Operand value;
    int variable;      // the slot of a numeric variable that goes by reference, or NO_SLOT
    Operand selector;  // see alias.h
    const Node *place; // that gets the parameter's last value, or NULL
    Element element;
} Argument;

static bool is_reference(const Compiler *compiler, const Node *node, int sub, int index) {
    const Parameter *parameter = &compiler->program->subs.items[sub].parameters.items[index];
    return parameter->by_reference && !parameter->is_array && !node->is_bracketed &&
           node_is_place(node) && !name_is_internal(node->name);
}

static Operand refer(Compiler *compiler, const Node *call, const Node *node, int index,
                     Argument *argument) {
    int sub = sub_find(compiler, call);
    point_at(compiler, node);
    if (scope_type_of(compiler, node) != parameter_type(compiler, sub, index))
        return emit_mistake(compiler, ERROR_TYPE_MISMATCH,
                            "the variable is not of the parameter's type");
    if (compiler->subs.items[sub].parameters[index].is_changed)
        sub_note_change(compiler, argument->place = node);
    if (node->kind == NODE_VARIABLE) {
        scope_note_reference(compiler, node->name);
        Operand value = place_load(compiler, node);
        argument->variable = is_text(value.type) ? NO_SLOT : value.slot;
        return value;
    }
    if (!place_element(compiler, node, argument->place ? call : NULL, &argument->element))
        return NO_OPERAND;
    Operand value = place_load_element(compiler, &argument->element);
    return value.type == TYPE_STRING                   ? in_own_place(compiler, value)
           : sub_is_called_later(compiler, node->next) ? operand_hold(compiler, value)
                                                       : value;
}

// Takes in what a call passes. Returns whether the parameter needs no copy.
static bool shares_home(Compiler *compiler, int variable, int sub, int index) {
    ParameterState *state = &compiler->subs.items[sub].parameters[index];
    bool is_variable = variable != NO_SLOT;
    const ParameterState *passed_on = is_variable ? sub_parameter_in(compiler, variable) : NULL;
    int home = is_variable && !operand_slot(compiler, variable)->ownership ? variable : NO_SLOT;
    if (home == state->home || state->home == NO_SLOT || (passed_on && !passed_on->home))
        return state->home > 0;
    if (compiler->program->subs.items[sub].first_statement >= compiler->first_statement) {
        state->home = state->home ? NO_SLOT : home;
        compiler->again |= compiler->dialect->numbers_by_reference;
    } else if (state->home) {
        emit_mistake(compiler, ERROR_ILLEGAL_CALL, "in this run, the parameter can only be %s",
                     operand_slot(compiler, state->home)->name);
    }
    return state->home > 0;
}

static void copy_back(Compiler *compiler, const Argument *argument, int sub, int index) {
    Operand value =
        argument->value.type == TYPE_STRING ? argument->value : outcome_of(compiler, sub, index);
    if (argument->place->kind == NODE_ELEMENT)
        place_store_element(compiler, &argument->element, value);
    else if (value.type != TYPE_STRING)
        place_store(compiler, scope_variable(compiler, argument->place->name), value);
}

// A sub that calls itself may pass one of its parameters as a later one.
static Operand copy_if_overwritten(Compiler *compiler, Operand argument, int sub, int index) {
    for (int earlier = 0; sub == compiler->sub && earlier < index; earlier++) {
        if (argument.slot != parameter_slot(compiler, sub, earlier))
            continue;
        Kind kind = operand_slot(compiler, argument.slot)->kind;
        Operand copy = kind >= KIND_STRING ? operand_pointer(compiler)
                                           : operand_temporary(compiler, argument.type);
        emit_move(compiler, copy.slot, argument);
        return copy;
    }
    return argument;
}

// The first parameter that gets the same variable as a later one, or NO_SLOT.
static int twin_of(Compiler *compiler, const Argument *args, int sub, int index) {
    for (int i = 0; i < index && args[index].variable != NO_SLOT; i++)
        if (args[i].variable == args[index].variable)
            return parameter_slot(compiler, sub, i);
    return NO_SLOT;
}

static void emit_call(Compiler *compiler, const Node *call, int sub) {
    int count = node_child_count(call), index = 0;
    Argument *args = allocate(count, sizeof *args);
    bool sound = true;
    ParameterState *parameters = compiler->subs.items[sub].parameters;
    EACH_CHILD (node, call) {
        args[index].variable = NO_SLOT;
        args[index].value = is_reference(compiler, node, sub, index)
                                ? refer(compiler, call, node, index, &args[index])
                                : compile_argument(compiler, node, sub, index);
        if (shares_home(compiler, args[index].variable, sub, index))
            args[index].place = NULL;
        sound &= args[index++].value.type != TYPE_NONE;
    }
    point_at(compiler, call);
    for (int i = 0; sound && i < count; i++) {
        args[i].value = copy_if_overwritten(compiler, args[i].value, sub, i);
        args[i].selector =
            alias_pass(compiler, &parameters[i], args[i].variable, twin_of(compiler, args, sub, i));
    }
    int first_move = compiler->code.instructions.count;
    // Even a parameter that is passed on as itself is moved, so that locals.c sees it being read.
    for (int i = 0; sound && i < count; i++)
        emit(compiler,
             opcode_for_size(OP_MOVE_32, operand_slot(compiler, args[i].value.slot)->kind),
             parameter_slot(compiler, sub, i), args[i].value.slot);
    for (int i = 0; i < count; i++)
        if (args[i].selector.type)
            emit_move(compiler, alias_selector(compiler, &parameters[i]), args[i].selector);
    // The last two operands are for locals.c.
    emit(compiler, OP_CALL, compiler->program->subs.items[sub].first_statement, 0, first_move, sub);
    alias_update(compiler, NO_SLOT);
    for (int i = count - 1; sound && i >= 0; i--) // of an element passed twice, the first copy wins
        if (args[i].place)
            copy_back(compiler, &args[i], sub, i);
    free(args);
}

Operand sub_call(Compiler *compiler, const Node *call, bool is_statement) {
    int sub = sub_find(compiler, call), given = node_child_count(call);
    const Sub *declared = &compiler->program->subs.items[sub];
    int wanted = declared->parameters.count;
    if (declared->first_statement == NO_TARGET)
        return emit_mistake(compiler, ERROR_UNDEFINED_FUNCTION, "%s is declared, but has no SUB",
                            call->name);
    if (given != wanted)
        return emit_mistake(compiler, ERROR_SYNTAX, "%s takes %d argument%s, not %d", call->name,
                            wanted, wanted == 1 ? "" : "s", given);
    emit_call(compiler, call, sub);
    if (is_statement)
        return NO_OPERAND;
    if (!compiler->subs.items[sub].result)
        return emit_mistake(compiler, ERROR_TYPE_MISMATCH, "%s returns no value", call->name);
    return result_of(compiler, sub);
}

void sub_begin(Compiler *compiler, int sub) {
    SubState *state = &compiler->subs.items[sub];
    const Sub *declared = &compiler->program->subs.items[sub];
    compiler->sub = sub;
    state->start = compiler->code.instructions.count;
    state->result_so_far = TYPE_NONE;
    for (int i = 0; i < declared->parameters.count; i++) {
        const Parameter *parameter = &declared->parameters.items[i];
        if (compiler->dialect->typed_by_name) {
            state->parameters[i].slot = parameter_slot(compiler, sub, i);
            operand_set_owner(compiler, state->parameters[i].slot, BORROWED);
            continue;
        }
        Symbol *symbol = scope_declare(compiler, parameter->name, parameter_type(compiler, sub, i),
                                       parameter->is_array ? RANK_UNKNOWN : 0);
        symbol->is_declared = symbol->is_parameter = symbol->needs_string = true;
    }
}

// A RETURN without a value gives zero or an empty string.
void sub_leave(Compiler *compiler, const Node *value) {
    SubState *state = &compiler->subs.items[compiler->sub];
    Operand result = value                          ? expression_compile(compiler, value, TYPE_NONE)
                     : state->result == TYPE_STRING ? operand_string(compiler, "")
                                                    : operand_whole(compiler, TYPE_INTEGER, 0);
    if (value) {
        state->returns_value = true;
        state->result_so_far = widened(state->result_so_far, convert_seen_type(compiler, result));
    }
    if (state->result)
        place_store(compiler, result_of(compiler, compiler->sub), result);
    for (int i = 0; i < compiler->program->subs.items[compiler->sub].parameters.count; i++) {
        Operand last = operand_in(compiler, state->parameters[i].slot);
        if (state->parameters[i].is_changed && last.type != TYPE_STRING)
            emit_move(compiler, outcome_of(compiler, compiler->sub, i).slot, last);
    }
    if (state->has_gosub)
        emit(compiler, OP_DROP_GOSUB, true);
    emit(compiler, OP_LEAVE, 0);
}

void sub_end(Compiler *compiler) {
    SubState *state = &compiler->subs.items[compiler->sub];
    sub_leave(compiler, NULL);
    state->end = compiler->code.instructions.count;
    if (state->result_so_far && state->result_so_far != state->result) {
        state->result = state->result_so_far;
        compiler->again = true;
    }
    compiler->sub = IN_MAIN;
}

bool sub_settle_types(Compiler *compiler) {
    bool changed = false;
    for (int sub = 0; sub < compiler->subs.count; sub++)
        for (int i = 0; i < compiler->program->subs.items[sub].parameters.count; i++)
            if (!parameter_type(compiler, sub, i)) {
                compiler->subs.items[sub].parameters[i].learnt = TYPE_INTEGER;
                changed = true;
            }
    if (changed)
        return true;
    LIST_EACH (SubState, state, compiler->subs)
        if (state->returns_value && !state->result) {
            state->result = TYPE_INTEGER;
            changed = true;
        }
    return changed;
}
