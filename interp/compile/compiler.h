// The compiler's state, which its modules share.
#pragma once

#include "compile/compile.h"
#include "runtime/builtins.h"

// The result of an expression. After a mistake its type is TYPE_NONE, and nothing more is said of
// it.
typedef struct {
    int slot;
    Type type;
    int64_t low, high;        // a GW-BASIC integer's range, which may reach beyond 16 bits
    bool is_ratio;            // a double that is one integer divided by another
    bool is_single;           // a double that the program sees as a single, not yet rounded
    bool has_single_operands; // a double from + - * or / of two numbers that singles hold exactly
    bool is_scratch;          // a string that nothing else uses, so it can be added to
} Operand;

#define NO_OPERAND ((Operand){.slot = NO_SLOT})

// A name in IBasic. GW-BASIC needs none: a name gives its own type.
typedef struct {
    Type type;
    int rank; // 0 if it is no array; RANK_UNKNOWN for a parameter
    int slot; // of a CONST with a plain value; otherwise NO_SLOT
    int sub;  // its owner
    int pass; // in which it was last declared or first assigned
    bool is_declared, is_parameter, is_constant;
    bool needs_string; // a local string that must not be held as one character
} Symbol;

enum { RANK_UNKNOWN = -1 };

// A variable that a parameter may stand for; see alias.h.
typedef struct Alias {
    int slot;
    const struct Alias *next;
} Alias;

typedef struct {
    Type learnt;     // from the arguments
    int slot;        // known while its sub is compiled
    int home;        // the one variable that every call passes; 0 before any call, or else NO_SLOT
    bool is_changed; // by the sub, so a variable that was passed must get its value
    const Alias *aliases;
} ParameterState;

typedef struct {
    Type result, result_so_far;
    bool returns_value;
    bool has_gosub;
    ParameterState *parameters;
    int start, end; // of its code
} SubState;

// A parameter of the DEF FN that is being compiled in place.
typedef struct {
    int variable; // the slot that its name otherwise means
    Operand value;
} Binding;

typedef LIST(const Node *) Definitions;

typedef struct Expansion {
    const Node *definition;
    LIST(Binding) bindings;
    struct Expansion *outer;
    int depth;
} Expansion;

struct Compiler {
    const Program *program;
    Runtime *runtime;
    const Dialect *dialect;
    CompileOptions options;
    Code code;

    int statement, sub;  // being compiled
    int first_statement; // of those that this update compiles
    Position where;
    IntList labels;                      // their addresses; see emit_new_label
    int barrier;                         // instructions before this one must not be rewritten
    IntList temporaries[KIND_COUNT + 1]; // the last are strings with storage of their own
    int temporaries_used[KIND_COUNT + 1], held_used;
    bool shows_bytes; // MKS$ or MKD$ appears in the statements before `scanned`
    int scanned;
    bool checks_base; // OPTION BASE 1 may apply
    int absorbed;     // a GOTO statement that its IF has compiled

    LIST(Definitions) functions;
    Names function_indexes; // by name, without its sigil
    Expansion *expansion;
    int expansions; // in this statement

    int pass, unit_pass; // the latter was the first for the statements now being compiled
    bool again;          // a type has changed, so this pass is void
    Names symbol_indexes;
    LIST(Symbol) symbols;
    LIST(SubState) subs;
    Names lower_bounds; // see bounds.h
    Names used_in_subs; // see alias.h
    Arena texts;
};

// Says what is being compiled. An error inside a DEF FN belongs to the line that called it.
static inline void point_at(Compiler *compiler, const Node *node) {
    if (!compiler->expansion)
        compiler->where = node->where;
}

static inline const Builtin *find_builtin(const Compiler *compiler, Keyword keyword) {
    return builtin_find(compiler->runtime, keyword, compiler->dialect);
}

#define EACH_OVERLOAD(row, first) \
    for (const Builtin *row = first; row; row = builtin_next_overload(row, compiler->dialect))
