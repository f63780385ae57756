// How values are held. Types are known when compiling, so a value carries no tag.
#pragma once

#include <stdint.h>

#include "base/type.h"

// The text is in the string's own buffer, or it is a view: of another string in a temporary, of a
// record buffer in a FIELD variable. It has no closing NUL. A zeroed string is empty, and its text
// is NULL.
typedef struct {
    char *text;
    int32_t length;
    int32_t capacity; // of the buffer; never above the dialect's limit
    char *buffer;
} String;

typedef struct Array Array;

typedef union {
    int64_t wide; // first, so that {0} zeroes every byte
    int32_t integer;
    float single;
    double real;
    String *string;
    Array *array;
} Value;

// Which member of a Value a type uses.
typedef enum {
    KIND_INTEGER,
    KIND_WIDE,
    KIND_SINGLE,
    KIND_DOUBLE,
    KIND_STRING,
    KIND_ARRAY,
    KIND_COUNT
} Kind;

static inline Kind kind_of(Type type) {
    switch (type) {
    case TYPE_UINT:
    case TYPE_INT64:
    case TYPE_UINT64: return KIND_WIDE;
    case TYPE_SINGLE: return KIND_SINGLE;
    case TYPE_DOUBLE: return KIND_DOUBLE;
    case TYPE_STRING: return KIND_STRING;
    default: return KIND_INTEGER;
    }
}
