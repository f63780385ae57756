#include "io/paths.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/unicode.h"
#include "io/devices.h"
#include "pc/console.h"

// The rules for one file's name in DOS, and how a name on the host answers to it.

enum { STEM_LIMIT = 8, EXTENSION_LIMIT = 3 };

size_t dos_name_stem(const char *name) {
    const char *point = strrchr(name, '.');
    return point ? (size_t)(point - name) : strlen(name);
}

static const char *extension_of(const char *name) {
    const char *rest = name + dos_name_stem(name);
    return rest + (*rest == '.');
}

// Takes away the blanks that DOS ignores, around the stem and the extension, and a last point.
static void dos_name_tidy(Buffer *name) {
    size_t kept = 0;
    for (size_t i = 0; i <= name->length; i++) {
        bool is_last = i == name->length;
        while (kept && name->bytes[kept - 1] == ' ' && (is_last || name->bytes[i] == '.'))
            kept--;
        if (!is_last && (kept || name->bytes[i] != ' '))
            name->bytes[kept++] = name->bytes[i];
    }
    bool ends_in_point = kept > 1 && name->bytes[kept - 1] == '.' && name->bytes[0] != '.';
    buffer_truncate(name, kept - ends_in_point);
}

// Names that start with a point are not valid, which also keeps a listing from hidden files.
static bool dos_name_is_valid(const char *name, bool allow_wildcards) {
    return *name && *name != '.' && !strpbrk(name, "\"<>|:") &&
           (allow_wildcards || !strpbrk(name, "*?"));
}

static size_t cut_stem(const char *name) {
    size_t stem = dos_name_stem(name);
    return MIN(stem, STEM_LIMIT);
}

// True if both are the same in any letter case, once cut to eight letters and three.
static bool dos_name_same_when_cut(const char *left, const char *right) {
    return cut_stem(left) == cut_stem(right) && !strncasecmp(left, right, cut_stem(left)) &&
           !strncasecmp(extension_of(left), extension_of(right), EXTENSION_LIMIT);
}

static bool part_fits(const char *part, size_t length, const char *pattern, size_t pattern_length) {
    for (size_t i = 0; i < pattern_length; i++) {
        if (pattern[i] == '*')
            return true;
        if (pattern[i] != '?' &&
            (i >= length || toupper((unsigned char)part[i]) != toupper((unsigned char)pattern[i])))
            return false;
    }
    return length <= pattern_length;
}

// In the pattern, ? stands for any one letter or none, and * for the rest of its part.
static bool dos_name_fits(const char *name, const char *pattern) {
    const char *extension = extension_of(name), *wanted = extension_of(pattern);
    return part_fits(name, dos_name_stem(name), pattern, dos_name_stem(pattern)) &&
           part_fits(extension, strlen(extension), wanted, strlen(wanted));
}

// A name is followed one part at a time. devices->path holds the folder reached, always without
// links, and devices->name the part at hand. The host's own root is the empty path.

static void set_path(Buffer *path, const char *text) {
    buffer_truncate(path, 0);
    buffer_add_string(path, strcmp(text, "/") ? text : "");
}

static const char *usable(const Buffer *path) {
    return path->length ? path->bytes : "/";
}

static bool is_within(const char *path, const Buffer *folder) {
    return !strncmp(path, buffer_string(folder), folder->length) &&
           (path[folder->length] == '/' || !path[folder->length]);
}

static bool is_separator(char character) {
    return character == '\\' || character == '/';
}

void path_show(Runtime *runtime, const char *path, Buffer *shown) {
    const Buffer *root = &runtime->devices->root;
    if (*path == '/' && is_within(path, root))
        path += root->length + (path[root->length] == '/');
    for (size_t left = strlen(path); left;) {
        uint32_t character = '?';
        int length = utf8_read(path, left, &character);
        int byte = codepage_find(runtime->console->codepage, character);
        buffer_add_byte(shown, byte >= ' ' ? byte : '?');
        path += length ? length : 1;
        left -= length ? (size_t)length : 1;
    }
}

static noreturn void raise_about(Runtime *runtime, ErrorCode code, const char *path,
                                 const char *cause) {
    Buffer *shown = &runtime->devices->text;
    buffer_truncate(shown, 0);
    path_show(runtime, path, shown);
    runtime_raise(runtime, code, "%.120s: %s", shown->length ? shown->bytes : "\\", cause);
}

static ErrorCode error_for(int errno_value) {
    switch (errno_value) {
    case ENOENT: return ERROR_FILE_NOT_FOUND;
    case ENOTDIR: return ERROR_PATH_NOT_FOUND;
    case EEXIST: return ERROR_FILE_EXISTS;
    case ENAMETOOLONG: return ERROR_BAD_FILE_NAME;
    case EXDEV: return ERROR_RENAME_ACROSS_DISKS;
    case EMFILE:
    case ENFILE: return ERROR_TOO_MANY_FILES;
    case ENOSPC:
    case EDQUOT:
    case EFBIG: return ERROR_DISK_FULL;
    case EACCES:
    case EPERM:
    case EROFS: return ERROR_PERMISSION_DENIED;
    case EIO:
    case EPIPE: return ERROR_DEVICE_IO;
    default: return ERROR_PATH_ACCESS;
    }
}

void raise_system_error(Runtime *runtime, int errno_value, const char *path) {
    raise_about(runtime, error_for(errno_value), path, strerror(errno_value));
}

static noreturn void refuse(Runtime *runtime, const String *name) {
    runtime_raise(runtime, ERROR_PERMISSION_DENIED,
                  "\"%.*s\" leads out of the program's folder; --root DIR allows another",
                  name->length < 120 ? name->length : 120, name->text);
}

const char *path_current_folder(Runtime *runtime) {
    Devices *devices = runtime->devices;
    if (!devices->root.bytes) {
        const char *root = runtime->options.root ? runtime->options.root : ".";
        char real[PATH_MAX];
        if (!realpath(root, real))
            raise_about(runtime, ERROR_PATH_NOT_FOUND, root, "the --root folder cannot be used");
        set_path(&devices->root, real);
        const char *start = runtime->options.start ? runtime->options.start : ".";
        bool starts_within = realpath(start, real) && is_within(real, &devices->root);
        set_path(&devices->folder, starts_within ? real : usable(&devices->root));
    }
    return usable(&devices->folder);
}

// NAME can put a link where the current folder was. One that is gone fails later, by itself.
static void require_folder_in_place(Runtime *runtime) {
    const char *folder = path_current_folder(runtime);
    char real[PATH_MAX];
    if (realpath(folder, real) && strcmp(real, folder))
        raise_about(runtime, ERROR_PERMISSION_DENIED, folder, "the current folder has been moved");
}

static int drive_length(const String *name) {
    return name->length >= 2 && isalpha((unsigned char)name->text[0]) && name->text[1] == ':' ? 2
                                                                                              : 0;
}

// Sets the path to where the name starts, and returns the place of its first part. Every drive is
// the root folder, and so is a leading backslash. A leading slash starts a path on the host.
static int start_walk(Runtime *runtime, const String *name) {
    Devices *devices = runtime->devices;
    const char *text = name->text;
    set_path(&devices->path, path_current_folder(runtime));
    runtime->progress++;
    devices->was_cut = false;
    int at = drive_length(name);
    if (at == name->length || !is_separator(text[at])) {
        require_folder_in_place(runtime);
        return at;
    }
    set_path(&devices->path, usable(&devices->root));
    if (text[0] != '/')
        return at;
    Buffer *start = &devices->name;
    for (buffer_truncate(start, 0); at < name->length && start->length < devices->root.length; at++)
        codepage_show(runtime->console->codepage, text + at, 1, start);
    if (strcmp(buffer_string(start), devices->root.bytes) || (at < name->length && text[at] != '/'))
        refuse(runtime, name);
    return at;
}

static void set_part(Runtime *runtime, const char *text, int length) {
    Buffer *part = &runtime->devices->name;
    buffer_truncate(part, 0);
    for (int i = 0; i < length; i++) {
        if ((unsigned char)text[i] < ' ')
            runtime_raise(runtime, ERROR_BAD_FILE_NAME, "the name holds CHR$(%d)", text[i]);
        codepage_show(runtime->console->codepage, text + i, 1, part);
    }
    dos_name_tidy(part);
}

static void require_valid_part(Runtime *runtime, bool allow_wildcards) {
    const char *part = buffer_string(&runtime->devices->name);
    if (!*part)
        runtime_raise(runtime, ERROR_BAD_FILE_NAME, "the file has no name");
    if (!dos_name_is_valid(part, allow_wildcards))
        raise_about(runtime, ERROR_BAD_FILE_NAME, part, "DOS allows no such name");
}

// Lists the entries of the folder reached that answer to the part.
static void list_matches(Devices *devices, bool (*fits)(const char *entry, const char *part)) {
    Texts *matches = &devices->matches;
    texts_clear(matches);
    DIR *folder = opendir(usable(&devices->path));
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.' && fits(entry->d_name, devices->name.bytes))
            LIST_PUSH(*matches, copy_string(entry->d_name));
    closedir(folder);
    if (matches->count)
        qsort(matches->items, (size_t)matches->count, sizeof *matches->items, compare_strings);
}

static bool same_in_any_case(const char *entry, const char *part) {
    return !strcasecmp(entry, part);
}

// A long name finds the file that DOS cut it to, but never another long name.
static bool is_cut_from(const char *entry, const char *part) {
    return dos_name_fits(entry, "????????.???") && dos_name_same_when_cut(entry, part);
}

// Of several names that differ only in letter case, the one that is spelt like the part is meant.
static void find_part(Devices *devices, PathUse use) {
    size_t folder_length = devices->path.length;
    buffer_format(&devices->path, "/%s", devices->name.bytes);
    bool is_exact = !lstat(devices->path.bytes, &(struct stat){0});
    buffer_truncate(&devices->path, folder_length);
    texts_clear(&devices->matches);
    if (is_exact)
        LIST_PUSH(devices->matches, copy_string(devices->name.bytes));
    else
        list_matches(devices, same_in_any_case);
    if (devices->matches.count || use > PATH_READ_IF_THERE)
        return;
    list_matches(devices, is_cut_from);
    devices->was_cut |= devices->matches.count > 0;
}

// A listing that lay deep in its disk names its files from the top, which is then above the root.
// The message alone tells of the folder that has the part; the host's own root is never proposed.
static void raise_if_above_root(Runtime *runtime, const String *name, ErrorCode code) {
    Devices *devices = runtime->devices;
    Buffer *path = &devices->path, *shown = &devices->text;
    int start = drive_length(name);
    if (path->length != devices->root.length || start == name->length || name->text[start] != '\\')
        return;
    for (char *last; (last = strrchr(usable(path), '/')) != usable(path);) {
        buffer_truncate(path, (size_t)(last - path->bytes));
        list_matches(devices, same_in_any_case);
        if (!devices->matches.count)
            continue;
        buffer_truncate(shown, 0);
        path_show(runtime, devices->name.bytes, shown);
        buffer_add_string(shown, " lies above the program's folder; try --root ");
        path_show(runtime, path->bytes, shown);
        runtime_raise(runtime, code, "\\%s", shown->bytes);
    }
    set_path(path, usable(&devices->root));
}

// Says so if the part is missing only because a cut name does not count.
static noreturn void raise_missing(Runtime *runtime, const String *name, ErrorCode code,
                                   const char *cause) {
    Devices *devices = runtime->devices;
    raise_if_above_root(runtime, name, code);
    list_matches(devices, is_cut_from);
    buffer_format(&devices->path, "/%s", devices->name.bytes);
    raise_about(runtime, code, devices->path.bytes,
                devices->matches.count
                    ? "only its first eight letters are there; to change what has those, name it so"
                    : cause);
}

// Adds the part to the path, as the folder spells it, and gives the path without links. A link
// that leads nowhere is refused, since writing to it would create its target. So is one that leads
// to a hidden file, which no name could.
static void add_found_part(Runtime *runtime, const String *name, char real[PATH_MAX]) {
    Devices *devices = runtime->devices;
    Buffer folder = devices->path;
    buffer_format(&devices->path, "/%s", devices->matches.items[0]);
    folder.bytes = devices->path.bytes;
    if (!realpath(devices->path.bytes, real) || !is_within(real, &devices->root))
        refuse(runtime, name);
    if (strstr(real + (is_within(real, &folder) ? folder.length : devices->root.length), "/."))
        raise_about(runtime, ERROR_PERMISSION_DENIED, devices->path.bytes,
                    "this link leads to a hidden file or folder");
}

static bool part_is_dots(const Devices *devices) {
    const char *part = buffer_string(&devices->name);
    return !strcmp(part, ".") || !strcmp(part, "..");
}

static void enter_part(Runtime *runtime, const String *name, PathUse use) {
    Devices *devices = runtime->devices;
    Buffer *path = &devices->path;
    if (!strcmp(buffer_string(&devices->name), "..")) {
        if (path->length == devices->root.length)
            refuse(runtime, name);
        buffer_truncate(path, (size_t)(strrchr(path->bytes, '/') - path->bytes));
    } else if (devices->name.length && !part_is_dots(devices)) {
        char real[PATH_MAX];
        struct stat status;
        require_valid_part(runtime, false);
        find_part(devices, use);
        if (!devices->matches.count)
            raise_missing(runtime, name, ERROR_PATH_NOT_FOUND, "there is no such folder");
        add_found_part(runtime, name, real);
        if (stat(real, &status) != 0 || !S_ISDIR(status.st_mode))
            raise_system_error(runtime, ENOTDIR, path->bytes);
        set_path(path, real);
    }
}

// Goes through the name's folders, and leaves its last part at hand.
static void walk(Runtime *runtime, const String *name, PathUse use) {
    int start = start_walk(runtime, name);
    for (int end = start; end < name->length; end++) {
        if (is_separator(name->text[end])) {
            set_part(runtime, name->text + start, end - start);
            enter_part(runtime, name, use);
            start = end + 1;
        }
    }
    set_part(runtime, name->length ? name->text + start : "", name->length - start);
}

static bool has_point_in_last_part(const String *name) {
    int at = name->length;
    while (at > 0 && name->text[at - 1] != '.' && !is_separator(name->text[at - 1]))
        at--;
    return at > 0 && name->text[at - 1] == '.';
}

const char *path_resolve(Runtime *runtime, const String *dos_name, const char *default_extension,
                         PathUse use) {
    Devices *devices = runtime->devices;
    walk(runtime, dos_name, use);
    require_valid_part(runtime, false);
    if (default_extension && !has_point_in_last_part(dos_name))
        buffer_add_string(&devices->name, default_extension);
    find_part(devices, use);
    if (devices->matches.count)
        add_found_part(runtime, dos_name, (char[PATH_MAX]){0});
    else if (use == PATH_READ || use == PATH_CHANGE)
        raise_missing(runtime, dos_name, ERROR_FILE_NOT_FOUND, strerror(ENOENT));
    else
        buffer_format(&devices->path, "/%s", devices->name.bytes);
    return devices->path.bytes;
}

const char *path_match(Runtime *runtime, const String *dos_pattern, PathUse use) {
    Devices *devices = runtime->devices;
    walk(runtime, dos_pattern, use);
    if (use == PATH_READ && (!devices->name.length || part_is_dots(devices))) {
        enter_part(runtime, dos_pattern, use);
        set_part(runtime, "*.*", 3);
    }
    require_valid_part(runtime, true);
    if (strpbrk(devices->name.bytes, "*?")) {
        list_matches(devices, dos_name_fits);
    } else {
        find_part(devices, use);
        while (devices->matches.count > 1)
            free(devices->matches.items[--devices->matches.count]);
    }
    if (!devices->matches.count)
        raise_missing(runtime, dos_pattern, ERROR_FILE_NOT_FOUND, "no file has such a name");
    return usable(&devices->path);
}

void path_enter(Runtime *runtime, const String *dos_name) {
    if (!dos_name->length)
        runtime_raise(runtime, ERROR_BAD_FILE_NAME, "the folder has no name");
    walk(runtime, dos_name, PATH_READ);
    enter_part(runtime, dos_name, PATH_READ);
    set_path(&runtime->devices->folder, usable(&runtime->devices->path));
}

const char *path_of_printer(Runtime *runtime) {
    char name[] = "\\" PRINTER_FILE;
    const char *chosen = runtime->options.printer;
    if (chosen && runtime->options.holds_listing(chosen))
        raise_about(runtime, ERROR_PERMISSION_DENIED, chosen, "it now holds a listing");
    return chosen ? chosen
                  : path_resolve(runtime, &(String){.text = name, .length = sizeof name - 1}, NULL,
                                 PATH_WRITE);
}

void path_require_closed(Runtime *runtime, const char *path) {
    for (int i = 0; i < FILE_LIMIT; i++) {
        const Channel *file = &runtime->devices->files[i];
        if (file->stream && !strcmp(file->path.bytes, path))
            raise_about(runtime, ERROR_FILE_ALREADY_OPEN, path, "CLOSE it first");
    }
}
