// Operations on strings. A string keeps its buffer, so a loop soon stops allocating.
#pragma once

#include "number/microsoft.h"
#include "runtime/runtime.h"

// A one-character string is held as its code, and an empty one as this.
enum { NO_CHARACTER = -1 };

// What stands before a number's digits: as from STR$, from LTRIM$ of that, and from MID$(..., 2).
typedef enum { SIGN_OR_BLANK, SIGN_IF_NEGATIVE, NO_SIGN } SignStyle;

// Makes room. It keeps what the buffer holds, and leaves a view as it is.
void string_reserve(Runtime *runtime, String *string, int64_t length);

// Gives the string this length in its own buffer, and returns the bytes for the caller to fill.
static inline char *string_prepare(Runtime *runtime, String *string, int64_t length) {
    if (length > string->capacity || !string->buffer)
        string_reserve(runtime, string, length);
    string->length = (int32_t)length;
    return string->text = string->buffer;
}
// The text may be a part of the string itself.
void string_set(Runtime *runtime, String *string, const char *text, int64_t length);
void string_copy(Runtime *runtime, String *string, const String *source);
void string_append(Runtime *runtime, String *string, const String *tail);
void string_set_character(Runtime *runtime, String *string, int character);
void string_append_character(Runtime *runtime, String *string, int character);
void string_set_whole(Runtime *runtime, String *string, int64_t value, SignStyle style);
// As GW-BASIC writes it.
void string_set_single(Runtime *runtime, String *string, float value, SignStyle style);
void string_set_float(Runtime *runtime, String *string, Number number, SignStyle style);
// MID$: makes the view show at most `count` characters, from `start` on, counting from 1.
void string_slice(Runtime *runtime, String *view, const String *source, int start, int count);
// MID$(..., start, 1) where the string has no such place: NO_CHARACTER, or an error.
int string_character_outside(Runtime *runtime, int start);
// Negative, zero or positive.
int string_compare(const String *left, const String *right);
// INSTR for one character: its place counting from 1, or 0.
int string_find_character(const String *string, int character);
// Copies it with a closing NUL. Returns false if it does not fit, or holds a NUL itself.
bool string_to_c(const String *string, char *text, size_t size);
void string_free(Runtime *runtime, String *string);
