// Moves values between cells and registers.
#include "native/x86/generator.h"

int width_of(const Cell *cell) {
    return cell->kind == KIND_WIDE || cell->kind >= KIND_STRING ? WIDE : 0;
}

int scalar_of(Kind kind) {
    return kind == KIND_SINGLE ? SCALAR_SINGLE : SCALAR_DOUBLE;
}

// A kept single that is whole has its slot's lower half for the VM, and the upper for itself.
Place slot_place(const Cell *cell) {
    return at(SLOTS, cell->slot * (int)sizeof(Value) + (cell->is_kept && cell->is_whole ? 4 : 0));
}

Place fixed_place(Generator *generator, const volatile void *address) {
    intptr_t distance =
        (intptr_t)address - (intptr_t)generator->plan->runtime->variables.values.items;
    if (distance == (int32_t)distance)
        return at(SLOTS, (int32_t)distance);
    x86_load_bits(generator->out, RAX, (uintptr_t)address);
    return at(RAX, 0);
}

Place place_of(const Generator *generator, int cell) {
    const Cell *about = cell_of(generator, cell);
    if (about->reg != NO_REGISTER)
        return direct(about->reg);
    if (about->role != SLOT_CONSTANT)
        return slot_place(about);
    Value value = generator->plan->runtime->variables.values.items[about->slot];
    switch (about->kind) {
    case KIND_INTEGER: return immediate(value.integer);
    case KIND_SINGLE: return about->is_whole ? immediate((int32_t)value.single) : slot_place(about);
    case KIND_DOUBLE: return about->is_whole ? immediate((int32_t)value.real) : slot_place(about);
    default:
        return about->kind == KIND_WIDE && value.wide == (int32_t)value.wide
                   ? immediate((int32_t)value.wide)
                   : slot_place(about);
    }
}

void load_into(Generator *generator, Register reg, int cell) {
    if (!is_in(place_of(generator, cell), reg))
        x86(generator->out, width_of(cell_of(generator, cell)) | X86_LOAD, reg,
            place_of(generator, cell));
}

Register in_register(Generator *generator, int cell, Register scratch) {
    Register reg = cell_of(generator, cell)->reg;
    if (reg == NO_REGISTER)
        load_into(generator, reg = scratch, cell);
    return reg;
}

// The conversion would otherwise wait for the register's old value.
void convert_to_float(Generator *generator, Register reg, Place integer, Kind kind, int width) {
    if (integer.mode == IMMEDIATE) {
        x86(generator->out, width | X86_LOAD, RCX, integer);
        integer = direct(RCX);
    }
    x86(generator->out, SSE_XOR, reg, direct(reg));
    x86(generator->out, width | scalar_of(kind) | SSE_FROM_INTEGER, reg, integer);
}

Place float_place(Generator *generator, int cell, Kind kind, Register scratch) {
    const Cell *about = cell_of(generator, cell);
    if (about->role == SLOT_CONSTANT && about->kind == kind)
        return slot_place(about);
    if (is_held_as_float(about))
        return place_of(generator, cell);
    convert_to_float(generator, scratch, place_of(generator, cell), kind, 0);
    return direct(scratch);
}

static void move_float(Generator *generator, Register reg, Place place, Kind kind) {
    if (!is_in(place, reg))
        x86(generator->out, place.mode == IN_REGISTER ? SSE_COPY : scalar_of(kind) | SSE_LOAD, reg,
            place);
}

void load_float_into(Generator *generator, Register reg, int cell, Kind kind) {
    move_float(generator, reg, float_place(generator, cell, kind, reg), kind);
}

Register float_in_register(Generator *generator, int cell, Kind kind, Register scratch) {
    const Cell *about = cell_of(generator, cell);
    if (is_held_as_float(about) && about->reg != NO_REGISTER)
        return about->reg;
    load_float_into(generator, scratch, cell, kind);
    return scratch;
}

void store_as(Generator *generator, Place place, int cell, Kind kind) {
    int width = kind == KIND_INTEGER ? 0 : WIDE;
    const Cell *about = cell_of(generator, cell);
    if (kind == KIND_SINGLE && about->role == SLOT_CONSTANT)
        x86_immediate(generator->out, X86_LOAD, place,
                      (Value){.single = (float)about->range.low}.integer);
    else if (is_float_kind(kind))
        x86(generator->out, scalar_of(kind) | SSE_STORE,
            float_in_register(generator, cell, kind, XMM0), place);
    else if (place_of(generator, cell).mode == IMMEDIATE)
        x86_immediate(generator->out, width | X86_LOAD, place, place_of(generator, cell).number);
    else
        x86(generator->out, width | X86_STORE, in_register(generator, cell, RCX), place);
}

static const Cell *result_of(const Generator *generator) {
    return cell_of(generator, generator->step->code.a);
}

Register integer_target(const Generator *generator) {
    Register reg = result_of(generator)->reg;
    return reg != NO_REGISTER && reg < XMM0 ? reg : RAX;
}

Register float_target(const Generator *generator) {
    return result_of(generator)->reg >= XMM0 ? result_of(generator)->reg : XMM0;
}

static void put_float(Generator *generator, Register value) {
    const Cell *result = result_of(generator);
    if (result->reg != NO_REGISTER)
        move_float(generator, result->reg, direct(value), result->kind);
    if (result->is_stored)
        x86(generator->out, scalar_of(result->kind) | SSE_STORE, value, slot_place(result));
}

// One unsigned comparison tests both ends of the limit. It may use RCX.
void jump_unless_within(Generator *generator, Place value, Range reach, Range limit, int label) {
    int32_t low = (int32_t)limit.low, high = (int32_t)limit.high;
    if (value.mode != IN_REGISTER) {
        x86(generator->out, X86_LOAD, RCX, value);
        value = direct(RCX);
    }
    if (reach.low >= low && reach.high <= INT32_MAX) {
        x86(generator->out, X86_CMP, value.base, immediate(high));
        x86_jump(generator->out, GREATER, label);
        return;
    }
    x86(generator->out, X86_LEA, RCX, at(value.base, -low));
    x86(generator->out, X86_CMP, RCX, immediate(high - low));
    x86_jump(generator->out, ABOVE, label);
}

void check_limit(Generator *generator, Place value) {
    const Step *step = generator->step;
    if (needs_check(step) && !is_within(ANY_INTEGER, step->limit))
        jump_unless_within(generator, value, step->reach, step->limit,
                           to_vm_blaming(generator, step->blame));
}

void finish_integer(Generator *generator, Register value) {
    const Cell *result = result_of(generator);
    int width = width_of(result);
    check_limit(generator, direct(value));
    if (is_held_as_float(result)) {
        convert_to_float(generator, float_target(generator), direct(value), result->kind, 0);
        put_float(generator, float_target(generator));
        return;
    }
    if (result->reg != NO_REGISTER && result->reg != value)
        x86(generator->out, width | X86_LOAD, result->reg, direct(value));
    if (result->is_stored)
        x86(generator->out, width | X86_STORE, value, slot_place(result));
    if (result->is_kept && result->is_whole)
        store_as(generator, at(SLOTS, result->slot * (int)sizeof(Value)), generator->step->code.a,
                 KIND_SINGLE);
}

// Without their signs, floats are ordered as their upper bits are, and NaN comes last.
void check_float_magnitude(Generator *generator, Register value, Kind kind) {
    const Step *step = generator->step;
    if (!needs_check(step))
        return;
    bool is_single = kind == KIND_SINGLE;
    uint32_t bits = is_single ? (uint32_t)(Value){.single = (float)step->limit.high}.integer << 1
                              : (uint32_t)((Value){.real = step->limit.high}.wide >> 31);
    x86(generator->out, (is_single ? 0 : WIDE) | SSE_TO_BITS, value, direct(RCX));
    if (is_single)
        x86(generator->out, X86_ADD, RCX, direct(RCX));
    else
        x86_shift(generator->out, WIDE, X86_SHR, RCX, 31);
    x86(generator->out, X86_CMP, RCX, immediate((int32_t)bits));
    x86_jump(generator->out, NOT_BELOW, to_vm_blaming(generator, step->blame));
}

void finish_float(Generator *generator, Register value) {
    check_float_magnitude(generator, value, result_of(generator)->kind);
    put_float(generator, value);
}

void fetch_result(Generator *generator, Place place) {
    const Cell *result = result_of(generator);
    if (is_float_kind(result->kind) && !generator->step->is_whole) {
        move_float(generator, float_target(generator), place, result->kind);
        finish_float(generator, float_target(generator));
    } else {
        x86(generator->out, width_of(result) | X86_LOAD, integer_target(generator), place);
        finish_integer(generator, integer_target(generator));
    }
}

void reload(Generator *generator, int cell) {
    const Cell *about = cell_of(generator, cell);
    if (about->reg >= XMM0)
        move_float(generator, about->reg, slot_place(about), about->kind);
    else if (about->reg != NO_REGISTER && about->shape)
        x86_load_bits(generator->out, about->reg, (uintptr_t)about->shape->elements);
    else if (about->reg != NO_REGISTER)
        x86(generator->out, width_of(about) | X86_LOAD, about->reg, slot_place(about));
}
