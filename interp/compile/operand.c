#include "compile/operand.h"

#include <inttypes.h>
#include <stdio.h>

#include "compile/place.h"
#include "compile/scope.h"
#include "runtime/arithmetic.h"

static Variables *variables_of(const Compiler *compiler) {
    return &compiler->runtime->variables;
}

const Slot *operand_slot(const Compiler *compiler, int slot) {
    return &variables_of(compiler)->slots.items[slot];
}

Operand operand_in(const Compiler *compiler, int slot) {
    return (Operand){.slot = slot,
                     .type = operand_slot(compiler, slot)->type,
                     .low = INT16_MIN,
                     .high = INT16_MAX};
}

static Operand from_pool(Compiler *compiler, int pool, SlotRole role, Type type) {
    IntList *slots = &compiler->temporaries[pool];
    int index = compiler->temporaries_used[pool]++;
    if (index == slots->count) {
        char name[16];
        snprintf(name, sizeof name, "%c%d", "ilfdpas"[pool], index);
        // The slot will hold other types of its kind too, so it has the plainest.
        Type plain = pool == KIND_INTEGER ? TYPE_INTEGER : pool == KIND_WIDE ? TYPE_INT64 : type;
        LIST_PUSH(*slots, variables_slot(variables_of(compiler), role, name, plain, false));
    }
    Operand operand = operand_in(compiler, slots->items[index]);
    operand.type = type;
    return operand;
}

// A string temporary's slot always points at the same string, so to the engines it is a variable.
Operand operand_temporary(Compiler *compiler, Type type) {
    return type == TYPE_STRING ? from_pool(compiler, KIND_COUNT, SLOT_VARIABLE, type)
                               : from_pool(compiler, kind_of(type), SLOT_TEMPORARY, type);
}

Operand operand_pointer(Compiler *compiler) {
    return from_pool(compiler, KIND_STRING, SLOT_TEMPORARY, TYPE_STRING);
}

void operand_set_owner(Compiler *compiler, int slot, Ownership ownership) {
    variables_of(compiler)->slots.items[slot].ownership = ownership;
}

// A direct statement must leave alone what an interrupted one holds, so the pass is in the name.
Operand operand_hidden(Compiler *compiler, const char *name, Type type, Ownership ownership) {
    char numbered[40];
    if (!name)
        snprintf(numbered, sizeof numbered, "%s%d.%d", ownership == OWN ? "held" : "lent",
                 compiler->unit_pass, compiler->held_used++);
    int slot = scope_local_slot(compiler, compiler->sub, name ? name : numbered, type, false);
    operand_set_owner(compiler, slot, compiler->sub == IN_MAIN ? SHARED : ownership);
    return operand_in(compiler, slot);
}

// No other sub can change a local number, unless that is passed by reference.
Operand operand_hold(Compiler *compiler, Operand value) {
    if (!value.type || operand_is_constant(compiler, value) ||
        operand_slot(compiler, value.slot)->kind == KIND_ARRAY ||
        (value.type != TYPE_STRING && !compiler->dialect->numbers_by_reference &&
         operand_slot(compiler, value.slot)->ownership))
        return value;
    Operand held = operand_hidden(compiler, NULL, value.type, OWN);
    place_store(compiler, held, value);
    held.is_ratio = value.is_ratio;
    held.is_single = value.is_single;
    return held;
}

static Operand constant(Compiler *compiler, const char *name, Type type, Value value) {
    int slot = variables_slot(variables_of(compiler), SLOT_CONSTANT, name, type, false);
    if (type != TYPE_STRING)
        variables_of(compiler)->values.items[slot] = value;
    return operand_in(compiler, slot);
}

Operand operand_whole(Compiler *compiler, Type type, int64_t value) {
    char name[24];
    snprintf(name, sizeof name, "%" PRId64, value);
    Operand operand = constant(compiler, name, type,
                               kind_of(type) == KIND_WIDE ? (Value){.wide = value}
                                                          : (Value){.integer = (int32_t)value});
    operand.low = operand.high = value;
    return operand;
}

Operand operand_real(Compiler *compiler, Type type, long double value) {
    char name[24];
    double real = type == TYPE_SINGLE ? (double)value : double_read(compiler->runtime, value);
    snprintf(name, sizeof name, "%" PRIx64, bits_of_double(real));
    return constant(compiler, name, type,
                    type == TYPE_SINGLE ? (Value){.single = (float)value} : (Value){.real = real});
}

Operand operand_string(Compiler *compiler, const char *text) {
    return constant(compiler, text, TYPE_STRING, (Value){0});
}

int operand_int_slot(Compiler *compiler, int value) {
    return operand_whole(compiler, TYPE_INTEGER, value).slot;
}

bool operand_is_constant(const Compiler *compiler, Operand operand) {
    return operand.type && operand_slot(compiler, operand.slot)->role == SLOT_CONSTANT;
}

double operand_value(const Compiler *compiler, Operand operand) {
    Value value = variables_of(compiler)->values.items[operand.slot];
    switch (kind_of(operand.type)) {
    case KIND_SINGLE: return value.single;
    case KIND_DOUBLE: return double_meant(compiler->runtime, value.real);
    case KIND_WIDE:
        return operand.type == TYPE_UINT64 ? (double)(uint64_t)value.wide : (double)value.wide;
    default: return value.integer;
    }
}

long double operand_exact(const Compiler *compiler, Operand operand) {
    Value value = variables_of(compiler)->values.items[operand.slot];
    return operand.type == TYPE_DOUBLE ? number_value(double_number(compiler->runtime, value.real))
           : operand.type == TYPE_SINGLE && has_microsoft_operators(compiler->runtime)
               ? widened(value.single)
               : operand_value(compiler, operand);
}
