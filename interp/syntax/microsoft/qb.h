// The parser of QBasic: GW-BASIC's expressions and statements, the block statements, and the
// declarations of qb_declaration.c. Line numbers are only labels.
//
// It reads the text without knowing what any name means. qb_bind.c then settles that.
#pragma once

#include "syntax/parser.h"

// Parses the program's lines from this one on. With a shape, it only describes a single line.
void qb_parse_lines(Program *program, int first_line, LineShape *shape);
