// The one tree that all the parsers build. A program is a flat list of statements, since GOTO and
// RESUME can land on any of them; blocks become jumps. Each statement is a chain of actions, and
// most actions are calls of built-ins: PRINT A;B is four of them.
#pragma once

#include <math.h>
#include <string.h>

#include "base/item.h"
#include "base/names.h"
#include "base/sizing.h"
#include "listing/listing.h"

typedef enum {
    // Expressions, with the fields they use and their children in brackets.
    NODE_NUMBER,   // type, whole or real
    NODE_STRING,   // name
    NODE_VARIABLE, // name, whole (the length of a fixed string)
    NODE_ELEMENT,  // the same [subscripts]
    NODE_CALL,     // name, keyword [arguments]; also an action
    NODE_FN,       // the same
    NODE_OPERATOR, // operation, keyword (CASE: the second takes the first's type) [one or two
                   // operands]
    NODE_OMITTED,  // an optional argument that was left out
    NODE_TYPE_OF,  // [variable or element]: its Type as a number; nothing is evaluated
    NODE_LINE,     // whole, target: a line number and the statement that it names; name, of a label
    NODE_FAULT,    // error, fault, name (the cause); also an action. It cuts its parents short
    NODE_SEQUENCE, // [values to work out, the last of which holds a fault]; also an action

    // Actions.
    NODE_ASSIGN,   // [place, values]: several values fill an IBasic array; also a subscript
    NODE_SWAP,     // [place, place]
    NODE_DECLARE,  // type [variable, or element whose subscripts are sizes]
    NODE_CONSTANT, // type, if it is given one [variable, value]
    NODE_DIM,      // [element whose subscripts are highest indexes]
    NODE_BOUNDS, // whole (a Sizing), keyword (DIM if it is declared) [element whose subscripts are
                 // lowest and highest by turns]
    NODE_ERASE,  // name
    NODE_JUMP,   // target, keyword (WEND or none)
    NODE_JUMP_UNLESS, // target, keyword (WHILE, UNTIL which jumps if true, or none) [condition]
    NODE_GOTO,        // [line]
    NODE_GOSUB,       // [line]
    NODE_ON,          // [selector, a GOTO, GOSUB or fault for each choice]
    NODE_RETURN,      // [line]?: from GOSUB
    NODE_LEAVE,       // [value]?: from a sub
    NODE_FOR,         // target (its NEXT) [variable, first, limit, step]
    NODE_NEXT,        // target (its FOR) [variable]?
    NODE_DEF_FN,      // name, whole (tells definitions apart) [body, parameters]
    NODE_DEF_TYPE,    // type, whole (a bit for each letter)
    NODE_RESUME,      // whole (1 for NEXT) [line]?
    NODE_COMMON,      // [variables, and elements without subscripts]
    NODE_HEADING,     // name, keyword, whole (STATIC) [parameters]: gone once names are bound
} NodeKind;

typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_QUOTIENT,
    OPERATOR_REMAINDER,
    OPERATOR_POWER,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_LESS,
    OPERATOR_NOT_LESS,
    OPERATOR_GREATER,
    OPERATOR_NOT_GREATER,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_NEGATE,
    OPERATOR_COMPLEMENT,
} Operator;

enum { NO_TARGET = -1, IN_MAIN = -1 };

typedef struct Node Node;
struct Node {
    NodeKind kind;
    Operator operation;
    Type type;
    Keyword keyword; // of the built-in that it calls, or that its name could mean
    ErrorCode error;
    FaultKind fault;
    int target;                 // a statement's index
    int height;                 // of the tree from here down
    bool is_bracketed;          // an argument that is, is passed as a copy
    bool is_shared, is_dynamic; // of a declaration in QBasic
    Position where;
    const char *name; // in upper case, except for the text of a string
    union {
        int64_t whole;
        long double real;
    };
    Node *child, *next;
};

#define EACH_CHILD(each, parent) for (const Node *each = (parent)->child; each; each = each->next)

typedef struct {
    Position where;
    Node *actions;
    int origin; // where RESUME goes: itself, or the IF whose THEN or ELSE it directly follows
    int sub;    // an index in the subs, or IN_MAIN
} Statement;

typedef struct {
    const char *name;
    Type type; // TYPE_NONE if neither DECLARE nor SUB gives one
    bool is_array;
    bool by_reference; // even if it is a number
} Parameter;

typedef struct {
    const char *name;
    Position where;
    LIST(Parameter) parameters;
    bool declared;
    int first_statement; // NO_TARGET until its SUB line is met
    Node *heading;       // in QBasic
} Sub;

// A TYPE. Each field of a record becomes a variable of its own, named RECORD.FIELD.
typedef struct {
    const char *name;
    LIST(Node *) fields; // a NODE_DECLARE for each
    int size;            // how many there are, with those of inner records
} RecordType;

// What a name means in QBasic.
typedef struct {
    const char *name; // in full, but without a sigil
    Type type;        // TYPE_NONE for a record, and for a CONST without a sigil
    int record;       // a record's index in the record types
    int length;       // of a fixed string, or the one that a CONST would give it
    bool is_constant;
    bool has_as;     // it is found with or without its sigil, as a CONST is
    bool is_shared;  // procedures see it
    bool is_dynamic; // an array that gets its bounds only as the program runs
} Meaning;

typedef struct {
    Listing source;   // its own copy, followed by any direct statements
    int stored_lines; // how many of the lines are the listing's
    LIST(Statement) statements;
    IntList line_starts; // each line's first statement
    LIST(DataItem) data;
    int overflows; // numbers in the text that are too large, and have not been announced
    LIST(Sub) subs;
    Names sub_names;
    LIST(RecordType) record_types;
    Names record_type_names;
    Names records; // NAME, SUB:NAME or TYPE.FIELD to an index in record_types; negative for none
    IntList autodefine_switches; // the statements that turn AUTODEFINE off and on, by turns
    // What QBasic's text has declared so far, which direct statements see too.
    LIST(Meaning) meanings;
    Names meaning_keys, labels;
    Type default_types[26];
    int option_base;
    IntList nearest_numbers; // for ERL: at each line, the latest line number in its procedure
    Arena nodes;
} Program;

Node *node_new(Program *program, NodeKind kind, Position where);
// Makes a fault of any node, in its place. The cause may be NULL.
Node *node_make_fault(Node *node, ErrorCode error, const char *cause);
Node *node_new_fault(Program *program, Position where, ErrorCode error, const char *cause, ...)
    PRINTF_LIKE(4, 5);
// Adds a last child, and returns the parent.
Node *node_add(Node *parent, Node *child);
Node *node_copy(Program *program, const Node *node);
int node_child_count(const Node *node);
// The fault that a node is, or that cut it short; otherwise NULL.
const Node *node_fault(const Node *node);
// Calls `visit` on a node, on those that follow it, and on all below them.
void node_walk(Node *first, void (*visit)(Node *node, void *context), void *context);

static inline bool node_is_place(const Node *node) {
    return node->kind == NODE_VARIABLE || node->kind == NODE_ELEMENT;
}

// Whether there is a node, and it calls a built-in of a KEYWORD_LIST_OF.
static inline bool node_calls_one_of(const Node *node, const void *keyword_list) {
    return node && node->kind == NODE_CALL && keyword_is_in(node->keyword, keyword_list);
}

#define NODE_IS_CALL(node, ...) node_calls_one_of(node, KEYWORD_LIST_OF(__VA_ARGS__))

// NAN unless there is a node, and it is a number.
static inline double node_number(const Node *node) {
    return !node || node->kind != NODE_NUMBER ? NAN
           : is_float(node->type)             ? (double)node->real
                                              : (double)node->whole;
}

// A name with an @ is made by a parser, for a SELECT's value or QBasic's CONST. In any dialect it
// takes the type of its value.
static inline bool name_is_internal(const char *name) {
    return strchr(name, '@');
}

// The full name of a sub's local is SUB:NAME.
static inline bool name_is_local(const char *name) {
    return strchr(name, ':');
}

static inline bool is_comparison(Operator operation) {
    return operation >= OPERATOR_EQUAL && operation <= OPERATOR_NOT_GREATER;
}

// The first statement of the line with this number, or NO_TARGET.
int program_find_line(const Program *program, int number);
// The number of the line at a position, or NO_NUMBER.
int program_line_number(const Program *program, Position where);
void program_free(Program *program);

// What one line is when taken alone, for repairs, indentation and the prompt.
typedef struct {
    int fault_column; // where its first syntax error is, or -1 if it has none
    int closes;       // the blocks of earlier lines that it closes; ELSE closes and opens
    int opens;        // the blocks that it leaves open
    bool starts_sub, ends_sub;
} LineShape;
