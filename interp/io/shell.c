// SHELL and ENVIRON. A listing reaches the user's commands and settings only with --allow-shell.
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/unicode.h"
#include "io/devices.h"
#include "io/paths.h"
#include "pc/console.h"
#include "runtime/builtins.h"
#include "runtime/string.h"

enum { SETTINGS_LIMIT = 1000 };

extern char **environ;

// Each setting reads NAME=value.
static Texts *environment(Runtime *runtime) {
    Devices *devices = runtime->devices;
    if (!devices->has_environment && runtime->options.allow_shell)
        for (char **setting = environ; *setting; setting++)
            LIST_PUSH(devices->environment, copy_string(*setting));
    devices->has_environment = true;
    return &devices->environment;
}

static char **find_setting(Runtime *runtime, const char *name, size_t length) {
    Texts *settings = environment(runtime);
    LIST_EACH (char *, setting, *settings)
        if (strcspn(*setting, "=") == length && !strncasecmp(*setting, name, length))
            return setting;
    return NULL;
}

static void return_text(Runtime *runtime, String *result, const char *text) {
    string_set(runtime, result, text,
               (int64_t)strnlen(text, (size_t)runtime->dialect->string_limit));
}

BUILTIN(setting_by_name) {
    const String *name = args[0].string;
    if (!name->length)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the name is empty");
    char **setting = find_setting(runtime, name->text, (size_t)name->length);
    const char *equals = setting ? strchr(*setting, '=') : NULL;
    return_text(runtime, result->string, equals ? equals + 1 : "");
}

BUILTIN(setting_by_number) {
    int number = runtime_require(runtime, args[0].integer, 1, 255, "the setting's number");
    const Texts *settings = environment(runtime);
    return_text(runtime, result->string,
                number <= settings->count ? settings->items[number - 1] : "");
}

// An empty value, or a semicolon, removes the setting.
BUILTIN(change_setting) {
    char text[256];
    size_t length = string_to_c(args[0].string, text, sizeof text) ? strcspn(text, "= ") : 0;
    if (!length || !text[length])
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "a setting reads NAME=value");
    text[length] = '=';
    for (size_t i = 0; i < length; i++)
        text[i] = (char)toupper((unsigned char)text[i]);
    Texts *settings = environment(runtime);
    char **old = find_setting(runtime, text, length);
    if (old) {
        free(*old);
        memmove(old, old + 1, (size_t)(settings->items + --settings->count - old) * sizeof *old);
    }
    if (!text[length + 1] || !strcmp(text + length + 1, ";"))
        return;
    if (settings->count >= SETTINGS_LIMIT)
        runtime_raise(runtime, ERROR_OUT_OF_MEMORY, "there are at most %d settings",
                      SETTINGS_LIMIT);
    LIST_PUSH(*settings, copy_string(text));
}

static noreturn void become_command(const char *command, const char *folder, Texts *settings,
                                    const int pipe_ends[2]) {
    int nothing = open("/dev/null", O_RDONLY);
    LIST_PUSH(*settings, NULL);
    signal(SIGPIPE, SIG_DFL);
    close(pipe_ends[0]);
    if (nothing >= 0 && chdir(folder) == 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
        dup2(pipe_ends[1], STDOUT_FILENO) >= 0 && dup2(pipe_ends[1], STDERR_FILENO) >= 0)
        execle("/bin/sh", "sh", "-c", command, (char *)NULL, settings->items);
    _exit(127);
}

// Shows the whole characters in the text, and keeps the start of one that is cut short.
static void show_utf8(Console *console, Buffer *text, bool is_last) {
    size_t at = 0;
    while (at < text->length) {
        uint32_t character = '?';
        int length = utf8_read(text->bytes + at, text->length - at, &character);
        if (!length && !is_last && text->length - at < 4)
            break;
        int found = codepage_take(console->codepage, character);
        char byte = (char)(found < 0 ? '?' : found);
        if (byte != '\r')
            console_write(console, &byte, 1);
        at += length ? (size_t)length : 1;
    }
    if (at)
        memmove(text->bytes, text->bytes + at, text->length - at);
    buffer_truncate(text, text->length - at);
}

// What the command prints goes through the screen, like everything else.
static ConsoleStatus show_output(Runtime *runtime, int descriptor) {
    Buffer *text = &runtime->devices->text;
    buffer_truncate(text, 0);
    for (;;) {
        char bytes[4096];
        ssize_t length = read(descriptor, bytes, sizeof bytes);
        bool is_last = length == 0 || (length < 0 && errno != EINTR);
        if (length > 0)
            buffer_add(text, bytes, (size_t)length);
        show_utf8(runtime->console, text, is_last);
        ConsoleStatus status = runtime->console->source.attend(runtime->console->source.context);
        if (is_last || status != CONSOLE_OK)
            return status;
    }
}

static void run_command(Runtime *runtime, const char *command) {
    const char *folder = path_current_folder(runtime);
    int pipe_ends[2];
    if (pipe(pipe_ends) != 0)
        raise_system_error(runtime, errno, "sh");
    pid_t child = fork();
    if (child == 0)
        become_command(command, folder, environment(runtime), pipe_ends);
    close(pipe_ends[1]);
    ConsoleStatus status = child > 0 ? show_output(runtime, pipe_ends[0]) : CONSOLE_OK;
    close(pipe_ends[0]);
    if (child < 0)
        runtime_raise(runtime, ERROR_OUT_OF_MEMORY, "the command could not be started");
    if (status != CONSOLE_OK)
        kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    console_obey(runtime, status);
}

BUILTIN(shell) {
    const String *command = args[0].string;
    if (!runtime->options.allow_shell)
        runtime_raise(runtime, ERROR_PERMISSION_DENIED, "SHELL needs the option --allow-shell");
    if (!command || !command->length)
        runtime_lack(runtime, ERROR_ILLEGAL_CALL, "SHELL without a command");
    devices_flush(runtime);
    Buffer *utf8 = &runtime->devices->name;
    buffer_truncate(utf8, 0);
    codepage_show(runtime->console->codepage, command->text, (size_t)command->length, utf8);
    runtime->progress++;
    run_command(runtime, utf8->bytes);
}

const Builtin shell_builtins[] = {
    {KEYWORD_SHELL, FAMILY_GW, ":s?", shell},
    {KEYWORD_ENVIRON, FAMILY_GW, ":s", change_setting},
    {KEYWORD_ENVIRON_TEXT, FAMILY_GW, "s:s", setting_by_name},
    {KEYWORD_ENVIRON_TEXT, FAMILY_GW, "s:i", setting_by_number},
    {0},
};
