// IBasic's declarations: variables, constants, records and subs. Each field of a record becomes a
// variable of its own, named RECORD.FIELD, so nothing beyond the parser knows of records.
#pragma once

#include "syntax/parser.h"

extern const StatementRow ibasic_declarations[];

// Adds an assignment for each field, if the place is a whole record.
bool ibasic_assign_record(Parser *parser, const Node *place, const Node *value);
