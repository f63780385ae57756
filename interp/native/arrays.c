// Templates for arrays.
#include "native/generator.h"
#include "runtime/array.h"

// A negative subscript looks huge.
static void check_subscript(Generator *generator, Register subscript, Place extent) {
    x86(generator->out, X86_CMP, subscript, extent);
    x86_jump(generator->out, NOT_BELOW, to_vm(generator));
}

// Leaves the elements' address in RAX, and gives the register that has the offset.
static Register locate(Generator *generator) {
    const Instruction *code = &generator->step->code;
    Register array = in_register(generator, code->b, RAX);
    Register offset = in_register(generator, code->c, RDX);
    if (!code->d)
        check_subscript(generator, offset, FIELD_AT(array, Array, length));
    x86(generator->out, WIDE | X86_LOAD, RAX, FIELD_AT(array, Array, elements));
    return offset;
}

static Place element(Generator *generator, int size) {
    return indexed(RAX, locate(generator), size, 0);
}

static void write_string_element(Generator *generator) {
    _Static_assert(sizeof(String) == 3 * 8, "two scaled additions make the address");
    Register offset = locate(generator), target = integer_target(generator);
    x86(generator->out, WIDE | X86_LEA, RDX, indexed(offset, offset, 2, 0));
    x86(generator->out, WIDE | X86_LEA, target, indexed(RAX, RDX, 8, 0));
    finish_integer(generator, target);
}

static void write_offset(Generator *generator) {
    const Instruction *code = &generator->step->code;
    Register array = in_register(generator, code->b, RCX);
    Register column = in_register(generator, code->d, RDX);
    load_into(generator, RAX, code->c);
    check_subscript(generator, RAX, FIELD_AT(array, Array, rows));
    check_subscript(generator, column, FIELD_AT(array, Array, columns));
    x86(generator->out, X86_IMUL, RAX, FIELD_AT(array, Array, columns));
    x86(generator->out, X86_LEA, integer_target(generator), indexed(RAX, column, 1, 0));
    finish_integer(generator, integer_target(generator));
}

bool write_array_step(Generator *generator) {
    const Step *step = generator->step;
    switch (step->code.op) {
    case OP_LOAD_32: fetch_result(generator, element(generator, 4)); break;
    case OP_LOAD_64: fetch_result(generator, element(generator, 8)); break;
    case OP_STORE_32: store_as(generator, element(generator, 4), step->code.a, step->source); break;
    case OP_STORE_64: store_as(generator, element(generator, 8), step->code.a, step->source); break;
    case OP_ELEMENT_S: write_string_element(generator); break;
    case OP_OFFSET: write_offset(generator); break;
    default: return false;
    }
    return true;
}
