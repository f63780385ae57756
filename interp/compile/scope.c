#include "compile/scope.h"

#include <stdlib.h>
#include <string.h>

#include "compile/alias.h"
#include "compile/convert.h"
#include "compile/emit.h"
#include "compile/operand.h"
#include "compile/sub.h"

static Type sigil_type(const char *name) {
    return type_of_any_sigil(name[strlen(name) - 1]);
}

static bool tells_type(const Compiler *compiler, const char *name) {
    return compiler->dialect->typed_by_name && !name_is_internal(name);
}

Type scope_type_of_name(const Variables *variables, const char *name) {
    return sigil_type(name) ? sigil_type(name) : variables_default_type(variables, name);
}

int gw_variable_slot(Variables *variables, const char *name, bool is_array) {
    char *bare = copy_text(name, strlen(name) - (sigil_type(name) != TYPE_NONE));
    int slot = variables_slot(variables, SLOT_VARIABLE, bare, scope_type_of_name(variables, name),
                              is_array);
    free(bare);
    return slot;
}

static Buffer qualified(const Compiler *compiler, int sub, const char *name) {
    Buffer key = {0};
    if (sub != IN_MAIN) {
        buffer_add_string(&key, compiler->program->subs.items[sub].name);
        buffer_add_byte(&key, ':');
    }
    buffer_add_string(&key, name);
    return key;
}

int scope_local_slot(Compiler *compiler, int sub, const char *name, Type type, bool is_array) {
    Buffer key = qualified(compiler, sub, name);
    int slot =
        variables_slot(&compiler->runtime->variables, SLOT_VARIABLE, key.bytes, type, is_array);
    buffer_free(&key);
    return slot;
}

static Symbol *symbol_in(Compiler *compiler, int sub, const char *name) {
    Buffer key = qualified(compiler, sub, name);
    int index = names_find(&compiler->symbol_indexes, key.bytes);
    buffer_free(&key);
    return index == NOT_FOUND ? NULL : &compiler->symbols.items[index];
}

Symbol *scope_find(Compiler *compiler, const char *name) {
    Symbol *own = symbol_in(compiler, compiler->sub, name);
    return own ? own : symbol_in(compiler, IN_MAIN, name);
}

Symbol *scope_declare(Compiler *compiler, const char *name, Type type, int rank) {
    Symbol *symbol = symbol_in(compiler, compiler->sub, name);
    if (!symbol) {
        Buffer key = qualified(compiler, compiler->sub, name);
        names_set(&compiler->symbol_indexes, key.bytes, compiler->symbols.count);
        buffer_free(&key);
        LIST_PUSH(compiler->symbols, (Symbol){.sub = compiler->sub,
                                              .slot = NO_SLOT,
                                              .needs_string = compiler->sub == IN_MAIN ||
                                                              !compiler->options.optimize});
        symbol = &LIST_LAST(compiler->symbols);
    }
    if (symbol->pass == compiler->pass && (symbol->type != type || symbol->rank != rank)) {
        emit_mistake(compiler, ERROR_DUPLICATE_DEFINITION, "%s has another type already", name);
        return symbol;
    }
    compiler->again |= symbol->type != type || symbol->rank != rank;
    symbol->type = type;
    symbol->rank = rank;
    symbol->pass = compiler->pass;
    return symbol;
}

void scope_note_reference(Compiler *compiler, const char *name) {
    Symbol *symbol = scope_find(compiler, name);
    if (symbol && symbol->type == TYPE_STRING && !symbol->needs_string)
        symbol->needs_string = compiler->again = true;
}

// After AUTODEFINE "OFF" only a declaration makes a name.
static bool refuses_new_name(Compiler *compiler, const char *name) {
    bool is_off = false;
    LIST_EACH (int, statement, compiler->program->autodefine_switches)
        is_off ^= *statement < compiler->statement;
    if (!is_off || name_is_internal(name))
        return false;
    emit_mistake(compiler, ERROR_SYNTAX, "%s has no DEF, and AUTODEFINE is off", name);
    return true;
}

// Of the names that tell their types, only a local string has a symbol, which says whether one
// character is enough for it.
static const Symbol *local_string(Compiler *compiler, const char *name) {
    bool is_local =
        name_is_local(name) && sigil_type(name) == TYPE_STRING &&
        !sub_parameter_in(compiler, gw_variable_slot(&compiler->runtime->variables, name, false));
    return is_local ? scope_declare(compiler, name, TYPE_STRING, 0) : NULL;
}

void scope_note_value(Compiler *compiler, const char *name, Operand value) {
    if (!value.type || (tells_type(compiler, name) && !local_string(compiler, name)))
        return;
    const Symbol *known = scope_find(compiler, name);
    bool is_first = !known || (!known->is_declared && known->sub == compiler->sub &&
                               known->pass >= compiler->unit_pass && known->pass < compiler->pass);
    if (is_first && !strchr(name, '.')) { // only DEF makes a field
        refuses_new_name(compiler, name); // it is made all the same, so that this is said once
        scope_declare(compiler, name,
                      sigil_type(name) ? TYPE_STRING : convert_seen_type(compiler, value), 0);
    }
    if (convert_to_character(compiler, value).type != TYPE_CHARACTER)
        scope_note_reference(compiler, name);
}

// A local string that never holds more than one character is kept as an integer.
static Operand operand_of(Compiler *compiler, const Symbol *symbol, const char *name) {
    if (!symbol->type)
        return NO_OPERAND;
    if (symbol->slot != NO_SLOT)
        return operand_in(compiler, symbol->slot);
    bool is_character = symbol->type == TYPE_STRING && !symbol->needs_string && !symbol->rank;
    int slot = scope_local_slot(compiler, symbol->sub, name,
                                is_character ? TYPE_CHARACTER : symbol->type, symbol->rank);
    if (symbol->sub != IN_MAIN)
        operand_set_owner(compiler, slot, symbol->is_parameter ? BORROWED : OWN);
    return operand_in(compiler, slot);
}

static bool is_record(const Compiler *compiler, const char *name) {
    Buffer key = qualified(compiler, compiler->sub, name);
    bool is_local = names_find(&compiler->program->records, key.bytes) >= 0;
    buffer_free(&key);
    return is_local || names_find(&compiler->program->records, name) >= 0;
}

static int slot_by_name(Compiler *compiler, const char *name, bool is_array) {
    int slot = gw_variable_slot(&compiler->runtime->variables, name, is_array);
    const ParameterState *parameter = sub_parameter_in(compiler, slot);
    if (name_is_local(name) && !parameter)
        operand_set_owner(compiler, slot, OWN);
    if (parameter && parameter->home > 0)
        slot = parameter->home;
    if (!is_array && operand_slot(compiler, slot)->ownership == SHARED)
        alias_note_use(compiler, slot);
    return slot;
}

Operand scope_variable(Compiler *compiler, const char *name) {
    if (tells_type(compiler, name)) {
        const Symbol *string = local_string(compiler, name);
        if (string && !string->needs_string)
            return operand_of(compiler, string, name);
        int slot = slot_by_name(compiler, name, false);
        Operand value = operand_in(compiler, slot);
        if (compiler->expansion)
            LIST_EACH (Binding, binding, compiler->expansion->bindings)
                if (binding->variable == slot)
                    value = binding->value;
        return value;
    }
    const Symbol *symbol = scope_find(compiler, name);
    if (symbol && symbol->rank)
        return emit_mistake(compiler, ERROR_TYPE_MISMATCH, "%s is an array, and needs a subscript",
                            name);
    if (symbol)
        return operand_of(compiler, symbol, name);
    if (strchr(name, '.'))
        return emit_mistake(compiler, ERROR_SYNTAX, "there is no field %s", name);
    if (is_record(compiler, name))
        return emit_mistake(compiler, ERROR_TYPE_MISMATCH, "%s is a record, and needs a field",
                            name);
    if (refuses_new_name(compiler, name))
        return NO_OPERAND;
    return sigil_type(name) ? operand_string(compiler, "")
                            : operand_whole(compiler, TYPE_INTEGER, 0);
}

Operand scope_array(Compiler *compiler, const char *name, int rank) {
    if (compiler->dialect->typed_by_name)
        return operand_in(compiler, slot_by_name(compiler, name, true));
    const Symbol *symbol = scope_find(compiler, name);
    if (!symbol || !symbol->rank)
        return emit_mistake(compiler, ERROR_SUBSCRIPT, "there is no array %s", name);
    if (rank != RANK_UNKNOWN && symbol->rank != RANK_UNKNOWN && rank != symbol->rank)
        return emit_mistake(compiler, ERROR_SUBSCRIPT, "%s takes %d subscript%s, not %d", name,
                            symbol->rank, symbol->rank == 1 ? "" : "s", rank);
    return operand_of(compiler, symbol, name);
}

// A name that INPUT creates holds any number.
Type scope_type_of(Compiler *compiler, const Node *place) {
    if (tells_type(compiler, place->name))
        return scope_type_of_name(&compiler->runtime->variables, place->name);
    const Symbol *symbol = scope_find(compiler, place->name);
    Type type = symbol ? symbol->type : sigil_type(place->name) ? TYPE_STRING : TYPE_DOUBLE;
    return type == TYPE_BYTE ? TYPE_STRING : type;
}
