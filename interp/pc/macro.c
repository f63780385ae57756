#include "pc/macro.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "pc/console.h"
#include "pc/variable_memory.h"
#include "runtime/arithmetic.h"
#include "runtime/array.h"

enum { DEPTH_LIMIT = 32, NAME_LIMIT = 40 };

int macro_peek(Macro *macro) {
    while (macro->at < macro->text->length && macro->text->text[macro->at] == ' ')
        macro->at++;
    return macro->at < macro->text->length ? toupper((unsigned char)macro->text->text[macro->at])
                                           : 0;
}

int macro_take(Macro *macro, const char *characters) {
    int next = macro_peek(macro);
    if (!next || !strchr(characters, next))
        return 0;
    macro->at++;
    return next;
}

void macro_refuse(const Macro *macro, const char *wanted) {
    runtime_raise(macro->runtime, ERROR_ILLEGAL_CALL, "expected %s at character %d of the %s",
                  wanted, macro->at + 1, macro->language->noun);
}

static double named_number(Macro *macro);

// A variable's value. One that was never set holds zero, or no string.
typedef struct {
    Type type;
    Value value;
} Found;

// subscripts = (digits | named) {"," (digits | named)} (")" | "]")
static Value read_element(Macro *macro, const char *name, Type type) {
    Runtime *runtime = macro->runtime;
    Value subscripts[RANK_LIMIT], element = {.wide = 0};
    int rank = 0, slot = variables_find(&runtime->variables, name, type, true);
    do
        subscripts[rank++].integer = isalpha(macro_peek(macro))
                                         ? rounded(named_number(macro))
                                         : macro_number(macro, 0, INT16_MAX, "a subscript");
    while (rank < RANK_LIMIT && macro_take(macro, ","));
    if (!macro_take(macro, ")]"))
        macro_refuse(macro, "')'");
    if (slot == NOT_FOUND)
        return element;
    Array *array = runtime->variables.values.items[slot].array;
    size_t offset = (size_t)array_offset(runtime, array, rank, subscripts) * element_size(type);
    if (type == TYPE_STRING)
        return (Value){.string = (String *)((char *)array->elements + offset)};
    memcpy(&element, (char *)array->elements + offset, element_size(type));
    return element;
}

// named = name [sigil] [("(" | "[") subscripts]
static Found read_named(Macro *macro) {
    char name[NAME_LIMIT + 1] = "";
    if (!isalpha(macro_peek(macro)))
        macro_refuse(macro, "a variable");
    for (int length = 0; isalnum(macro_peek(macro)) || macro_peek(macro) == '.'; macro->at++)
        if (length < NAME_LIMIT)
            name[length++] = (char)macro_peek(macro);
    const Variables *variables = &macro->runtime->variables;
    Type type = type_of_sigil((char)macro_take(macro, "%!#$"));
    if (type == TYPE_NONE)
        type = variables_default_type(variables, name);
    if (macro_take(macro, "(["))
        return (Found){type, read_element(macro, name, type)};
    int slot = variables_find(variables, name, type, false);
    return (Found){type, slot == NOT_FOUND ? (Value){.wide = 0} : variables->values.items[slot]};
}

// variable = named ";" | the three bytes of VARPTR$
static Found read_variable(Macro *macro) {
    if (macro_peek(macro) > ' ' || macro->text->length - macro->at < 3) {
        Found found = read_named(macro);
        if (!macro_take(macro, ";"))
            macro_refuse(macro, "';'");
        return found;
    }
    const unsigned char *bytes = (unsigned char *)macro->text->text + macro->at;
    Found found = {0};
    if (!variable_at(macro->runtime, bytes[1] | bytes[2] << 8, &found.type, &found.value))
        macro_refuse(macro, "a variable");
    macro->at += 3;
    return found;
}

static double number_in(const Macro *macro, Found found) {
    if (found.type == TYPE_STRING)
        runtime_raise(macro->runtime, ERROR_TYPE_MISMATCH, "the %s needs a number, not a string",
                      macro->language->noun);
    return found.type == TYPE_SINGLE   ? found.value.single
           : found.type == TYPE_DOUBLE ? double_meant(macro->runtime, found.value.real)
                                       : found.value.integer;
}

static double named_number(Macro *macro) {
    return number_in(macro, read_named(macro));
}

bool macro_at_number(Macro *macro) {
    return isdigit(macro_peek(macro)) || macro_peek(macro) == '=';
}

int macro_number(Macro *macro, int least, int most, const char *what) {
    if (!macro_at_number(macro))
        macro_refuse(macro, what);
    double value = 0;
    if (macro_take(macro, "="))
        value = round(number_in(macro, read_variable(macro)));
    else
        for (; isdigit(macro_peek(macro)); macro->at++)
            value = value * 10 + macro_peek(macro) - '0';
    return runtime_require(macro->runtime, (int)fmax(fmin(value, INT32_MAX), -INT32_MAX), least,
                           most, what);
}

static void run_inner(Macro *macro) {
    const char *noun = macro->language->noun;
    Found found = read_variable(macro);
    if (found.type != TYPE_STRING)
        runtime_raise(macro->runtime, ERROR_TYPE_MISMATCH, "X in a %s takes a string", noun);
    if (macro->depth == DEPTH_LIMIT)
        runtime_raise(macro->runtime, ERROR_OUT_OF_MEMORY, "%ss are nested more than %d deep", noun,
                      DEPTH_LIMIT);
    console_attend(macro->runtime);
    Macro inner = *macro;
    inner.text = found.value.string;
    inner.at = 0;
    inner.depth++;
    if (inner.text)
        macro_run(&inner);
}

// macro = {[";"] ("X" variable | command)} [";"]
void macro_run(Macro *macro) {
    for (macro_take(macro, ";"); macro_peek(macro); macro_take(macro, ";"))
        if (macro_take(macro, "X"))
            run_inner(macro);
        else
            macro->language->command(macro);
}
