#include "compile/def_fn.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compile/emit.h"
#include "compile/expression.h"
#include "compile/operand.h"
#include "compile/place.h"
#include "compile/scope.h"

enum { DEPTH_LIMIT = 20, EXPANSION_LIMIT = 500, DEFINITION_LIMIT = 50 };
static const char prefix[] = "FN ";

bool is_function_slot(const Slot *slot) {
    return !strncmp(slot->name, prefix, strlen(prefix));
}

// FNA and FNA! are one function, as A and A! are one variable.
static int current_definition(Compiler *compiler, const char *name) {
    Variables *variables = &compiler->runtime->variables;
    char key[80];
    snprintf(key, sizeof key, "%s%.*s %d", prefix, (int)strcspn(name, SIGILS), name,
             scope_type_of_name(variables, name));
    return variables_slot(variables, SLOT_VARIABLE, key, TYPE_INTEGER, false);
}

static Definitions *definitions_of(Compiler *compiler, const char *name) {
    char *stem = copy_text(name, strcspn(name, SIGILS));
    int index = names_find(&compiler->function_indexes, stem);
    if (index == NOT_FOUND) {
        names_set(&compiler->function_indexes, stem, index = compiler->functions.count);
        LIST_PUSH(compiler->functions, (Definitions){0});
    }
    free(stem);
    return &compiler->functions.items[index];
}

void def_fn_note(Compiler *compiler, const Node *definition) {
    Definitions *definitions = definitions_of(compiler, definition->name);
    LIST_PUSH(*definitions, definition);
}

void def_fn_define(Compiler *compiler, const Node *definition) {
    emit_move(compiler, current_definition(compiler, definition->name),
              operand_whole(compiler, TYPE_INTEGER, definition->whole));
}

static bool is_being_expanded(const Compiler *compiler, const Node *definition) {
    for (const Expansion *open = compiler->expansion; open; open = open->outer)
        if (open->definition == definition)
            return true;
    return false;
}

static Operand expand(Compiler *compiler, const Node *call, const Node *definition, Type type) {
    Expansion expansion = {.definition = definition,
                           .outer = compiler->expansion,
                           .depth = compiler->expansion ? compiler->expansion->depth + 1 : 1};
    int wanted = node_child_count(definition) - 1, given = node_child_count(call);
    const Node *parameter = definition->child->next, *argument = call->child;
    for (; argument && parameter; argument = argument->next) {
        int variable = gw_variable_slot(&compiler->runtime->variables, parameter->name, false);
        Operand value = expression_as(compiler, argument, operand_slot(compiler, variable)->type);
        value.is_scratch = false;
        LIST_PUSH(expansion.bindings, (Binding){variable, value});
        parameter = parameter->next;
    }
    compiler->barrier = compiler->code.instructions.count; // an argument may be used twice
    point_at(compiler, call);
    Operand result;
    if (node_fault(call) && given <= wanted) {
        result = NO_OPERAND;
    } else if (node_fault(call) == argument && argument) {
        result = expression_compile(compiler, argument, TYPE_NONE);
    } else if (wanted != given) {
        result = emit_mistake(compiler, ERROR_SYNTAX, "FN%s takes %d argument%s, not %d",
                              call->name, wanted, wanted == 1 ? "" : "s", given);
    } else if (is_being_expanded(compiler, definition)) {
        result = emit_mistake(compiler, ERROR_OUT_OF_MEMORY, "FN%s calls itself without end",
                              call->name);
    } else if (expansion.depth > DEPTH_LIMIT || ++compiler->expansions > EXPANSION_LIMIT) {
        result = emit_mistake(compiler, ERROR_OUT_OF_MEMORY,
                              "a statement may call %d functions, %d levels deep", EXPANSION_LIMIT,
                              DEPTH_LIMIT);
    } else {
        compiler->expansion = &expansion;
        result = expression_as(compiler, definition->child, type);
        compiler->expansion = expansion.outer;
    }
    LIST_FREE(expansion.bindings);
    return result;
}

static int undefined_fault(Compiler *compiler, const Node *call) {
    point_at(compiler, call);
    const char *cause =
        arena_format(&compiler->texts, "the DEF of FN%s has not run yet", call->name);
    return emit_fault_index(
        compiler, (CodeFault){ERROR_UNDEFINED_FUNCTION, cause, compiler->where, FAULT_GUARD});
}

Operand def_fn_call(Compiler *compiler, const Node *call) {
    Type type = scope_type_of_name(&compiler->runtime->variables, call->name);
    int current = current_definition(compiler, call->name);
    Definitions namesakes = *definitions_of(compiler, call->name), found = {0};
    if (namesakes.count > DEFINITION_LIMIT)
        return emit_mistake(compiler, ERROR_OUT_OF_MEMORY, "a function may have %d definitions",
                            DEFINITION_LIMIT);
    // A definition keeps the type that its name had when it ran, whatever DEFINT has said since.
    int in_force = compiler->runtime->variables.values.items[current].integer;
    for (int i = 0; i < namesakes.count; i++)
        if (namesakes.items[i]->whole == in_force ||
            scope_type_of_name(&compiler->runtime->variables, namesakes.items[i]->name) == type)
            LIST_PUSH(found, namesakes.items[i]);
    Operand result;
    if (!found.count) {
        result =
            emit_mistake(compiler, ERROR_UNDEFINED_FUNCTION, "there is no DEF FN%s", call->name);
    } else if (found.count == 1) {
        int fault = undefined_fault(compiler, call);
        emit(compiler, OP_RAISE_UNLESS, current,
             operand_int_slot(compiler, (int)found.items[0]->whole), fault);
        result = expand(compiler, call, found.items[0], type);
    } else {
        result = operand_hidden(compiler, NULL, type, OWN);
        int done = emit_new_label(compiler);
        for (int i = 0; i < found.count && compiler->expansions <= EXPANSION_LIMIT; i++) {
            int other = emit_new_label(compiler);
            emit(compiler, OP_IF_NE_I, current,
                 operand_int_slot(compiler, (int)found.items[i]->whole), other);
            place_store(compiler, result, expand(compiler, call, found.items[i], type));
            emit(compiler, OP_JUMP, done);
            emit_label(compiler, other);
        }
        int fault = undefined_fault(compiler, call);
        emit(compiler, OP_RAISE, fault);
        emit_label(compiler, done);
    }
    LIST_FREE(found);
    return result;
}
