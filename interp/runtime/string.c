#include "runtime/string.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "number/format.h"
#include "runtime/arithmetic.h"

// memmove, without the call for the few bytes that most strings have.
static inline void move_text(char *to, const char *from, int64_t length) {
    if (length > 8) {
        memmove(to, from, length);
    } else if (length >= 4) {
        char first[4], last[4];
        memcpy(first, from, 4);
        memcpy(last, from + length - 4, 4);
        memcpy(to, first, 4);
        memcpy(to + length - 4, last, 4);
    } else if (length) {
        char first = *from, middle = from[length / 2], last = from[length - 1];
        *to = first;
        to[length / 2] = middle;
        to[length - 1] = last;
    }
}

void string_reserve(Runtime *runtime, String *string, int64_t length) {
    int limit = runtime->dialect->string_limit;
    if (length > limit)
        runtime_raise(runtime, ERROR_STRING_TOO_LONG, "a string holds at most %d characters",
                      limit);
    int64_t capacity = length + length / 2 + 16 < limit ? length + length / 2 + 16 : limit;
    bool owns_text = string->text == string->buffer;
    string->buffer = runtime_resize(runtime, string->buffer, string->capacity, capacity);
    string->capacity = (int32_t)capacity;
    if (owns_text)
        string->text = string->buffer;
}

// A part of the string itself never needs a larger buffer, so it stays where it is.
void string_set(Runtime *runtime, String *string, const char *text, int64_t length) {
    move_text(string_prepare(runtime, string, length), text, length);
}

void string_copy(Runtime *runtime, String *string, const String *source) {
    string_set(runtime, string, source->text, source->length);
}

void string_append(Runtime *runtime, String *string, const String *tail) {
    const char *text = tail->text;
    int64_t added = tail->length, length = string->length + added;
    if (string->text != string->buffer)
        string_copy(runtime, string, string);
    if (length > string->capacity) {
        uintptr_t inside = (uintptr_t)text - (uintptr_t)string->buffer;
        bool is_own_part = inside < (uintptr_t)string->capacity;
        string_reserve(runtime, string, length);
        text = is_own_part ? string->buffer + inside : text;
    }
    string->length = (int32_t)length;
    if (added)
        move_text(string->buffer + length - added, text, added);
}

void string_set_character(Runtime *runtime, String *string, int character) {
    *string_prepare(runtime, string, character != NO_CHARACTER) = (char)character;
}

void string_append_character(Runtime *runtime, String *string, int character) {
    if (character != NO_CHARACTER && string->text == string->buffer &&
        string->length < string->capacity)
        string->buffer[string->length++] = (char)character;
    else
        string_append(
            runtime, string,
            &(String){.text = &(char){(char)character}, .length = character != NO_CHARACTER});
}

// Returns where the number goes.
static char *start_number(Runtime *runtime, String *string, bool has_blank) {
    char *text = string_prepare(runtime, string, NUMBER_TEXT_SIZE + 1);
    *text = ' ';
    string->length = has_blank;
    return text + has_blank;
}

void string_set_whole(Runtime *runtime, String *string, int64_t value, SignStyle style) {
    char *text = start_number(runtime, string, style == SIGN_OR_BLANK && value >= 0);
    string->length += number_format_whole(text, style == NO_SIGN ? llabs(value) : value);
}

void string_set_float(Runtime *runtime, String *string, Number number, SignStyle style) {
    bool is_negative = number.value < 0 && !number_is_zero(number);
    char *text = start_number(runtime, string, style == SIGN_OR_BLANK && !is_negative);
    number.value = style == NO_SIGN ? fabs(number.value) : number.value;
    string->length += number_format(text, number);
}

void string_set_single(Runtime *runtime, String *string, float value, SignStyle style) {
    string_set_float(runtime, string, single_number(runtime, value), style);
}

int string_character_outside(Runtime *runtime, int start) {
    runtime_require(runtime, start, 1, runtime->dialect->string_limit, "the position");
    return NO_CHARACTER;
}

void string_slice(Runtime *runtime, String *view, const String *source, int start, int count) {
    int limit = runtime->dialect->string_limit;
    if (start < 1 || start > limit || count < 0 || count > limit) {
        string_character_outside(runtime, start);
        runtime_require(runtime, count, 0, limit, "the length");
    }
    int left = start > source->length ? 0 : source->length - start + 1;
    view->text = left ? source->text + start - 1 : source->text;
    view->length = MIN(count, left);
}

int string_compare(const String *left, const String *right) {
    int shared = MIN(left->length, right->length);
    if (shared && *left->text != *right->text)
        return (unsigned char)*left->text - (unsigned char)*right->text;
    int order = shared > 1 ? memcmp(left->text, right->text, shared) : 0;
    return order ? order : left->length - right->length;
}

int string_find_character(const String *string, int character) {
    if (!string->length || character == NO_CHARACTER)
        return string->length > 0;
    const char *found = memchr(string->text, character, string->length);
    return found ? (int)(found - string->text) + 1 : 0;
}

bool string_to_c(const String *string, char *text, size_t size) {
    if ((size_t)string->length >= size || string_find_character(string, '\0'))
        return false;
    if (string->length)
        memcpy(text, string->text, string->length);
    text[string->length] = '\0';
    return true;
}

void string_free(Runtime *runtime, String *string) {
    runtime_resize(runtime, string->buffer, string->capacity, 0);
    *string = (String){0};
}
