#include "runtime/variables.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/array.h"
#include "runtime/string.h"

enum { KEY_PREFIX = 3 };

// Three letters for role, type and shape, and then the name.
static Buffer key_of(SlotRole role, const char *name, Type type, bool is_array) {
    Buffer key = {0};
    buffer_add(&key, (char[]){(char)('a' + role), (char)('a' + type), (char)('a' + is_array)},
               KEY_PREFIX);
    buffer_add_string(&key, name);
    return key;
}

int variables_find(const Variables *variables, const char *name, Type type, bool is_array) {
    Buffer key = key_of(SLOT_VARIABLE, name, type, is_array);
    int index = names_find(&variables->by_key, key.bytes);
    buffer_free(&key);
    return index;
}

int variables_slot(Variables *variables, SlotRole role, const char *name, Type type,
                   bool is_array) {
    Buffer key = key_of(role, name, type, is_array);
    int index = names_find(&variables->by_key, key.bytes);
    if (index == NOT_FOUND) {
        index = variables->slots.count;
        Slot slot = {.name = names_set(&variables->by_key, key.bytes, index) + KEY_PREFIX,
                     .role = role,
                     .type = type,
                     .kind = is_array ? KIND_ARRAY : kind_of(type),
                     .own.wide = 0};
        if (is_array) {
            slot.own.array = allocate(1, sizeof(Array));
            *slot.own.array = (Array){.type = type};
        } else if (type == TYPE_STRING) {
            slot.own.string = allocate(1, sizeof(String));
            if (role == SLOT_CONSTANT) // a string constant is a view of its own name
                *slot.own.string =
                    (String){.text = (char *)slot.name, .length = (int32_t)strlen(name)};
        }
        LIST_PUSH(variables->slots, slot);
        LIST_PUSH(variables->values, slot.own);
    }
    buffer_free(&key);
    return index;
}

Type variables_default_type(const Variables *variables, const char *name) {
    return *name >= 'A' && *name <= 'Z' ? variables->default_types[*name - 'A'] : TYPE_SINGLE;
}

bool variables_set_default_type(Variables *variables, int64_t letters, Type type) {
    bool changed = false;
    for (int letter = 0; letter < COUNT_OF(variables->default_types); letter++)
        if (letters >> letter & 1) {
            changed |= variables->default_types[letter] != type;
            variables->default_types[letter] = type;
        }
    return changed;
}

static void empty(Runtime *runtime, Kind kind, Value value) {
    if (kind == KIND_STRING)
        string_free(runtime, value.string);
    else if (kind == KIND_ARRAY)
        array_erase(runtime, value.array);
}

void variables_reset(Runtime *runtime, int slot) {
    const Slot *about = &runtime->variables.slots.items[slot];
    empty(runtime, about->kind, about->own);
    runtime->variables.values.items[slot] = about->own;
}

__attribute__((cold)) static void make_loan(Runtime *runtime, Loans *loans, Kind kind) {
    if (loans->made == loans->capacity) {
        size_t size = loans->capacity * sizeof(Value);
        loans->objects =
            runtime_resize(runtime, loans->objects, size, size * 2 + 8 * sizeof(Value));
        loans->capacity = loans->capacity * 2 + 8;
    }
    void *object =
        runtime_resize(runtime, NULL, 0, kind == KIND_ARRAY ? sizeof(Array) : sizeof(String));
    loans->objects[loans->made++] =
        kind == KIND_ARRAY ? (Value){.array = object} : (Value){.string = object};
}

Value variables_lend(Runtime *runtime, Kind kind) {
    Loans *loans = &runtime->variables.loans[kind == KIND_ARRAY];
    if (loans->lent == loans->made)
        make_loan(runtime, loans, kind);
    Value value = loans->objects[loans->lent++];
    if (kind == KIND_STRING)
        value.string->length = 0;
    else
        array_erase(runtime, value.array);
    return value;
}

static void destroy(Runtime *runtime, Kind kind, Value value) {
    empty(runtime, kind, value);
    if (kind == KIND_STRING || kind == KIND_ARRAY)
        free(value.string);
}

void variables_free(Runtime *runtime) {
    Variables *variables = &runtime->variables;
    LIST_EACH (Slot, slot, variables->slots)
        destroy(runtime, slot->kind, slot->own);
    for (int i = 0; i < COUNT_OF(variables->loans); i++) {
        for (int made = 0; made < variables->loans[i].made; made++)
            destroy(runtime, i ? KIND_ARRAY : KIND_STRING, variables->loans[i].objects[made]);
        free(variables->loans[i].objects);
    }
    LIST_FREE(variables->slots);
    LIST_FREE(variables->values);
    names_free(&variables->by_key);
}

static uint64_t hash_object(uint64_t hash, Kind kind, Value value) {
    if (kind == KIND_STRING)
        return hash_bytes(hash + 1, value.string->text, value.string->length);
    if (kind != KIND_ARRAY)
        return hash;
    const Array *array = value.array;
    if (array->type != TYPE_STRING)
        return hash_bytes(hash, array->elements, array->count * element_size(array->type));
    for (size_t i = 0; i < array->count; i++)
        hash = hash_object(hash, KIND_STRING, (Value){.string = (String *)array->elements + i});
    return hash;
}

uint64_t variables_hash(const Variables *variables) {
    uint64_t hash = hash_bytes(1, variables->copies, variables->copy_count * sizeof(Value));
    for (int i = 0; i < variables->slots.count; i++) {
        const Slot *slot = &variables->slots.items[i];
        if (slot->role == SLOT_VARIABLE)
            hash = hash_object(hash_bytes(hash, &variables->values.items[i], sizeof(Value)),
                               slot->kind, slot->own);
    }
    for (int i = 0; i < COUNT_OF(variables->loans); i++)
        for (int lent = 0; lent < variables->loans[i].lent; lent++)
            hash =
                hash_object(hash, i ? KIND_ARRAY : KIND_STRING, variables->loans[i].objects[lent]);
    return hash;
}
