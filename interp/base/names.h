// A hash table from names to numbers. A zeroed table is empty.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { NOT_FOUND = -1 };

typedef struct {
    char *name; // NULL in a free place
    int value;
} NameEntry;

typedef struct {
    NameEntry *entries;
    int count, capacity;
} Names;

int names_find(const Names *names, const char *name);
// Adds or replaces. Returns the table's own copy of the name, which lasts as long as the table.
const char *names_set(Names *names, const char *name, int value);
void names_free(Names *names);

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);
