// Compiles a direct statement.
#include <string.h>

#include "compile/compiler.h"

// Gives main the names of a sub's locals, and notes in `hidden` what they meant before.
static void borrow_locals(Compiler *compiler, int sub, Names *hidden) {
    Names *indexes = &compiler->symbol_indexes;
    LIST(NameEntry) locals = {0};
    for (const NameEntry *entry = indexes->entries; entry < indexes->entries + indexes->capacity;
         entry++)
        if (entry->name && strchr(entry->name, ':') &&
            compiler->symbols.items[entry->value].sub == sub)
            LIST_PUSH(locals, (NameEntry){strchr(entry->name, ':') + 1, entry->value});
    LIST_EACH (NameEntry, local, locals) {
        if (names_find(hidden, local->name) != NOT_FOUND)
            continue;
        names_set(hidden, local->name, names_find(indexes, local->name) - NOT_FOUND);
        names_set(indexes, local->name, local->value);
    }
    LIST_FREE(locals);
}

static IntList character_locals(const Compiler *compiler) {
    IntList found = {0};
    for (int i = 0; i < compiler->symbols.count; i++)
        if (compiler->symbols.items[i].type == TYPE_STRING &&
            !compiler->symbols.items[i].needs_string)
            LIST_PUSH(found, i);
    return found;
}

// The program's code holds these as integers, and would never see a string put in their place.
static void keep_as_characters(Compiler *compiler, const IntList *locals) {
    LIST_EACH (int, index, *locals) {
        Symbol *symbol = &compiler->symbols.items[*index];
        if (symbol->needs_string)
            LIST_PUSH(compiler->code.faults,
                      (CodeFault){ERROR_ILLEGAL_CALL,
                                  "in this run, the sub's string has room for only one character",
                                  LIST_LAST(compiler->program->statements).where, FAULT_MISTAKE});
        symbol->needs_string = false;
    }
}

const Code *compiler_add_direct(Compiler *compiler, const Dialect *dialect, const IntList *subs) {
    const Dialect *own = compiler->dialect;
    Names hidden = {0};
    LIST_EACH (int, sub, *subs)
        borrow_locals(compiler, *sub, &hidden);
    compiler->dialect = dialect;
    IntList characters = character_locals(compiler);
    const Code *code = compiler_update(compiler);
    keep_as_characters(compiler, &characters);
    LIST_FREE(characters);
    compiler->dialect = own;
    for (int i = 0; i < hidden.capacity; i++)
        if (hidden.entries[i].name)
            names_set(&compiler->symbol_indexes, hidden.entries[i].name,
                      hidden.entries[i].value + NOT_FOUND);
    names_free(&hidden);
    return code;
}
