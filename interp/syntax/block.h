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

Block block_close(Parser *parser, BlockKind kind, const char *closer);

// EXIT: adds a jump past the end of the innermost block of a kind.
void block_exit(Parser *parser, BlockKind kind);

// Fails at a statement that stands among a TYPE's fields, or before a SELECT's first CASE.
void block_check_place(Parser *parser);

void block_end_line(Parser *parser);

// Marks each block that is still open in the current sub with a fault, and forgets it.
void block_abandon_all(Parser *parser);

extern const StatementRow block_statements[];
