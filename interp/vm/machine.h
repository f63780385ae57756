// The virtual machine: runs bytecode, and owns every error and event trap.
//
// dispatch.c has one short body for each opcode. Every so many jumps it attends to signals, and
// offers its place to an accelerator, which is the native tier. An error leaves the dispatch loop
// by longjmp. The machine then goes on at the program's ON ERROR handler, or halts.
#pragma once

#include "vm/stack.h"

typedef struct Machine Machine;

enum { JUMPS_BETWEEN_CHECKS = 1000 }; // for signals

// A faster way to run some of the code. The VM offers it the start of a statement now and then.
typedef struct {
    void *context;
    // Runs from Runtime.address for as long as it can, and leaves that where the VM must go on.
    // Returns how many jumps the VM should take before its next offer.
    int (*offer)(void *context, Machine *machine);
    // Called after a raise or halt, which may have left it in mid-run.
    void (*abandon)(void *context, Machine *machine);
} Accelerator;

// Is told of each WATCH first. It may sleep, or halt the run.
typedef struct {
    void *context;
    void (*step)(void *context, int statement);
} Pacer;

struct Machine {
    Stack stack;
    Runtime *runtime;
    const Code *code;
    Accelerator accelerator; // all NULL without one
    Pacer pacer;
    const Builtin *request; // after HALT_REQUEST; its arguments are in the first slots
    int failed_statement;   // for RESUME
    ptrdiff_t failed_depth; // of the stack then
    bool tracing;
    bool is_inspected; // any variable may be looked at after a break or an error
};

// Runs from Runtime.address until something stops it. The address is then that of the instruction
// that stopped, or after a break, that of the statement to go on with.
Halt machine_run(Machine *machine);
// After HALT_ERROR: settles the fault's position, and if ON ERROR applies, goes to its handler.
bool machine_trap(Machine *machine);
// Switches to a new compilation of the same statements. Only valid between statements.
void machine_replace_code(Machine *machine, const Code *code);
// Where the current instruction came from.
Origin machine_origin(const Machine *machine);

// For the dispatch loop. Those that return an int give the address to go on at.
void machine_dispatch(void *context);
int machine_resume(Machine *machine, const Instruction *resume);
int machine_watch(Machine *machine, int statement);
noreturn void machine_raise(Machine *machine, const CodeFault *fault);
