// The parts of the IBasic parser.
#pragma once

#include "syntax/parse.h"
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

typedef struct {
    BlockKind kind;
    int statement;    // that opened it
    int first_exit;   // its jumps to its end are the exits from this one on
    Node *head;       // a FOR, or the variable that holds a SELECT's value
    Node *skip;       // the jump over the current branch
    int branch;       // the statement that began the current branch
    bool last_branch; // ELSE or DEFAULT has been met
    bool has_strays;  // a statement that is out of place has been reported
} Block;

typedef struct {
    Parser parser;
    int sub; // the one being parsed, or IN_MAIN
    LIST(Block) blocks;
    LIST(Node *) exits;
    LIST(Node *) gotos; // named by sub and label
    Names labels;
    Node *breach;     // the fault of the first limit that was exceeded
    bool runs_on;     // the next statement may follow without a colon
    LineShape *shape; // set when a line is parsed alone, so that blocks need not match
} Ibasic;

void ibasic_parse_lines(Program *program, int first_line, LineShape *shape);

Node *ibasic_expression(Parser *parser);
Node *ibasic_place(Parser *parser);
const char *ibasic_name(Parser *parser, const char *wanted);
void ibasic_arguments(Parser *parser, Node *call);
// What to say of a word that belongs to the parts of IBasic beyond the console; otherwise NULL.
const char *ibasic_refusal(Program *program, const char *name);

typedef struct {
    const char *word;
    void (*rule)(Ibasic *ibasic); // entered behind the word
} IbasicRow;

extern const IbasicRow ibasic_block_statements[];
extern const IbasicRow ibasic_declarations[];

Block *ibasic_open_block(Ibasic *ibasic, BlockKind kind);
Block ibasic_close_block(Ibasic *ibasic, BlockKind kind, const char *closer);
// Fails at a statement that stands among a TYPE's fields, or before a SELECT's first CASE.
void ibasic_check_place(Ibasic *ibasic);
void ibasic_end_line(Ibasic *ibasic);
// Marks each block that is still open with a fault, and forgets it.
void ibasic_abandon_blocks(Ibasic *ibasic);

void ibasic_type(Ibasic *ibasic);
void ibasic_endtype(Ibasic *ibasic);
// The record type that the word here names, or NOT_FOUND.
int ibasic_record_type(const Parser *parser);
// Notes which record type a new name has. With NOT_FOUND it hides a record of that name.
void ibasic_note_name(Ibasic *ibasic, const char *name, int record);
// Declares a variable, or a field of the open TYPE, of a plain type or else of a record type.
void ibasic_declare(Ibasic *ibasic, const Node *place, Type type, int record);
// Adds an assignment for each field, if the place is a whole record.
bool ibasic_assign_record(Ibasic *ibasic, const Node *place, const Node *value);
