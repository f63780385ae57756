// Statements: each action of one becomes a few instructions.
#pragma once

#include "compile/compile.h"

void statement_compile(Compiler *compiler, int index);
// The label of a line, or NO_TARGET after a mistake.
int statement_line_label(Compiler *compiler, const Node *line);
