// Each topic keeps its rows beside its code.
#include "workspace/platform.h"

#include <stdlib.h>
#include <string.h>

#include "io/devices.h"
#include "pc/console.h"
#include "pc/events.h"
#include "pc/hardware.h"
#include "runtime/builtins.h"

extern const Builtin string_builtins[], math_builtins[], conversion_builtins[], array_builtins[],
    program_builtins[];
extern const Builtin screen_builtins[], polling_builtins[], clock_builtins[], event_builtins[],
    hardware_builtins[], sound_builtins[], graphics_builtins[], variable_memory_builtins[];
extern const Builtin print_builtins[], using_builtins[], input_builtins[], file_builtins[],
    record_builtins[], dos_builtins[], memory_image_builtins[], shell_builtins[];

static const Builtin *const builtins[] = {
    string_builtins,
    math_builtins,
    conversion_builtins,
    array_builtins,
    program_builtins,
    screen_builtins,
    polling_builtins,
    clock_builtins,
    event_builtins,
    hardware_builtins,
    sound_builtins,
    print_builtins,
    using_builtins,
    input_builtins,
    file_builtins,
    record_builtins,
    dos_builtins,
    memory_image_builtins,
    shell_builtins,
    graphics_builtins,
    variable_memory_builtins,
    NULL,
};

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
