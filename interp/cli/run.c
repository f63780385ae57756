// typein run, with --stats, --record and --dump-bytecode.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/process.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "host/host_display.h"
#include "host/library.h"
#include "host/png_file.h"
#include "host/signals.h"
#include "io/devices.h"
#include "io/paths.h"
#include "native/native.h"
#include "tools/intake/load.h"

static void print_native_totals(const Workspace *workspace) {
    NativeTotals native = workspace->native ? native_totals(workspace->native) : (NativeTotals){0};
    if (workspace->settings.engine == ENGINE_VM)
        fputs("native:   off\n", stderr);
    else if (!workspace->native || native.is_refused)
        fputs("native:   not available on this system\n", stderr);
    else
        fprintf(stderr,
                "native:   %d instructions, %zu bytes, %.2f ms "
                "(regions: %d, wrong guesses: %d, entries: %zu)\n",
                native.instructions, native.bytes, native.seconds * 1e3, native.regions,
                native.wrong_guesses, native.entries);
}

// getrusage would count the process that started this one.
static void print_peak_memory(void) {
    static const char label[] = "VmHWM:";
    Buffer status = {0};
    file_read(&status, "/proc/self/status", 1 << 16);
    const char *peak = strstr(buffer_string(&status), label);
    if (peak)
        fprintf(stderr, "memory:   %.1f MB at most\n", strtod(peak + strlen(label), NULL) / 1024);
    buffer_free(&status);
}

static void print_stats(const Workspace *workspace, double load_seconds, double run_seconds) {
    const Code *code = workspace->machine.code;
    fprintf(stderr, "load:     %d lines, %.2f ms\n", workspace->listing.lines.count,
            load_seconds * 1e3);
    fprintf(stderr, "bytecode: %d instructions\n", code ? code->instructions.count : 0);
    print_native_totals(workspace);
    fprintf(stderr, "run:      %.2f ms\n", run_seconds * 1e3);
    print_peak_memory();
}

static void dump_bytecode(Workspace *workspace, Buffer *text) {
    const Code *code = workspace_code(workspace);
    for (int address = 0, shown = -1; address < code->instructions.count; address++) {
        int line = code->origins.items[address].where.line;
        if (line >= 0 && line != shown) {
            const char *source = workspace->listing.lines.items[shown = line].text;
            source += strspn(source, " \t");
            buffer_add_string(text, "; ");
            codepage_show(&workspace->codepage, source, strlen(source), text);
            buffer_add_byte(text, '\n');
        }
        code_disassemble(code, workspace->runtime, &workspace->codepage, address, text);
    }
}

// A recording is replaced in one step, which a device does not allow.
static bool can_record(const char *path) {
    struct stat target;
    return stat(path, &target) || S_ISREG(target.st_mode) ||
           complain_of_file("write", path, "a recording needs an ordinary file");
}

static int run_recorded(Workspace *workspace, const char *path) {
    Recorder recorder;
    recorder_start(&recorder, workspace);
    Outcome outcome = workspace_run(workspace);
    recorder_stop(&recorder, workspace, outcome);
    int status = workspace_report(workspace, outcome);
    if (recorder.is_full)
        fputs("typein: the sitting was too long, and only its start is recorded\n", stderr);
    if (!output_write_recording(workspace, &recorder.recording, path) && !status)
        status = STATUS_TROUBLE;
    recording_free(&recorder.recording);
    return status;
}

bool prepare_run(const Options *options, Workspace *workspace) {
    if (options->picture && !png_file_is_possible())
        return complain_of_file("write", options->picture, PNG_MISSING);
    const char *cause = host_choose_display(workspace->host, options->display);
    if (cause)
        fprintf(stderr, "typein: cannot open a window: %s\n", cause);
    return !cause;
}

int finish_run(const Options *options, Workspace *workspace, int status) {
    if (!workspace_close_files(workspace) && !status)
        status = workspace_report(workspace, OUTCOME_FAILED);
    if (devices_printout(workspace->runtime->devices))
        fprintf(stderr, "typein: the printer's output is in %s\n",
                options->settings.runtime.printer ? options->settings.runtime.printer
                                                  : PRINTER_FILE);
    if (!options->picture && host_missed_drawing(workspace->host))
        fputs("typein: the program drew a picture; --picture FILE would save it\n", stderr);
    return outputs_write(options, workspace) || status ? status : STATUS_TROUBLE;
}

static void give_terminal_back(void *host) {
    host_end_run(host);
}

static int run(const Options *options, Workspace *workspace, double started) {
    workspace_code(workspace);
    double loaded = process_seconds();
    signals_catch();
    memory_set_cleanup(give_terminal_back, workspace->host);
    int status = options->record ? run_recorded(workspace, options->record)
                                 : workspace_report(workspace, workspace_run(workspace));
    if (options->stats)
        print_stats(workspace, loaded - started, process_seconds() - loaded);
    status = finish_run(options, workspace, status);
    if (status != STATUS_INTERRUPTED)
        host_linger(workspace->host);
    memory_set_cleanup(NULL, NULL);
    return status;
}

int command_run(const Options *options, int count, char **words) {
    (void)count;
    double started = process_seconds();
    Workspace *workspace = workspace_new(&options->settings);
    Listing listing = {.dialect = options->settings.dialect, .codepage = &workspace->codepage};
    int status = STATUS_TROUBLE;
    if (load_listing_or_complain(&listing, words[0])) {
        workspace_replace(workspace, &listing);
        if (options->dump_bytecode) {
            dump_bytecode(workspace, &options->output->unsent);
            status = STATUS_OK;
        } else if (prepare_run(options, workspace) &&
                   (!options->record || can_record(options->record))) {
            status = run(options, workspace, started);
        }
    }
    workspace_free(workspace);
    return status;
}
