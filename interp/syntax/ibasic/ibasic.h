// The parser of IBasic.
//
// It is recursive descent over one line at a time. Its keywords are names like any other, and count
// as keywords only where a statement starts and nothing is assigned to them. The blocks are the
// shared ones of syntax/block.h. Records exist only here: each field becomes a variable of its own.
#pragma once

#include "syntax/tree.h"

// Parses the program's lines from this one on. The shape is NULL unless there is only one line.
void ibasic_parse_lines(Program *program, int first_line, LineShape *shape);
