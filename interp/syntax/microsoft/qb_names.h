// QBasic's table of names: scopes, types, and the fields of records.
#pragma once

#include "syntax/tree.h"

// A name without its sigil.
const char *qb_stem(Program *program, const char *name);
// The type that a name's sigil gives it, or else the one that DEFINT and its siblings gave the
// node.
Type qb_type_of(const Node *named);
// The value of an INTEGER that is made of numbers and constants with +, - and *; otherwise 0.
int qb_whole_value(Program *program, int sub, const Node *node);
// Fills in a type from a NODE_DECLARE. Returns what is wrong with that, or NULL.
const char *qb_read_type(Program *program, int sub, const Node *declaration, Meaning *meaning);

// What a variable or element means in a sub, or NULL. The result lasts until a name is added.
// Unless it must be the sub's own, it may be one that the main program shares.
Meaning *qb_find(Program *program, int sub, const Node *place, bool is_own);
// Adds a name to a sub.
Meaning *qb_add(Program *program, int sub, const Node *place, Meaning meaning);
// Narrows a record to the field that a path such as POS.X names. Returns false if it has none.
bool qb_select(Program *program, Meaning *record, const char *path);
// A node for the variable, at a place and with a copy of its subscripts.
Node *qb_variable(Program *program, Meaning meaning, const Node *place);
// The same, or for a record a chain of the plain variables that it is made of.
Node *qb_leaves(Program *program, Meaning whole, const Node *place);
