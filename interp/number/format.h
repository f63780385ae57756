// Numbers to text, digit for digit as GW-BASIC and QBasic wrote them.
#pragma once

#include <stdint.h>

#include "number/microsoft.h"

enum { NUMBER_TEXT_SIZE = 32 };

// The three characters of each number below 1000, the first in the lowest byte.
extern const uint32_t digit_triples[];

// Both write a minus sign if one is due, no blanks and no NUL, and return the length.
// They may scribble on all NUMBER_TEXT_SIZE bytes.
int number_format(char *text, Number number);
int number_format_whole(char *text, int64_t value);
// As it stands in a listing, with a sigil if its type would not show otherwise. It adds a NUL.
int number_format_listed(char *text, long double value, Type type);
// Writes such as E+07, with at least so many places.
int number_format_exponent(char *text, int exponent, Type type, int places);
