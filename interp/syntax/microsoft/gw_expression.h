// GW-BASIC's expressions, names and line numbers, and the arguments of its statements.
#pragma once

#include "syntax/parser.h"

extern const OperatorRow gw_operators[];

Node *gw_operand(Parser *parser);
Node *gw_combine(Parser *parser, const OperatorRow *row, Node *node);
// An expression, or NODE_OMITTED at a comma or at the end of the statement.
Node *gw_optional_expression(Parser *parser);
// An expression if one is due, or else NODE_OMITTED.
Node *gw_expression_if(Parser *parser, bool is_there);
// A variable or an array's element.
Node *gw_place(Parser *parser);
Node *gw_variable(Parser *parser);
bool gw_at_line_number(const Parser *parser);
Node *gw_line_number(Parser *parser);
// An action that goes to the line number here. The kind is NODE_GOTO or NODE_GOSUB.
Node *gw_jump(Parser *parser, NodeKind kind);

// Whether the statement that has just begun follows a colon or starts its line. The original's
// searches for DATA and COMMON pass over any other.
bool gw_follows_colon(const Parser *parser);

// A statement that has no rule of its own, from its keyword on.
void gw_command(Parser *parser);

// Opens a call, so that a wrong argument goes before a later syntax error. See parser.h.
Node *gw_open_call(Parser *parser, Keyword builtin);
// Adds arguments by a pattern, and returns the call. In the pattern, e is an expression, # the same
// after an optional #, p a place, t the keyword TO, and anything else a symbol.
Node *gw_add_arguments(Parser *parser, Node *call, const char *pattern);
