// Calls of C functions. They are the ones that the VM calls, so meaning is written once.
#include "native/x86/generator.h"

void prepare_to_raise(Generator *generator) {
    Assembler *out = generator->out;
    x86(out, WIDE | X86_STORE, TOP, fixed_place(generator, &generator->plan->machine->stack.top));
    x86_load_bits(out, RDI, (uintptr_t)generator->plan->runtime);
    x86_immediate(out, X86_LOAD, FIELD_AT(RDI, Runtime, address), generator->step->address);
}

void pass_cell(Generator *generator, Register reg, int cell) {
    const Cell *about = cell_of(generator, cell);
    bool may_be_spoilt = about->reg != NO_REGISTER && about->reg <= R8;
    x86(generator->out, width_of(about) | X86_LOAD, reg,
        may_be_spoilt ? slot_place(about) : place_of(generator, cell));
}

void call_c(Generator *generator, CFunction *function) {
    const Liveness *liveness = &generator->plan->liveness;
    int index = (int)(generator->step - generator->plan->steps.items);
    x86_load_bits(generator->out, RAX, (uintptr_t)function);
    x86_call_register(generator->out, RAX);
    EACH_BIT (cell, set_at(liveness, liveness->after, index), liveness->words)
        if (!survives_calls(cell_of(generator, cell)->reg) &&
            !set_has(set_at(liveness, liveness->writes, index), cell))
            reload(generator, cell);
}

// A string result is found through its slot, and any other is left there.
void write_builtin(Generator *generator) {
    const Instruction *code = &generator->step->code;
    prepare_to_raise(generator);
    if (code->a == NO_CELL)
        x86(generator->out, X86_XOR, RSI, direct(RSI));
    else
        x86(generator->out, WIDE | X86_LEA, RSI, slot_place(cell_of(generator, code->a)));
    x86(generator->out, WIDE | X86_LOAD, RDX, direct(SLOTS));
    call_c(generator,
           (CFunction *)generator->plan->machine->code->builtins.items[code->b]->function);
    if (code->op == OP_BUILTIN && code->a != NO_CELL)
        reload(generator, code->a);
}
