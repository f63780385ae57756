#include "native/x86/arrays.h"

#include "native/x86/exits.h"
#include "native/x86/operands.h"

// A negative subscript looks huge.
static void check_subscript(Generator *gen, Register subscript, Place extent) {
    x86(gen->out, X86_CMP, subscript, extent);
    x86_jump(gen->out, NOT_BELOW, side_exit(gen));
}

// An array whose shape is compiled in holds its elements' address.
static Place first_element(Generator *gen, Register offset) {
    const Instruction *code = &gen->step->code;
    const Vreg *array = vreg_of(gen, code->b);
    if (array->shape)
        return array->reg == NOT_IN_REGISTER ? fixed_place(gen, array->shape->elements, RAX)
                                             : at(array->reg, 0);
    Register base = in_register(gen, code->b, RAX);
    if (!code->d)
        check_subscript(gen, offset, FIELD_AT(base, Array, length));
    x86(gen->out, WIDE | X86_LOAD, RAX, FIELD_AT(base, Array, elements));
    return at(RAX, 0);
}

// It may use RAX and RDX.
static Place element(Generator *gen, int size) {
    const Step *step = gen->step;
    Place fixed = place_of(gen, step->code.c);
    if (fixed.mode == IMMEDIATE && step->code.d && fixed.number == (int16_t)fixed.number) {
        Place first = first_element(gen, NO_REGISTER);
        return at(first.base, first.number + (fixed.number + step->code.e) * size);
    }
    Register offset = in_register(gen, step->code.c, RDX);
    Place first = first_element(gen, offset);
    if (step->code.e > 0 && step->operands[2].low < 0) {
        x86(gen->out, X86_MOVSXD, RDX, direct(offset));
        offset = RDX;
    }
    if (size > 8) {
        x86_multiply(gen->out, WIDE, RDX, direct(offset), size);
        offset = RDX;
    }
    return indexed(first.base, offset, size > 8 ? 1 : size, first.number + step->code.e * size);
}

static void write_store(Generator *gen, int size) {
    const Step *step = gen->step;
    int value = step->code.a;
    if (step->is_whole)
        check_limit(gen, place_of(gen, value), width_for(step->source));
    else if (needs_check(step))
        check_float_magnitude(gen, float_in_register(gen, value, step->source, XMM0), step->source);
    store_as(gen, element(gen, size), value,
             !step->is_whole ? step->source
             : size == 4     ? KIND_INTEGER
                             : KIND_WIDE);
}

// For an array whose shape is not compiled in.
static void write_offset(Generator *gen) {
    const Instruction *code = &gen->step->code;
    Register array = in_register(gen, code->b, RCX), row = in_register(gen, code->c, RAX);
    Register column = in_register(gen, code->d, RDX), target = integer_target(gen);
    Place extent = FIELD_AT(array, Array, extents);
    x86_immediate(gen->out, X86_CMP, FIELD_AT(array, Array, rank), offset_rank(code));
    x86_jump(gen->out, UNEQUAL, side_exit(gen));
    if (offset_axis(code) == 1)
        check_subscript(gen, row, extent);
    extent.number += offset_axis(code) * (int)sizeof(uint32_t);
    check_subscript(gen, column, extent);
    x86(gen->out, X86_LOAD, RAX, direct(row));
    x86(gen->out, X86_IMUL, RAX, extent);
    x86(gen->out, X86_LEA, target, indexed(RAX, column, 1, 0));
    finish_integer(gen, target);
}

bool write_array_step(Generator *gen) {
    switch (gen->step->code.op) {
    case OP_LOAD_32: fetch_result(gen, element(gen, 4)); break;
    case OP_LOAD_64: fetch_result(gen, element(gen, 8)); break;
    case OP_STORE_32: write_store(gen, 4); break;
    case OP_STORE_64: write_store(gen, 8); break;
    case OP_ELEMENT_S:
        x86(gen->out, WIDE | X86_LEA, integer_target(gen), element(gen, sizeof(String)));
        finish_integer(gen, integer_target(gen));
        break;
    case OP_OFFSET: write_offset(gen); break;
    default: return false;
    }
    return true;
}
