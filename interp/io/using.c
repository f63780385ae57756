// PRINT USING, and IBasic's USING function.
#include <math.h>

#include "io/devices.h"
#include "number/picture.h"
#include "runtime/arithmetic.h"
#include "runtime/builtins.h"
#include "runtime/string.h"

enum { PLACES_LIMIT = 24, NUMBERS_LIMIT = 4 };

// Text gathers in devices->text.
static void start_format(Runtime *runtime, const String *format) {
    Devices *devices = runtime->devices;
    if (!format->length)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the format is empty");
    buffer_truncate(&devices->text, 0);
    buffer_truncate(&devices->using.format, 0);
    buffer_add(&devices->using.format, format->text, (size_t)format->length);
    devices->using.at = 0;
}

static Picture scan(Runtime *runtime) {
    Devices *devices = runtime->devices;
    const Buffer *format = &devices->using.format;
    return picture_next(format->bytes, (int)format->length, &devices->using.at,
                        runtime->dialect->exact_digits, &devices->text);
}

// When the fields run out, the format starts again.
static Picture next_field(Runtime *runtime) {
    Devices *devices = runtime->devices;
    bool from_start = devices->using.at == 0;
    Picture picture = scan(runtime);
    if (picture.kind != PICTURE_NONE || from_start)
        return picture;
    devices->using.at = 0;
    return scan(runtime);
}

static void require_kind(Runtime *runtime, const Picture *picture, PictureKind kind) {
    if (picture->kind == PICTURE_NONE)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the format has no field, such as ### or &");
    if (picture->kind != kind)
        runtime_raise(runtime, ERROR_TYPE_MISMATCH, "the format's next field is for a %s",
                      kind == PICTURE_NUMBER ? "string" : "number");
    if (kind == PICTURE_NUMBER &&
        picture->width + picture->point + picture->decimals > PLACES_LIMIT)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "a number's field has at most %d places",
                      PLACES_LIMIT);
}

static void print_gathered(Runtime *runtime) {
    Buffer *text = &runtime->devices->text;
    channel_write(runtime, runtime->devices->current, text->bytes, (int)text->length);
    buffer_truncate(text, 0);
}

// The text before a field is printed before the value is worked out.
BUILTIN(using_text) {
    buffer_truncate(&runtime->devices->text, 0);
    Picture picture = next_field(runtime);
    print_gathered(runtime);
    require_kind(runtime, &picture,
                 picture.kind == PICTURE_STRING ? PICTURE_STRING : PICTURE_NUMBER);
    runtime->devices->using.at = picture.start;
}

static Picture take_field(Runtime *runtime, PictureKind kind) {
    buffer_truncate(&runtime->devices->text, 0);
    Picture picture = next_field(runtime);
    require_kind(runtime, &picture, kind);
    return picture;
}

// The text after a field is printed up to the next, before that one's value is worked out.
static void print_field_and_text(Runtime *runtime) {
    Devices *devices = runtime->devices;
    print_gathered(runtime);
    Picture next = scan(runtime);
    if (next.kind != PICTURE_NONE)
        devices->using.at = next.start;
    print_gathered(runtime);
}

static void print_number(Runtime *runtime, Number number) {
    Picture picture = take_field(runtime, PICTURE_NUMBER);
    picture_add_number(&runtime->devices->text, &picture, number);
    print_field_and_text(runtime);
}

BUILTIN(using_format) {
    start_format(runtime, args[0].string);
}

BUILTINS_OF_NUMBER(using, print_number)

BUILTIN(using_long) {
    print_number(runtime, whole_number(runtime, args[0].wide));
}

BUILTIN(using_string) {
    const String *string = args[0].string;
    Picture picture = take_field(runtime, PICTURE_STRING);
    picture_add_string(&runtime->devices->text, &picture, string->text, string->length);
    print_field_and_text(runtime);
}

static void return_gathered(Runtime *runtime, String *result) {
    Devices *devices = runtime->devices;
    scan(runtime);
    string_set(runtime, result, buffer_string(&devices->text), (int64_t)devices->text.length);
}

BUILTIN(format_numbers) {
    start_format(runtime, args[0].string);
    for (int i = 1; i <= NUMBERS_LIMIT && !isnan(args[i].real); i++) {
        Picture picture = next_field(runtime);
        require_kind(runtime, &picture, PICTURE_NUMBER);
        picture_add_number(&runtime->devices->text, &picture, double_number(runtime, args[i].real));
    }
    return_gathered(runtime, result->string);
}

BUILTIN(format_string) {
    const String *string = args[1].string;
    start_format(runtime, args[0].string);
    Picture picture = next_field(runtime);
    require_kind(runtime, &picture, PICTURE_STRING);
    picture_add_string(&runtime->devices->text, &picture, string->text, string->length);
    return_gathered(runtime, result->string);
}

const Builtin using_builtins[] = {
    {HIDDEN_USING_FORMAT, FAMILY_GW, ":s", using_format},
    {HIDDEN_USING_TEXT, FAMILY_GW, ":", using_text},
    {HIDDEN_USING, FAMILY_QBASIC, ":l", using_long},
    {HIDDEN_USING, FAMILY_GW, ":i", using_integer},
    {HIDDEN_USING, FAMILY_GW, ":f", using_single},
    {HIDDEN_USING, FAMILY_GW, ":d", using_double},
    {HIDDEN_USING, FAMILY_GW, ":s", using_string},
    {KEYWORD_USING, FAMILY_IBASIC, "s:sdd?d?d?", format_numbers},
    {KEYWORD_USING, FAMILY_IBASIC, "s:ss", format_string},
    {0},
};
