// Built-ins that take strings apart and put them together.
#include <ctype.h>
#include <string.h>

#include "runtime/builtins.h"
#include "runtime/string.h"

static int length_argument(Runtime *runtime, Value value) {
    return runtime_require(runtime, value.integer, 0, runtime->dialect->string_limit, "the length");
}

static int position_argument(Runtime *runtime, Value value, int last) {
    return runtime_require(runtime, value.integer, 1, last, "the position");
}

static int first_code(Runtime *runtime, const String *string) {
    if (!string->length)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the string is empty");
    return (unsigned char)*string->text;
}

static int code_argument(Runtime *runtime, Value value) {
    return runtime_require(runtime, value.integer, 0, 255, "a character's code");
}

BUILTIN(len) {
    result->integer = args[0].string->length;
}

BUILTIN(asc) {
    result->integer = first_code(runtime, args[0].string);
}

BUILTIN(chr) {
    string_set_character(runtime, result->string, code_argument(runtime, args[0]));
}

BUILTIN(left) {
    string_slice(runtime, result->string, args[0].string, 1, args[1].integer);
}

BUILTIN(right) {
    const String *source = args[0].string;
    int count = length_argument(runtime, args[1]),
        skipped = count < source->length ? source->length - count : 0;
    string_slice(runtime, result->string, source, count ? skipped + 1 : 1, count);
}

BUILTIN(mid) {
    int count = args[2].integer == OMITTED ? runtime->dialect->string_limit : args[2].integer;
    string_slice(runtime, result->string, args[0].string, args[1].integer, count);
}

static bool is_blank(const Runtime *runtime, char c) {
    return c == ' ' || (c == '\t' && runtime->dialect->trims_tabs);
}

BUILTIN(ltrim) {
    const String *source = args[0].string;
    int blanks = 0;
    while (blanks < source->length && is_blank(runtime, source->text[blanks]))
        blanks++;
    string_slice(runtime, result->string, source, blanks + 1, source->length);
}

BUILTIN(rtrim) {
    int length = args[0].string->length;
    while (length && is_blank(runtime, args[0].string->text[length - 1]))
        length--;
    string_slice(runtime, result->string, args[0].string, 1, length);
}

static void change_case(Runtime *runtime, String *result, const String *source,
                        int (*change)(int)) {
    char *text = string_prepare(runtime, result, source->length);
    for (int i = 0; i < source->length; i++)
        text[i] = (char)change((unsigned char)source->text[i]);
}

BUILTIN(ucase) {
    change_case(runtime, result->string, args[0].string, toupper);
}

BUILTIN(lcase) {
    change_case(runtime, result->string, args[0].string, tolower);
}

static void repeat(Runtime *runtime, String *result, int count, int code) {
    memset(string_prepare(runtime, result, count), code, count);
}

BUILTIN(space) {
    repeat(runtime, result->string, length_argument(runtime, args[0]), ' ');
}

BUILTIN(string_of_code) {
    repeat(runtime, result->string, length_argument(runtime, args[0]),
           runtime->dialect->takes_low_byte ? args[1].integer & 255
                                            : code_argument(runtime, args[1]));
}

BUILTIN(string_of_text) {
    repeat(runtime, result->string, length_argument(runtime, args[0]),
           first_code(runtime, args[1].string));
}

BUILTIN(append) {
    enum { PARTS = 8 };
    string_set(runtime, result->string, "", 0);
    for (int i = 0; i < PARTS && args[i].string; i++)
        string_append(runtime, result->string, args[i].string);
}

static int search(const String *text, const String *part, int start) {
    for (int at = start - 1; at < text->length && at <= text->length - part->length; at++)
        if (!part->length ||
            (text->text[at] == *part->text && !memcmp(text->text + at, part->text, part->length)))
            return at + 1;
    return 0;
}

BUILTIN(instr_from) {
    result->integer = search(args[1].string, args[2].string,
                             position_argument(runtime, args[0], runtime->dialect->string_limit));
}

BUILTIN(instr) {
    result->integer = search(args[0].string, args[1].string, 1);
}

BUILTIN(instr_from_last) {
    instr_from(runtime, result, (Value[]){args[2], args[0], args[1]});
}

// Byte by byte from the left, as the original did: that shows when the two strings overlap.
BUILTIN(mid_assign) {
    const String *target = args[0].string, *source = args[3].string;
    int count = args[2].integer == OMITTED ? source->length : length_argument(runtime, args[2]);
    int last = args[2].integer ? target->length : runtime->dialect->string_limit;
    int at = position_argument(runtime, args[1], last) - 1;
    for (int i = 0; i < count && i < source->length && at + i < target->length; i++)
        target->text[at + i] = source->text[i];
}

// A part of the same length is overwritten. Otherwise the result is built after the old text,
// since the new part may be a view of that.
BUILTIN(replace) {
    String *target = args[0].string;
    int old_length = target->length, count = length_argument(runtime, args[2]);
    int head = position_argument(runtime, args[1], old_length + 1) - 1;
    int tail = count < old_length - head ? old_length - head - count : 0;
    int added = args[3].string->length;
    if (added && head + added + tail == old_length && target->text == target->buffer) {
        memmove(target->text + head, args[3].string->text, added);
        return;
    }
    string_append(runtime, target, args[3].string);
    if (tail)
        string_append(runtime, target,
                      &(String){.text = target->text + old_length - tail, .length = tail});
    if (added + tail)
        memmove(target->text + head, target->text + old_length, added + tail);
    target->length = head + added + tail;
}

BUILTIN(swap) {
    String first = *args[0].string;
    *args[0].string = *args[1].string;
    *args[1].string = first;
}

const Builtin string_builtins[] = {
    {KEYWORD_LEN, FAMILY_SHARED, "i:s", len},
    {KEYWORD_ASC, FAMILY_SHARED, "i:s", asc},
    {KEYWORD_CHR, FAMILY_SHARED, "s:i", chr},
    {KEYWORD_LEFT, FAMILY_SHARED, "v:sb", left},
    {KEYWORD_RIGHT, FAMILY_SHARED, "v:sb", right},
    {KEYWORD_MID, FAMILY_SHARED, "v:snb?", mid},
    {KEYWORD_LTRIM, FAMILY_IBASIC | FAMILY_QBASIC, "v:s", ltrim},
    {KEYWORD_RTRIM, FAMILY_IBASIC | FAMILY_QBASIC, "v:s", rtrim},
    {KEYWORD_UCASE, FAMILY_IBASIC | FAMILY_QBASIC, "s:s", ucase},
    {KEYWORD_LCASE, FAMILY_IBASIC | FAMILY_QBASIC, "s:s", lcase},
    {KEYWORD_SPACE, FAMILY_SHARED, "s:i", space},
    {KEYWORD_STRING, FAMILY_SHARED, "s:bi", string_of_code},
    {KEYWORD_STRING, FAMILY_SHARED, "s:bs", string_of_text},
    {KEYWORD_APPEND_TEXT, FAMILY_IBASIC, "s:ss?s?s?s?s?s?s?", append},
    {KEYWORD_INSTR, FAMILY_SHARED, "i:ss", instr},
    {KEYWORD_INSTR, FAMILY_SHARED, "i:nss", instr_from},
    {KEYWORD_INSTR, FAMILY_IBASIC, "i:ssi", instr_from_last},
    {KEYWORD_REPLACE, FAMILY_IBASIC, ":viis", replace},
    {HIDDEN_MID_ASSIGN, FAMILY_GW, ":vnb?s", mid_assign},
    {HIDDEN_SWAP, FAMILY_GW, ":vv", swap},
    {0},
};
