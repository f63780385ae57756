// INPUT and LINE INPUT from the keyboard. No variable changes until a whole line suits them all.
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "number/parse.h"
#include "runtime/builtins.h"
#include "runtime/devices.h"
#include "runtime/keyboard.h"
#include "runtime/print.h"
#include "runtime/string.h"

static const Buffer *read_line(Runtime *runtime, const String *prompt, bool keep_line) {
    Buffer *line = &runtime->devices->text;
    if (prompt->length)
        console_write(runtime->console, prompt->text, (size_t)prompt->length);
    buffer_truncate(line, 0);
    runtime->progress++;
    runtime_obey(runtime, console_read_line(runtime->console, line, keep_line));
    if (line->length > (size_t)runtime->dialect->string_limit)
        buffer_truncate(line, (size_t)runtime->dialect->string_limit);
    return line;
}

static int skip_blanks(const char *line, int at) {
    return at + (int)strspn(line + at, " \t");
}

// Each of these takes one answer, and returns the place behind it, or NOT_FOUND.

static int take_string(Answer *answer, const char *line, int at) {
    bool is_quoted = line[at] == '"';
    answer->start = at + is_quoted;
    answer->length = (int)strcspn(line + answer->start, is_quoted ? "\"" : ",");
    int end = answer->start + answer->length;
    while (!is_quoted && answer->length && line[answer->start + answer->length - 1] == ' ')
        answer->length--;
    return end + (line[end] == '"');
}

static int take_microsoft_number(Runtime *runtime, Answer *answer, const char *line, int at) {
    ParsedNumber number = number_parse_for(line + at, (int)strcspn(line + at, ","), answer->type);
    double whole = round(number.value);
    if (number.overflow ||
        (answer->type == TYPE_INTEGER && (whole < INT16_MIN || whole > INT16_MAX))) {
        print_notice(runtime, error_wording(ERROR_OVERFLOW));
        return NOT_FOUND;
    }
    answer->real = number.value;
    answer->whole = answer->type == TYPE_INTEGER ? (int64_t)whole : 0;
    return at + number.length;
}

static int take_ibasic_number(Answer *answer, const char *line, int at) {
    char *end = NULL, *whole_end = NULL;
    answer->real = strtod(line + at, &end);
    if (!isfinite(answer->type == TYPE_SINGLE ? (float)answer->real : answer->real))
        return NOT_FOUND;
    // A double cannot hold every 64-bit integer.
    errno = 0;
    answer->whole = (int64_t)strtoull(line + at, &whole_end, 10);
    if (is_integer(answer->type) && (errno || whole_end != end)) {
        if (fabs(answer->real) >= 0x1p63)
            return NOT_FOUND;
        answer->whole = (int64_t)answer->real;
    }
    return (int)(end - line);
}

static int take_answer(Runtime *runtime, Answer *answer, const char *line, int at) {
    if (is_text(answer->type))
        return take_string(answer, line, at);
    return runtime->dialect->microsoft_numbers ? take_microsoft_number(runtime, answer, line, at)
                                               : take_ibasic_number(answer, line, at);
}

// line = answer {"," answer}
static bool take_answers(Runtime *runtime, const char *line) {
    Answer *answers = runtime->devices->input.answers.items;
    int count = runtime->devices->input.answers.count, at = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0 && line[at++] != ',')
            return false;
        at = take_answer(runtime, &answers[i], line, skip_blanks(line, at));
        if (at == NOT_FOUND)
            return false;
        at = skip_blanks(line, at);
    }
    return !line[at];
}

BUILTIN(expect_answer) {
    Devices *devices = runtime->devices;
    if (devices->input.is_asked)
        devices->input.answers.count = 0;
    devices->input.is_asked = false;
    LIST_PUSH(devices->input.answers, (Answer){.type = (Type)argument[0].integer});
}

BUILTIN(ask) {
    runtime->devices->input.is_asked = true;
    runtime->devices->input.taken = 0;
    while (!take_answers(
        runtime, buffer_string(read_line(runtime, argument[0].string, argument[1].integer))))
        print_notice(runtime, "?Redo from start");
}

// IBasic has no LINE INPUT, so a string on its own takes the whole line.
BUILTIN(ask_ibasic) {
    Devices *devices = runtime->devices;
    Answer *first = devices->input.answers.items;
    if (devices->input.answers.count != 1 || !is_text(first->type)) {
        ask(runtime, result, argument);
        return;
    }
    devices->input.is_asked = true;
    devices->input.taken = 0;
    first->length = (int)read_line(runtime, argument[0].string, argument[1].integer)->length;
}

static const Answer *next_answer(Runtime *runtime) {
    Devices *devices = runtime->devices;
    const Answer *answer = devices->input.answers.items + devices->input.taken;
    if (devices->input.taken++ >= devices->input.answers.count ||
        (size_t)answer->start + (size_t)answer->length > devices->text.length)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL,
                      "a subscript in INPUT must not read or format text");
    return answer;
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
    string_set(runtime, result->string, buffer_string(&runtime->devices->text) + answer->start,
               answer->length);
}

BUILTIN(ask_for_line) {
    const Buffer *line = read_line(runtime, argument[0].string, argument[1].integer);
    size_t length = line->length;
    while (length && line->bytes[length - 1] == ' ')
        length--;
    string_set(runtime, argument[2].string, buffer_string(line), (int64_t)length);
}

const Builtin input_builtins[] = {
    {"input.expect", FAMILY_BOTH, ":i", expect_answer},
    {"input.ask", FAMILY_GW, ":si", ask},
    {"input.ask", FAMILY_IBASIC, ":si", ask_ibasic},
    {"input.value", FAMILY_BOTH, "i:", answer_integer},
    {"input.value", FAMILY_IBASIC, "l:", answer_wide},
    {"input.value", FAMILY_BOTH, "f:", answer_single},
    {"input.value", FAMILY_BOTH, "d:", answer_double},
    {"input.value", FAMILY_BOTH, "s:", answer_string},
    {"input.line", FAMILY_GW, ":siv", ask_for_line},
    {0},
};
