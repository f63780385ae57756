// The checker's state, which its modules share, and how they report.
#pragma once

#include "base/typo.h"
#include "syntax/lexer.h"
#include "syntax/tree.h"
#include "vm/code.h"

// No fix is sought in a longer one.
enum { LONGEST_LINE = 400 };
// How often a listing may be expected to hold the same typo.
enum { MOST_REPEATS = 2 };

typedef LIST(CodeFault) Faults;

// A change to one line's text.
typedef struct {
    int column, length; // of what it replaces
    char text[LONGEST_WORD + 2];
    int cost; // how unlikely the typo is that it undoes
} Edit;

typedef LIST(Edit) Edits;

// How the listing uses one name.
typedef struct {
    char key[LONGEST_WORD + 4];      // in upper case; a GW-BASIC array's ends in a bracket
    char spelling[LONGEST_WORD + 1]; // as first written
    int sub;                         // whose local it is, or IN_MAIN
    int sets, reads;
    Position first_set, first_read;
} Use;

typedef struct {
    int use, next;
} IndexEntry;

typedef struct {
    LIST(Use) list;
    Names by_key;
    Names by_deletion;        // the names, each also with any one character left out
    LIST(IndexEntry) entries; // the chains that those entries start
    unsigned types[26];       // a bit for each type that a DEFINT or a sibling gives to a letter
} Uses;

typedef struct {
    Listing listing;
    bool is_alone; // the listing is one line out of a program
    Edits *fixes;  // for each line, in the order in which they were made

    // Made afresh after a round of fixing.
    Program program;
    Runtime *runtime; // only to compile against
    Faults faults;    // in the order of the text
    Uses uses;

    int *visits, searches; // the latest search of the flow to reach each statement
    Tokens tokens;
    Arena texts;
    Diagnostics *found;
} Checker;

static inline const Dialect *dialect_of(const Checker *checker) {
    return checker->listing.dialect;
}

static inline const char *line_text(const Checker *checker, int line) {
    return checker->listing.lines.items[line].text;
}

// The statement that a position is in.
const Statement *checker_statement(const Checker *checker, Position where);

static inline const char *text_at(const Checker *checker, Position where) {
    return checker->listing.lines.items[where.line].text + where.column;
}

// Takes a position in the fixed text. The result is good until the next report.
Diagnostic *checker_report(Checker *checker, Severity severity, Position where, const char *format,
                           ...) PRINTF_LIKE(4, 5);
void checker_hint(Checker *checker, Diagnostic *diagnostic, const char *format, ...)
    PRINTF_LIKE(3, 4);
// Fills Checker.tokens.
void checker_lex(Checker *checker, int line);
// The statement that a position is in, and the column at which a statement's text ends.
int statement_at(const Program *program, Position where);
int statement_end(const Program *program, int statement);
