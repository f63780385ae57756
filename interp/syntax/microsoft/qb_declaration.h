// QBasic's statements that declare variables, constants, types and procedures.
//
// Each name that is declared becomes a NODE_DECLARE, whose keyword says by which statement. Its
// first child is a variable, or an element with a lowest and a highest subscript for each
// dimension. Its type or its name is what follows AS, and a second child is a string's length.
#pragma once

#include "syntax/parser.h"

extern const StatementRow qb_declarations[];

// Parses a field, if a TYPE is open.
bool qb_field(Parser *parser);
// These two stand at the word after EXIT or END.
void qb_leave(Parser *parser);
void qb_end_procedure(Parser *parser);
// Marks the procedure that is still open, if any, with a fault, and ends it.
void qb_abandon_procedure(Parser *parser);
