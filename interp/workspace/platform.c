// Each topic keeps its rows beside its code.
#include "workspace/platform.h"

#include <stdlib.h>
#include <string.h>

#include "io/devices.h"
#include "pc/console.h"
#include "pc/events.h"
#include "pc/hardware.h"
#include "runtime/builtins.h"

// clang-format off
#define TABLES(X) \
    X(string_builtins) X(math_builtins) X(conversion_builtins) X(array_builtins) \
    X(program_builtins) X(screen_builtins) X(polling_builtins) X(clock_builtins) X(event_builtins) \
    X(hardware_builtins) X(sound_builtins) X(print_builtins) X(using_builtins) X(input_builtins) \
    X(file_builtins) X(record_builtins) X(dos_builtins) X(memory_image_builtins) X(shell_builtins) \
    X(graphics_builtins) X(variable_memory_builtins)
// clang-format on
#define DECLARE(table) extern const Builtin table[];
#define ELEMENT(table) table,

TABLES(DECLARE)
static const Builtin *const builtins[] = {TABLES(ELEMENT) NULL};

static void print(Runtime *runtime, const char *text, bool ends_line) {
    console_write(runtime->console, text, strlen(text));
    if (ends_line)
        console_newline(runtime->console);
}

static const Platform platform = {builtins,           console_attend, print,
                                  clock_read_seconds, events_poll,    events_return};

Runtime *platform_new_runtime(Console *console, const RuntimeOptions *options) {
    Runtime *runtime = runtime_new(&platform, options);
    runtime->console = console;
    runtime->clock = clock_new(options->clock);
    runtime->hardware = hardware_new();
    runtime->events = events_new();
    runtime->devices = devices_new();
    return runtime;
}

void platform_free_runtime(Runtime *runtime) {
    devices_free(runtime->devices);
    free(runtime->events);
    hardware_free(runtime->hardware);
    free(runtime->clock);
    runtime_free(runtime);
}
