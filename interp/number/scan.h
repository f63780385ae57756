// Text to numbers as GW-BASIC and QBasic read them: in a listing, in DATA, after INPUT and in VAL.
#pragma once

#include "base/type.h"

typedef struct {
    long double value; // already rounded to its type, and held to Microsoft's range
    Type type;         // TYPE_INTEGER, TYPE_SINGLE or TYPE_DOUBLE, as its form and size decide
    int length;    // the bytes that belong to it, without blanks after it; 0 if there is no number
    bool overflow; // it was too large: the value is the largest of its type
} ParsedNumber;

// Reads a sign, then a decimal number with any exponent and sigil, or an &H, &O or & number.
// Blanks before and inside a decimal number do not count.
ParsedNumber number_parse(const char *text, int length);
// As INPUT and READ do it: for a double variable, even a short fraction is read as a double.
// For any other, the value is rounded to a single.
ParsedNumber number_parse_for(const char *text, int length, Type variable);
// As QBasic reads it: with IEEE's range, and rounded once, to a double. A whole number too large
// for an integer is a TYPE_INT64 while it fits 32 bits, and & is the sigil of that.
ParsedNumber number_parse_ieee(const char *text, int length);
