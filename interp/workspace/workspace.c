#include "workspace/workspace.h"

#include <stdlib.h>
#include <string.h>

#include "io/devices.h"
#include "native/native.h"
#include "pc/events.h"
#include "pc/hardware.h"
#include "syntax/parse.h"
#include "workspace/platform.h"

Workspace *workspace_new(const Settings *settings) {
    Workspace *workspace = allocate(1, sizeof *workspace);
    workspace->settings = *settings;
    codepage_init(&workspace->codepage);
    workspace->host = host_new(&workspace->codepage, settings->input, settings->output);
    workspace->runtime = platform_new_runtime(workspace->host->console, &settings->runtime);
    workspace->machine = (Machine){.runtime = workspace->runtime, .speed = settings->speed};
    if (settings->engine != ENGINE_VM &&
        (workspace->native = native_new(settings->engine == ENGINE_NATIVE)))
        workspace->machine.accelerator = native_accelerator(workspace->native);
    workspace->listing =
        (Listing){.dialect = settings->dialect ? settings->dialect : &dialect_lenient,
                  .codepage = &workspace->codepage};
    workspace->continue_address = NO_ADDRESS;
    return workspace;
}

void workspace_free(Workspace *workspace) {
    workspace_drop_code(workspace);
    listing_clear(&workspace->earlier_direct);
    listing_clear(&workspace->listing);
    native_free(workspace->native);
    stack_free(&workspace->machine.stack, workspace->runtime);
    platform_free_runtime(workspace->runtime);
    host_free(workspace->host);
    free(workspace);
}

void workspace_drop_code(Workspace *workspace) {
    native_forget(workspace->native);
    compiler_free(workspace->compiler);
    workspace->compiler = NULL;
    workspace->machine.code = NULL;
    workspace->runtime->data.count = 0;
    program_free(&workspace->program);
}

void workspace_clear(Workspace *workspace, const bool *kept_slots) {
    runtime_clear(workspace->runtime, kept_slots);
    events_reset(workspace->runtime->events);
    hardware_reset(workspace->runtime->hardware);
    stack_clear(&workspace->machine.stack);
    workspace->clearings++;
    workspace->continue_address = NO_ADDRESS;
}

void workspace_edited(Workspace *workspace) {
    workspace_drop_code(workspace);
    workspace_clear(workspace, NULL);
    listing_clear(&workspace->earlier_direct);
    workspace->unsaved = workspace->listing.lines.count > 0;
    workspace->edits++;
}

void workspace_replace(Workspace *workspace, Listing *listing) {
    if (workspace->unsaved && workspace->rescue)
        workspace->rescue(workspace->rescue_context);
    listing_clear(&workspace->listing);
    if (listing)
        workspace->listing = *listing;
    if (workspace->numbers_all_lines && !workspace->listing.dialect->numbered_lines)
        number_lines(&workspace->listing);
    workspace_edited(workspace);
    workspace->unsaved = false;
}

static void parse(Workspace *workspace) {
    Program *program = &workspace->program;
    Runtime *runtime = workspace->runtime;
    *program = parse_listing(&workspace->listing);
    runtime->dialect = workspace->listing.dialect;
    runtime->console->wraps = runtime->dialect->wraps_lines;
    runtime->data.items = program->data.items;
    runtime->data.count = program->data.count;
}

static bool wants_watching(const Workspace *workspace) {
    return workspace->machine.tracing || workspace->settings.speed > 0;
}

static const Code *compile_afresh(Workspace *workspace) {
    CompileOptions options = {.optimize = !workspace->settings.unoptimized,
                              .watch = wants_watching(workspace)};
    memcpy(workspace->compiled_types, workspace->runtime->variables.default_types,
           sizeof workspace->compiled_types);
    workspace->compiler = compiler_new(&workspace->program, workspace->runtime, options);
    return compiler_update(workspace->compiler);
}

void workspace_compile(Workspace *workspace) {
    native_forget(workspace->native);
    compiler_free(workspace->compiler);
    workspace->machine.code = compile_afresh(workspace);
}

const Code *workspace_code(Workspace *workspace) {
    if (!workspace->compiler) {
        parse(workspace);
        if (workspace->earlier_direct.lines.count) // not to be run again, only to give their types
            parse_direct(&workspace->program, &workspace->earlier_direct);
        listing_clear(&workspace->earlier_direct);
        workspace_compile(workspace);
    }
    return workspace->machine.code;
}

void workspace_refresh_code(Workspace *workspace) {
    const Code *old = workspace->machine.code;
    Compiler *old_compiler = workspace->compiler;
    Runtime *runtime = workspace->runtime;
    if (!memcmp(workspace->compiled_types, runtime->variables.default_types,
                sizeof workspace->compiled_types) &&
        (old->watched || !wants_watching(workspace)))
        return;
    if (runtime->dialect->has_subs &&
        workspace->machine.stack.top != workspace->machine.stack.bottom)
        return; // a sub returns to the middle of a statement, which other code has no place for
    const Code *code = compile_afresh(workspace);
    runtime->address = code_same_place(old, runtime->address, code);
    if (workspace->continue_address != NO_ADDRESS)
        workspace->continue_address = code_same_place(old, workspace->continue_address, code);
    machine_replace_code(&workspace->machine, code);
    native_forget(workspace->native);
    compiler_free(old_compiler);
}

bool workspace_has_mistakes(const Workspace *workspace) {
    if (!workspace->listing.dialect->errors_wait)
        LIST_EACH (CodeFault, fault, workspace->machine.code->faults)
            if (!workspace->unit_line || fault->where.line >= workspace->unit_line)
                return true;
    return false;
}

typedef struct {
    Workspace *workspace;
    Outcome outcome;
} Attempt;

static void attempt_request(void *context) {
    Attempt *attempt = context;
    attempt->outcome = perform_request(attempt->workspace);
}

static Outcome outcome_of_halt(Workspace *workspace) {
    Runtime *runtime = workspace->runtime;
    Origin origin = machine_origin(&workspace->machine);
    bool in_program = origin.where.line < workspace->program.stored_lines;
    switch (runtime->halt) {
    case HALT_ERROR:
        runtime->in_handler = false;
        if (in_program)
            workspace->continue_address = NO_ADDRESS;
        return OUTCOME_FAILED;
    case HALT_IDLE: return OUTCOME_ENDED;
    case HALT_NO_INPUT:
    case HALT_BREAK:
        if (in_program)
            workspace->continue_address =
                workspace->machine.code->statements.items[origin.statement].address;
        return runtime->halt == HALT_BREAK ? OUTCOME_INTERRUPTED : OUTCOME_NO_INPUT;
    default: return OUTCOME_TERMINATED;
    }
}

static Outcome run_machine(Workspace *workspace) {
    Attempt attempt = {workspace, OUTCOME_RUNNING};
    while (attempt.outcome == OUTCOME_RUNNING) {
        if (machine_run(&workspace->machine) != HALT_REQUEST)
            return outcome_of_halt(workspace);
        if (!runtime_protect(workspace->runtime, attempt_request, &attempt) &&
            !(workspace->runtime->halt == HALT_ERROR && machine_trap(&workspace->machine)))
            return outcome_of_halt(workspace);
    }
    return attempt.outcome;
}

static void flush_files(void *runtime) {
    devices_flush(runtime);
}

Outcome workspace_run_from(Workspace *workspace, int address) {
    Runtime *runtime = workspace->runtime;
    if (workspace_has_mistakes(workspace))
        return OUTCOME_MISTAKES;
    runtime->address = address;
    runtime_wake(runtime);
    for (; workspace->program.overflows; workspace->program.overflows--)
        console_notice(runtime->console, error_wording(ERROR_OVERFLOW));
    Outcome outcome = run_machine(workspace);
    Fault fault = runtime->fault;
    if (!runtime_protect(runtime, flush_files, runtime) && outcome != OUTCOME_FAILED)
        outcome = OUTCOME_FAILED;
    else
        runtime->fault = fault;
    host_end_run(workspace->host);
    return workspace->host->stream.error ? OUTCOME_TERMINATED : outcome;
}

static void close_files(void *runtime) {
    devices_close_all(runtime);
}

bool workspace_close_files(Workspace *workspace) {
    return runtime_protect(workspace->runtime, close_files, workspace->runtime);
}

Outcome workspace_run(Workspace *workspace) {
    listing_clear(&workspace->earlier_direct);
    if (workspace->program.source.lines.count > workspace->program.stored_lines)
        workspace_drop_code(workspace); // what direct statements declared must not reach the run
    workspace_clear(workspace, NULL);
    workspace->unit_line = workspace->runtime->address = 0;
    workspace_code(workspace);
    workspace_refresh_code(workspace);
    if (!workspace_close_files(workspace))
        return OUTCOME_FAILED;
    return workspace_run_from(workspace, 0);
}
