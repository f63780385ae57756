#include "native/x86/calls.h"

#include "native/x86/exits.h"
#include "native/x86/operands.h"

// Those that are read after the step, or stored by its exits.
static Held clobbered_registers(const Generator *gen) {
    const Liveness *live = &gen->graph->live;
    Held held = registers_live(gen->graph, gen->node);
    bool may_exit = step_traits(gen->graph, gen->step) & PURE;
    EACH_HELD (reg, held) {
        int vreg = held.vregs[reg];
        bool outlives =
            set_has(set_at(live, live->after, gen->node), vreg) && vreg != step_result(gen->step);
        if (CALLEE_SAVED >> reg & 1 || !(outlives || (may_exit && gen->kept.registers >> reg & 1)))
            held.registers &= ~(1U << reg);
    }
    return held;
}

void begin_call(Generator *gen) {
    Held held = clobbered_registers(gen);
    EACH_HELD (reg, held)
        if (vreg_of(gen, held.vregs[reg])->is_stored)
            held.registers &= ~(1U << reg);
    if (registers_call_needs_homes(gen->graph, gen->step))
        held.registers |= gen->kept.registers;
    store_held(gen, held);
}

void prepare_to_raise(Generator *gen) {
    Assembler *out = gen->out;
    if (gen->has_base)
        x86(out, WIDE | X86_STORE, BASE, STATE(base));
    x86_immediate(out, X86_LOAD, STATE(exit), exit_index(gen));
    x86_load_bits(out, RDI, (uintptr_t)gen->graph->runtime);
    x86_immediate(out, X86_LOAD, FIELD_AT(RDI, Runtime, address), gen->step->address);
}

void call_c(Generator *gen, CFunction *function) {
    Held held = clobbered_registers(gen);
    x86_load_bits(gen->out, RAX, (uintptr_t)function);
    x86_call_register(gen->out, RAX);
    EACH_HELD (reg, held)
        reload(gen, held.vregs[reg]);
}

// The first homes are those of the arguments. A string result is found through the result's place.
void write_builtin(Generator *gen) {
    const Instruction *code = &gen->step->code;
    begin_call(gen);
    if (code->op == OP_BUILTIN_S)
        store_as_held(gen, STATE(result), code->a);
    prepare_to_raise(gen);
    if (code->a == NO_VREG)
        x86(gen->out, X86_XOR, RSI, direct(RSI));
    else
        x86(gen->out, WIDE | X86_LEA, RSI, STATE(result));
    x86(gen->out, WIDE | X86_LOAD, RDX, direct(HOMES));
    call_c(gen, (CFunction *)gen->graph->machine->code->builtins.items[code->b]->function);
    if (step_result(gen->step) != NO_VREG)
        fetch_result(gen, STATE(result));
}
