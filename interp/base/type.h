// The types of BASIC values. Numbers are in order of rank: mixing two gives the later one.
#pragma once

#include <stdbool.h>

typedef enum {
    TYPE_NONE,
    TYPE_BYTE, // IBasic's CHAR
    TYPE_WORD,
    TYPE_INTEGER, // as wide as the dialect says
    TYPE_UINT,
    TYPE_INT64,
    TYPE_UINT64,
    TYPE_SINGLE,
    TYPE_DOUBLE,
    TYPE_STRING,
    TYPE_CHARACTER, // a string of at most one character, which the compiler holds as an integer
    TYPE_COUNT
} Type;

static inline bool is_integer(Type type) {
    return type >= TYPE_BYTE && type <= TYPE_UINT64;
}

static inline bool is_float(Type type) {
    return type == TYPE_SINGLE || type == TYPE_DOUBLE;
}

static inline bool is_text(Type type) {
    return type == TYPE_STRING || type == TYPE_CHARACTER;
}

// The bytes that Microsoft's BASICs give a variable. A string's are its length and an address.
static inline int size_of_type(Type type) {
    return type == TYPE_INTEGER ? 2 : type == TYPE_STRING ? 3 : type == TYPE_DOUBLE ? 8 : 4;
}

// The type that a name's last character gives it, if any.
static inline Type type_of_sigil(char sigil) {
    switch (sigil) {
    case '%': return TYPE_INTEGER;
    case '!': return TYPE_SINGLE;
    case '#': return TYPE_DOUBLE;
    case '$': return TYPE_STRING;
    default: return TYPE_NONE;
    }
}

// The same with the sigil of QBasic's LONG, which is held in 64 bits and limited to 32.
#define SIGILS "%&!#$"
static inline Type type_of_any_sigil(char sigil) {
    return sigil == '&' ? TYPE_INT64 : type_of_sigil(sigil);
}
