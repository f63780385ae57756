#include "workspace/workspace.h"

#include <stdlib.h>
#include <string.h>

#include "io/devices.h"
#include "native/native.h"
#include "pc/events.h"
#include "pc/hardware.h"
#include "syntax/parse.h"
#include "workspace/platform.h"

static Listener choose_listener(Workspace *workspace) {
    if (workspace->settings.sound)
        return wav_listener(&workspace->wav);
    if (workspace->settings.is_muted)
        return (Listener){0};
    return loudspeaker_listener(workspace->loudspeaker = loudspeaker_new(workspace->host));
}

Workspace *workspace_new(const Settings *settings) {
    Workspace *workspace = allocate(1, sizeof *workspace);
    workspace->settings = *settings;
    codepage_init(&workspace->codepage);
    workspace->host = host_new(&workspace->codepage, settings->input, settings->output);
    workspace->host->terminal.is_muted = settings->is_muted;
    workspace->runtime = platform_new_runtime(workspace->host->console, &settings->runtime);
    workspace->runtime->hardware->sound.listener = choose_listener(workspace);
    workspace->machine = (Machine){.runtime = workspace->runtime};
    pace_init(&workspace->pace, settings->speed, workspace->host, &workspace->machine);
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
    loudspeaker_free(workspace->loudspeaker);
    synthesiser_free(&workspace->wav.synthesiser);
    host_free(workspace->host);
    free(workspace);
}

void workspace_drop_code(Workspace *workspace) {
    pace_forget(&workspace->pace);
    native_forget(workspace->native);
    compiler_free(workspace->compiler);
    workspace->compiler = NULL;
    workspace->machine.code = NULL;
    workspace->runtime->data.count = 0;
    program_free(&workspace->program);
}

void workspace_clear(Workspace *workspace, const bool *kept_slots) {
    workspace->runtime->dialect = workspace->listing.dialect;
    runtime_clear(workspace->runtime, kept_slots);
    events_reset(workspace->runtime->events);
    sound_stop(workspace->runtime);
    hardware_reset(workspace->runtime);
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
    runtime->console->skips_after_full_row = runtime->dialect->skips_after_full_row;
    runtime->console->joins_cr_lf = runtime->dialect->joins_cr_lf;
    runtime->data.items = program->data.items;
    runtime->data.count = program->data.count;
}

static bool wants_watching(const Workspace *workspace) {
    return workspace->machine.tracing || pace_wants_watching(&workspace->pace);
}

static const Code *compile_afresh(Workspace *workspace) {
    pace_prepare(&workspace->pace, &workspace->program);
    workspace->pace.needs_compiling = false;
    CompileOptions options = {
        .optimize = !workspace->settings.unoptimized,
        .watch = wants_watching(workspace),
        .triggers = workspace->pace.speed == SPEED_AUTO ? &workspace->pace.triggers : NULL};
    memcpy(workspace->compiled_types, workspace->runtime->variables.default_types,
           sizeof workspace->compiled_types);
    workspace->compiler = compiler_new(&workspace->program, workspace->runtime, options);
    return compiler_update(workspace->compiler);
}

static void workspace_compile(Workspace *workspace) {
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
        !workspace->pace.needs_compiling && (old->watched || !wants_watching(workspace)))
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

void workspace_set_speed(Workspace *workspace, double speed) {
    pace_set_speed(&workspace->pace, speed);
    workspace->runtime->address = 0;
    if (!workspace->compiler)
        return;
    const Code *code = workspace->machine.code;
    int waiting = workspace->continue_address;
    pace_prepare(&workspace->pace, &workspace->program);
    if (waiting == NO_ADDRESS || !code->watched ||
        pace_may_stop_at(&workspace->pace, code->origins.items[waiting].statement))
        workspace_refresh_code(workspace);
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
        while (machine_run(&workspace->machine) == HALT_RECOMPILE)
            workspace_refresh_code(workspace);
        if (workspace->runtime->halt != HALT_REQUEST)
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

static Outcome workspace_run_from(Workspace *workspace, int address) {
    Runtime *runtime = workspace->runtime;
    if (workspace_has_mistakes(workspace))
        return OUTCOME_MISTAKES;
    runtime->address = address;
    runtime_wake(runtime);
    pace_start(&workspace->pace);
    for (; workspace->program.overflows; workspace->program.overflows--)
        console_notice(runtime->console, error_wording(ERROR_OVERFLOW));
    Outcome outcome = run_machine(workspace);
    if (outcome == OUTCOME_INTERRUPTED)
        sound_stop(runtime);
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

// Direct statements: lines that run at once, beside a program that may be waiting for CONT.

// The IBasic subs that the run stopped in, the innermost first.
static IntList open_subs(const Workspace *workspace) {
    const Machine *machine = &workspace->machine;
    IntList subs = {0};
    bool *seen = allocate(workspace->program.subs.count + 1, sizeof *seen);
    for (const Frame *frame = machine->stack.top;
         workspace->program.subs.count && frame != machine->stack.bottom; frame--) {
        if (frame->tag != FRAME_BOTTOM)
            continue;
        const Instruction *call = &machine->code->instructions.items[frame->resume - 1];
        if (!seen[call->d])
            LIST_PUSH(subs, call->d);
        seen[call->d] = true;
        frame -= call->b;
    }
    free(seen);
    return subs;
}

// Earlier direct statements are compiled only for the variables that they made. Their calls must
// not go on fixing the types of parameters.
static void forget_earlier_calls(Program *program, int first_new) {
    for (Statement *statement = program->statements.items;
         statement < program->statements.items + first_new; statement++)
        while (statement->where.line >= program->stored_lines && statement->actions &&
               statement->actions->kind == NODE_CALL)
            statement->actions = statement->actions->next;
}

static void compile_direct(Workspace *workspace, const Dialect *dialect, int first_statement) {
    IntList subs = dialect->has_subs ? open_subs(workspace) : (IntList){0};
    bool is_waiting = subs.count || workspace->continue_address != NO_ADDRESS;
    native_forget(workspace->native);
    // A parameter may take its type from this call, so the subs are compiled again if they can be.
    if (dialect->has_subs && workspace->program.subs.count && !is_waiting) {
        forget_earlier_calls(&workspace->program, first_statement);
        workspace_compile(workspace);
    } else {
        compiler_add_direct(workspace->compiler, dialect, &subs);
    }
    LIST_FREE(subs);
}

static void note_way_out(Node *node, void *context) {
    bool *has_way_out = context;
    *has_way_out |= node->kind == NODE_LINE || node->kind == NODE_RETURN ||
                    node->kind == NODE_RESUME ||
                    (node->kind == NODE_NEXT && node->target == NO_TARGET) ||
                    (node->kind == NODE_CALL &&
                     (node->keyword == KEYWORD_CONT || node->keyword == KEYWORD_ERROR));
}

static bool leads_into_program(const Program *program, int first_statement) {
    bool has_way_out = false;
    for (int i = first_statement; i < program->statements.count; i++)
        node_walk(program->statements.items[i].actions, note_way_out, &has_way_out);
    return has_way_out;
}

// The program's traps must not swallow a typo or a failed SAVE, and are off as in a handler.
static Outcome run_aside(Workspace *workspace, int address) {
    Runtime *runtime = workspace->runtime;
    Stack *stack = &workspace->machine.stack;
    ptrdiff_t depth = stack->top - stack->bottom;
    Runtime before = *runtime;
    int clearings = workspace->clearings, continue_address = workspace->continue_address;
    runtime->in_handler = true;
    Outcome outcome = workspace_run_from(workspace, address);
    if (clearings != workspace->clearings)
        return outcome;
    runtime->in_handler = before.in_handler;
    if (before.in_handler) {
        runtime->error_number = before.error_number;
        runtime->error_line = before.error_line;
    }
    if (workspace->continue_address == continue_address && stack->top - stack->bottom > depth)
        stack->top = stack->bottom + depth;
    return outcome;
}

Outcome workspace_run_direct(Workspace *workspace, const Listing *typed) {
    Program *program = &workspace->program;
    workspace_code(workspace);
    workspace->unit_line = program->source.lines.count;
    int statement = parse_direct(program, typed);
    pace_prepare(&workspace->pace, program);
    compile_direct(workspace, typed->dialect, statement);
    int address = workspace->machine.code->statements.items[statement].address;
    if (!leads_into_program(program, statement))
        return run_aside(workspace, address);
    return workspace_run_from(workspace, address);
}

void workspace_redefined(Workspace *workspace) {
    if (workspace->compiler) {
        workspace->earlier_direct = listing_copy(&workspace->program.source);
        listing_remove(&workspace->earlier_direct, 0, workspace->program.stored_lines);
    }
    workspace_drop_code(workspace);
    stack_clear(&workspace->machine.stack);
    workspace->continue_address = NO_ADDRESS;
    workspace->unsaved = true;
    workspace->edits++;
}
