// What the parts of the checker share. It works on a copy of the listing, in which it mends the
// slips that it can explain, so that one typo neither hides another nor is reported by its echoes.
#pragma once

#include "base/slips.h"
#include "syntax/lexer.h"
#include "syntax/tree.h"
#include "vm/code.h"

// No fix is sought in a longer one.
enum { LONGEST_LINE = 400 };
// How often a listing may be expected to hold the same slip.
enum { MOST_REPEATS = 2 };

typedef LIST(CodeFault) Faults;

// A change to one line's text.
typedef struct {
    int column, length; // of what it replaces
    char text[LONGEST_WORD + 2];
    int cost; // how unlikely the slip is that it undoes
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
} Sharer;

typedef struct {
    LIST(Use) list;
    Names by_key;
    Names by_remnant;     // the names, each also with any one character left out
    LIST(Sharer) sharers; // the chains that those entries start
    unsigned types[26];   // a bit for each type that a DEFINT or a sibling gives to a letter
} Uses;

typedef struct {
    Listing listing;
    bool is_alone; // the listing is one line out of a program
    Edits *mends;  // for each line, in the order in which they were made

    // Made afresh after a round of mending.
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

static inline const char *text_at(const Checker *checker, Position where) {
    return checker->listing.lines.items[where.line].text + where.column;
}

// check.c
// Takes a position in the mended text. The result is good until the next report.
Diagnostic *report(Checker *checker, Severity severity, Position where, const char *format, ...)
    PRINTF_LIKE(4, 5);
void give_hint(Checker *checker, Diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(3, 4);
// Fills Checker.tokens.
void lex_statements(Checker *checker, int line);
// The statement that a position is in, and the column at which a statement's text ends.
int statement_at(const Program *program, Position where);
int statement_end(const Program *program, int statement);

// faults.c
void find_faults(Checker *checker);
// Where a line, taken alone, first goes wrong from a column on; INT_MAX if it does not.
int first_fault_column(Checker *checker, const char *text, int from);
Diagnostic *report_fault(Checker *checker, Severity severity, const CodeFault *fault);
// All but those that another part has more to say about.
void report_faults(Checker *checker);

// spelling.c
bool is_in_vocabulary(const Checker *checker, const char *text, int length);
// Such a word is valid wherever a name is, which proves nothing.
bool gives_unreserved_word(const Checker *checker, const Edit *edit);
// The length of the run of letters and digits here, with its sigil.
int word_length(const char *text);
Edit make_edit(int column, int length, const char *text, int cost);
bool gives_number(const Edit *edit);
// Adds the number that the word at a column is but for lookalikes, if it is one.
void add_number(const char *line, int column, int length, Edits *edits);
// Adds what the word at a column may have been meant as: a keyword or a number.
void add_respellings(Checker *checker, const char *line, int column, int length, Edits *edits);

// mend.c
// Whether the statement that an edit is in would have no fault with it.
bool is_valid_with(Checker *checker, int line, const Edit *edit);
const char *describe_slip(Checker *checker, const char *line, const Edit *edit);
void hint_at_edit(Checker *checker, Diagnostic *diagnostic, const char *line, const Edit *edit);
// Mends and reports one more slip on each line where it can. Returns whether it found any.
bool mend_slips(Checker *checker, int round);

// uses.c
void find_uses(Checker *checker);
void uses_free(Uses *uses);
// How the listing uses a word of its text, if at all.
Use use_of_word(const Checker *checker, Position where, int length);
// The tree lacks what follows a fault, so this counts those statements' names as set and read.
void trust_faulty_statements(Checker *checker);

// likeness.c
void index_remnants(Uses *uses);
// The likeliest name that could be mistyped as this one, and has the sets or reads that it lacks;
// or NULL.
const Use *nearest_name(const Checker *checker, const Use *use, int *cost);
// Without the sigil and the bracket.
int stem_length(const char *key);

// suspects.c
void report_stray_names(Checker *checker);

// tokens.c
void report_odd_tokens(Checker *checker);

// flow.c
typedef bool FlowBarrier(const Node *action, const void *context);
// Follows every way on from a statement, up to a barrier or a number of statements.
void follow_flow(Checker *checker, int start, int limit, FlowBarrier *stops, const void *context);
// Whether the latest search came to a statement.
bool was_reached(const Checker *checker, int statement);
bool falls_through(const Statement *statement);
// Every run comes to the statements before this one, with no error trap set.
int end_of_opening(const Checker *checker);

// loops.c
void report_unpaired_loops(Checker *checker);

// jumps.c
bool is_missing_line(const Checker *checker, const CodeFault *fault);
void report_missing_lines(Checker *checker);

// features.c
void report_unsupported(Checker *checker);
