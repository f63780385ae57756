// The command line.
#pragma once

#include "workspace/workspace.h"

// What typein can be asked to do, as bits.
typedef enum {
    FOR_RUN = 1,
    FOR_PROMPT = 2,
    FOR_DUMP = 4,
    FOR_COMPARE = 8,
    FOR_LIST = 16,
    FOR_CHECK = 64,
    FOR_PROGRAMS = 32,
    FOR_RUN_OR_PROMPT = FOR_RUN | FOR_PROMPT,
    FOR_ANY_RUN = FOR_RUN_OR_PROMPT | FOR_COMPARE,
    FOR_LISTING = FOR_ANY_RUN | FOR_DUMP | FOR_LIST | FOR_CHECK,
    FOR_ALL = FOR_LISTING | FOR_PROGRAMS,
} Use;

typedef struct {
    Settings settings;
    Stream *output; // for what the commands themselves print
    bool help, version;
    bool interactive, dump_bytecode, stats, shows_all;
    const char *screen, *picture, *record;
    Display display;
    // For compare.
    bool exact, within, partial, ignore_case;
    const char *input;
    int digits;     // 0 if not given
    double timeout; // likewise
    uint64_t given; // a bit for each option
    // What is left when the options are taken out.
    char **words;
    int word_count;
} Options;

// These two return false after saying what is wrong.
bool parse_options(Options *options, int count, char **arguments);
// The name is that by which a message knows the use. The program may be NULL.
bool options_suit(const Options *options, Use use, const char *name, const char *program);
void print_help(Stream *out);
// Says what is wrong with the usage, and returns the exit status for that.
int usage_error(const char *format, ...) PRINTF_LIKE(1, 2);
