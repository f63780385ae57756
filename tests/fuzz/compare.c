// A listing, a NUL and a printed run go through typein compare, in a folder of their own.
// The length chooses the options, and whether the listing is taken for QBasic whatever it looks
// like.
#define _XOPEN_SOURCE 700 // NOLINT: for nftw

#include <assert.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/outputs.h"
#include "fuzz.h"

enum { PATIENCE_SECONDS = 20, OPEN_FOLDERS = 8 };

static void give_up(int number) {
    (void)number;
    abort();
}

// The comparer takes over the timer by which libFuzzer would notice a hang.
static void watch_for_hang(void) {
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = give_up}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = PATIENCE_SECONDS}, NULL);
}

static char *new_file(Arena *arena, const char *folder, const char *name, const uint8_t *start,
                      const uint8_t *end) {
    char *path = arena_format(arena, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    assert(file);
    fwrite(start, 1, end - start, file);
    fclose(file);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const uint8_t *divide = memchr(bytes, '\0', length);
    if (!divide)
        return 0;
    char folder[] = "/tmp/typein-fuzz-XXXXXX";
    if (!mkdtemp(folder))
        abort();
    Arena arena = {0};
    char *words[] = {new_file(&arena, folder, "test.bas", bytes, divide),
                     new_file(&arena, folder, "test.out", divide + 1, bytes + length)};
    Options defaults;
    parse_options(&defaults, 1, words);
    Stream output = {.file = STDOUT_FILENO};
    Options options = {.output = &output,
                       .settings = {.tools = defaults.settings.tools,
                                    .dialect = length % 3 ? NULL : &dialect_qbasic,
                                    .engine = length & 1 ? ENGINE_VM : ENGINE_NATIVE,
                                    .runtime = {.clock = "1989-11-01 12:00:00",
                                                .root = folder,
                                                .holds_listing = holds_listing,
                                                .memory_limit = 1 << 24}},
                       .exact = length & 2,
                       .within = length & 4,
                       .partial = length & 8,
                       .ignore_case = length & 16,
                       .timeout = 0.05};
    watch_for_hang();
    command_compare(&options, COUNT_OF(words), words);
    buffer_free(&output.unsent);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    arena_free(&arena);
    return 0;
}
