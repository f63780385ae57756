#include "base/names.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

// FNV-1a, continued from an earlier hash.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    return hash;
}

static NameEntry *place_of(const Names *names, const char *name) {
    uint64_t hash = hash_bytes(0xcbf29ce484222325U, name, strlen(name));
    for (hash ^= hash >> 32;; hash++) {
        NameEntry *entry = &names->entries[hash & (names->capacity - 1U)];
        if (!entry->name || !strcmp(entry->name, name))
            return entry;
    }
}

static void grow(Names *names) {
    Names old = *names;
    names->capacity = old.capacity ? old.capacity * 2 : 16;
    names->entries = allocate(names->capacity, sizeof *names->entries);
    for (int i = 0; i < old.capacity; i++)
        if (old.entries[i].name)
            *place_of(names, old.entries[i].name) = old.entries[i];
    free(old.entries);
}

int names_find(const Names *names, const char *name) {
    const NameEntry *entry = names->count ? place_of(names, name) : NULL;
    return entry && entry->name ? entry->value : NOT_FOUND;
}

const char *names_set(Names *names, const char *name, int value) {
    if (names->count * 2 >= names->capacity)
        grow(names);
    NameEntry *entry = place_of(names, name);
    if (!entry->name) {
        entry->name = copy_string(name);
        names->count++;
    }
    entry->value = value;
    return entry->name;
}

void names_free(Names *names) {
    for (int i = 0; i < names->capacity; i++)
        free(names->entries[i].name);
    free(names->entries);
    *names = (Names){0};
}
