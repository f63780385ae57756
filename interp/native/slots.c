#include "native/slots.h"

#include <math.h>

#include "runtime/arithmetic.h"

int loop_slot(const Runtime *runtime, int tag, bool is_step) {
    return runtime->variables.slots.count + 2 * tag + is_step;
}

bool is_loop_limit(const Runtime *runtime, int slot) {
    int beyond = slot - runtime->variables.slots.count;
    return beyond >= 0 && beyond % 2 == 0;
}

Slot slot_about(const Machine *machine, int slot) {
    int beyond = slot - machine->runtime->variables.slots.count;
    if (beyond < 0)
        return machine->runtime->variables.slots.items[slot];
    Type type = loop_counter_type(beyond / 2);
    return (Slot){.role = SLOT_VARIABLE, .type = type, .kind = kind_of(type)};
}

Value slot_value(const Machine *machine, int slot) {
    int beyond = slot - machine->runtime->variables.slots.count;
    if (beyond < 0)
        return machine->runtime->variables.values.items[slot];
    const Frame *loop = stack_without_loop(machine->stack.top, beyond / 2) + 1;
    if (loop > machine->stack.top)
        return (Value){0};
    return (Value){.integer = beyond % 2 ? loop->whole_step : loop->whole_limit};
}

// A Microsoft number that an integer cannot hold must not seem whole: a double for want of its
// last bits, or a zero whose sign MKS$ can show.
double number_of_value(const Runtime *runtime, Value value, Kind kind) {
    if (kind == KIND_INTEGER || kind == KIND_WIDE)
        return kind == KIND_WIDE ? (double)value.wide : value.integer;
    double real = kind == KIND_SINGLE ? value.single : value.real;
    if (!has_microsoft_operators(runtime))
        return real;
    double number = kind == KIND_SINGLE ? real : packed_cut(real);
    bool loses = real == 0 ? signbit(real) : kind == KIND_DOUBLE && packed_from(number) != real;
    return double_of_bits(bits_of_double(number) | loses);
}

double slot_number(const Machine *machine, int slot) {
    return number_of_value(machine->runtime, slot_value(machine, slot),
                           slot_about(machine, slot).kind);
}

Value whole_of_value(const Runtime *runtime, Value value, Kind kind) {
    return kind == KIND_SINGLE ? (Value){.integer = (int32_t)value.single}
                               : (Value){.wide = (int64_t)double_meant(runtime, value.real)};
}

Value value_of_whole(const Runtime *runtime, Value whole, Kind kind) {
    return kind == KIND_SINGLE ? (Value){.single = (float)whole.integer}
                               : (Value){.real = double_held(runtime, (double)whole.wide)};
}

int slots_count(const Machine *machine) {
    int last_tag = loop_tag(machine->code->statements.count, TYPE_SINGLE);
    return loop_slot(machine->runtime, last_tag, true);
}
