// The parser of GW-BASIC.
//
// It is recursive descent over one line at a time, with a rule for each statement that is more than
// `KEYWORD [expression {',' expression}]`. The original parsed as it ran, so a mistake must come to
// light only when the run reaches it, after whatever stands before it in the statement. A rule
// therefore adds its actions as it goes, and opens each node before it reads its parts.
//
// When all lines are parsed, line numbers are resolved and loops are paired by their text.
#pragma once

#include "syntax/tree.h"

// Parses the program's lines from this one on.
void gw_parse_lines(Program *program, int first_line);
// Resolves line numbers, and pairs FOR with NEXT and WHILE with WEND, from this statement on.
void gw_link(Program *program, int first_statement);
