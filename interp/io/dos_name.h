// The rules for one file's name in DOS, and how a name on the host answers to it.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

// Takes away the blanks that DOS ignores, around the stem and the extension, and a last point.
void dos_name_tidy(Buffer *name);
// Names that start with a point are not valid, which also keeps a listing from hidden files.
bool dos_name_is_valid(const char *name, bool allow_wildcards);
// True if both are the same in any letter case, once cut to eight letters and three.
bool dos_name_same_when_cut(const char *left, const char *right);
// In the pattern, ? stands for any one letter or none, and * for the rest of its part.
bool dos_name_fits(const char *name, const char *pattern);
// The length of the name without its extension.
size_t dos_name_stem(const char *name);
