// Settles what each name in a QBasic program means, by rewriting the tree.
//
// The text alone decides a name's type and scope, so each variable gets a full name that says both:
// A% in the main program, SORT:A% for a local of SORT, and SORT/A% for one that is STATIC. The
// compiler then treats it as it does GW-BASIC's. A record is a variable or an array for each of its
// fields, such as P.X!, and whatever is done to a whole record is done to each of those.
//
// Constants, and arrays with constant bounds, exist before the run starts. The actions that make
// them move to the unit's first statement, which the parser leaves empty.
#pragma once

#include "syntax/tree.h"

void qb_bind(Program *program, int first_statement);
// A label's key in the program's table.
const char *qb_label_key(Program *program, int sub, const char *name);
