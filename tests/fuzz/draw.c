// The first byte chooses a mode and a view. Then a line is a string for DRAW, and two more are the
// variables A$ and B$. Those also serve as a tile and a background for PAINT.
#include <string.h>

#include "cli/options.h"
#include "fuzz.h"
#include "pc/canvas.h"
#include "pc/console.h"
#include "pc/draw.h"
#include "pc/paint.h"
#include "runtime/string.h"

enum { MOST_CALLS = 20 };

typedef struct {
    Runtime *runtime;
    String commands;
    int calls;
} Case;

static void draw(void *context) {
    Case *it = context;
    draw_run(it->runtime, &it->commands);
}

// Strings that call each other can go on for ages, as they may.
static ConsoleStatus lose_patience(void *context) {
    Case *it = context;
    return ++it->calls > MOST_CALLS ? CONSOLE_BREAK : CONSOLE_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const VideoMode *mode = length ? video_mode_find(*bytes % 16, 0) : NULL;
    if (!mode)
        return 0;
    Workspace *workspace =
        workspace_new(&(Settings){.runtime.memory_limit = 1 << 24, .input = -1, .output = -1});
    Runtime *runtime = workspace->runtime;
    Screen *screen = &runtime->console->screen;
    screen_reset(screen, mode);
    if (*bytes & 16)
        canvas_set_view(screen, &(Area){*bytes >> 5, 3, 90 + (*bytes >> 5), 70}, *bytes & 32);
    Case it = {.runtime = runtime};
    InputSource source = runtime->console->source;
    runtime->console->source = (InputSource){.context = &it, .attend = lose_patience};
    String *texts[] = {&it.commands, NULL, NULL};
    const uint8_t *at = bytes + 1, *end = bytes + length;
    for (int i = 0; i < COUNT_OF(texts); i++) {
        if (i) {
            int slot = gw_variable_slot(&runtime->variables, i == 1 ? "A$" : "B$", false);
            texts[i] = runtime->variables.values.items[slot].string;
        }
        const uint8_t *stop = memchr(at, '\n', end - at);
        string_set(runtime, texts[i], (const char *)at, MIN((stop ? stop : end) - at, UINT8_MAX));
        at = stop ? stop + 1 : end;
    }
    runtime_protect(runtime, draw, &it);
    if (texts[1]->length)
        paint_fill(screen, screen->canvas.last, 1, texts[1], texts[2]->length ? texts[2] : NULL);
    string_free(runtime, &it.commands);
    runtime->console->source = source;
    workspace_free(workspace);
    return 0;
}
