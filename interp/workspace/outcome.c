// Says how a run ended.
#include <stdio.h>
#include <string.h>

#include "workspace/workspace.h"

static const char *with_line_number(Arena *arena, const Program *program, const char *words,
                                    Position where) {
    int number = program_line_number(program, where);
    return number == NO_NUMBER ? words : arena_format(arena, "%s in %d", words, number);
}

const char *fault_message(Arena *arena, const Program *program, ErrorCode error, const char *cause,
                          Position where) {
    const char *message = with_line_number(
        arena, program, dialect_error_wording(program->source.dialect, error), where);
    return cause && *cause ? arena_format(arena, "%s: %s", message, cause) : message;
}

static void add_fault(const Workspace *workspace, ErrorCode error, const char *cause,
                      Position where, Diagnostics *found) {
    diagnose(found, SEVERITY_ERROR, where, "%s",
             fault_message(&found->texts, &workspace->program, error, cause, where));
}

const char *line_name(Arena *arena, const Listing *listing, int index) {
    const Line *line = &listing->lines.items[index];
    if (line->number != NO_NUMBER)
        return arena_format(arena, "%d", line->number);
    if (line->file_column)
        return arena_format(arena, "%d of the restored listing", index + 1);
    return arena_format(arena, "%d", line->file_line ? line->file_line : index + 1);
}

static void report_break(const Workspace *workspace, Arena *arena) {
    int index = machine_origin(&workspace->machine).where.line;
    const Listing *source = &workspace->program.source;
    if (index < 0 || index >= workspace->program.stored_lines)
        fputs("Break\n", stderr);
    else
        fprintf(stderr, "Break in %s%s\n",
                source->lines.items[index].number == NO_NUMBER ? "line " : "",
                line_name(arena, source, index));
}

int report_lost_output(int cause) {
    fprintf(stderr, "typein: cannot write the output: %s\n", strerror(cause));
    return STATUS_FAILED;
}

static int report_termination(const Workspace *workspace) {
    int signal = workspace->host->final_signal;
    return signal ? 128 + signal : report_lost_output(workspace->host->stream.error);
}

static int explain(const Workspace *workspace, Outcome outcome, Diagnostics *found) {
    const Code *code = workspace->machine.code;
    const Fault *fault = &workspace->runtime->fault;
    switch (outcome) {
    case OUTCOME_STOPPED: report_break(workspace, &found->texts); return STATUS_OK;
    case OUTCOME_INTERRUPTED:
        report_break(workspace, &found->texts);
        return workspace->host->window_was_closed ? STATUS_OK : STATUS_INTERRUPTED;
    case OUTCOME_TERMINATED: return report_termination(workspace);
    case OUTCOME_FAILED:
        add_fault(workspace, fault->code, fault->cause, fault->where, found);
        workspace->settings.tools.add_hints(&workspace->program, fault->code, found);
        return STATUS_FAILED;
    case OUTCOME_MISTAKES:
        LIST_EACH (CodeFault, each, code->faults)
            if (!workspace->unit_line || each->where.line >= workspace->unit_line)
                add_fault(workspace, each->error, each->cause, each->where, found);
        diagnostics_sort(found, 0);
        workspace->settings.tools.add_hints(&workspace->program, ERROR_NONE, found);
        return STATUS_FAILED;
    case OUTCOME_EDITING:
        add_fault(workspace, ERROR_ILLEGAL_CALL, "this command works only at the prompt",
                  machine_origin(&workspace->machine).where, found);
        return STATUS_FAILED;
    case OUTCOME_NO_INPUT: {
        Position where = machine_origin(&workspace->machine).where;
        diagnose(found, SEVERITY_ERROR, where,
                 "%s: the program waits for an answer, but its input has ended",
                 with_line_number(&found->texts, &workspace->program, "No more input", where));
        return STATUS_NO_INPUT;
    }
    default: return STATUS_OK;
    }
}

// The program may have gone wrong, or left without a word, for the lack of it.
static void report_swallowed(Runtime *runtime, Outcome outcome) {
    const Fault *fault = &runtime->swallowed;
    bool is_said = outcome == OUTCOME_FAILED && !strcmp(fault->cause, runtime->fault.cause);
    if (fault->code && !is_said && runtime->swallowed_line >= 0)
        fprintf(stderr, "typein: ON ERROR caught this in line %d: %s\n", runtime->swallowed_line,
                fault->cause);
    runtime->swallowed.code = ERROR_NONE;
}

int workspace_report(Workspace *workspace, Outcome outcome) {
    Diagnostics found = {0};
    int status = explain(workspace, outcome, &found);
    report_diagnostics(&workspace->program.source, &found);
    report_swallowed(workspace->runtime, outcome);
    return status;
}
