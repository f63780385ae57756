// The table of built-in functions and statements. Each topic keeps its rows beside its code, and
// the platform lists the topics.
#pragma once

#include "runtime/runtime.h"

enum { OMITTED = INT32_MIN, ARGUMENT_LIMIT = 16 };

// A string result is written into result->string, which already exists.
typedef void BuiltinFunction(Runtime *runtime, Value *result, const Value *args);

// Declares a built-in's function. Most leave a parameter unused.
#define BUILTIN(name)                                          \
    static void name(__attribute__((unused)) Runtime *runtime, \
                     __attribute__((unused)) Value *result,    \
                     __attribute__((unused)) const Value *args)

// A signature is the result, a colon, and the arguments: "s:sii?". A statement has no result.
//
//   i  integer: in GW-BASIC rounded to 16 bits, or Overflow    f  single
//   l  64-bit integer                                          d  double
//   u  unsigned 64-bit integer                                 s  string
//   v  as an argument, a string variable or element, to be changed;
//      as the result, a string that may be a view of an argument
//   b  an i from 0 to 255        n  an i from 1 to 255        h  an i that is an open file's number
//   w  an f from -32768 to 65535, such as an address
//   e  an s that names a program, whose absence goes before a mistake further on
//   p  a place, passed as an l: its slot, plus an element's offset times 2^32
//   r  an array
//   a  any value, which is evaluated and not passed
//   ?  after an argument: it may be left out, and is then OMITTED, NAN or NULL
//
// Where errors wait, an argument is held to its letter before the next one is worked out. A
// function first reads the comma or bracket that follows, unless it has several arguments and this
// one has a range.
//
// Rows may share a name. The compiler takes the first whose types match exactly, the result's
// included where it knows what is wanted, and otherwise the first that it can convert to.
// The arguments are worked out with the first row's types as what is wanted.
// A row without a function is a request, which whoever runs the machine performs.
struct Builtin {
    Keyword keyword;
    Family family;
    const char *signature;
    BuiltinFunction *function;
};

// A row's signature, taken apart.
typedef struct {
    char result; // NUL for a statement
    char letters[ARGUMENT_LIMIT + 1];
    bool optional[ARGUMENT_LIMIT];
    int least, most;
} Signature;

Signature signature_of(const Builtin *row);

// The first row for a keyword in a dialect's family, or NULL. Rows that share one are adjacent.
// Of the rows that a dialect inherits, it has those that follow its own, or all where it has none.
const Builtin *builtin_find(const Runtime *runtime, Keyword keyword, const Dialect *dialect);
// The next such row, or NULL.
const Builtin *builtin_next_overload(const Builtin *row, const Dialect *dialect);
