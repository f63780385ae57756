// The 8K BASICs found a keyword anywhere, so their listings need no blanks: IFK=1THENFORJ=1TO2.
#pragma once

#include "tools/intake/draft.h"

bool starts_statement(Keyword keyword);
// The longest keyword that the text starts with, whatever follows it.
Keyword glue_keyword_at(const char *text);
// The line with its keywords parted, if that is allowed and makes it valid; else NULL.
const char *glue_parted(Draft *draft, const char *text);
// Whether a numbered line is valid, or will be once it is straightened and unglued.
bool glue_parses(Draft *draft, const char *text);
// Also settles whether the listing is of the 8K kind.
void glue_repair(Draft *draft);
