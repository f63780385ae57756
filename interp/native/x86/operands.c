#include "native/x86/operands.h"

#include "native/x86/exits.h"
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

Place home_of(int vreg) {
    return at(HOMES, vreg * (int)sizeof(Value));
}

// The distance leaves room for a displacement.
Place fixed_place(Generator *gen, const volatile void *address, Register scratch) {
    intptr_t distance = (intptr_t)address - (intptr_t)gen->region->state->homes;
    if (is_within(exactly((double)distance), up_to_magnitude(0x1.cp30)))
        return at(HOMES, (int32_t)distance);
    x86_load_bits(gen->out, scratch, (uintptr_t)address);
    return at(scratch, 0);
}

Place place_of(const Generator *gen, int vreg) {
    const Vreg *about = vreg_of(gen, vreg);
    Value value = about->value;
    if (about->reg != NOT_IN_REGISTER)
        return direct(about->reg);
    bool is_immediate = about->role == SLOT_CONSTANT && about->kind < KIND_STRING &&
                        !is_held_as_float(about) &&
                        (!is_wide_kind(about->kind) || value.wide == value.integer);
    return is_immediate ? immediate(value.integer) : home_of(vreg);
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
    if (kind == KIND_DOUBLE && has_microsoft_operators(gen->graph->runtime))
        pack_whole(gen, reg);
}

static uint64_t bits_of_constant(const Generator *gen, const Vreg *constant, Kind kind) {
    if (is_held_as_float(constant))
        return constant->value.wide;
    double number = constant->range.low;
    return kind == KIND_SINGLE ? (uint32_t)(Value){.single = (float)number}.integer
                               : bits_of_double(double_held(gen->graph->runtime, number));
}

Place float_place(Generator *gen, int vreg, Kind kind, Register scratch) {
    const Vreg *about = vreg_of(gen, vreg);
    if (is_held_as_float(about))
        return place_of(gen, vreg);
    if (about->role == SLOT_CONSTANT)
        return x86_constant(gen->out, bits_of_constant(gen, about, kind));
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
    if (is_held_as_float(about) && about->reg != NOT_IN_REGISTER)
        return about->reg;
    load_float_into(gen, scratch, vreg, kind);
    return scratch;
}

void store_as(Generator *gen, Place place, int vreg, Kind kind) {
    int width = kind == KIND_INTEGER ? 0 : WIDE;
    const Vreg *about = vreg_of(gen, vreg);
    if (kind == KIND_SINGLE && about->role == SLOT_CONSTANT)
        x86_immediate(gen->out, X86_LOAD, place, (int32_t)bits_of_constant(gen, about, kind));
    else if (is_float_kind(kind))
        x86(gen->out, scalar_of(kind) | SSE_STORE, float_in_register(gen, vreg, kind, XMM0), place);
    else if (place_of(gen, vreg).mode == IMMEDIATE)
        x86_immediate(gen->out, width | X86_LOAD, place, place_of(gen, vreg).number);
    else
        x86(gen->out, width | X86_STORE, in_register(gen, vreg, RCX), place);
}

void store_as_held(Generator *gen, Place place, int vreg) {
    const Vreg *about = vreg_of(gen, vreg);
    store_as(gen, place, vreg,
             is_held_as_float(about)     ? about->kind
             : is_wide_kind(about->kind) ? KIND_WIDE
                                         : KIND_INTEGER);
}

void store_in_home(Generator *gen, int vreg, Register value) {
    const Vreg *about = vreg_of(gen, vreg);
    x86(gen->out, value >= XMM0 ? scalar_of(about->kind) | SSE_STORE : width_of(about) | X86_STORE,
        value, home_of(vreg));
}

void reload(Generator *gen, int vreg) {
    const Vreg *about = vreg_of(gen, vreg);
    if (about->reg >= XMM0)
        move_float(gen, about->reg, home_of(vreg), about->kind);
    else
        x86(gen->out, width_of(about) | X86_LOAD, about->reg, home_of(vreg));
}

static const Vreg *result_of(const Generator *gen) {
    return vreg_of(gen, gen->step->code.a);
}

static bool may_clobber(const Generator *gen, Register reg) {
    return reg != NO_REGISTER && !(gen->kept.registers >> reg & 1);
}

Register integer_target(const Generator *gen) {
    Register reg = result_of(gen)->reg;
    return reg < XMM0 && may_clobber(gen, reg) ? reg : RAX;
}

Register float_target(const Generator *gen) {
    Register reg = result_of(gen)->reg;
    return reg >= XMM0 && may_clobber(gen, reg) ? reg : XMM0;
}

static void put_result(Generator *gen, Register value) {
    const Vreg *result = result_of(gen);
    if (result->reg != NOT_IN_REGISTER && result->reg != value)
        x86(gen->out, value >= XMM0 ? SSE_COPY : width_of(result) | X86_LOAD, result->reg,
            direct(value));
    if (registers_must_store(gen->graph, gen->node, gen->step->code.a))
        store_in_home(gen, gen->step->code.a, value);
}

static Place bound_of(Generator *gen, double bound) {
    return is_within(exactly(bound), ANY_INTEGER)
               ? immediate((int32_t)bound)
               : x86_constant(gen->out, (uint64_t)(int64_t)bound);
}

// One unsigned comparison tests both ends of the limit.
void jump_unless_within(Generator *gen, Place value, int width, Range unchecked, Range limit,
                        int label) {
    Assembler *out = gen->out;
    bool may_be_low = unchecked.low<limit.low, may_be_high = unchecked.high> limit.high;
    if (value.mode != IN_REGISTER) {
        x86(out, width | X86_LOAD, RCX, value);
        value = direct(RCX);
    }
    if (!may_be_low || !may_be_high) {
        x86(out, width | X86_CMP, value.base, bound_of(gen, may_be_low ? limit.low : limit.high));
        x86_jump(out, may_be_low ? LESS : GREATER, label);
        return;
    }
    if (width && limit.low == INT32_MIN && limit.high == INT32_MAX && value.base != RCX) {
        x86(out, X86_MOVSXD, RCX, value);
        x86(out, WIDE | X86_CMP, RCX, value);
        x86_jump(out, UNEQUAL, label);
        return;
    }
    if (limit.low != 0 && bound_of(gen, -limit.low).mode == IMMEDIATE) {
        x86(out, width | X86_LEA, RCX, at(value.base, (int32_t)-limit.low));
    } else if (limit.low != 0) {
        x86(out, WIDE | X86_LOAD, RCX, value);
        x86(out, WIDE | X86_SUB, RCX, bound_of(gen, limit.low));
    }
    x86(out, width | X86_CMP, limit.low != 0 ? RCX : value.base,
        bound_of(gen, limit.high - limit.low));
    x86_jump(out, ABOVE, label);
}

void check_limit(Generator *gen, Place value, int width) {
    const Step *step = gen->step;
    Range held = width ? ANY_WIDE : ANY_INTEGER;
    if (!is_within(clipped(step->unchecked, held), step->limit))
        jump_unless_within(gen, value, width, clipped(step->unchecked, held), step->limit,
                           guard_exit(gen, step->guard));
}

void put_integer(Generator *gen, Register value) {
    const Vreg *result = result_of(gen);
    if (is_held_as_float(result)) {
        convert_to_float(gen, float_target(gen), direct(value), result->kind, width_of(result));
        value = float_target(gen);
    }
    put_result(gen, value);
}

void finish_integer(Generator *gen, Register value) {
    check_limit(gen, direct(value), width_of(result_of(gen)));
    put_integer(gen, value);
}

static uint32_t without_sign(double single) {
    return (uint32_t)(Value){.single = (float)single}.integer << 1;
}

// Zero is below the smallest, but passes.
static void check_both_ends(Generator *gen, Register value) {
    Assembler *out = gen->out;
    const Step *step = gen->step;
    uint32_t least = without_sign(step->smallest_allowed);
    int outside = x86_label(out), done = x86_label(out);
    x86(out, X86_LEA, RCX, indexed(RCX, RCX, 1, -(int32_t)least));
    x86(out, X86_CMP, RCX, immediate((int32_t)(without_sign(step->limit.high) - least)));
    x86_jump(out, NOT_BELOW, outside);
    x86_bind(out, done);
    begin_cold(gen, outside);
    x86(out, SSE_TO_BITS, value, direct(RCX));
    x86(out, X86_TEST, RCX, direct(RCX));
    x86_jump(out, UNEQUAL, guard_exit(gen, step->guard));
    end_cold(gen, done);
}

// Without their signs, floats are ordered as their upper bits are, and NaN comes last.
void check_float_magnitude(Generator *gen, Register value, Kind kind) {
    const Step *step = gen->step;
    if (!needs_check(step))
        return;
    bool is_single = kind == KIND_SINGLE;
    uint32_t bits =
        is_single
            ? without_sign(step->limit.high)
            : (uint32_t)(bits_of_double(double_held(gen->graph->runtime, step->limit.high)) >> 31);
    x86(gen->out, (is_single ? 0 : WIDE) | SSE_TO_BITS, value, direct(RCX));
    if (step->smallest < step->smallest_allowed) {
        check_both_ends(gen, value);
        return;
    }
    if (is_single)
        x86(gen->out, X86_ADD, RCX, direct(RCX));
    else
        x86_shift(gen->out, WIDE, X86_SHR, RCX, 31);
    x86(gen->out, X86_CMP, RCX, immediate((int32_t)bits));
    x86_jump(gen->out, NOT_BELOW, guard_exit(gen, step->guard));
}

void finish_float(Generator *gen, Register value) {
    check_float_magnitude(gen, value, result_of(gen)->kind);
    put_result(gen, value);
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
