#include "runtime/runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/builtins.h"

enum { IBASIC_DECIMALS = 2 };

static const uint32_t SEED_SCATTER = 10368889; // the golden section of the limit

Runtime *runtime_new(const Platform *platform, const RuntimeOptions *options) {
    Runtime *runtime = allocate(1, sizeof *runtime);
    *runtime = (Runtime){.dialect = &dialect_lenient, .options = *options, .platform = platform};
    for (int i = 0; i < ARGUMENT_LIMIT; i++)
        variables_slot(&runtime->variables, SLOT_ARGUMENT,
                       (char[]){'a', 'r', 'g', (char)('0' + i), '\0'}, TYPE_INT64, false);
    runtime_clear(runtime, NULL);
    runtime->seeded = options->seed;
    if (options->seed) // neighbouring states would give nearly the same first number
        runtime->random_seed = options->seed * SEED_SCATTER % SEED_LIMIT;
    return runtime;
}

void runtime_free(Runtime *runtime) {
    variables_free(runtime);
    free(runtime);
}

void runtime_clear(Runtime *runtime, const bool *kept_slots) {
    Variables *variables = &runtime->variables;
    for (int slot = 0; slot < variables->slots.count; slot++)
        if (variables->slots.items[slot].role == SLOT_VARIABLE && !(kept_slots && kept_slots[slot]))
            variables_reset(runtime, slot);
    variables->loans[0].lent = variables->loans[1].lent = 0;
    variables_set_default_type(variables, -1, TYPE_SINGLE);
    runtime->data.next = runtime->error_number = runtime->error_line = 0;
    runtime->option_base = runtime->error_handler = -1;
    runtime->in_handler = false;
    if (!runtime->options.seed) // with a seed, each RUN is a new game
        runtime->random_seed = runtime->dialect->generator.first;
    runtime->decimals = IBASIC_DECIMALS;
    runtime_wake(runtime);
}

void runtime_halt(Runtime *runtime, Halt halt) {
    runtime->halt = halt;
    longjmp(*runtime->escape, 1);
}

void runtime_raise_fault(Runtime *runtime, Fault fault, const char *cause) {
    runtime->fault = fault;
    snprintf(runtime->fault.cause, sizeof runtime->fault.cause, "%s", cause ? cause : "");
    runtime_halt(runtime, HALT_ERROR);
}

void runtime_raise_at(Runtime *runtime, Position where, ErrorCode code, const char *cause) {
    runtime_raise_fault(runtime, (Fault){.code = code, .where = where}, cause);
}

void runtime_lack(Runtime *runtime, ErrorCode code, const char *feature, ...) {
    char text[sizeof runtime->fault.cause];
    va_list arguments;
    va_start(arguments, feature);
    vsnprintf(text, sizeof text / 2, feature, arguments);
    va_end(arguments);
    size_t length = strlen(text);
    snprintf(text + length, sizeof text - length, " is not supported");
    runtime_raise_fault(runtime, (Fault){code, .where = NOWHERE, FAULT_UNSUPPORTED}, text);
}

void runtime_raise(Runtime *runtime, ErrorCode code, const char *cause, ...) {
    char text[sizeof runtime->fault.cause] = "";
    va_list arguments;
    va_start(arguments, cause);
    if (cause)
        vsnprintf(text, sizeof text, cause, arguments);
    va_end(arguments);
    runtime_raise_at(runtime, NOWHERE, code, text);
}

bool runtime_protect(Runtime *runtime, void (*task)(void *context), void *context) {
    jmp_buf escape, *outer = runtime->escape;
    runtime->escape = &escape;
    if (setjmp(escape)) {
        runtime->escape = outer;
        return false;
    }
    task(context);
    runtime->escape = outer;
    return true;
}

int runtime_require(Runtime *runtime, int value, int least, int most, const char *what) {
    if (value < least || value > most)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "%s must be from %d to %d, not %d", what, least,
                      most, value);
    return value;
}

void *runtime_resize(Runtime *runtime, void *block, size_t old_size, size_t new_size) {
    size_t others = runtime->memory_used - old_size, limit = runtime->options.memory_limit;
    if (new_size > old_size && (new_size > limit || others + new_size > limit))
        runtime_raise(runtime, ERROR_OUT_OF_MEMORY,
                      "the program needs more than the %zu MB that --memory allows", limit >> 20);
    if (!new_size) {
        free(block);
        block = NULL;
    } else if (!(block = block ? realloc(block, new_size) : calloc(new_size, 1))) {
        runtime_raise(runtime, ERROR_OUT_OF_MEMORY, "the system has no more to give");
    }
    runtime->memory_used = others + new_size;
    return block;
}

// Looks for a state that comes round again, by Brent's method. The looks grow rarer, so that they
// cost a working loop little.
bool runtime_is_idle(Runtime *runtime) {
    enum { POLLS_BEFORE_LOOKING = 40 };
    Idleness *idleness = &runtime->idleness;
    if (++idleness->polls < POLLS_BEFORE_LOOKING || idleness->polls < idleness->next_look)
        return false;
    uint64_t rest[] = {runtime->address, runtime->progress, runtime->data.next};
    uint64_t state = hash_bytes(variables_hash(&runtime->variables), rest, sizeof rest);
    if (idleness->looks && state == idleness->remembered)
        return true;
    idleness->looks++;
    if (!(idleness->looks & (idleness->looks - 1)))
        idleness->remembered = state;
    idleness->next_look =
        idleness->polls + 1 + idleness->looks / 64 * (1 + runtime->memory_used / 1024);
    return false;
}

void runtime_wake(Runtime *runtime) {
    runtime->idleness = (Idleness){0};
}
