// Encodes x86-64 instructions. It decides nothing.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/list.h"

// clang-format off
typedef enum {
    NO_REGISTER = -1,
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    XMM0, XMM1, XMM2, XMM3, XMM4, XMM15 = XMM0 + 15,
} Register;

// Flipping the lowest bit gives the opposite. BELOW and ABOVE are for unsigned numbers and floats.
typedef enum {
    OVERFLOWED, NOT_OVERFLOWED, BELOW, NOT_BELOW, EQUAL, UNEQUAL, NOT_ABOVE, ABOVE,
    NEGATIVE, NOT_NEGATIVE, LESS = 12, NOT_LESS, NOT_GREATER, GREATER, ALWAYS,
} Condition;

// An instruction's opcode bytes, to which its prefixes are added.
enum {
    PREFIX_66 = 1 << 24, SCALAR_DOUBLE = 2 << 24, SCALAR_SINGLE = 3 << 24, WIDE = 4 << 24,

    // These also take an immediate operand.
    X86_ADD = 0x03, X86_OR = 0x0b, X86_AND = 0x23, X86_SUB = 0x2b, X86_XOR = 0x33, X86_CMP = 0x3b,
    X86_LOAD = 0x8b, X86_IMUL = 0x0faf,

    X86_ADC = 0x13, X86_STORE = 0x89, X86_STORE_BYTE = 0x88, X86_LEA = 0x8d, X86_TEST = 0x85,
    X86_MOVZX_BYTE = 0x0fb6, X86_LOWEST_BIT = 0x0fbc, X86_MOVSXD = WIDE | 0x63,
    X86_CMOV = 0x0f40, X86_SET = 0x0f90, // plus a Condition

    // With SCALAR_SINGLE or SCALAR_DOUBLE.
    SSE_LOAD = 0x0f10, SSE_STORE = 0x0f11, SSE_FROM_INTEGER = 0x0f2a, SSE_CUT_TO_INTEGER = 0x0f2c,
    SSE_SQRT = 0x0f51, SSE_ADD = 0x0f58, SSE_MUL = 0x0f59, SSE_TO_OTHER = 0x0f5a, SSE_SUB = 0x0f5c,
    SSE_DIV = 0x0f5e,

    SSE_COPY = 0x0f28, SSE_WIDEN = 0x0f5a, SSE_AND = 0x0f54, SSE_XOR = 0x0f57,
    SSE_COMPARE_SINGLE = 0x0f2e, SSE_COMPARE_DOUBLE = PREFIX_66 | 0x0f2e,
    SSE_LOAD_BYTES = 0x0f10, SSE_STORE_BYTES = 0x0f11, SSE_SHUFFLE_BYTES = PREFIX_66 | 0x0f3800,
    SSE_EQUAL_BYTES = PREFIX_66 | 0x0f74, SSE_BYTE_SIGNS = PREFIX_66 | 0x0fd7,
    SSE_FROM_BITS = PREFIX_66 | 0x0f6e, SSE_TO_BITS = PREFIX_66 | 0x0f7e,
};

typedef enum { X86_NOT = 2, X86_NEG, X86_IMUL_INTO_RDX = 5, X86_IDIV = 7 } Unary;
typedef enum { X86_ROL, X86_ROR, X86_SHL = 4, X86_SHR = 5, X86_SAR = 7 } Shift;
typedef enum { TO_NEAREST = 8, DOWNWARDS } Rounding;
// clang-format on

typedef struct {
    enum { IN_REGISTER, IN_MEMORY, IN_POOL, IMMEDIATE } mode;
    Register base, index;
    int scale;
    int32_t number; // a displacement, a label in the pool, or the immediate value
} Place;

static inline Place direct(Register reg) {
    return (Place){IN_REGISTER, reg, NO_REGISTER, 1, 0};
}

static inline Place indexed(Register base, Register index, int scale, int32_t displacement) {
    return (Place){IN_MEMORY, base, index, scale, displacement};
}

static inline Place at(Register base, int32_t displacement) {
    return indexed(base, NO_REGISTER, 1, displacement);
}

static inline Place immediate(int32_t number) {
    return (Place){IMMEDIATE, NO_REGISTER, NO_REGISTER, 1, number};
}

static inline bool is_in(Place place, Register reg) {
    return place.mode == IN_REGISTER && place.base == reg;
}

// What rarely runs is kept apart, after the rest. The pool of constants comes last.
typedef enum { SECTION_HOT, SECTION_COLD, SECTION_POOL, SECTION_COUNT } Section;

typedef struct {
    Section section;
    int offset;
} CodePoint;

typedef struct {
    CodePoint end; // of the jump
    int label;
} Fixup;

// A zeroed one is empty.
typedef struct {
    Buffer sections[SECTION_COUNT];
    IntList constants;         // their labels
    int starts[SECTION_COUNT]; // once it is linked
    Section section;           // being written
    LIST(CodePoint) labels;
    LIST(Fixup) fixups;
} Assembler;

// The register is the destination, except for the stores, X86_SET and SSE_TO_BITS.
void x86(Assembler *out, int opcode, Register reg, Place place);
// X86_LOAD, or one of the six from X86_ADD to X86_CMP, on a register or memory.
void x86_immediate(Assembler *out, int opcode, Place place, int32_t number);
void x86_multiply(Assembler *out, int width, Register reg, Place place, int32_t factor);
void x86_unary(Assembler *out, int width, Unary operation, Place place);
void x86_shift(Assembler *out, int width, Shift operation, Register reg, int count);
void x86_shift_by_rcx(Assembler *out, int width, Shift operation, Register reg);
void x86_round(Assembler *out, int scalar, Register reg, Rounding rounding);
void x86_load_bits(Assembler *out, Register reg, uint64_t bits);
void x86_extend_into_rdx(Assembler *out, int width);
void x86_push(Assembler *out, Register reg);
void x86_push_zero(Assembler *out);
void x86_pop(Assembler *out, Register reg);
void x86_call_register(Assembler *out, Register reg);
void x86_return(Assembler *out);
void x86_align(Assembler *out, int boundary);

// Eight bytes and eight zeros, for an instruction without an immediate operand.
Place x86_constant(Assembler *out, uint64_t bits);

int x86_label(Assembler *out);
void x86_bind(Assembler *out, int label);
void x86_jump(Assembler *out, Condition condition, int label);
void x86_call(Assembler *out, int label);

// Leaves all the code in the hot section, with its jumps filled in.
void x86_link(Assembler *out);
int x86_offset(const Assembler *out, int label);
// Frees all but the linked code, which it returns.
Buffer x86_finish(Assembler *out);
