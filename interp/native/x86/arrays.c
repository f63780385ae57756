// Templates for arrays. The cell of an array with a fixed shape holds the address of its elements.
#include "native/x86/generator.h"

static const Array *shape_of(const Generator *generator) {
    return cell_of(generator, generator->step->code.b)->shape;
}

static Register array_in_register(Generator *generator, Register scratch) {
    const Cell *array = cell_of(generator, generator->step->code.b);
    if (!array->shape || array->reg != NO_REGISTER)
        return in_register(generator, generator->step->code.b, scratch);
    x86_load_bits(generator->out, scratch, (uintptr_t)array->shape->elements);
    return scratch;
}

#define EXTENT(array, member)                                              \
    (shape_of(generator) ? immediate((int32_t)shape_of(generator)->member) \
                         : FIELD_AT(array, Array, member))

// A negative subscript looks huge.
static void check_subscript(Generator *generator, int operand, Register subscript, Place extent) {
    if (is_surely_within(generator->plan, generator->step, operand))
        return;
    x86(generator->out, X86_CMP, subscript, extent);
    x86_jump(generator->out, NOT_BELOW, to_vm(generator));
}

// It may use RAX and RDX.
static Place element(Generator *generator, int size) {
    const Step *step = generator->step;
    Register base = array_in_register(generator, RAX);
    Place fixed = place_of(generator, step->code.c);
    if (fixed.mode == IMMEDIATE && is_surely_within(generator->plan, step, 2) &&
        fixed.number <= INT16_MAX)
        return at(base, (fixed.number + step->displacement) * size);
    Register offset = in_register(generator, step->code.c, RDX);
    if (!step->code.d)
        check_subscript(generator, 2, offset, EXTENT(base, length));
    if (!shape_of(generator)) {
        x86(generator->out, WIDE | X86_LOAD, RAX, FIELD_AT(base, Array, elements));
        base = RAX;
    }
    if (size <= 8)
        return indexed(base, offset, size, step->displacement * size);
    x86_multiply(generator->out, WIDE, RDX, direct(offset), size);
    return indexed(base, RDX, 1, step->displacement * size);
}

static void write_store(Generator *generator, int size) {
    const Step *step = generator->step;
    int value = step->code.a;
    if (step->is_whole)
        check_limit(generator, place_of(generator, value));
    else if (needs_check(step))
        check_float_magnitude(generator, float_in_register(generator, value, step->source, XMM0),
                              step->source);
    store_as(generator, element(generator, size), value,
             step->is_whole ? KIND_INTEGER : step->source);
}

static void write_offset(Generator *generator) {
    const Instruction *code = &generator->step->code;
    Register array = shape_of(generator) ? NO_REGISTER : in_register(generator, code->b, RCX);
    Register row = in_register(generator, code->c, RAX);
    Register column = in_register(generator, code->d, RDX), target = integer_target(generator);
    check_subscript(generator, 2, row, EXTENT(array, rows));
    check_subscript(generator, 3, column, EXTENT(array, columns));
    if (shape_of(generator)) {
        x86_multiply(generator->out, 0, RAX, direct(row), (int32_t)shape_of(generator)->columns);
    } else {
        x86(generator->out, X86_LOAD, RAX, direct(row));
        x86(generator->out, X86_IMUL, RAX, FIELD_AT(array, Array, columns));
    }
    x86(generator->out, X86_LEA, target, indexed(RAX, column, 1, 0));
    finish_integer(generator, target);
}

bool write_array_step(Generator *generator) {
    switch (generator->step->code.op) {
    case OP_LOAD_32: fetch_result(generator, element(generator, 4)); break;
    case OP_LOAD_64: fetch_result(generator, element(generator, 8)); break;
    case OP_STORE_32: write_store(generator, 4); break;
    case OP_STORE_64: write_store(generator, 8); break;
    case OP_ELEMENT_S:
        x86(generator->out, WIDE | X86_LEA, integer_target(generator),
            element(generator, sizeof(String)));
        finish_integer(generator, integer_target(generator));
        break;
    case OP_OFFSET: write_offset(generator); break;
    default: return false;
    }
    return true;
}
