// What the templates share. A template writes the machine code of one step, and mirrors that
// opcode's body in vm/dispatch.c. It may spoil registers before it leaves, but never memory.
#pragma once

#include "native/plan.h"

typedef struct {
    int label;
    int step; // whose locals it stores, or OUTSIDE
} ExitStub;

typedef struct {
    const Plan *plan;
    Anchor *anchor;
    Region *region;
    Assembler *out;
    const Step *step;     // being written; its index is its label
    LIST(ExitStub) stubs; // for each exit
} Generator;

enum { FRAME = sizeof(Frame) };

#define FIELD_AT(reg, Type, member) at(reg, (int32_t)offsetof(Type, member))
#define STRING_AT(reg, member) FIELD_AT(reg, String, member)

static inline const Cell *cell_of(const Generator *generator, int cell) {
    return &generator->plan->cells.items[cell];
}

// generate.c. These give labels.
int target_label(Generator *generator);
// Leaves the step to the VM.
int to_vm(Generator *generator);
// The same, and corrects the guess that is to blame.
int to_vm_blaming(Generator *generator, Blame blame);
// Jumps, unless the label comes next anyway.
void continue_at(Generator *generator, int label);
// Starts cold code that the hot code enters at a label.
void begin_cold(Generator *generator, int label);
void end_cold(Generator *generator, int next_label);

// cells.c
Place slot_place(const Cell *cell);
// Reaches any address from the slots, which stay put, or else through RAX.
Place fixed_place(Generator *generator, const volatile void *address);
// Where an integer or a pointer is.
Place place_of(const Generator *generator, int cell);
Register in_register(Generator *generator, int cell, Register scratch);
void load_into(Generator *generator, Register reg, int cell);
// WIDE or 0.
int width_of(const Cell *cell);
// SCALAR_SINGLE or SCALAR_DOUBLE.
int scalar_of(Kind kind);
// Where a float is. One that is held as an integer is converted into the scratch register.
Place float_place(Generator *generator, int cell, Kind kind, Register scratch);
Register float_in_register(Generator *generator, int cell, Kind kind, Register scratch);
void load_float_into(Generator *generator, Register reg, int cell, Kind kind);
void convert_to_float(Generator *generator, Register reg, Place integer, Kind kind, int width);
// Writes a cell as the VM would hold it in a slot of this kind. It may use RCX and XMM0.
void store_as(Generator *generator, Place place, int cell, Kind kind);
// The register to work the step's result out in.
Register integer_target(const Generator *generator);
Register float_target(const Generator *generator);
// These check the step's limit, and put the value into its result's cell.
void finish_integer(Generator *generator, Register value);
void finish_float(Generator *generator, Register value);
void fetch_result(Generator *generator, Place place);
void jump_unless_within(Generator *generator, Place value, Range reach, Range limit, int label);
void check_limit(Generator *generator, Place value);
void check_float_magnitude(Generator *generator, Register value, Kind kind);
void reload(Generator *generator, int cell);

// calls.c
typedef void CFunction(void);
// Sets RDI to the runtime, and tells that where the run is, since the call may raise.
void prepare_to_raise(Generator *generator);
// Loads an argument from memory, as the registers may hold earlier arguments by now.
void pass_cell(Generator *generator, Register reg, int cell);
// Calls it, and loads again what it may have spoilt.
void call_c(Generator *generator, CFunction *function);
void write_builtin(Generator *generator);

// Each returns false if the opcode is none of its own.
bool write_integer_step(Generator *generator);
bool write_float_step(Generator *generator);
bool write_array_step(Generator *generator);
bool write_string_step(Generator *generator);
bool write_control_step(Generator *generator);

// digits.c
void write_number_text(Generator *generator);
// division.c
void write_division(Generator *generator);
// floats.c. Sets the flags, and returns the condition under which the relation holds.
Condition compare_floats(Generator *generator, int left, int right, Kind kind, Relation relation);
// integers.c. The same.
Condition compare_integers(Generator *generator, int left, int right, int width, Relation relation);
// control.c. Leaves for the VM unless another frame fits on the stack.
void check_room(Generator *generator);
// loops.c
void write_for(Generator *generator);
void write_next(Generator *generator);
