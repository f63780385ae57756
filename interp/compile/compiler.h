// What the parts of the compiler share.
#pragma once

#include "compile/compile.h"
#include "runtime/builtins.h"

// The result of an expression. After a mistake its type is TYPE_NONE, and nothing more is said of
// it.
typedef struct {
    int slot;
    Type type;
    int64_t low, high; // a GW-BASIC integer's range, which may reach beyond 16 bits
    bool is_ratio;     // a double that is one integer divided by another
    bool is_scratch;   // a string that nothing else uses, so it can be added to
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

typedef struct {
    Type result, result_so_far;
    bool returns_value;
    Type *parameter_types;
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
    IntList labels;                      // their addresses; see new_label
    int barrier;                         // instructions before this one must not be rewritten
    IntList temporaries[KIND_COUNT + 1]; // the last are strings with storage of their own
    int temporaries_used[KIND_COUNT + 1], held_used;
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
    Arena texts;
};

static inline const Builtin *find_builtin(const Compiler *compiler, Keyword keyword) {
    return builtin_find(compiler->runtime, keyword, compiler->dialect->family);
}

#define EACH_OVERLOAD(row, first)         \
    for (const Builtin *row = first; row; \
         row = builtin_next_overload(row, compiler->dialect->family))

// emit.c
#define emit(compiler, opcode, ...) \
    emit_instruction(compiler, (Instruction){.op = opcode, .operand = {__VA_ARGS__}})
void emit_instruction(Compiler *compiler, Instruction instruction);
// Emits `result = opcode(b, c)` into a new temporary.
Operand emit_value(Compiler *compiler, Opcode op, Type type, int b, int c);
void emit_move(Compiler *compiler, int to, Operand from);
// The opcode for a type, in a run that is ordered I, L, F, D.
Opcode typed(Opcode for_integers, Type type);
// The opcode for a slot's size, in a pair that is ordered 32, 64.
Opcode sized(Opcode for_32_bits, Kind kind);
// A statement's index is its label. Other labels come from here.
int new_label(Compiler *compiler);
void place_label(Compiler *compiler, int label);
// The last instruction, if it made this operand and may still be rewritten.
Instruction *producer(Compiler *compiler, Operand operand);
void take_back_instruction(Compiler *compiler);
int builtin_index(Compiler *compiler, const Builtin *row);
// Calls a built-in whose arguments are in place. The result may be NO_SLOT.
void emit_builtin(Compiler *compiler, Keyword builtin, int result);
Operand mistake(Compiler *compiler, ErrorCode error, const char *cause, ...) PRINTF_LIKE(3, 4);
int fault_index(Compiler *compiler, CodeFault fault);

// operand.c
const Slot *slot_of(const Compiler *compiler, int slot);
Operand operand_in(const Compiler *compiler, int slot);
Operand temporary(Compiler *compiler, Type type);
Operand string_pointer(Compiler *compiler);
// A variable of the compiler's own, in the current sub. Without a name it lasts for one action.
Operand hidden(Compiler *compiler, const char *name, Type type, Ownership ownership);
// Keeps a value safe over the call of a sub.
Operand hold(Compiler *compiler, Operand value);
void set_ownership(Compiler *compiler, int slot, Ownership ownership);
Operand whole_constant(Compiler *compiler, Type type, int64_t value);
Operand real_constant(Compiler *compiler, Type type, double value);
Operand string_constant(Compiler *compiler, const char *text);
int integer_slot(Compiler *compiler, int value);
bool is_constant(const Compiler *compiler, Operand operand);
double constant_value(const Compiler *compiler, Operand operand);

// convert.c
static inline bool can_be_text(Type type) {
    return is_text(type) || type == TYPE_BYTE;
}

Operand convert(Compiler *compiler, Operand value, Type type);
// The type that the program sees: a GW-BASIC integer beyond 16 bits has become a single.
Type apparent_type(const Compiler *compiler, Operand value);
// The value as a TYPE_CHARACTER, if it is known to be no longer than one; otherwise as it is.
Operand as_character(Compiler *compiler, Operand value);
// Where a double is one integer divided by another, finds those, and takes the division back.
bool undo_division(Compiler *compiler, Operand ratio, bool by_constant, int *dividend,
                   int *divisor);

// expression.c. `wanted` only helps to choose among built-ins and divisions, and may be TYPE_NONE.
Operand compile_expression(Compiler *compiler, const Node *node, Type wanted);
Operand compile_as(Compiler *compiler, const Node *node, Type type);
Operand compile_call(Compiler *compiler, const Node *call, Type wanted, bool is_statement);
void point_at(Compiler *compiler, const Node *node);
// Compiles one of a list of operands, and holds it if a later one calls a sub.
Operand compile_in_list(Compiler *compiler, const Node *node, Type wanted);
void compile_pair(Compiler *compiler, const Node *operation, Operand *left, Operand *right);

// arithmetic.c
Type common_type(Operand left, Operand right);
Operand arithmetic(Compiler *compiler, Operator operation, Operand left, Operand right);
Operand unary(Compiler *compiler, Operator operation, Operand value);
void append(Compiler *compiler, int string, Operand tail);

// condition.c
Operand comparison(Compiler *compiler, Operator operation, Operand left, Operand right);
void jump_if_related(Compiler *compiler, Operator operation, Operand left, Operand right,
                     int label);
void compile_branch(Compiler *compiler, const Node *condition, bool when, int label);

// scope.c
Type gw_type_of(const Variables *variables, const char *name);
Symbol *find_symbol(Compiler *compiler, const char *name);
Symbol *declare_symbol(Compiler *compiler, const char *name, Type type, int rank);
// Makes sure that a variable exists to take a value of this type.
void note_assignment(Compiler *compiler, const char *name, Operand value);
void note_reference(Compiler *compiler, const char *name);
int local_slot(Compiler *compiler, int sub, const char *name, Type type, bool is_array);
// These two return NO_OPERAND after a mistake. An array's type is that of its elements.
Operand find_variable(Compiler *compiler, const char *name);
Operand find_array(Compiler *compiler, const char *name, int rank);
Type type_of_place(Compiler *compiler, const Node *place);

// place.c
Operand load_place(Compiler *compiler, const Node *place);
// A string variable or element itself, to be changed.
Operand refer_to_string(Compiler *compiler, const Node *place);
void store_in(Compiler *compiler, Operand variable, Operand value);
void compile_assignment(Compiler *compiler, const Node *node);
void compile_swap(Compiler *compiler, const Node *node);
void compile_dimensions(Compiler *compiler, const Node *node, Keyword builtin);

// builtin.c
Type type_of_letter(char letter);
// A statement gives NO_OPERAND.
Operand compile_builtin(Compiler *compiler, const Node *call, Type wanted, bool is_statement);
Operand call_builtin(Compiler *compiler, Keyword builtin, int count, Operand *arguments);

// misuse.c
// For a call that is cut short, or that no row of its name suits.
Operand refuse_call(Compiler *compiler, const Node *call, bool is_statement);
// Whether the first argument belongs to another row of the name, and not to this one.
bool means_other_form(const Compiler *compiler, const Node *call, const Builtin *row,
                      Operand first);

// rules.c. Returns NO_OPERAND if no rule improves on calling the built-in.
Operand apply_rule(Compiler *compiler, Keyword builtin, Type type, int count,
                   const Operand *arguments);

// function.c
// A call may stand before the definitions, so they are all noted first.
void note_definition(Compiler *compiler, const Node *definition);
void compile_definition(Compiler *compiler, const Node *definition);
Operand compile_function_call(Compiler *compiler, const Node *call);

// sub.c
// The sub that a call or a bare name means, or NOT_FOUND.
int find_sub(const Compiler *compiler, const Node *node);
bool calls_sub(const Compiler *compiler, const Node *node);
// The same for a node and those that follow it.
bool any_calls_sub(const Compiler *compiler, const Node *first);
Operand compile_sub_call(Compiler *compiler, const Node *call, bool is_statement);
void begin_sub(Compiler *compiler, int sub);
void compile_leave(Compiler *compiler, const Node *value);
void end_sub(Compiler *compiler);
// Gives INT to what no call or RETURN has given a type. Returns whether there was any.
bool settle_sub_types(Compiler *compiler);

// frames.c. The code of the subs must follow that of the main program.
void add_frames(Compiler *compiler, int unit_start, int first_sub_address);

// loop.c
void compile_for(Compiler *compiler, const Node *node);
void compile_next(Compiler *compiler, const Node *node);

// while.c
void compile_while(Compiler *compiler, const Node *node);
void compile_wend(Compiler *compiler, const Node *node);

// statement.c
void compile_statement(Compiler *compiler, int index);
// The label of a line, or NO_TARGET after a mistake.
int line_label(Compiler *compiler, const Node *line);
