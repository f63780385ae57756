#include "native/x86/assembler.h"

#include <string.h>

enum { OPCODE_BYTES = 0xffffff, REX = 0x40, REX_WIDE = 0x48 };

static void put(Assembler *out, uint64_t bytes, int count) {
    buffer_add(&out->sections[out->section], &bytes, count);
}

static CodePoint here(const Assembler *out) {
    return (CodePoint){out->section, (int)out->sections[out->section].length};
}

static int high_bit(Register reg) {
    return reg != NO_REGISTER && reg & 8;
}

static bool fits_byte(int32_t number) {
    return number == (int8_t)number;
}

static void put_distance(Assembler *out, int label) {
    put(out, 0, 4);
    LIST_PUSH(out->fixups, (Fixup){here(out), label});
}

// ModRM, SIB and the displacement.
static void put_operands(Assembler *out, int reg, Place place) {
    int base = place.base & 7;
    if (place.mode == IN_REGISTER) {
        put(out, 0xc0 | (reg & 7) << 3 | base, 1);
        return;
    }
    if (place.mode == IN_POOL) {
        put(out, (reg & 7) << 3 | RBP, 1);
        put_distance(out, place.number);
        return;
    }
    bool has_sib = place.index != NO_REGISTER || base == RSP;
    int mode = !place.number && base != RBP ? 0 : fits_byte(place.number) ? 1 : 2;
    put(out, mode << 6 | (reg & 7) << 3 | (has_sib ? RSP : base), 1);
    if (has_sib)
        put(out,
            __builtin_ctz(place.scale) << 6 |
                (place.index == NO_REGISTER ? RSP : place.index & 7) << 3 | base,
            1);
    put(out, (uint32_t)place.number, mode * mode);
}

// `reg` is a register, or a part of the opcode.
static void encode(Assembler *out, int opcode, int reg, Place place) {
    static const unsigned char prefixes[] = {0, 0x66, 0xf2, 0xf3};
    int rex = (opcode & WIDE ? REX_WIDE : REX) | high_bit(reg) << 2 | high_bit(place.index) << 1 |
              high_bit(place.base);
    if (opcode >> 24 & 3)
        put(out, prefixes[opcode >> 24 & 3], 1);
    if (rex != REX || opcode == X86_STORE_BYTE) // without it, SIL would be DH
        put(out, rex, 1);
    for (int shift = 16; shift >= 0; shift -= 8)
        if ((opcode & OPCODE_BYTES) >> shift)
            put(out, opcode >> shift, 1);
    put_operands(out, reg, place);
}

void x86(Assembler *out, int opcode, Register reg, Place place) {
    if (place.mode != IMMEDIATE)
        encode(out, opcode, reg, place);
    else if ((opcode & OPCODE_BYTES) == X86_IMUL)
        x86_multiply(out, opcode & WIDE, reg, direct(reg), place.number);
    else
        x86_immediate(out, opcode, direct(reg), place.number);
}

void x86_immediate(Assembler *out, int opcode, Place place, int32_t number) {
    int width = opcode & WIDE, operation = opcode & OPCODE_BYTES;
    bool is_short = operation != X86_LOAD && fits_byte(number);
    if (operation == X86_LOAD)
        encode(out, width | 0xc7, 0, place);
    else
        encode(out, width | (is_short ? 0x83 : 0x81), operation >> 3, place);
    put(out, (uint32_t)number, is_short ? 1 : 4);
}

void x86_multiply(Assembler *out, int width, Register reg, Place place, int32_t factor) {
    encode(out, width | 0x69, reg, place);
    put(out, (uint32_t)factor, 4);
}

void x86_unary(Assembler *out, int width, Unary operation, Place place) {
    encode(out, width | 0xf7, operation, place);
}

void x86_shift(Assembler *out, int width, Shift operation, Register reg, int count) {
    encode(out, width | 0xc1, operation, direct(reg));
    put(out, count, 1);
}

void x86_shift_by_rcx(Assembler *out, int width, Shift operation, Register reg) {
    encode(out, width | 0xd3, operation, direct(reg));
}

void x86_round(Assembler *out, int scalar, Register reg, Rounding rounding) {
    encode(out, PREFIX_66 | (scalar == SCALAR_SINGLE ? 0x0f3a0a : 0x0f3a0b), reg, direct(reg));
    put(out, rounding, 1);
}

static void put_with_register(Assembler *out, int rex, int opcode, Register reg) {
    if (rex != REX || high_bit(reg))
        put(out, rex | high_bit(reg), 1);
    put(out, opcode | (reg & 7), 1);
}

void x86_load_bits(Assembler *out, Register reg, uint64_t bits) {
    put_with_register(out, bits >> 32 ? REX_WIDE : REX, 0xb8, reg);
    put(out, bits, bits >> 32 ? 8 : 4);
}

void x86_extend_into_rdx(Assembler *out, int width) {
    put_with_register(out, width ? REX_WIDE : REX, 0x99, RAX);
}

void x86_push(Assembler *out, Register reg) {
    put_with_register(out, REX, 0x50, reg);
}

void x86_push_zero(Assembler *out) {
    put(out, 0x6a, 2);
}

void x86_pop(Assembler *out, Register reg) {
    put_with_register(out, REX, 0x58, reg);
}

void x86_call_register(Assembler *out, Register reg) {
    encode(out, 0xff, 2, direct(reg));
}

void x86_return(Assembler *out) {
    put(out, 0xc3, 1);
}

// One NOP of each length.
void x86_align(Assembler *out, int boundary) {
    static const uint64_t nops[] = {0,        0x90,         0x9066,   0x1f0f,  0x401f0f,
                                    0x441f0f, 0x441f0f66UL, 0x801f0f, 0x841f0f};
    for (int gap; (gap = -here(out).offset & (boundary - 1));)
        put(out, nops[gap < 8 ? gap : 8], gap < 8 ? gap : 8);
}

Place x86_constant(Assembler *out, uint64_t bits) {
    Buffer *pool = &out->sections[SECTION_POOL];
    uint64_t both[] = {bits, 0};
    int index = 0;
    while (index < out->constants.count &&
           memcmp(pool->bytes + index * sizeof both, both, sizeof both) != 0)
        index++;
    if (index == out->constants.count) {
        LIST_PUSH(out->constants, out->labels.count);
        LIST_PUSH(out->labels, (CodePoint){SECTION_POOL, (int)pool->length});
        buffer_add(pool, both, sizeof both);
    }
    return (Place){IN_POOL, NO_REGISTER, NO_REGISTER, 1, out->constants.items[index]};
}

int x86_label(Assembler *out) {
    LIST_PUSH(out->labels, (CodePoint){0});
    return out->labels.count - 1;
}

void x86_bind(Assembler *out, int label) {
    out->labels.items[label] = here(out);
}

void x86_jump(Assembler *out, Condition condition, int label) {
    if (condition == ALWAYS)
        put(out, 0xe9, 1);
    else
        put(out, (0x80 | condition) << 8 | 0x0f, 2);
    put_distance(out, label);
}

void x86_call(Assembler *out, int label) {
    put(out, 0xe8, 1);
    put_distance(out, label);
}

static int offset_of(const Assembler *out, CodePoint point) {
    return out->starts[point.section] + point.offset;
}

int x86_offset(const Assembler *out, int label) {
    return offset_of(out, out->labels.items[label]);
}

void x86_link(Assembler *out) {
    Buffer *code = &out->sections[SECTION_HOT];
    for (Section section = SECTION_COLD; section < SECTION_COUNT; section++) {
        x86_align(out, 16);
        out->starts[section] = (int)code->length;
        buffer_add(code, out->sections[section].bytes, out->sections[section].length);
    }
    LIST_EACH (Fixup, fixup, out->fixups) {
        int32_t end = offset_of(out, fixup->end), distance = x86_offset(out, fixup->label) - end;
        memcpy(code->bytes + end - sizeof distance, &distance, sizeof distance);
    }
}

Buffer x86_finish(Assembler *out) {
    buffer_free(&out->sections[SECTION_COLD]);
    buffer_free(&out->sections[SECTION_POOL]);
    LIST_FREE(out->constants);
    LIST_FREE(out->labels);
    LIST_FREE(out->fixups);
    return out->sections[SECTION_HOT];
}
