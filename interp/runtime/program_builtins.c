// Built-ins about the program itself: its DATA, its errors, its subs, and the requests.
#include <math.h>
#include <string.h>

#include "runtime/arithmetic.h"
#include "runtime/builtins.h"
#include "runtime/string.h"

static const DataItem *next_datum(Runtime *runtime) {
    if (runtime->data.next >= runtime->data.count)
        runtime_raise(runtime, ERROR_OUT_OF_DATA, "all %d items have been read",
                      runtime->data.count);
    const DataItem *datum = &runtime->data.items[runtime->data.next];
    if (datum->malformed)
        runtime_raise_at(runtime, datum->where, ERROR_SYNTAX,
                         "something follows the closing quote");
    return datum;
}

static long double read_number(Runtime *runtime, Type type) {
    const DataItem *datum = next_datum(runtime);
    int length = (int)strlen(datum->text);
    ParsedNumber number = number_read(runtime, datum->text, length, type);
    if (datum->quoted || number.length < length)
        runtime_raise_at(runtime, datum->where, ERROR_SYNTAX,
                         "READ wants a number, and this item is none");
    runtime->data.next++;
    if (number.overflow)
        report_overflow(runtime);
    return number.value;
}

BUILTIN(read_double) {
    result->real = double_read(runtime, read_number(runtime, TYPE_DOUBLE));
}

BUILTIN(read_single) {
    result->single = (float)read_number(runtime, TYPE_SINGLE);
}

BUILTIN(read_long) {
    result->wide = (int64_t)read_number(runtime, TYPE_INT64);
}

BUILTIN(read_string) {
    const char *text = next_datum(runtime)->text;
    string_set(runtime, result->string, text, (int64_t)strlen(text));
    runtime->data.next++;
}

BUILTIN(restore) {
    int low = 0, high = runtime->data.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (runtime->data.items[middle].statement < args[0].integer)
            low = middle + 1;
        else
            high = middle;
    }
    runtime->data.next = low;
}

// In a handler, ON ERROR GOTO 0 lets the error through after all.
BUILTIN(on_error) {
    runtime->error_handler = args[0].integer;
    if (runtime->in_handler && runtime->error_handler < 0)
        runtime_halt(runtime, HALT_ERROR);
}

BUILTIN(error) {
    runtime_raise(runtime, runtime_require(runtime, args[0].integer, 1, 255, "an error's number"),
                  NULL);
}

BUILTIN(err) {
    result->integer = runtime->error_number;
}

BUILTIN(erl) {
    result->single = (float)runtime->error_line;
}

// A listing may test FRE to size its arrays, so it is told of an empty PC's room at most.
BUILTIN(fre) {
    result->single =
        (float)fmin(60300, (double)(runtime->options.memory_limit - runtime->memory_used));
}

BUILTIN(erl_long) {
    result->wide = runtime->error_line;
}

// What the original says of an empty program: its far heap, its stack, or its room for strings.
BUILTIN(fre_long) {
    result->wide = args[0].wide == -1 ? 158916 : args[0].wide == -2 ? 1052 : 31972;
}

BUILTIN(fre_strings) {
    fre_long(runtime, result, &(Value){0});
}

// The answer to RANDOMIZE's question is taken as it is, unlike its argument.
BUILTIN(seed) {
    runtime->random_seed = (uint32_t)(uint16_t)args[0].integer << 8 | (runtime->random_seed & 0xff);
}

BUILTIN(lend_string) {
    *result = variables_lend(runtime, KIND_STRING);
}

BUILTIN(lend_array) {
    *result = variables_lend(runtime, KIND_ARRAY);
}

BUILTIN(take_back) {
    runtime->variables.loans[0].lent -= args[0].integer;
    runtime->variables.loans[1].lent -= args[1].integer;
}

// A fixed string is cut or padded before each use. One that has never had a buffer gets NULs.
BUILTIN(fix_length) {
    String *string = args[0].string;
    int length = args[1].integer, had = string->length,
        padding = string->buffer || had ? ' ' : '\0';
    string->length = MIN(had, length);
    for (; had < length; had++)
        string_append_character(runtime, string, padding);
}

const Builtin program_builtins[] = {
    {HIDDEN_READ, FAMILY_GW | FAMILY_QBASIC, "d:", read_double},
    {HIDDEN_READ, FAMILY_QBASIC, "l:", read_long},
    {HIDDEN_READ, FAMILY_GW, "f:", read_single},
    {HIDDEN_READ, FAMILY_GW, "s:", read_string},
    {KEYWORD_RESTORE, FAMILY_GW, ":i?", restore},
    {HIDDEN_ON_ERROR, FAMILY_GW, ":i", on_error},
    {KEYWORD_ERROR, FAMILY_GW, ":b", error},
    {KEYWORD_ERR, FAMILY_GW, "i:", err},
    {KEYWORD_ERL, FAMILY_GW, "f:", erl},
    {KEYWORD_ERL, FAMILY_QBASIC, "l:", erl_long},
    {KEYWORD_FRE, FAMILY_GW, "f:a", fre},
    {KEYWORD_FRE, FAMILY_QBASIC, "l:l", fre_long},
    {KEYWORD_FRE, FAMILY_QBASIC, "l:s", fre_strings},
    {HIDDEN_SEED, FAMILY_QBASIC, ":i", seed},
    {HIDDEN_FIX_LENGTH, FAMILY_QBASIC, ":vi", fix_length},
    {HIDDEN_LEND_STRING, FAMILY_IBASIC | FAMILY_QBASIC, ":", lend_string},
    {HIDDEN_LEND_ARRAY, FAMILY_IBASIC | FAMILY_QBASIC, ":", lend_array},
    {HIDDEN_TAKE_BACK, FAMILY_IBASIC | FAMILY_QBASIC, ":ii", take_back},

    {KEYWORD_END, FAMILY_SHARED, ":", NULL},
    {KEYWORD_STOP, FAMILY_SHARED, ":", NULL},
    {HIDDEN_END_PROGRAM, FAMILY_SHARED, ":", NULL},
    {HIDDEN_END_DIRECT, FAMILY_SHARED, ":", NULL},
    {HIDDEN_DEF_TYPE, FAMILY_GW, ":il", NULL},
    {HIDDEN_RUN_FROM, FAMILY_GW, ":i", NULL},
    {KEYWORD_RUN, FAMILY_GW, ":e?i", NULL},
    {KEYWORD_LOAD, FAMILY_GW, ":ei", NULL},
    {KEYWORD_MERGE, FAMILY_GW, ":s", NULL},
    {KEYWORD_CHAIN, FAMILY_GW, ":iew?il?l?", NULL},
    {KEYWORD_SAVE, FAMILY_GW, ":s", NULL},
    {KEYWORD_LIST, FAMILY_GW, ":l?l?s?", NULL},
    {KEYWORD_LLIST, FAMILY_GW, ":l?l?", NULL},
    {KEYWORD_DELETE, FAMILY_GW, ":l?l?", NULL},
    {KEYWORD_RENUM, FAMILY_GW, ":l?l?l?", NULL},
    {KEYWORD_AUTO, FAMILY_GW, ":l?l?", NULL},
    {KEYWORD_EDIT, FAMILY_GW, ":l?", NULL},
    {KEYWORD_CLEAR, FAMILY_GW, ":f?f?f?f?", NULL},
    {KEYWORD_NEW, FAMILY_GW, ":", NULL},
    {KEYWORD_CONT, FAMILY_GW, ":", NULL},
    {KEYWORD_SYSTEM, FAMILY_GW, ":", NULL},
    {KEYWORD_TRON, FAMILY_GW, ":", NULL},
    {KEYWORD_TROFF, FAMILY_GW, ":", NULL},
    {0},
};
