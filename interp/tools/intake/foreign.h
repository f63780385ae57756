// Tells what a file is when it is no listing that typein runs.
#pragma once

#include "tools/intake/draft.h"

// These say what a file seems to be, if it is not a listing that typein runs.
const char *foreign_bytes(const char *bytes, size_t length);
const char *foreign_markup(const char *utf8);
const char *foreign_dialect(Draft *draft);
const char *foreign_machine(Draft *draft);
const char *foreign_prose(Draft *draft);
