// The parts of the GW-BASIC parser.
#pragma once

#include "syntax/parser.h"

// Parses the program's lines from this one on.
void gw_parse_lines(Program *program, int first_line);
// Resolves line numbers, and pairs FOR with NEXT and WHILE with WEND, from this statement on.
void gw_link(Program *program, int first_statement);

Node *gw_expression(Parser *parser);
// An expression, or NODE_OMITTED at a comma or at the end of the statement.
Node *gw_optional_expression(Parser *parser);
// The original checks each argument as it comes, so a wrong one goes before a later syntax error.
// Between these two, and until the call is complete, a fault does the same.
Node *gw_open_call(Parser *parser, const char *name);
void gw_add_argument(Parser *parser, Node *call, Node *argument);
// A variable or an array's element.
Node *gw_place(Parser *parser);
Node *gw_variable(Parser *parser);
bool gw_at_line_number(const Parser *parser);
Node *gw_line_number(Parser *parser);
// An action that goes to the line number here. The kind is NODE_GOTO or NODE_GOSUB.
Node *gw_jump(Parser *parser, NodeKind kind);
void gw_assignment(Parser *parser);

// A statement's rule is entered behind its keyword, and adds actions.
typedef void StatementRule(Parser *parser);

typedef struct {
    Keyword keyword;
    StatementRule *rule;
} StatementRow;

// Each table ends with a row without a rule. A keyword in none of them is parsed as
// `KEYWORD [expression {, expression}]`, a call of the built-in statement of that name.
extern const StatementRow gw_control_statements[];
extern const StatementRow gw_variable_statements[];
extern const StatementRow gw_program_statements[];
extern const StatementRow gw_text_statements[];
extern const StatementRow gw_file_statements[];
extern const StatementRow gw_device_statements[];

// The keyword that began the statement, for a rule that serves several. Call it first.
Keyword gw_statement_keyword(const Parser *parser);
// ON TIMER, ON KEY and their siblings, from the keyword that names the event.
void gw_on_event(Parser *parser);
