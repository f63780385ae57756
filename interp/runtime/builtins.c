#include "runtime/builtins.h"

#include <string.h>

static const Builtin *const families[] = {
    string_builtins,   math_builtins,  conversion_builtins, print_builtins,  array_builtins,
    program_builtins,  using_builtins, input_builtins,      screen_builtins, keyboard_builtins,
    clock_builtins,    file_builtins,  record_builtins,     dos_builtins,    event_builtins,
    hardware_builtins, sound_builtins, file_input_builtins, shell_builtins,
};

void builtins_each(void (*visit)(const Builtin *row, void *context), void *context) {
    for (int i = 0; i < COUNT_OF(families); i++)
        for (const Builtin *row = families[i]; row->name; row++)
            visit(row, context);
}

const Builtin *builtin_find(const char *name, Family family) {
    for (int i = 0; i < COUNT_OF(families); i++)
        for (const Builtin *row = families[i]; row->name; row++)
            if (*row->name == *name && row->family & family && !strcmp(row->name, name))
                return row;
    return NULL;
}

const Builtin *builtin_namesake(const Builtin *row, Family family) {
    for (const Builtin *next = row + 1; next->name && !strcmp(next->name, row->name); next++)
        if (next->family & family)
            return next;
    return NULL;
}

Signature signature_of(const Builtin *row) {
    Signature signature = {.result = *row->signature == ':' ? '\0' : *row->signature};
    for (const char *letter = strchr(row->signature, ':') + 1; *letter; letter++) {
        if (*letter == '?') {
            signature.optional[signature.most - 1] = true;
            continue;
        }
        signature.letters[signature.most++] = *letter;
        if (letter[1] != '?')
            signature.least = signature.most;
    }
    return signature;
}
