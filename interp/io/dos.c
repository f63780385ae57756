// The commands that work on names: FILES, KILL, NAME and the folders.
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "io/devices.h"
#include "io/paths.h"
#include "io/print.h"
#include "pc/console.h"
#include "runtime/builtins.h"
#include "runtime/string.h"

enum { ENTRY_WIDTH = 18 };

static const char *entry_path(Devices *devices, const char *folder, const char *entry) {
    buffer_truncate(&devices->spare_path, 0);
    buffer_format(&devices->spare_path, "%s/%s", folder, entry);
    return devices->spare_path.bytes;
}

static bool is_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// In devices->name, as DOS would show it.
static const char *in_capitals(Runtime *runtime, const char *path) {
    Buffer *shown = &runtime->devices->name;
    buffer_truncate(shown, 0);
    path_show(runtime, path, shown);
    for (size_t i = 0; i < shown->length; i++)
        shown->bytes[i] =
            (char)(shown->bytes[i] == '/' ? '\\' : toupper((unsigned char)shown->bytes[i]));
    return buffer_string(shown);
}

// A name that is too long for DOS takes as many columns as it needs.
static void show_entry(Runtime *runtime, const char *folder, const char *entry) {
    Devices *devices = runtime->devices;
    const char *name = in_capitals(runtime, entry);
    int stem = (int)dos_name_stem(name);
    buffer_truncate(&devices->text, 0);
    buffer_format(&devices->text, "%-8.*s%-4s%-6s", stem, name, name + stem,
                  is_folder(entry_path(devices, folder, entry)) ? "<DIR>" : "");
    while (devices->text.length % ENTRY_WIDTH)
        buffer_add_byte(&devices->text, ' ');
    print_item(runtime, devices->text.bytes, (int)devices->text.length);
}

BUILTIN(list_files) {
    Devices *devices = runtime->devices;
    const String *pattern = args[0].string;
    if (pattern && !pattern->length)
        runtime_raise(runtime, ERROR_BAD_FILE_NAME, "the name is empty");
    devices->current = &devices->screen;
    const char *here = in_capitals(runtime, path_current_folder(runtime));
    print_item(runtime, "C:\\", 3);
    console_notice(runtime->console, here);
    const char *folder = path_match(runtime, pattern ? pattern : &(String){0}, PATH_READ);
    LIST_EACH (char *, entry, devices->matches)
        show_entry(runtime, folder, *entry);
    console_fresh_line(runtime->console);
    struct statvfs disk = {0};
    statvfs(folder, &disk);
    buffer_truncate(&devices->text, 0);
    buffer_format(&devices->text, " %llu Bytes free",
                  (unsigned long long)disk.f_bavail * disk.f_frsize);
    console_notice(runtime->console, devices->text.bytes);
    console_newline(runtime->console);
}

BUILTIN(kill_files) {
    Devices *devices = runtime->devices;
    const char *folder = path_match(runtime, args[0].string, PATH_CHANGE);
    bool found = false;
    LIST_EACH (char *, entry, devices->matches) {
        const char *path = entry_path(devices, folder, *entry);
        if (is_folder(path))
            continue;
        path_require_closed(runtime, path);
        if (unlink(path) != 0)
            raise_system_error(runtime, errno, path);
        found = true;
    }
    if (!found)
        runtime_raise(runtime, ERROR_FILE_NOT_FOUND, "RMDIR removes a folder");
}

BUILTIN(rename_file) {
    Buffer *old = &runtime->devices->spare_path;
    buffer_truncate(old, 0);
    buffer_add_string(old, path_resolve(runtime, args[0].string, NULL, PATH_CHANGE));
    path_require_closed(runtime, old->bytes);
    const char *new = path_resolve(runtime, args[1].string, NULL, PATH_WRITE);
    if (access(new, F_OK) == 0)
        raise_system_error(runtime, EEXIST, new);
    if (rename(old->bytes, new) != 0)
        raise_system_error(runtime, errno, old->bytes);
}

BUILTIN(change_folder) {
    path_enter(runtime, args[0].string);
}

BUILTIN(make_folder) {
    const char *path = path_resolve(runtime, args[0].string, NULL, PATH_WRITE);
    if (access(path, F_OK) == 0)
        runtime_raise(runtime, ERROR_PATH_ACCESS, "%.120s exists already",
                      in_capitals(runtime, path));
    if (mkdir(path, 0777) != 0)
        raise_system_error(runtime, errno, path);
}

BUILTIN(remove_folder) {
    const char *path = path_resolve(runtime, args[0].string, NULL, PATH_WRITE);
    if (!strcmp(path, path_current_folder(runtime)))
        raise_system_error(runtime, EBUSY, path);
    if (rmdir(path) != 0)
        raise_system_error(runtime, errno == ENOENT ? ENOTDIR : errno, path);
}

// DOS's own error reports. There is no DOS, so it has never failed.
BUILTIN(device_error) {
    result->integer = 0;
}

BUILTIN(failed_device) {
    string_set(runtime, result->string, "", 0);
}

BUILTIN(extended_error) {
    runtime_require(runtime, args[0].integer, 0, 3, "the argument");
    result->integer = 0;
}

// Raises File not found, for the letter e of a signature.
BUILTIN(find_program) {
    path_resolve(runtime, args[0].string, ".BAS", PATH_READ);
}

const Builtin dos_builtins[] = {
    {KEYWORD_FILES, FAMILY_GW, ":s?", list_files},
    {KEYWORD_KILL, FAMILY_GW, ":s", kill_files},
    {KEYWORD_NAME, FAMILY_GW, ":ss", rename_file},
    {KEYWORD_CHDIR, FAMILY_GW, ":s", change_folder},
    {KEYWORD_MKDIR, FAMILY_GW, ":s", make_folder},
    {KEYWORD_RMDIR, FAMILY_GW, ":s", remove_folder},
    {KEYWORD_ERDEV, FAMILY_GW, "i:", device_error},
    {KEYWORD_ERDEV_TEXT, FAMILY_GW, "s:", failed_device},
    {KEYWORD_EXTERR, FAMILY_GW, "i:i", extended_error},
    {HIDDEN_FIND_PROGRAM, FAMILY_GW, ":s", find_program},
    {0},
};
