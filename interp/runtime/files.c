// OPEN and CLOSE, and what can be asked about an open file.
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/builtins.h"
#include "runtime/devices.h"
#include "runtime/paths.h"

enum { BLOCK_SIZE = 128 }; // the usual record, and LOC's unit in a sequential file

typedef struct {
    const String *name;
    Mode mode;
    int number, record_length;
    Access access;
    Sharing sharing;
} Opening;

static const char *last_part(const char *path) {
    return strrchr(path, '/') + 1;
}

static Access access_needed(Mode mode, Access said) {
    if (said != ACCESS_UNSAID)
        return said;
    return mode == MODE_INPUT ? ACCESS_READ : mode == MODE_OUTPUT ? ACCESS_WRITE : ACCESS_BOTH;
}

static bool can_share(const Opening *opening, const Channel *other) {
    return (opening->sharing == SHARING_UNSAID) == (other->sharing == SHARING_UNSAID) &&
           !(opening->sharing & other->access) && !(other->sharing & opening->access);
}

// The original compares names without their folders before it writes.
static void require_no_clash(Runtime *runtime, const Opening *opening, const char *path) {
    for (int i = 0; i < FILE_LIMIT; i++) {
        const Channel *other = &runtime->devices->files[i];
        if (!other->stream)
            continue;
        if (opening->mode & (MODE_OUTPUT | MODE_APPEND) &&
            !strcasecmp(last_part(path), last_part(other->path.bytes)))
            runtime_raise(runtime, ERROR_FILE_ALREADY_OPEN, "file #%d has the same name", i + 1);
        if (!strcmp(path, other->path.bytes) && !can_share(opening, other))
            runtime_raise(runtime, ERROR_PERMISSION_DENIED, "file #%d does not share it", i + 1);
    }
}

static int open_descriptor(const char *path, const Opening *opening) {
    int flags = opening->mode == MODE_OUTPUT ? O_WRONLY | O_TRUNC : O_RDWR;
    int descriptor = -1;
    if (opening->mode != MODE_INPUT)
        descriptor = open(path, flags | O_CREAT | O_CLOEXEC, 0666);
    // A random file that cannot be written can still be read.
    bool only_reads = opening->mode == MODE_INPUT ||
                      (descriptor < 0 && opening->mode == MODE_RANDOM && access(path, F_OK) == 0);
    return only_reads ? open(path, O_RDONLY | O_CLOEXEC) : descriptor;
}

// DOS text has a CR in every line, or at least its end mark. Strict GW-BASIC knows no other.
static bool holds_unix_text(int descriptor) {
    char start[4096];
    ssize_t length = pread(descriptor, start, sizeof start, 0);
    return length > 0 && !memchr(start, '\r', (size_t)length) &&
           !memchr(start, END_MARK, (size_t)length);
}

// Old programs filled their last block with end marks, and new text goes before the first.
static bool seek_text_end(FILE *stream, off_t size) {
    off_t end = size > BLOCK_SIZE ? size - BLOCK_SIZE : 0;
    if (fseeko(stream, end, SEEK_SET) != 0)
        return false;
    for (int byte; end < size && (byte = getc(stream)) != EOF && byte != END_MARK;)
        end++;
    return fseeko(stream, end, SEEK_SET) == 0 &&
           (end == size || ftruncate(fileno(stream), end) == 0);
}

// Returns NULL with errno set on failure.
static FILE *open_stream(const char *path, const Opening *opening) {
    struct stat status = {0};
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return NULL;
    }
    int descriptor = open_descriptor(path, opening);
    const char *how = opening->mode == MODE_OUTPUT   ? "wb"
                      : opening->mode == MODE_APPEND ? "r+b"
                                                     : "rb";
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, how);
    if (stream && opening->mode == MODE_APPEND && !seek_text_end(stream, status.st_size)) {
        int error = errno;
        fclose(stream);
        errno = error;
        return NULL;
    }
    return stream;
}

static void open_on_disk(Runtime *runtime, Channel *file, const Opening *opening) {
    const char *path = path_resolve(runtime, opening->name, NULL, opening->mode == MODE_INPUT);
    require_no_clash(runtime, opening, path);
    file->stream = open_stream(path, opening);
    if (!file->stream)
        raise_system_error(runtime, errno, path);
    buffer_truncate(&file->path, 0);
    buffer_add_string(&file->path, path);
    file->is_unix_text = opening->mode == MODE_INPUT && runtime->dialect != &dialect_gw &&
                         holds_unix_text(fileno(file->stream));
}

// CON is the keyboard or the screen, as the mode has it.
static Device device_for(Runtime *runtime, const Opening *opening) {
    Device device = device_named(runtime, opening->name);
    if (opening->mode == MODE_INPUT && device == DEVICE_SCREEN && opening->name->length == 3)
        return DEVICE_KEYBOARD;
    if (device == DEVICE_KEYBOARD && !(opening->mode & MODES_READING))
        runtime_raise(runtime, ERROR_BAD_FILE_MODE, "the keyboard can only be read");
    if ((device == DEVICE_SCREEN || device == DEVICE_PRINTER) && opening->mode == MODE_INPUT)
        runtime_raise(runtime, ERROR_BAD_FILE_MODE, "this device can only be written");
    return device;
}

static void open_file(Runtime *runtime, Opening opening) {
    int length = opening.record_length == OMITTED ? BLOCK_SIZE : opening.record_length;
    Channel *file = devices_numbered(runtime, opening.number);
    runtime_require(runtime, length, 1, RECORD_LIMIT, "the record length");
    if (file->mode != MODE_CLOSED)
        runtime_raise(runtime, ERROR_FILE_ALREADY_OPEN, "file #%d is in use", opening.number);
    if (!opening.name->length)
        runtime_raise(runtime, ERROR_BAD_FILE_NUMBER, "the file has no name");
    opening.access = access_needed(opening.mode, opening.access);
    *file = (Channel){.device = device_for(runtime, &opening),
                      .access = opening.access,
                      .sharing = opening.sharing,
                      .path = file->path,
                      .record = file->record,
                      .record_length = length,
                      .locks = file->locks};
    if (file->device == DEVICE_DISK)
        open_on_disk(runtime, file, &opening);
    file->mode = opening.mode;
    if (file->device != DEVICE_SCREEN)
        file->width =
            file->device == DEVICE_PRINTER ? runtime->devices->printer.width : ENDLESS_WIDTH;
    if (file->mode == MODE_RANDOM) {
        file->record = file->record ? file->record : allocate(RECORD_LIMIT, 1);
        memset(file->record, 0, (size_t)length);
    }
}

BUILTIN(open_with_clauses) {
    Opening opening = {.name = argument[0].string,
                       .mode = (Mode)argument[1].integer,
                       .access = (Access)argument[2].integer,
                       .sharing = (Sharing)argument[3].integer,
                       .number = argument[4].integer,
                       .record_length = argument[5].integer};
    if (opening.mode == MODE_APPEND && opening.access == ACCESS_WRITE)
        runtime_raise(runtime, ERROR_PATH_ACCESS, "APPEND needs ACCESS READ WRITE");
    if (opening.mode != MODE_RANDOM &&
        access_needed(opening.mode, opening.access) != access_needed(opening.mode, ACCESS_UNSAID))
        runtime_raise(runtime, ERROR_SYNTAX, "the ACCESS does not suit the mode");
    open_file(runtime, opening);
}

static Mode mode_of_letter(Runtime *runtime, const String *letters) {
    switch (letters->length ? toupper((unsigned char)letters->text[0]) : 0) {
    case 'I': return MODE_INPUT;
    case 'O': return MODE_OUTPUT;
    case 'A': return MODE_APPEND;
    case 'R': return MODE_RANDOM;
    default:
        runtime_raise(runtime, ERROR_BAD_FILE_MODE, "the mode is \"I\", \"O\", \"A\" or \"R\"");
    }
}

BUILTIN(open_with_letter) {
    open_file(runtime, (Opening){.mode = mode_of_letter(runtime, argument[0].string),
                                 .number = argument[1].integer,
                                 .name = argument[2].string,
                                 .record_length = argument[3].integer});
}

// A number that is not in use is no mistake.
BUILTIN(close_one) {
    int number = runtime_require(runtime, argument[0].integer, 0, 255, "the file number");
    if (number < 1 || number > FILE_LIMIT)
        return;
    Channel *file = devices_numbered(runtime, number);
    if (!channel_close(file))
        raise_system_error(runtime, errno, file->path.bytes);
}

BUILTIN(close_all) {
    devices_close_all(runtime);
}

// File 0 is the keyboard, which has no end.
BUILTIN(at_end) {
    if (!argument[0].integer) {
        result->integer = 0;
        return;
    }
    Channel *file = devices_file(runtime, argument[0].integer, MODES_READING);
    bool has_ended =
        file->mode == MODE_RANDOM ? file->past_end : channel_peek(runtime, file) == EOF;
    result->integer = -(has_ended && file->device != DEVICE_KEYBOARD);
}

BUILTIN(file_position) {
    const Channel *file = devices_file(runtime, argument[0].integer, MODES_ALL);
    off_t bytes = file->stream ? ftello(file->stream) : 0, blocks = bytes / BLOCK_SIZE;
    // Reading takes in a block as soon as it is needed, writing puts one out when it is full.
    if (file->mode == MODE_INPUT && file->stream && (bytes == 0 || bytes % BLOCK_SIZE))
        blocks++;
    result->single = (float)(file->mode == MODE_RANDOM ? file->record_number : blocks);
}

BUILTIN(file_length) {
    Channel *file = devices_file(runtime, argument[0].integer, MODES_ALL);
    struct stat status = {0};
    runtime->progress++;
    if (file->stream && (!channel_flush(file) || fstat(fileno(file->stream), &status) != 0))
        raise_system_error(runtime, errno, file->path.bytes);
    result->single = (float)status.st_size;
}

BUILTIN(control_driver) {
    devices_file(runtime, argument[0].integer, MODES_ALL);
    runtime_raise(runtime, ERROR_ILLEGAL_CALL, "IOCTL is not supported: no device has a driver");
}

const Builtin file_builtins[] = {
    {"open", FAMILY_GW, ":siiiii?", open_with_clauses},
    {"open.letter", FAMILY_GW, ":sisi?", open_with_letter},
    {"close", FAMILY_GW, ":i", close_one},
    {"RESET", FAMILY_GW, ":", close_all},
    {"EOF", FAMILY_GW, "i:i", at_end},
    {"LOC", FAMILY_GW, "f:i", file_position},
    {"LOF", FAMILY_GW, "f:i", file_length},
    {"IOCTL", FAMILY_GW, ":is", control_driver},
    {"IOCTL$", FAMILY_GW, "s:i", control_driver},
    {0},
};
