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

// A variable or an element. One that the program has never named has no slot, and holds nothing.
typedef struct {
    Type type;
    Place place;
} Found;

static Found read_named(Macro *macro);

static double number_in(const Macro *macro, Found found) {
    if (found.type == TYPE_STRING)
        runtime_raise(macro->runtime, ERROR_TYPE_MISMATCH, "the %s needs a number, not a string",
                      macro->language->noun);
    if (!place_exists(found.place))
        return 0;
    Value value = variable_value(macro->runtime, found.place);
    return found.type == TYPE_SINGLE   ? value.single
           : found.type == TYPE_DOUBLE ? double_meant(macro->runtime, value.real)
                                       : value.integer;
}

// subscripts = (digits | named) {"," (digits | named)} (")" | "]")
static int read_offset(Macro *macro, int slot) {
    Runtime *runtime = macro->runtime;
    Value subscripts[RANK_LIMIT];
    int rank = 0;
    do
        subscripts[rank++].integer = isalpha(macro_peek(macro))
                                         ? rounded(number_in(macro, read_named(macro)))
                                         : macro_number(macro, 0, INT16_MAX, "a subscript");
    while (rank < RANK_LIMIT && macro_take(macro, ","));
    if (!macro_take(macro, ")]"))
        macro_refuse(macro, "')'");
    return slot == NOT_FOUND ? 0
                             : array_offset(runtime, runtime->variables.values.items[slot].array,
                                            rank, subscripts);
}

// named = name [sigil] [("(" | "[") subscripts]
static Found read_named(Macro *macro) {
    char name[NAME_LIMIT + 1] = "";
    if (!isalpha(macro_peek(macro)))
        macro_refuse(macro, "a variable");
    if (!macro->runtime->dialect->names_in_macros)
        macro_refuse(macro, "a VARPTR$ in the place of the name");
    for (int length = 0; isalnum(macro_peek(macro)) || macro_peek(macro) == '.'; macro->at++)
        if (length < NAME_LIMIT)
            name[length++] = (char)macro_peek(macro);
    const Variables *variables = &macro->runtime->variables;
    Type type = type_of_sigil((char)macro_take(macro, "%!#$"));
    if (type == TYPE_NONE)
        type = variables_default_type(variables, name);
    bool is_element = macro_take(macro, "([");
    int slot = variables_find(variables, name, type, is_element);
    int offset = is_element ? read_offset(macro, slot) : 0;
    return (Found){type,
                   slot == NOT_FOUND ? NO_PLACE : place_in_slot(macro->runtime, slot, offset)};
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
    Place place = variable_at(macro->runtime, bytes[1] | bytes[2] << 8);
    if (!place_exists(place))
        macro_refuse(macro, "a variable");
    macro->at += 3;
    return (Found){variable_type(macro->runtime, place), place};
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
    if (place_exists(found.place))
        macro_run(&(Macro){macro->runtime, macro->language, macro->context,
                           variable_value(macro->runtime, found.place).string,
                           .depth = macro->depth + 1});
}

// macro = {[";"] ("X" variable | command)} [";"]
void macro_run(Macro *macro) {
    for (macro_take(macro, ";"); macro_peek(macro); macro_take(macro, ";"))
        if (macro_take(macro, "X"))
            run_inner(macro);
        else
            macro->language->command(macro);
}
