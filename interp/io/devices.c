#include "io/devices.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "io/paths.h"

Devices *devices_new(void) {
    Devices *devices = allocate(1, sizeof *devices);
    devices->screen = (Channel){.device = DEVICE_SCREEN, .mode = MODE_OUTPUT};
    devices->printer = (Channel){.device = DEVICE_PRINTER, .mode = MODE_OUTPUT, .width = 80};
    devices->current = &devices->screen;
    return devices;
}

void devices_free(Devices *devices) {
    for (int i = 0; i < FILE_LIMIT; i++)
        channel_free(&devices->files[i]);
    if (devices->printer.stream)
        fclose(devices->printer.stream);
    buffer_free(&devices->printer.path);
    Buffer *buffers[] = {&devices->text,   &devices->using.format, &devices->root,
                         &devices->folder, &devices->path,         &devices->spare_path,
                         &devices->name,   &devices->input.texts};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    LIST_FREE(devices->input.answers);
    texts_clear(&devices->matches);
    texts_clear(&devices->environment);
    free(devices);
}

// One full disk must not keep the other files from being written.
static void for_all_files(Runtime *runtime, bool (*finish)(Channel *channel), Channel *also) {
    const Channel *failed = NULL;
    int error = 0;
    for (int i = 0; i <= FILE_LIMIT; i++) {
        Channel *channel = i < FILE_LIMIT ? &runtime->devices->files[i] : also;
        if (channel && !finish(channel) && !failed) {
            failed = channel;
            error = errno;
        }
    }
    if (failed)
        raise_system_error(runtime, error, failed->path.bytes);
}

void devices_close_all(Runtime *runtime) {
    for_all_files(runtime, channel_close, NULL);
}

void devices_flush(Runtime *runtime) {
    for_all_files(runtime, channel_flush, &runtime->devices->printer);
}

const char *devices_printout(const Devices *devices) {
    return devices->printer.stream ? devices->printer.path.bytes : NULL;
}

Channel *devices_numbered(Runtime *runtime, int number) {
    runtime_require(runtime, number, 0, 255, "the file number");
    if (number < 1 || number > runtime->dialect->file_limit)
        runtime_raise(runtime, ERROR_BAD_FILE_NUMBER, "files are numbered from 1 to %d",
                      runtime->dialect->file_limit);
    return &runtime->devices->files[number - 1];
}

static const char *mode_name(Mode mode) {
    switch (mode) {
    case MODE_INPUT: return "INPUT";
    case MODE_OUTPUT: return "OUTPUT";
    case MODE_APPEND: return "APPEND";
    case MODE_BINARY: return "BINARY";
    default: return "RANDOM";
    }
}

Channel *devices_file(Runtime *runtime, int number, int modes) {
    Channel *channel = devices_numbered(runtime, number);
    if (channel->mode == MODE_CLOSED)
        runtime_raise(runtime,
                      modes & CLOSED_IS_BAD_MODE ? ERROR_BAD_FILE_MODE : ERROR_BAD_FILE_NUMBER,
                      "file #%d is not open", number);
    if (!(channel->mode & modes))
        runtime_raise(runtime, ERROR_BAD_FILE_MODE, "file #%d is open for %s", number,
                      mode_name(channel->mode));
    return channel;
}

static bool spells(const String *name, const char *word) {
    size_t length = strlen(word);
    bool may_go_on = word[length - 1] == ':'; // options may follow
    return (may_go_on ? (size_t)name->length >= length : (size_t)name->length == length) &&
           !strncasecmp(name->text, word, length);
}

Device device_named(Runtime *runtime, const String *name) {
    static const struct {
        char name[6];
        Device device;
    } present[] = {
        {"SCRN:", DEVICE_SCREEN},   {"CONS:", DEVICE_SCREEN},  {"CON", DEVICE_SCREEN},
        {"KYBD:", DEVICE_KEYBOARD}, {"LPT1:", DEVICE_PRINTER}, {"LPT2:", DEVICE_PRINTER},
        {"LPT3:", DEVICE_PRINTER},  {"LPT1", DEVICE_PRINTER},  {"PRN", DEVICE_PRINTER},
        {"NUL", DEVICE_NOTHING},
    };
    static const char absent[][6] = {"COM1:", "COM2:", "CAS1:", "AUX"};
    for (int i = 0; i < COUNT_OF(present); i++)
        if (spells(name, present[i].name))
            return present[i].device;
    for (int i = 0; i < COUNT_OF(absent); i++)
        if (spells(name, absent[i]))
            runtime_lack(runtime, ERROR_DEVICE_UNAVAILABLE, "%s", absent[i]);
    return DEVICE_DISK;
}
