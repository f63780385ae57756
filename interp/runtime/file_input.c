// INPUT#, LINE INPUT# and INPUT$: items, lines and bytes from a file.
#include <math.h>
#include <stdio.h>

#include "number/parse.h"
#include "runtime/builtins.h"
#include "runtime/devices.h"
#include "runtime/print.h"
#include "runtime/string.h"

enum { ITEM_LIMIT = 255 };

typedef enum { ITEM_NUMBER, ITEM_WORDS, ITEM_QUOTED, ITEM_LINE } ItemKind;

static noreturn void raise_past_end(Runtime *runtime) {
    runtime_raise(runtime, ERROR_INPUT_PAST_END, "the file has no more data; EOF tells in advance");
}

static int next_byte(Runtime *runtime) {
    return channel_read(runtime, runtime->devices->current);
}

static bool ends_line(const Runtime *runtime, int byte) {
    return byte == '\r' || (byte == '\n' && runtime->devices->current->form.lf_ends_line);
}

static bool skip(Runtime *runtime, int byte) {
    Channel *channel = runtime->devices->current;
    return channel_peek(runtime, channel) == byte && channel_read(runtime, channel) == byte;
}

static bool ends_item(const Runtime *runtime, ItemKind kind, int byte) {
    if (kind == ITEM_QUOTED)
        return byte == '"';
    return ends_line(runtime, byte) || (byte == ',' && kind != ITEM_LINE) ||
           (byte == ' ' && kind == ITEM_NUMBER);
}

// A blank or a quote may be followed by the real separator. A line's end may be CR LF.
static void skip_separator(Runtime *runtime, int last) {
    if (last == ' ' || last == '"') {
        while (skip(runtime, ' '))
            continue;
        last = channel_peek(runtime, runtime->devices->current);
        if (last == ',' || ends_line(runtime, last))
            next_byte(runtime);
    }
    if (last == '\r')
        skip(runtime, '\n');
}

// Where LF does not end a line it continues it, and so does a CR that follows it.
static void gather(Runtime *runtime, ItemKind kind, int byte) {
    Buffer *item = &runtime->devices->text;
    bool keeps_breaks = kind == ITEM_QUOTED || kind == ITEM_LINE;
    for (int previous = 0; byte != EOF; previous = byte, byte = next_byte(runtime)) {
        bool is_break =
            !ends_line(runtime, '\n') && (byte == '\n' || (byte == '\r' && previous == '\n'));
        if (!is_break && ends_item(runtime, kind, byte)) {
            skip_separator(runtime, byte);
            return;
        }
        if (byte && (keeps_breaks || !is_break))
            buffer_add_byte(item, byte);
        if (item->length == ITEM_LIMIT)
            return;
    }
}

static const Buffer *read_item(Runtime *runtime, ItemKind kind) {
    Buffer *item = &runtime->devices->text;
    buffer_truncate(item, 0);
    int byte = next_byte(runtime);
    while (byte == ' ' && kind != ITEM_LINE)
        byte = next_byte(runtime);
    if (byte == EOF)
        raise_past_end(runtime);
    if (byte == '"' && kind == ITEM_WORDS) {
        kind = ITEM_QUOTED;
        byte = next_byte(runtime);
    }
    gather(runtime, kind, byte);
    while (kind == ITEM_WORDS && item->length && item->bytes[item->length - 1] == ' ')
        buffer_truncate(item, item->length - 1);
    return item;
}

// What is not a number counts as 0.
static double read_number(Runtime *runtime, Type type) {
    const Buffer *item = read_item(runtime, ITEM_NUMBER);
    ParsedNumber number = number_parse_for(buffer_string(item), (int)item->length, type);
    if (number.overflow)
        print_notice(runtime, error_wording(ERROR_OVERFLOW));
    return number.value;
}

BUILTIN(from_file) {
    runtime->devices->current = devices_file(runtime, argument[0].integer, MODES_READING);
}

BUILTIN(item_integer) {
    double value = round(read_number(runtime, TYPE_INTEGER));
    if (value < INT16_MIN || value > INT16_MAX)
        runtime_raise(runtime, ERROR_OVERFLOW, "the file holds %g, too much for an integer", value);
    result->integer = (int32_t)value;
}

BUILTIN(item_single) {
    result->single = (float)read_number(runtime, TYPE_SINGLE);
}

BUILTIN(item_double) {
    result->real = read_number(runtime, TYPE_DOUBLE);
}

static void return_text(Runtime *runtime, String *result, const Buffer *text) {
    string_set(runtime, result, buffer_string(text), (int64_t)text->length);
}

BUILTIN(item_string) {
    return_text(runtime, result->string, read_item(runtime, ITEM_WORDS));
}

BUILTIN(item_line) {
    return_text(runtime, argument[0].string, read_item(runtime, ITEM_LINE));
}

BUILTIN(read_bytes) {
    char bytes[ITEM_LIMIT];
    int count = runtime_require(runtime, argument[0].integer, 1, ITEM_LIMIT, "the count");
    Channel keyboard = {.device = DEVICE_KEYBOARD}, *channel = &keyboard;
    if (argument[1].integer != OMITTED)
        channel = devices_file(runtime, argument[1].integer, MODES_READING);
    for (int i = 0; i < count; i++) {
        int byte = channel_read(runtime, channel);
        if (byte == EOF)
            raise_past_end(runtime);
        bytes[i] = (char)byte;
    }
    string_set(runtime, result->string, bytes, count);
}

const Builtin file_input_builtins[] = {
    {"input.file", FAMILY_GW, ":i", from_file},   {"input.item", FAMILY_GW, "i:", item_integer},
    {"input.item", FAMILY_GW, "f:", item_single}, {"input.item", FAMILY_GW, "d:", item_double},
    {"input.item", FAMILY_GW, "s:", item_string}, {"input.file_line", FAMILY_GW, ":v", item_line},
    {"INPUT$", FAMILY_GW, "s:ii?", read_bytes},   {0},
};
