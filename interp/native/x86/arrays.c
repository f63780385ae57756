#include "native/x86/arrays.h"

#include "native/ranges.h"
#include "native/x86/generate.h"
#include "native/x86/operands.h"

static const Array *shape_of(const Generator *gen) {
    return vreg_of(gen, gen->step->code.b)->shape;
}

static Register array_in_register(Generator *gen, Register scratch) {
    const Vreg *array = vreg_of(gen, gen->step->code.b);
    if (!array->shape || array->reg != NO_REGISTER)
        return in_register(gen, gen->step->code.b, scratch);
    x86_load_bits(gen->out, scratch, (uintptr_t)array->shape->elements);
    return scratch;
}

// The place is where the array has that extent, if its shape is not compiled in. A negative
// subscript looks huge.
static void check_subscript(Generator *gen, int operand, Register subscript, Place extent) {
    if (ranges_prove_subscript(gen->plan, gen->step, operand))
        return;
    x86(gen->out, X86_CMP, subscript,
        shape_of(gen) ? immediate((int32_t)extent_of(gen->plan, gen->step, operand)) : extent);
    x86_jump(gen->out, NOT_BELOW, side_exit(gen));
}

// It may use RAX and RDX.
static Place element(Generator *gen, int size) {
    const Step *step = gen->step;
    Register base = array_in_register(gen, RAX);
    Register offset = in_register(gen, step->code.c, RDX);
    check_subscript(gen, 2, offset, FIELD_AT(base, Array, length));
    if (!shape_of(gen)) {
        x86(gen->out, WIDE | X86_LOAD, RAX, FIELD_AT(base, Array, elements));
        base = RAX;
    }
    if (size <= 8)
        return indexed(base, offset, size, step->displacement * size);
    x86_multiply(gen->out, WIDE, RDX, direct(offset), size);
    return indexed(base, RDX, 1, step->displacement * size);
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

static void write_offset(Generator *gen) {
    const Instruction *code = &gen->step->code;
    Register array = shape_of(gen) ? NO_REGISTER : in_register(gen, code->b, RCX);
    Register row = in_register(gen, code->c, RAX);
    Register column = in_register(gen, code->d, RDX), target = integer_target(gen);
    Place extent = FIELD_AT(array, Array, extents);
    int32_t columns = shape_of(gen) ? (int32_t)extent_of(gen->plan, gen->step, 3) : 0;
    if (!shape_of(gen)) {
        x86_immediate(gen->out, X86_CMP, FIELD_AT(array, Array, rank), offset_rank(code));
        x86_jump(gen->out, UNEQUAL, side_exit(gen));
    }
    check_subscript(gen, 2, row, extent);
    extent.number += offset_axis(code) * (int)sizeof(uint32_t);
    check_subscript(gen, 3, column, extent);
    if (shape_of(gen)) {
        x86_multiply(gen->out, 0, RAX, direct(row), columns);
    } else {
        x86(gen->out, X86_LOAD, RAX, direct(row));
        x86(gen->out, X86_IMUL, RAX, extent);
    }
    x86(gen->out, X86_LEA, target, indexed(RAX, column, 1, gen->step->displacement * columns));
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
