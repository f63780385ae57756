#include "workspace/requests.h"

#include <string.h>

#include "io/devices.h"
#include "pc/draw.h"
#include "pc/tune.h"
#include "runtime/builtins.h"

Outcome go_on(Workspace *workspace) {
    workspace->runtime->address++;
    workspace_refresh_code(workspace);
    return OUTCOME_RUNNING;
}

Outcome start_at(Workspace *workspace, int statement) {
    workspace->runtime->address = workspace_code(workspace)->statements.items[statement].address;
    workspace->unit_line = 0;
    workspace_refresh_code(workspace);
    return workspace_has_mistakes(workspace) ? OUTCOME_MISTAKES : OUTCOME_RUNNING;
}

Outcome end_after_edit(Workspace *workspace) {
    workspace_edited(workspace);
    return OUTCOME_ENDED;
}

static void allow_continuing(Workspace *workspace) {
    if (machine_origin(&workspace->machine).where.line < workspace->program.stored_lines)
        workspace->continue_address = workspace->runtime->address + 1;
}

static void forbid_continuing(Workspace *workspace) {
    workspace->continue_address = NO_ADDRESS;
    stack_clear(&workspace->machine.stack);
}

#define REQUEST(name) \
    static Outcome name(Workspace *workspace, __attribute__((unused)) const Value *args)

REQUEST(end) {
    devices_close_all(workspace->runtime);
    workspace->runtime->in_handler = false;
    if (workspace->runtime->dialect->continues_after_end)
        allow_continuing(workspace);
    else
        forbid_continuing(workspace);
    return OUTCOME_ENDED;
}

REQUEST(stop) {
    allow_continuing(workspace);
    return OUTCOME_STOPPED;
}

REQUEST(end_program) {
    if (workspace->runtime->in_handler)
        runtime_raise(workspace->runtime, ERROR_NO_RESUME,
                      "the program ends inside its error handler");
    forbid_continuing(workspace);
    devices_close_all(workspace->runtime);
    return OUTCOME_ENDED;
}

REQUEST(end_direct) {
    (void)workspace;
    return OUTCOME_ENDED;
}

REQUEST(leave) {
    devices_close_all(workspace->runtime);
    return OUTCOME_SYSTEM;
}

REQUEST(edit) {
    (void)workspace;
    return OUTCOME_EDITING;
}

REQUEST(cont) {
    if (workspace->continue_address == NO_ADDRESS)
        runtime_raise(workspace->runtime, ERROR_CANNOT_CONTINUE,
                      "no run is waiting; an error, its end or an edit rules that out");
    workspace->runtime->address = workspace->continue_address;
    workspace->continue_address = NO_ADDRESS;
    return OUTCOME_RUNNING;
}

REQUEST(def_type) {
    variables_set_default_type(&workspace->runtime->variables, args[1].wide, (Type)args[0].integer);
    return go_on(workspace);
}

// Its arguments size the original's memory, which has no meaning here.
REQUEST(clear) {
    devices_close_all(workspace->runtime);
    uint32_t seed = workspace->runtime->random_seed;
    workspace_clear(workspace, NULL);
    if (workspace->runtime->dialect->generator.outlasts_clear)
        workspace->runtime->random_seed = seed;
    return go_on(workspace);
}

REQUEST(run_from) {
    int statement = args[0].integer;
    if (statement == NO_TARGET)
        runtime_raise(workspace->runtime, ERROR_UNDEFINED_LINE, "there is no line 0");
    devices_close_all(workspace->runtime);
    workspace_clear(workspace, NULL);
    return start_at(workspace, statement);
}

REQUEST(new_program) {
    devices_close_all(workspace->runtime);
    workspace->machine.tracing = false;
    workspace_replace(workspace, NULL);
    return OUTCOME_ENDED;
}

REQUEST(draw) {
    draw_run(workspace->runtime, args[0].string);
    return go_on(workspace);
}

REQUEST(play) {
    tune_play(workspace->runtime, args);
    return go_on(workspace);
}

REQUEST(trace) {
    workspace->machine.tracing = workspace->machine.request->keyword == KEYWORD_TRON;
    return go_on(workspace);
}

static Request *const requests[KEYWORD_COUNT] = {
    [KEYWORD_END] = end,
    [KEYWORD_STOP] = stop,
    [HIDDEN_END_PROGRAM] = end_program,
    [HIDDEN_END_DIRECT] = end_direct,
    [KEYWORD_SYSTEM] = leave,
    [KEYWORD_CONT] = cont,
    [HIDDEN_DEF_TYPE] = def_type,
    [KEYWORD_CLEAR] = clear,
    [HIDDEN_RUN_FROM] = run_from,
    [KEYWORD_NEW] = new_program,
    [HIDDEN_PLAY_TUNE] = play,
    [KEYWORD_DRAW] = draw,
    [KEYWORD_TRON] = trace,
    [KEYWORD_TROFF] = trace,
    [KEYWORD_RUN] = request_run,
    [KEYWORD_LOAD] = request_load,
    [KEYWORD_MERGE] = request_merge,
    [KEYWORD_CHAIN] = request_chain,
    [KEYWORD_SAVE] = request_save,
    [KEYWORD_LIST] = request_list,
    [KEYWORD_LLIST] = request_llist,
    [KEYWORD_DELETE] = request_delete,
    [KEYWORD_RENUM] = request_renum,
    [KEYWORD_AUTO] = edit,
    [KEYWORD_EDIT] = edit,
};

Outcome perform_request(Workspace *workspace) {
    Value *passed = workspace->runtime->variables.values.items;
    Signature signature = signature_of(workspace->machine.request);
    for (int i = 0; i < signature.most; i++)
        if (signature.letters[i] == 'l' && passed[i].wide == CURRENT_LINE)
            passed[i].wide = workspace->runtime->current_line;
    Value arguments[ARGUMENT_LIMIT]; // the slots move when code is compiled
    memcpy(arguments, passed, sizeof arguments);
    return requests[workspace->machine.request->keyword](workspace, arguments);
}
