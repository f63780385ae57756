#include "vm/machine.h"

#include <stdio.h>

enum { DIRECT_LINE_NUMBER = 65535 };

Origin machine_origin(const Machine *machine) {
    return machine->code->origins.items[machine->runtime->address];
}

static int address_of(const Machine *machine, int statement) {
    return machine->code->statements.items[statement].address;
}

Halt machine_run(Machine *machine) {
    do {
        runtime_protect(machine->runtime, machine_dispatch, machine);
        if (machine->accelerator.abandon)
            machine->accelerator.abandon(machine->accelerator.context, machine);
    } while (machine->runtime->halt == HALT_ERROR && machine_trap(machine));
    return machine->runtime->halt;
}

void machine_raise(Machine *machine, const CodeFault *fault) {
    runtime_raise_fault(machine->runtime, (Fault){fault->error, .where = fault->where, fault->kind},
                        fault->cause);
}

bool machine_trap(Machine *machine) {
    Runtime *runtime = machine->runtime;
    Origin origin = machine_origin(machine);
    if (runtime->fault.where.line < 0)
        runtime->fault.where = origin.where;
    int line = runtime->fault.where.line,
        number = line < 0 ? -1 : machine->code->line_numbers.items[line];
    runtime->error_number = runtime->fault.code;
    runtime->error_line = number < 0 ? DIRECT_LINE_NUMBER : number;
    if (number >= 0)
        runtime->current_line = number;
    if (runtime->error_handler < 0 || runtime->in_handler)
        return false;
    if (runtime->fault.kind == FAULT_UNSUPPORTED && !runtime->swallowed.code) {
        runtime->swallowed = runtime->fault;
        runtime->swallowed_line = number;
    }
    runtime->in_handler = true;
    machine->failed_depth = machine->stack.top - machine->stack.bottom;
    machine->failed_statement = machine->code->statements.items[origin.statement].origin;
    runtime->address = address_of(machine, runtime->error_handler);
    return true;
}

// A sub goes on with the stack that it had. A label is in the main program, so all calls end.
static void unwind(Machine *machine, bool to_label) {
    Stack *stack = &machine->stack;
    if (!to_label && stack->top - stack->bottom > machine->failed_depth)
        stack->top = stack->bottom + machine->failed_depth;
    for (Frame *frame = stack->top; to_label && frame > stack->bottom; frame--)
        if (frame->tag == FRAME_BOTTOM) {
            frame -= machine->code->instructions.items[frame->resume - 1].b;
            stack->top = frame - 1;
        }
}

// RESUME NEXT goes by text: to the first statement after a colon, an ELSE or a line's end.
int machine_resume(Machine *machine, const Instruction *resume) {
    Runtime *runtime = machine->runtime;
    if (!runtime->in_handler) {
        runtime->error_handler = -1;
        runtime_raise(runtime, ERROR_RESUME_WITHOUT_ERROR, NULL);
    }
    runtime->in_handler = false;
    runtime->error_number = 0;
    if (runtime->dialect->has_subs)
        unwind(machine, resume->b != NO_ADDRESS);
    if (resume->b != NO_ADDRESS)
        return resume->b;
    int statement = machine->failed_statement;
    if (resume->a && statement + 1 < machine->code->statements.count)
        do
            statement++;
        while (machine->code->statements.items[statement].origin != statement);
    return address_of(machine, statement);
}

int machine_watch(Machine *machine, int statement) {
    Runtime *runtime = machine->runtime;
    machine->pacer.step(machine->pacer.context, statement);
    int handler = 0,
        event = runtime->in_handler ? -1 : runtime->platform->poll_event(runtime, &handler);
    if (event >= 0) {
        stack_grow(&machine->stack, runtime, machine->code->most_saves);
        *++machine->stack.top = (Frame){.tag = FRAME_EVENT - event, .resume = runtime->address};
        return address_of(machine, handler);
    }
    int line_number = machine->code->statements.items[statement].line_number;
    if (machine->tracing && line_number >= 0) {
        char text[16];
        snprintf(text, sizeof text, "[%d]", line_number);
        runtime->platform->print(runtime, text, false);
    }
    return runtime->address + 1;
}

void machine_replace_code(Machine *machine, const Code *code) {
    for (Frame *frame = machine->stack.top; frame != machine->stack.bottom; frame--)
        if (frame->tag <= FRAME_GOSUB)
            frame->resume = code_same_place(machine->code, frame->resume, code);
    machine->code = code;
}
