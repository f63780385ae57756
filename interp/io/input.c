// INPUT and LINE INPUT, from the keyboard and from a file, and INPUT$.
//
// From the keyboard, no variable changes until a whole line suits them all. So the statement first
// says which types it expects, then asks until it has such a line, and then takes the answers.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/devices.h"
#include "pc/console.h"
#include "runtime/arithmetic.h"
#include "runtime/builtins.h"
#include "runtime/string.h"

static const Buffer *read_line(Runtime *runtime, const String *prompt, bool keep_line) {
    Buffer *line = &runtime->devices->text;
    console_write(runtime->console, prompt->text, (size_t)prompt->length);
    runtime->progress++;
    console_obey(runtime, console_read_line(runtime->console, line, keep_line));
    buffer_truncate(line, (size_t)runtime->dialect->string_limit);
    return line;
}

// These two return what follows the number, or NULL if the number does not suit the variable.
static const char *take_microsoft_number(Runtime *runtime, Answer *answer, const char *text) {
    ParsedNumber number = number_read(runtime, text, (int)strlen(text), answer->type);
    double whole = round((double)number.value);
    if (number.overflow ||
        (answer->type == TYPE_INTEGER && (whole < INT16_MIN || whole > INT16_MAX))) {
        runtime->devices->input.has_overflowed = true;
        return NULL;
    }
    answer->real =
        answer->type == TYPE_DOUBLE ? double_read(runtime, number.value) : (double)number.value;
    answer->whole = is_integer(answer->type) ? (int64_t)whole : 0;
    return text + number.length;
}

static const char *take_c_number(Answer *answer, const char *text) {
    char *end = NULL, *whole_end = NULL;
    answer->real = strtod(text, &end);
    if (!isfinite(answer->type == TYPE_SINGLE ? (float)answer->real : answer->real))
        return NULL;
    // A double cannot hold every 64-bit integer.
    errno = 0;
    answer->whole = (int64_t)strtoull(text, &whole_end, 10);
    if (is_integer(answer->type) && (errno || whole_end != end)) {
        if (fabs(answer->real) >= 0x1p63)
            return NULL;
        answer->whole = (int64_t)answer->real;
    }
    return end;
}

static void keep_text(Devices *devices, Answer *answer, const Buffer *text) {
    answer->start = (int)devices->input.texts.length;
    answer->length = (int)text->length;
    buffer_add(&devices->input.texts, text->bytes, text->length);
}

// line = item {"," item}
static bool take_answers(Runtime *runtime, const Buffer *line) {
    Devices *devices = runtime->devices;
    ItemSource source = {.text = buffer_string(line),
                         .end = buffer_string(line) + line->length,
                         .blanks = " \t",
                         .padding = " "};
    buffer_truncate(&devices->input.texts, 0);
    LIST_EACH (Answer, answer, devices->input.answers) {
        Item item = item_read(&source, ITEM_STRING, &devices->name);
        const char *rest = buffer_string(&devices->name);
        keep_text(devices, answer, &devices->name);
        rest = is_text(answer->type)              ? ""
               : item.is_quoted                   ? NULL
               : runtime->dialect->short_integers ? take_microsoft_number(runtime, answer, rest)
                                                  : take_c_number(answer, rest);
        if (!rest || rest[strspn(rest, " \t")] || item.has_junk ||
            item.has_comma == (answer == &LIST_LAST(devices->input.answers)))
            return false;
    }
    return true;
}

BUILTIN(expect_answer) {
    Devices *devices = runtime->devices;
    if (devices->input.is_asked)
        devices->input.answers.count = 0;
    devices->input.is_asked = false;
    LIST_PUSH(devices->input.answers, (Answer){.type = (Type)args[0].integer});
}

static void refuse_answers(Runtime *runtime) {
    bool is_apart = runtime->dialect->redo_stands_apart;
    if (is_apart)
        console_newline(runtime->console);
    if (runtime->devices->input.has_overflowed)
        console_notice(runtime->console, error_wording(ERROR_OVERFLOW));
    runtime->devices->input.has_overflowed = false;
    console_notice(runtime->console, is_apart ? "Redo from start" : "?Redo from start");
}

BUILTIN(ask) {
    Devices *devices = runtime->devices;
    Answer *first = devices->input.answers.items;
    devices->input.is_asked = true;
    devices->input.taken = 0;
    buffer_truncate(&devices->input.texts, 0);
    if (runtime->dialect->whole_line_input && devices->input.answers.count == 1 &&
        is_text(first->type))
        keep_text(devices, first, read_line(runtime, args[0].string, args[1].integer));
    else
        while (!take_answers(runtime, read_line(runtime, args[0].string, args[1].integer)))
            refuse_answers(runtime);
}

static const Answer *next_answer(Runtime *runtime) {
    Devices *devices = runtime->devices;
    if (devices->input.taken >= devices->input.answers.count)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL,
                      "a subscript in INPUT must not read input itself");
    return &devices->input.answers.items[devices->input.taken++];
}

BUILTIN(answer_integer) {
    result->integer = (int32_t)next_answer(runtime)->whole;
}

BUILTIN(answer_wide) {
    result->wide = next_answer(runtime)->whole;
}

BUILTIN(answer_single) {
    result->single = (float)next_answer(runtime)->real;
}

BUILTIN(answer_double) {
    result->real = next_answer(runtime)->real;
}

BUILTIN(answer_string) {
    const Answer *answer = next_answer(runtime);
    string_set(runtime, result->string,
               buffer_string(&runtime->devices->input.texts) + answer->start, answer->length);
}

BUILTIN(ask_for_line) {
    const Buffer *line = read_line(runtime, args[0].string, args[1].integer);
    size_t length = line->length;
    while (length && line->bytes[length - 1] == ' ')
        length--;
    string_set(runtime, args[2].string, buffer_string(line), (int64_t)length);
}

static noreturn void raise_past_end(Runtime *runtime) {
    runtime_raise(runtime, ERROR_INPUT_PAST_END, "the file has no more data; EOF tells in advance");
}

static int next_in_file(void *context, bool takes) {
    Runtime *runtime = context;
    return (takes ? channel_read : channel_peek)(runtime, runtime->devices->current);
}

static const Buffer *read_item(Runtime *runtime, ItemKind kind) {
    Devices *devices = runtime->devices;
    ItemSource source = {next_in_file,
                         runtime,
                         .blanks = " ",
                         .padding = " ",
                         .line_ends = devices->current->form.lf_ends_line ? LINES_ANY : LINES_DOS,
                         .longest = (size_t)runtime->dialect->string_limit};
    if (item_read(&source, kind, &devices->text).is_missing)
        raise_past_end(runtime);
    return &devices->text;
}

// What is not a number counts as 0.
static long double read_number(Runtime *runtime, Type type) {
    const Buffer *item = read_item(runtime, ITEM_NUMBER);
    ParsedNumber number = number_read(runtime, buffer_string(item), (int)item->length, type);
    if (number.overflow && !runtime->dialect->soft_errors)
        report_overflow(runtime);
    else if (number.overflow)
        console_notice(runtime->console, error_wording(ERROR_OVERFLOW));
    return number.value;
}

BUILTIN(from_file) {
    runtime->devices->current = devices_file(runtime, args[0].integer, MODES_READING);
}

BUILTIN(item_integer) {
    double value = round((double)read_number(runtime, TYPE_INTEGER));
    if (value < INT16_MIN || value > INT16_MAX)
        runtime_raise(runtime, ERROR_OVERFLOW, "the file holds %g, too much for an integer", value);
    result->integer = (int32_t)value;
}

BUILTIN(item_long) {
    result->wide = (int64_t)read_number(runtime, TYPE_INT64);
}

BUILTIN(item_single) {
    result->single = (float)read_number(runtime, TYPE_SINGLE);
}

BUILTIN(item_double) {
    result->real = double_read(runtime, read_number(runtime, TYPE_DOUBLE));
}

static void return_text(Runtime *runtime, String *result, const Buffer *text) {
    string_set(runtime, result, buffer_string(text), (int64_t)text->length);
}

BUILTIN(item_string) {
    return_text(runtime, result->string, read_item(runtime, ITEM_STRING));
}

BUILTIN(item_line) {
    return_text(runtime, args[0].string, read_item(runtime, ITEM_LINE));
}

BUILTIN(read_bytes) {
    int count =
        runtime_require(runtime, args[0].integer, 1, runtime->dialect->string_limit, "the count");
    Channel keyboard = {.device = DEVICE_KEYBOARD}, *channel = &keyboard;
    if (args[1].integer != OMITTED)
        channel = devices_file(runtime, args[1].integer,
                               MODES_READING | MODE_BINARY | CLOSED_IS_BAD_MODE);
    Buffer *bytes = &runtime->devices->text;
    buffer_truncate(bytes, 0);
    for (int byte; (int)bytes->length < count && (byte = channel_read(runtime, channel)) != EOF;)
        buffer_add_byte(bytes, (char)byte);
    if (channel->mode == MODE_BINARY)
        channel->past_end = (int)bytes->length < count;
    else if ((int)bytes->length < count)
        raise_past_end(runtime);
    return_text(runtime, result->string, bytes);
}

const Builtin input_builtins[] = {
    {HIDDEN_INPUT_EXPECT, FAMILY_SHARED, ":i", expect_answer},
    {HIDDEN_INPUT_ASK, FAMILY_SHARED, ":si", ask},
    {HIDDEN_INPUT_VALUE, FAMILY_QBASIC, "l:", answer_wide},
    {HIDDEN_INPUT_VALUE, FAMILY_SHARED, "i:", answer_integer},
    {HIDDEN_INPUT_VALUE, FAMILY_IBASIC, "l:", answer_wide},
    {HIDDEN_INPUT_VALUE, FAMILY_SHARED, "f:", answer_single},
    {HIDDEN_INPUT_VALUE, FAMILY_SHARED, "d:", answer_double},
    {HIDDEN_INPUT_VALUE, FAMILY_SHARED, "s:", answer_string},
    {HIDDEN_INPUT_LINE, FAMILY_GW, ":siv", ask_for_line},
    {HIDDEN_INPUT_FILE, FAMILY_GW, ":i", from_file},
    {HIDDEN_INPUT_ITEM, FAMILY_QBASIC, "l:", item_long},
    {HIDDEN_INPUT_ITEM, FAMILY_GW, "i:", item_integer},
    {HIDDEN_INPUT_ITEM, FAMILY_GW, "f:", item_single},
    {HIDDEN_INPUT_ITEM, FAMILY_GW, "d:", item_double},
    {HIDDEN_INPUT_ITEM, FAMILY_GW, "s:", item_string},
    {HIDDEN_INPUT_FILE_LINE, FAMILY_GW, ":v", item_line},
    {KEYWORD_INPUT_TEXT, FAMILY_GW, "s:nb?", read_bytes},
    {0},
};
