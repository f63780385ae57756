// Moves values between vregs and registers, and checks results.
#pragma once

#include "native/x86/generator.h"

Place home_of(int vreg);
// Reaches any address from the homes, or else through the scratch register.
Place fixed_place(Generator *gen, const volatile void *address, Register scratch);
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
// The same, as machine code holds it.
void store_as_held(Generator *gen, Place place, int vreg);
void store_in_home(Generator *gen, int vreg, Register value);
void reload(Generator *gen, int vreg);

// The register to work the step's result out in.
Register integer_target(const Generator *gen);
Register float_target(const Generator *gen);
// These check the step's limit, and put the value into its result's vreg.
void finish_integer(Generator *gen, Register value);
void finish_float(Generator *gen, Register value);
// For a result that has been checked.
void put_integer(Generator *gen, Register value);
void fetch_result(Generator *gen, Place place);

// The checks may use RCX.
void jump_unless_within(Generator *gen, Place value, int width, Range unchecked, Range limit,
                        int label);
void check_limit(Generator *gen, Place value, int width);
void check_float_magnitude(Generator *gen, Register value, Kind kind);
