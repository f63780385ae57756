// IBasic's expressions and names.
#pragma once

#include "syntax/parser.h"

extern const OperatorRow ibasic_operators[];

Node *ibasic_operand(Parser *parser);
Node *ibasic_place(Parser *parser);
const char *ibasic_name(Parser *parser, const char *wanted);
// A node with the name here, which may be that of a built-in.
Node *ibasic_named_node(Parser *parser, NodeKind kind, const char *wanted);
// What to say of a word that belongs to the parts of IBasic beyond the console; otherwise NULL.
const char *ibasic_refusal(Program *program, Keyword keyword);
