// Moves values between vregs, registers and the arguments of C functions.
#pragma once

#include "native/x86/generator.h"

Place slot_place(const Vreg *vreg);
// Reaches any address from the slots, which stay put, or else through RAX.
Place fixed_place(Generator *gen, const volatile void *address);
// Where an integer or a pointer is.
Place place_of(const Generator *gen, int vreg);
Register in_register(Generator *gen, int vreg, Register scratch);
void load_into(Generator *gen, Register reg, int vreg);
// WIDE or 0, for an integer or a whole float.
int width_for(Kind kind);
// SCALAR_SINGLE or SCALAR_DOUBLE.
int scalar_of(Kind kind);
// Where a float is. One that is held as an integer is converted into the scratch register.
Place float_place(Generator *gen, int vreg, Kind kind, Register scratch);
Register float_in_register(Generator *gen, int vreg, Kind kind, Register scratch);
void load_float_into(Generator *gen, Register reg, int vreg, Kind kind);
void convert_to_float(Generator *gen, Register reg, Place integer, Kind kind, int width);
// Writes a vreg as the VM would hold it in a slot of this kind. It may use RCX and XMM0.
void store_as(Generator *gen, Place place, int vreg, Kind kind);
// The register to work the step's result out in.
Register integer_target(const Generator *gen);
Register float_target(const Generator *gen);
// These check the step's limit, and put the value into its result's vreg.
void finish_integer(Generator *gen, Register value);
void finish_float(Generator *gen, Register value);
void fetch_result(Generator *gen, Place place);
void jump_unless_within(Generator *gen, Place value, Range unchecked, Range limit, int label);
void check_limit(Generator *gen, Place value, int width);
void check_wide_limit(Generator *gen, Place value, Range unchecked);
void check_float_magnitude(Generator *gen, Register value, Kind kind);
void reload(Generator *gen, int vreg);

typedef void CFunction(void);
// Sets RDI to the runtime, and tells that where the run is, since the call may raise.
void prepare_to_raise(Generator *gen);
// Loads an argument from memory, as the registers may hold earlier arguments by now.
void pass_vreg(Generator *gen, Register reg, int vreg);
// Calls it, and loads again what it may have spoilt.
void call_c(Generator *gen, CFunction *function);
void write_builtin(Generator *gen);
