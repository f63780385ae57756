// Knows the marks of programs that look like QBasic's, but need more than QBasic 1.1 has.
#pragma once

#include "syntax/parser.h"

// Fails as unsupported if the current line has such a mark. The context is unused.
void qb_refuse_extensions(Parser *parser, void *context);
