// Each line is a string for PLAY. A fourth and a fifth are the variables A$ and B$. What they play
// goes through the synthesiser.
#include <string.h>

#include "cli/options.h"
#include "fuzz.h"
#include "pc/hardware.h"
#include "pc/tune.h"
#include "runtime/string.h"

enum { MOST_COMMANDS = 10000, SAMPLES = 2000 };

typedef struct {
    Runtime *runtime;
    String texts[TONE_VOICES];
    int commands;
} Case;

static void play(void *context) {
    Case *it = context;
    tune_play(
        it->runtime,
        (Value[]){{.string = it->texts}, {.string = it->texts + 1}, {.string = it->texts + 2}});
}

// Tunes that call each other can go on for ages, as they may.
static ConsoleStatus lose_patience(void *context) {
    Case *it = context;
    return ++it->commands > MOST_COMMANDS ? CONSOLE_BREAK : CONSOLE_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Workspace *workspace = workspace_new(
        &(Settings){.sound = "unwritten",
                    .runtime = {.clock = "1989-11-01 12:00:00", .memory_limit = 1 << 24},
                    .input = -1,
                    .output = -1});
    Runtime *runtime = workspace->runtime;
    Case it = {.runtime = runtime};
    InputSource source = runtime->console->source;
    runtime->console->source = (InputSource){.context = &it, .attend = lose_patience};
    for (int i = 0; i < TONE_VOICES + 2 && length; i++) {
        const uint8_t *end = memchr(bytes, '\n', length);
        size_t size = end ? (size_t)(end - bytes) : length;
        String *text = &it.texts[i % TONE_VOICES];
        if (i >= TONE_VOICES) {
            int slot = gw_variable_slot(&runtime->variables, i == TONE_VOICES ? "A$" : "B$", false);
            text = runtime->variables.values.items[slot].string;
        }
        string_set(runtime, text, (const char *)bytes, (int)MIN(size, UINT8_MAX));
        bytes += size + (end != NULL);
        length -= size + (end != NULL);
    }
    runtime_protect(runtime, play, &it);
    synthesiser_render(&workspace->wav.synthesiser, (int16_t[SAMPLES]){0}, SAMPLES);
    for (int i = 0; i < TONE_VOICES; i++)
        string_free(runtime, &it.texts[i]);
    runtime->console->source = source;
    workspace_free(workspace);
    return 0;
}
