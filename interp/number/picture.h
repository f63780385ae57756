// The format strings of PRINT USING: literal text, and fields that picture a value.
#pragma once

#include "base/buffer.h"
#include "number/microsoft.h"

typedef enum { PICTURE_NONE, PICTURE_STRING, PICTURE_NUMBER } PictureKind;

typedef struct {
    PictureKind kind;
    int start; // in the format
    int width; // of a string's field, where 0 fits any; the places before a number's point
    int decimals;
    int exponent; // its places, or 0
    bool point, commas, dollar, stars;
    bool leading_plus;
    char trailing_sign; // '+', '-' or NUL
} Picture;

// Adds the literal text from *at on, and moves past the field that follows it, if there is one.
// An exact number's exponent may have a fifth caret.
Picture picture_next(const char *format, int length, int *at, bool is_exact, Buffer *literal);
void picture_add_string(Buffer *text, const Picture *picture, const char *bytes, int length);
// A number that does not fit is added whole, after a percent sign.
void picture_add_number(Buffer *text, const Picture *picture, Number number);
