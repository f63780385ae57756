#include "native/x86/operands.h"

#include "native/x86/generate.h"
#include "native/x86/registers.h"
#include "runtime/arithmetic.h"

int width_for(Kind kind) {
    return is_wide_kind(kind) ? WIDE : 0;
}

static int width_of(const Vreg *vreg) {
    return width_for(vreg->kind);
}

int scalar_of(Kind kind) {
    return kind == KIND_SINGLE ? SCALAR_SINGLE : SCALAR_DOUBLE;
}

// A whole single that crosses a restart is stored twice in its slot. The VM reads the float in the
// lower half, and machine code reads the integer in the upper half.
Place slot_place(const Vreg *vreg) {
    return at(SLOTS,
              vreg->slot * (int)sizeof(Value) + (vreg->crosses_restart && vreg->is_whole ? 4 : 0));
}

Place fixed_place(Generator *gen, const volatile void *address) {
    intptr_t distance = (intptr_t)address - (intptr_t)gen->plan->runtime->variables.values.items;
    if (distance == (int32_t)distance)
        return at(SLOTS, (int32_t)distance);
    x86_load_bits(gen->out, RAX, (uintptr_t)address);
    return at(RAX, 0);
}

Place place_of(const Generator *gen, int vreg) {
    const Vreg *about = vreg_of(gen, vreg);
    if (about->reg != NO_REGISTER)
        return direct(about->reg);
    if (about->role != SLOT_CONSTANT)
        return slot_place(about);
    Value value = gen->plan->runtime->variables.values.items[about->slot];
    switch (about->kind) {
    case KIND_INTEGER: return immediate(value.integer);
    case KIND_SINGLE: return about->is_whole ? immediate((int32_t)value.single) : slot_place(about);
    case KIND_DOUBLE:
        return about->is_whole ? immediate((int32_t)about->range.low) : slot_place(about);
    default:
        return about->kind == KIND_WIDE && value.wide == (int32_t)value.wide
                   ? immediate((int32_t)value.wide)
                   : slot_place(about);
    }
}

void load_into(Generator *gen, Register reg, int vreg) {
    if (!is_in(place_of(gen, vreg), reg))
        x86(gen->out, width_of(vreg_of(gen, vreg)) | X86_LOAD, reg, place_of(gen, vreg));
}

Register in_register(Generator *gen, int vreg, Register scratch) {
    Register reg = vreg_of(gen, vreg)->reg;
    if (reg == NO_REGISTER)
        load_into(gen, reg = scratch, vreg);
    return reg;
}

// As packed_from does it, for a whole number. The rotation brings the sign, the exponent and three
// more bits to the bottom, where one addition changes the bias and another moves the sign.
static void pack_whole(Generator *gen, Register reg) {
    Assembler *out = gen->out;
    int positive = x86_label(out), done = x86_label(out);
    x86(out, WIDE | SSE_TO_BITS, reg, direct(RCX));
    x86(out, WIDE | X86_TEST, RCX, direct(RCX));
    x86_jump(out, EQUAL, done);
    x86_shift(out, WIDE, X86_ROL, RCX, 15);
    x86_jump(out, NOT_NEGATIVE, positive);
    x86(out, WIDE | X86_ADD, RCX, immediate((1 << 11) - (1 << 14)));
    x86_bind(out, positive);
    x86(out, WIDE | X86_ADD, RCX, immediate(1 - (1023 - 128) * 8));
    x86_shift(out, WIDE, X86_ROR, RCX, 12);
    x86(out, WIDE | SSE_FROM_BITS, reg, direct(RCX));
    x86_bind(out, done);
}

// The conversion would otherwise wait for the register's old value.
void convert_to_float(Generator *gen, Register reg, Place integer, Kind kind, int width) {
    if (integer.mode == IMMEDIATE) {
        x86(gen->out, width | X86_LOAD, RCX, integer);
        integer = direct(RCX);
    }
    x86(gen->out, SSE_XOR, reg, direct(reg));
    x86(gen->out, width | scalar_of(kind) | SSE_FROM_INTEGER, reg, integer);
    if (kind == KIND_DOUBLE && has_microsoft_operators(gen->plan->runtime))
        pack_whole(gen, reg);
}

Place float_place(Generator *gen, int vreg, Kind kind, Register scratch) {
    const Vreg *about = vreg_of(gen, vreg);
    if (about->role == SLOT_CONSTANT && about->kind == kind)
        return slot_place(about);
    if (is_held_as_float(about))
        return place_of(gen, vreg);
    convert_to_float(gen, scratch, place_of(gen, vreg), kind, width_of(about));
    return direct(scratch);
}

static void move_float(Generator *gen, Register reg, Place place, Kind kind) {
    if (!is_in(place, reg))
        x86(gen->out, place.mode == IN_REGISTER ? SSE_COPY : scalar_of(kind) | SSE_LOAD, reg,
            place);
}

void load_float_into(Generator *gen, Register reg, int vreg, Kind kind) {
    move_float(gen, reg, float_place(gen, vreg, kind, reg), kind);
}

Register float_in_register(Generator *gen, int vreg, Kind kind, Register scratch) {
    const Vreg *about = vreg_of(gen, vreg);
    if (is_held_as_float(about) && about->reg != NO_REGISTER)
        return about->reg;
    load_float_into(gen, scratch, vreg, kind);
    return scratch;
}

void store_as(Generator *gen, Place place, int vreg, Kind kind) {
    int width = kind == KIND_INTEGER ? 0 : WIDE;
    const Vreg *about = vreg_of(gen, vreg);
    if (kind == KIND_SINGLE && about->role == SLOT_CONSTANT)
        x86_immediate(gen->out, X86_LOAD, place,
                      (Value){.single = (float)about->range.low}.integer);
    else if (is_float_kind(kind))
        x86(gen->out, scalar_of(kind) | SSE_STORE, float_in_register(gen, vreg, kind, XMM0), place);
    else if (place_of(gen, vreg).mode == IMMEDIATE)
        x86_immediate(gen->out, width | X86_LOAD, place, place_of(gen, vreg).number);
    else
        x86(gen->out, width | X86_STORE, in_register(gen, vreg, RCX), place);
}

static const Vreg *result_of(const Generator *gen) {
    return vreg_of(gen, gen->step->code.a);
}

Register integer_target(const Generator *gen) {
    Register reg = result_of(gen)->reg;
    return reg != NO_REGISTER && reg < XMM0 ? reg : RAX;
}

Register float_target(const Generator *gen) {
    return result_of(gen)->reg >= XMM0 ? result_of(gen)->reg : XMM0;
}

static void put_float(Generator *gen, Register value) {
    const Vreg *result = result_of(gen);
    if (result->reg != NO_REGISTER)
        move_float(gen, result->reg, direct(value), result->kind);
    if (result->is_stored)
        x86(gen->out, scalar_of(result->kind) | SSE_STORE, value, slot_place(result));
}

// One unsigned comparison tests both ends of the limit. It may use RCX.
void jump_unless_within(Generator *gen, Place value, Range unchecked, Range limit, int label) {
    int32_t low = (int32_t)limit.low, high = (int32_t)limit.high;
    if (value.mode != IN_REGISTER) {
        x86(gen->out, X86_LOAD, RCX, value);
        value = direct(RCX);
    }
    if (unchecked.low >= low && unchecked.high <= INT32_MAX) {
        x86(gen->out, X86_CMP, value.base, immediate(high));
        x86_jump(gen->out, GREATER, label);
        return;
    }
    x86(gen->out, X86_LEA, RCX, at(value.base, -low));
    x86(gen->out, X86_CMP, RCX, immediate(high - low));
    x86_jump(gen->out, ABOVE, label);
}

static void jump_if_beyond(Generator *gen, Place value, double bound, Condition condition) {
    x86_load_bits(gen->out, RCX, (uint64_t)(int64_t)bound);
    x86(gen->out, WIDE | X86_CMP, RCX, value);
    x86_jump(gen->out, condition, guard_exit(gen, gen->step->guard));
}

void check_wide_limit(Generator *gen, Place value, Range unchecked) {
    Range limit = gen->step->limit;
    if (unchecked.high > limit.high)
        jump_if_beyond(gen, value, limit.high, LESS);
    if (unchecked.low < limit.low)
        jump_if_beyond(gen, value, limit.low, GREATER);
}

void check_limit(Generator *gen, Place value, int width) {
    const Step *step = gen->step;
    if (width && value.mode != IMMEDIATE)
        check_wide_limit(gen, value, step->unchecked);
    else if (needs_check(step) && !is_within(ANY_INTEGER, step->limit))
        jump_unless_within(gen, value, step->unchecked, step->limit, guard_exit(gen, step->guard));
}

void finish_integer(Generator *gen, Register value) {
    const Vreg *result = result_of(gen);
    int width = width_of(result);
    check_limit(gen, direct(value), width);
    if (is_held_as_float(result)) {
        convert_to_float(gen, float_target(gen), direct(value), result->kind, width);
        put_float(gen, float_target(gen));
        return;
    }
    if (result->reg != NO_REGISTER && result->reg != value)
        x86(gen->out, width | X86_LOAD, result->reg, direct(value));
    if (result->is_stored)
        x86(gen->out, width | X86_STORE, value, slot_place(result));
    if (result->crosses_restart && result->is_whole)
        store_as(gen, at(SLOTS, result->slot * (int)sizeof(Value)), gen->step->code.a, KIND_SINGLE);
}

// Without their signs, floats are ordered as their upper bits are, and NaN comes last.
void check_float_magnitude(Generator *gen, Register value, Kind kind) {
    const Step *step = gen->step;
    if (!needs_check(step))
        return;
    bool is_single = kind == KIND_SINGLE;
    uint32_t bits =
        is_single
            ? (uint32_t)(Value){.single = (float)step->limit.high}.integer << 1
            : (uint32_t)(bits_of_double(double_held(gen->plan->runtime, step->limit.high)) >> 31);
    x86(gen->out, (is_single ? 0 : WIDE) | SSE_TO_BITS, value, direct(RCX));
    if (is_single)
        x86(gen->out, X86_ADD, RCX, direct(RCX));
    else
        x86_shift(gen->out, WIDE, X86_SHR, RCX, 31);
    x86(gen->out, X86_CMP, RCX, immediate((int32_t)bits));
    x86_jump(gen->out, NOT_BELOW, guard_exit(gen, step->guard));
}

void finish_float(Generator *gen, Register value) {
    check_float_magnitude(gen, value, result_of(gen)->kind);
    put_float(gen, value);
}

void fetch_result(Generator *gen, Place place) {
    const Vreg *result = result_of(gen);
    if (is_float_kind(result->kind) && !gen->step->is_whole) {
        move_float(gen, float_target(gen), place, result->kind);
        finish_float(gen, float_target(gen));
    } else {
        x86(gen->out, width_of(result) | X86_LOAD, integer_target(gen), place);
        finish_integer(gen, integer_target(gen));
    }
}

void reload(Generator *gen, int vreg) {
    const Vreg *about = vreg_of(gen, vreg);
    if (about->reg >= XMM0)
        move_float(gen, about->reg, slot_place(about), about->kind);
    else if (about->reg != NO_REGISTER && about->shape)
        x86_load_bits(gen->out, about->reg, (uintptr_t)about->shape->elements);
    else if (about->reg != NO_REGISTER)
        x86(gen->out, width_of(about) | X86_LOAD, about->reg, slot_place(about));
}

// Calls of C functions. They are the ones that the VM calls, so meaning is written once.

void prepare_to_raise(Generator *gen) {
    Assembler *out = gen->out;
    x86(out, WIDE | X86_STORE, TOP, fixed_place(gen, &gen->plan->machine->stack.top));
    x86_load_bits(out, RDI, (uintptr_t)gen->plan->runtime);
    x86_immediate(out, X86_LOAD, FIELD_AT(RDI, Runtime, address), gen->step->address);
}

void pass_vreg(Generator *gen, Register reg, int vreg) {
    const Vreg *about = vreg_of(gen, vreg);
    bool may_be_spoilt = about->reg != NO_REGISTER && about->reg <= R8;
    x86(gen->out, width_of(about) | X86_LOAD, reg,
        may_be_spoilt ? slot_place(about) : place_of(gen, vreg));
}

void call_c(Generator *gen, CFunction *function) {
    const Liveness *liveness = &gen->plan->liveness;
    int index = (int)(gen->step - gen->plan->steps.items);
    x86_load_bits(gen->out, RAX, (uintptr_t)function);
    x86_call_register(gen->out, RAX);
    EACH_BIT (vreg, set_at(liveness, liveness->after, index), liveness->words)
        if (!register_survives_calls(vreg_of(gen, vreg)->reg) &&
            !set_has(set_at(liveness, liveness->writes, index), vreg))
            reload(gen, vreg);
}

// A string result is found through its slot, and any other is left there.
void write_builtin(Generator *gen) {
    const Instruction *code = &gen->step->code;
    prepare_to_raise(gen);
    if (code->a == NO_VREG)
        x86(gen->out, X86_XOR, RSI, direct(RSI));
    else
        x86(gen->out, WIDE | X86_LEA, RSI, slot_place(vreg_of(gen, code->a)));
    x86(gen->out, WIDE | X86_LOAD, RDX, direct(SLOTS));
    call_c(gen, (CFunction *)gen->plan->machine->code->builtins.items[code->b]->function);
    if (code->op == OP_BUILTIN && code->a != NO_VREG)
        reload(gen, code->a);
}
