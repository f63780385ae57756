#include "compile/alias.h"

#include "compile/emit.h"
#include "compile/operand.h"
#include "compile/sub.h"

static bool is_used_in_subs(const Compiler *compiler, int slot) {
    return names_find(&compiler->used_in_subs, operand_slot(compiler, slot)->name) != NOT_FOUND;
}

void alias_note_use(Compiler *compiler, int slot) {
    if (compiler->sub == IN_MAIN || is_used_in_subs(compiler, slot))
        return;
    names_set(&compiler->used_in_subs, operand_slot(compiler, slot)->name, true);
    compiler->again = true;
}

static bool has_alias(const ParameterState *parameter, int slot) {
    const Alias *alias = parameter->aliases;
    while (alias && alias->slot != slot)
        alias = alias->next;
    return alias;
}

static void add_alias(Compiler *compiler, ParameterState *parameter, int slot) {
    if (has_alias(parameter, slot))
        return;
    Alias *alias = arena_allocate(&compiler->texts, sizeof *alias);
    *alias = (Alias){slot, parameter->aliases};
    parameter->aliases = alias;
    compiler->again = true;
}

int alias_selector(Compiler *compiler, const ParameterState *parameter) {
    const char *name = arena_format(&compiler->texts, "alias%d", parameter->slot);
    int slot =
        variables_slot(&compiler->runtime->variables, SLOT_VARIABLE, name, TYPE_INTEGER, false);
    operand_set_owner(compiler, slot, BORROWED);
    return slot;
}

// Another parameter means nothing to the next sub, so only shared variables are handed on.
static bool can_hand_on(const Compiler *compiler, const ParameterState *parameter) {
    const Alias *alias = parameter->aliases;
    while (alias && is_used_in_subs(compiler, alias->slot))
        alias = alias->next;
    return parameter->aliases && !alias;
}

Operand alias_pass(Compiler *compiler, ParameterState *parameter, int slot, int twin) {
    if (parameter->home > 0)
        return NO_OPERAND;
    const ParameterState *given = slot == NO_SLOT ? NULL : sub_parameter_in(compiler, slot);
    if (given && can_hand_on(compiler, given) && twin == NO_SLOT) {
        for (const Alias *each = given->aliases; each; each = each->next)
            add_alias(compiler, parameter, each->slot);
        return emit_value(compiler, OP_MOVE_32, TYPE_INTEGER, alias_selector(compiler, given), 0);
    }
    int alias = slot != NO_SLOT && is_used_in_subs(compiler, slot) ? slot : twin;
    if (alias != NO_SLOT)
        add_alias(compiler, parameter, alias);
    return parameter->aliases ? operand_whole(compiler, TYPE_INTEGER, alias) : NO_OPERAND;
}

static void copy_chosen(Compiler *compiler, const ParameterState *parameter, bool is_store) {
    for (const Alias *alias = parameter->aliases; alias; alias = alias->next) {
        int past = emit_new_label(compiler);
        emit(compiler, OP_IF_NE_I, alias_selector(compiler, parameter),
             operand_int_slot(compiler, alias->slot), past);
        emit_move(compiler, is_store ? alias->slot : parameter->slot,
                  operand_in(compiler, is_store ? parameter->slot : alias->slot));
        emit_label(compiler, past);
    }
}

void alias_update(Compiler *compiler, int slot) {
    if (compiler->sub == IN_MAIN)
        return;
    const ParameterState *all = compiler->subs.items[compiler->sub].parameters,
                         *stored = slot == NO_SLOT ? NULL : sub_parameter_in(compiler, slot);
    if (stored)
        copy_chosen(compiler, stored, true);
    for (int i = 0; i < compiler->program->subs.items[compiler->sub].parameters.count; i++)
        if (&all[i] != stored &&
            (slot == NO_SLOT || has_alias(&all[i], slot) || (stored && stored->aliases)))
            copy_chosen(compiler, &all[i], false);
}
