// Tells which of typein's dialects a listing is in, before its lines are repaired.
//
// Line numbers speak for GW-BASIC and their absence for IBasic. QBasic may have either form, so it
// is chosen only on evidence: lines that only it can read, and a parser that is content with the
// rest. Text that is equally valid as IBasic and as QBasic is IBasic.
#pragma once

#include "tools/intake/draft.h"

// The name is the file's, or NULL.
const Dialect *detect_dialect(Draft *draft, const char *name);
// Whether a file's name, which may be NULL, has one of IBasic's extensions.
bool detect_ibasic_name(const char *name);
// Whether QBasic can read the line, and the other dialect cannot, or lacks one of its keywords.
bool detect_needs_qbasic(const char *text, const Dialect *other);

// What the parser makes of the lines as they stand.
typedef struct {
    int mistakes, unsupported;
    char cut[64]; // the first variable that starts whole and is then given a fraction, or empty
    int cut_line;
    Names first_values; // of each variable, while they are surveyed
} Survey;

Survey detect_survey(const Draft *draft, const Dialect *dialect);
