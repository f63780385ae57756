// The VM's slots as the compiler reads them, and their values in the form that machine code has.
#pragma once

#include "vm/machine.h"

// The limit and the step of an open loop count as variables, and are numbered after the slots.
int loop_slot(const Runtime *runtime, int tag, bool is_step);
bool is_loop_limit(const Runtime *runtime, int slot);
// The VM's slots, and those of the loops.
int slots_count(const Machine *machine);
// These three also take a loop's slot. They serve only while no machine code runs.
Slot slot_about(const Machine *machine, int slot);
Value slot_value(const Machine *machine, int slot);
double slot_number(const Machine *machine, int slot);

double number_of_value(const Runtime *runtime, Value value, Kind kind);
// From a whole float as the VM holds it to an integer, and back.
Value whole_of_value(const Runtime *runtime, Value value, Kind kind);
Value value_of_whole(const Runtime *runtime, Value whole, Kind kind);
