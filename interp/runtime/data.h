// The items of a program's DATA statements, and how far READ has come.
#pragma once

#include <stdbool.h>

#include "base/diagnostic.h"

typedef struct {
    const char *text;
    bool quoted, malformed;
    int statement; // RESTORE finds its place by this
    Position where;
} Datum;

typedef struct {
    LIST(Datum) items;
    int next;
} DataReader;
