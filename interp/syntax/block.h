// The block statements: IF, FOR, DO, WHILE and SELECT over several lines.
//
// The tree has no blocks, only jumps between statements. The parser keeps a stack of the blocks
// that are open, and fills in the targets of their jumps as each branch and each block ends. A
// block opens before its head is parsed, so that a mistake in the head does not also orphan its
// end.
#pragma once

#include "syntax/parser.h"

typedef enum {
    BLOCK_IF,
    BLOCK_LINE_IF,
    BLOCK_FOR,
    BLOCK_DO,
    BLOCK_WHILE,
    BLOCK_SELECT,
    BLOCK_TYPE
} BlockKind;

struct Block {
    BlockKind kind;
    int statement;    // that opened it
    int first_exit;   // its jumps to its end are the exits from this one on
    Node *head;       // a FOR, or the variable that holds a SELECT's value
    Node *skip;       // the jump over the current branch
    int branch;       // the statement that began the current branch
    bool last_branch; // ELSE or DEFAULT has been met
    bool has_strays;  // a statement that is out of place has been reported
};

Block *block_open(Parser *parser, BlockKind kind);
bool block_innermost_is(const Parser *parser, BlockKind kind);
// The innermost block of a kind, for a word that needs one. Blocks left open inside it are faulty.
Block *block_enclosing(Parser *parser, BlockKind kind, const char *word);
Block block_close(Parser *parser, BlockKind kind, const char *closer);
// Adds a jump that is taken unless the condition holds.
Node *block_add_test(Parser *parser, Node *condition);
// Ends the branch so far with a jump to the block's end, and starts the next.
void block_begin_branch(Parser *parser, Block *block, const char *word);
// Closes the innermost block with a jump back to its start.
void block_repeat(Parser *parser);
// EXIT: adds a jump past the end of the innermost block of a kind.
void block_exit(Parser *parser, BlockKind kind);

// These two parse an expression: the value that a SELECT keeps, and one to compare it with.
void block_select(Parser *parser, Block *block);
Node *block_compare_selector(Parser *parser, const Block *block, Operator operation);
// Lets a test choose the current branch too.
void block_add_choice(Parser *parser, Block *block, Node *test);

// Fails at a statement that stands among a TYPE's fields, or before a SELECT's first CASE.
void block_check_place(Parser *parser);
// Parses the rest of the line by a dialect's rule. Returns the fault of a limit that it exceeds.
Node *block_parse_statements(Parser *parser, void (*statement)(Parser *parser, void *context));
// Marks each block that is still open in the current sub with a fault, and forgets it.
void block_abandon_all(Parser *parser);
// After a fatal fault the blocks no longer match, so it takes the place of all that was parsed.
void block_end_unit(Parser *parser, int first_statement, Node *fatal);

// IF, FOR and WHILE. Each dialect builds its own DO and SELECT from the functions above.
extern const StatementRow block_statements[];
void block_next(Parser *parser);
