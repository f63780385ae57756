// --stats.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "cli/commands.h"
#include "native/native.h"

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

void print_stats(const Workspace *workspace, double load_seconds, double run_seconds) {
    const Code *code = workspace->machine.code;
    fprintf(stderr, "load:     %d lines, %.2f ms\n", workspace->listing.lines.count,
            load_seconds * 1e3);
    fprintf(stderr, "bytecode: %d instructions\n", code ? code->instructions.count : 0);
    print_native_totals(workspace);
    fprintf(stderr, "run:      %.2f ms\n", run_seconds * 1e3);
    print_peak_memory();
}
