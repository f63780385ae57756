// The command line.
#pragma once

#include "workspace/workspace.h"

typedef struct {
    Settings settings;
    bool help, version;
    bool interactive, dump_bytecode, stats;
    const char *screen, *record;
    // For compare.
    bool exact, within, partial;
    const char *input;
    int digits;     // 0 if not given
    double timeout; // likewise
    // What is left when the options are taken out.
    char **words;
    int word_count;
} Options;

// Returns false after saying what is wrong.
bool parse_options(Options *options, int count, char **arguments);
void print_help(void);
// Says what is wrong with the usage, and returns the exit status for that.
int usage_error(const char *format, ...) PRINTF_LIKE(1, 2);
