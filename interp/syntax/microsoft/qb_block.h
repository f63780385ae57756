// QBasic's own forms of the block statements: DO and LOOP, SELECT CASE, NEXT's list, EXIT and END.
#pragma once

#include "syntax/parser.h"

extern const StatementRow qb_block_statements[];
extern const char *const qb_closers[];
