// A compiled program.
#pragma once

#include "base/codepage.h"
#include "runtime/runtime.h"

typedef enum {
#define OPCODE(name, roles) OP_##name,
#include "vm/opcodes.h"
#undef OPCODE
    OPCODE_COUNT
} Opcode;

enum { NO_SLOT = -1, NO_ADDRESS = -1, OPERAND_COUNT = 5 };

typedef enum { RELATION_EQ, RELATION_NE, RELATION_LT, RELATION_LE } Relation;

// Which loop a NEXT means, when that is not the latest one.
typedef enum { NEXT_BY_COUNTER, NEXT_BY_TEXT, NEXT_LATEST } NextSearch;

typedef struct {
    Opcode op;
    union {
        struct {
            int32_t a, b, c, d, e;
        };
        int32_t operand[OPERAND_COUNT];
    };
} Instruction;

// What an instruction was compiled from.
typedef struct {
    int statement;
    Position where;
} Origin;

typedef struct {
    int address;
    int origin;      // the statement that RESUME goes back to
    int line_number; // for TRON: -1 unless the statement starts a numbered line
} CodeStatement;

typedef struct {
    ErrorCode error;
    const char *cause; // or NULL
    Position where;
    FaultKind kind;
} CodeFault;

typedef struct {
    LIST(Instruction) instructions;
    LIST(Origin) origins;
    LIST(CodeStatement) statements;
    LIST(CodeFault) faults;
    LIST(const Builtin *) builtins;
    IntList line_numbers; // of each source line, for ERL; -1 if it has none
    int most_saves;       // of any CALL
    bool watched;         // every statement starts with WATCH
    bool needs_vm;        // and not only for the sake of event traps
} Code;

// A letter for each operand; see opcodes.h.
const char *opcode_roles(Opcode op);
bool opcode_falls_through(Opcode op);
static inline bool writes_number_text(Opcode op) {
    return op == OP_TEXT_I || op == OP_TEXT_F;
}

// An element of n dimensions takes n - 1 OFFSETs. Each checks its d against one dimension, the
// axis, which counts from 0. The first checks its c too; in the others c is the offset so far.
static inline int offset_operand(int rank, int axis) {
    return (rank - 2) << 8 | (axis - 1);
}

static inline int offset_rank(const Instruction *offset) {
    return (offset->e >> 8) + 2;
}

static inline int offset_axis(const Instruction *offset) {
    return (offset->e & 0xff) + 1;
}

// Points at each of its operands that is an address.
#define EACH_TARGET(target, instruction)                                               \
    for (int32_t *target = (instruction)->operand;                                     \
         opcode_roles((instruction)->op)[target - (instruction)->operand]; target++)   \
        if (opcode_roles((instruction)->op)[target - (instruction)->operand] == 't' && \
            *target != NO_ADDRESS)

// Its first operand that is an address, or NO_ADDRESS.
int instruction_target(const Instruction *instruction);
// Whether one of its operands names a slot.
bool instruction_has_slot(const Instruction *instruction, int index);

// A run can be stopped and resumed only here.
static inline bool code_starts_statement(const Code *code, int address) {
    return code->statements.items[code->origins.items[address].statement].address == address;
}

// Where the statement at an address starts in another compilation of the same program.
static inline int code_same_place(const Code *code, int address, const Code *other) {
    return other->statements.items[code->origins.items[address].statement].address;
}

void code_disassemble(const Code *code, const Runtime *runtime, const Codepage *page, int address,
                      Buffer *text);
void code_free(Code *code);
