// What the parsers are made of: a cursor on a line's tokens, and builders for the tree.
//
// All are recursive descent. A dialect's Grammar has a table of its statements and a table of its
// operators, and expressions are parsed by precedence climbing. A mistake leaves the rule by
// longjmp, and becomes a fault in the tree.
//
// Where errors wait, nothing that precedes the mistake is lost. A rule opens a node before it reads
// the node's parts. A fault becomes the last child of the innermost open node, that node the last
// of the next, and so on outwards. So X=LOG(0)+(1 gives ASSIGN [X, + [LOG [0], SEQUENCE [1,
// FAULT]]], which is compiled like any tree, and runs from left to right until something raises.
#pragma once

#include <setjmp.h>
#include <stdnoreturn.h>

#include "syntax/lexer.h"
#include "syntax/tree.h"

// The compiler recurses over the tree, and finds a last child by walking.
enum { NESTING_LIMIT = 500, LIST_LIMIT = 5000 };

typedef struct Parser Parser;

// A statement's rule is entered after its keyword, and adds actions. A table ends with {0}.
typedef struct {
    Keyword keyword;
    void (*rule)(Parser *parser);
} StatementRow;

typedef struct {
    const char *spelling; // a word, or some symbols, which blanks may part
    Operator operation;
    int precedence;
} OperatorRow;

// What the shared parts need to know of a dialect's grammar.
typedef struct {
    const StatementRow *const *statements; // its tables, and then NULL
    const OperatorRow *operators;          // longer spellings first, and an empty row last
    Node *(*operand)(Parser *parser);
    Node *(*place)(Parser *parser); // a variable or an array's element
    Node *(*array)(Parser *parser); // as ERASE, GET and PUT name one
    Node *(*combine)(Parser *parser, const OperatorRow *row, Node *node); // or NULL
    const char *const *closers; // the words that end each BlockKind
    bool needs_then;            // or GOTO, after an IF's condition; a REM behind it is a statement
    bool loose_using;           // USING needs no separators or subscript, and takes TAB and SPC
} Grammar;

typedef struct Block Block;

struct Parser {
    Program *program;
    const Grammar *grammar;
    int line; // an index in the program's source
    Tokens tokens;
    int at;
    int depth;
    Node **last_action; // where the current statement's next action goes
    LIST(Node *) open;  // the nodes that are being parsed, the outermost first
    Node *failure;      // what a failed rule leaves behind
    jmp_buf *recover;

    // For the dialects with blocks, subs and labels.
    LIST(Block) blocks;
    LIST(Node *) exits; // jumps to the ends of the open blocks
    LIST(Node *) gotos; // named by sub and label
    Names labels;
    int sub;          // the one being parsed, or IN_MAIN
    int outer_blocks; // those that were open before it
    bool is_dynamic;  // $DYNAMIC is in force
    bool runs_on;     // the next statement may follow without a colon
    LineShape *shape; // set when a line is parsed alone, so that blocks need not match
};

static inline const Dialect *parser_dialect(const Parser *parser) {
    return parser->program->source.dialect;
}

void parser_start_line(Parser *parser, int line, int column);
void parser_free(Parser *parser);

const Token *peek(const Parser *parser);
const Token *peek_ahead(const Parser *parser, int distance);
const Token *advance(Parser *parser);
Position here(const Parser *parser);
const char *token_text(const Parser *parser, const Token *token);
// A token's text in upper case, kept with the program.
const char *token_name(const Parser *parser, const Token *token);

bool at_symbol(const Parser *parser, char symbol);
bool at_keyword(const Parser *parser, Keyword keyword);
// For a word that is not reserved, such as GW-BASIC's AS or BASE.
bool at_word(const Parser *parser, const char *word);
bool at_line_end(const Parser *parser);
// At a colon, ELSE, a comment or the end of the line.
bool at_statement_end(const Parser *parser);
bool accept_symbol(Parser *parser, char symbol);
bool accept_keyword(Parser *parser, Keyword keyword);
bool accept_word(Parser *parser, const char *word);
void expect_symbol(Parser *parser, char symbol);
void expect_keyword(Parser *parser, Keyword keyword);
void expect_word(Parser *parser, const char *word);
// Passes over the rest of the statement.
void skip_statement(Parser *parser);
// The first token from this distance on that is no bracket, and in none.
const Token *peek_past_brackets(const Parser *parser, int distance);
// Without this, a whole statement runs before the junk after it is an error, as most do.
void expect_statement_end(Parser *parser);

// Ends the statement with a fault at the current token. The actions added so far still run.
noreturn void fail(Parser *parser, ErrorCode error, const char *format, ...) PRINTF_LIKE(3, 4);
// A syntax error that reads "expected <wanted>, found <the current token>".
noreturn void fail_expecting(Parser *parser, const char *wanted);
// A trappable Illegal function call that reads "<feature> is not supported".
noreturn void fail_unsupported(Parser *parser, const char *feature);
// Runs a rule. If it fails, returns its fault within the nodes that it had open; otherwise NULL.
Node *attempt(Parser *parser, void (*rule)(Parser *parser, void *context), void *context);
// Where a mistake must not cut the caller short: adds it as an action, and skips the statement.
void attempt_and_go_on(Parser *parser, void (*rule)(Parser *parser, void *context), void *context);

// These stand at the current token.
Node *make_node(Parser *parser, NodeKind kind);
Node *make_integer(Parser *parser, int value);
Node *make_string(Parser *parser, const char *text);
Node *make_call(Parser *parser, Keyword builtin);
Node *make_operator(Parser *parser, Operator operation, Node *left, Node *right);
// As node_add, but fails on a tree that is too deep or too wide.
Node *add_child(Parser *parser, Node *parent, Node *child);
// list = item {',' item}
Node *add_list(Parser *parser, Node *parent, Node *(*item)(Parser *parser));
// A node is open until it is closed, or until the next action is added. Both return the node.
Node *open_node(Parser *parser, Node *node);
Node *close_node(Parser *parser);
// Opens a sequence for a value that is worked out, but not looked at, before what follows is read.
Node *open_after(Parser *parser, Node *value);
// The current token as a NODE_NUMBER or NODE_STRING.
Node *parse_literal(Parser *parser);

// Starts a statement at the current token, and returns its index.
int begin_statement(Parser *parser);
Node *add_action(Parser *parser, Node *action);
// Adds a call of a built-in with the arguments listed: add_command(parser, KEYWORD_POKE, address,
// value).
#define add_command(parser, ...) add_command_until_null(parser, __VA_ARGS__, (Node *)NULL)
Node *add_command_until_null(Parser *parser, int builtin, ...);
Node *add_assignment(Parser *parser, Node *place, Node *value);

// Adds the actions of INPUT from the keyboard: the call that asks, and the places as children.
void add_input(Parser *parser, Node *ask, const Node *places);

// Runs the rule for the keyword here, if the grammar has one.
bool parse_statement(Parser *parser);
// The keyword that began the statement, for a rule that serves several. Call it first.
Keyword statement_keyword(const Parser *parser);
// A variable or an array's element.
Node *parse_place(Parser *parser);
// The operator that stands here, or NULL.
const OperatorRow *operator_here(const Parser *parser);
// An expression, by precedence climbing. The second stops at any weaker operator.
Node *parse_expression(Parser *parser);
Node *parse_operators(Parser *parser, int least_precedence);
