// What a run printed, and which line of the program printed each part.
#pragma once

#include "tools/compare/text.h"
#include "workspace/workspace.h"

// A copy of a line, since CHAIN may replace the program.
typedef struct {
    char *file, *sub; // the latter is NULL in the main program
    const char *name; // see line_name
    Line line;
} Source;

typedef struct {
    int start;          // in the text
    int source, column; // the former is an index in the sources
} Stretch;

typedef struct {
    Buffer text; // with plain quotes and dashes, like the page
    size_t limit;
    bool overflowed; // what came after the limit is dropped
    int certain;     // how much was printed before RND or the clock was first read
    Arena names;
    LIST(Source) sources;
    IntList latest_source; // of each line of the running program, counted from 1
    LIST(Stretch) stretches;
} Transcript;

void transcript_add(Transcript *transcript, const Workspace *workspace, Text printed);
// What printed a place in the text. NULL if no line had printed anything by then.
const Stretch *transcript_origin(const Transcript *transcript, int at);
void transcript_free(Transcript *transcript);
