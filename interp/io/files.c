// OPEN and CLOSE, and what can be asked about an open file.
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "io/devices.h"
#include "io/paths.h"
#include "pc/console.h"
#include "runtime/builtins.h"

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
                      (descriptor < 0 && opening->mode & MODES_SEEKING && access(path, F_OK) == 0);
    return only_reads ? open(path, O_RDONLY | O_CLOEXEC) : descriptor;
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

static bool has_bare_line_feed(const Buffer *bytes) {
    for (size_t i = 0; i < bytes->length; i++)
        if (bytes->bytes[i] == '\n' && (!i || bytes->bytes[i - 1] != '\r'))
            return true;
    return false;
}

// A file that is too long for that is left as the PC's bytes.
static void examine_text(Runtime *runtime, Channel *file, Mode mode) {
    enum { LONGEST_DECODED = 64 << 20 };
    Devices *devices = runtime->devices;
    Buffer *bytes = &devices->text, *utf8 = &devices->name;
    buffer_truncate(bytes, 0);
    buffer_truncate(utf8, 0);
    bool is_whole = file_read(bytes, file->path.bytes, LONGEST_DECODED);
    file->form = text_file_examine(bytes, utf8);
    file->form.is_unicode &= is_whole;
    if (mode == MODE_APPEND && file->form.is_utf16)
        runtime_lack(runtime, ERROR_BAD_FILE_MODE, "adding to a file in UTF-16, unlike UTF-8,");
    // If an end mark would not change how it is read, it gets one like any other.
    if (mode == MODE_APPEND && !file->form.is_unicode)
        file->form.lf_ends_line &= has_bare_line_feed(bytes);
    if (mode == MODE_APPEND || !file->form.is_unicode)
        return;
    devices->has_read_unicode = true;
    if (text_file_decode(runtime->console->codepage, utf8, &file->decoded)) {
        buffer_add_byte(&file->decoded, END_MARK);
        return;
    }
    buffer_free(&file->decoded);
    devices->has_read_unicode = false;
    fputs("warning: a file has more different letters than the PC's code page holds, and is read "
          "byte by byte\n",
          stderr);
}

// A file that the name finds only once it is cut is read, but what is added goes to a copy.
static void find_file(Runtime *runtime, Channel *file, const Opening *opening) {
    PathUse use = opening->mode == MODE_INPUT    ? PATH_READ
                  : opening->mode == MODE_OUTPUT ? PATH_WRITE
                                                 : PATH_READ_IF_THERE;
    buffer_truncate(&file->path, 0);
    buffer_add_string(&file->path, path_resolve(runtime, opening->name, NULL, use));
    const char *own = use == PATH_READ_IF_THERE && runtime->devices->was_cut
                          ? path_resolve(runtime, opening->name, NULL, PATH_WRITE)
                          : NULL;
    require_no_clash(runtime, opening, file->path.bytes);
    if (own)
        buffer_add_string(&file->own_path, own);
    if (own && opening->mode == MODE_APPEND)
        channel_copy_to_own_path(runtime, file);
}

static void open_on_disk(Runtime *runtime, Channel *file, const Opening *opening) {
    find_file(runtime, file, opening);
    struct stat status;
    bool is_ordinary = stat(file->path.bytes, &status) || S_ISREG(status.st_mode);
    if (is_ordinary && !runtime->dialect->strict_files &&
        opening->mode & (MODE_INPUT | MODE_APPEND))
        examine_text(runtime, file, opening->mode);
    file->codepage = is_ordinary ? runtime->console->codepage : NULL;
    file->prefers_unicode = runtime->devices->has_read_unicode;
    file->stream = file->decoded.length ? fmemopen(file->decoded.bytes, file->decoded.length, "r")
                                        : open_stream(file->path.bytes, opening);
    if (!file->stream)
        raise_system_error(runtime, errno, file->path.bytes);
    file->appended_from = ftello(file->stream);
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
    channel_close(file); // an opening that failed may have left something
    *file = (Channel){.device = device_for(runtime, &opening),
                      .access = opening.access,
                      .sharing = opening.sharing,
                      .path = file->path,
                      .record = file->record,
                      .record_length = opening.mode == MODE_BINARY ? 1 : length,
                      .locks = file->locks};
    if (file->device == DEVICE_DISK)
        open_on_disk(runtime, file, &opening);
    file->mode = opening.mode;
    file->has_end_mark = runtime->dialect->marks_file_ends;
    if (file->device != DEVICE_SCREEN)
        file->width =
            file->device == DEVICE_PRINTER ? runtime->devices->printer.width : ENDLESS_WIDTH;
    if (file->mode == MODE_RANDOM) {
        file->record = file->record ? file->record : allocate(RECORD_LIMIT, 1);
        memset(file->record, 0, (size_t)length);
    }
}

BUILTIN(open_with_clauses) {
    Opening opening = {.name = args[0].string,
                       .mode = (Mode)args[1].integer,
                       .access = (Access)args[2].integer,
                       .sharing = (Sharing)args[3].integer,
                       .number = args[4].integer,
                       .record_length = args[5].integer};
    if (opening.mode == MODE_APPEND && opening.access == ACCESS_WRITE)
        runtime_raise(runtime, ERROR_PATH_ACCESS, "APPEND needs ACCESS READ WRITE");
    if (!(opening.mode & MODES_SEEKING) &&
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
    case 'B':
        if (runtime->dialect->binary_files)
            return MODE_BINARY;
        __attribute__((fallthrough));
    default:
        runtime_raise(runtime, ERROR_BAD_FILE_MODE, "the mode is \"I\", \"O\", \"A\" or \"R\"");
    }
}

BUILTIN(open_with_letter) {
    open_file(runtime, (Opening){.mode = mode_of_letter(runtime, args[0].string),
                                 .number = args[1].integer,
                                 .name = args[2].string,
                                 .record_length = args[3].integer});
}

// A number that is not in use is no mistake.
BUILTIN(close_one) {
    int number = runtime_require(runtime, args[0].integer, 0, 255, "the file number");
    if (number < 1 || number > runtime->dialect->file_limit)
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
    if (!args[0].integer) {
        result->integer = 0;
        return;
    }
    Channel *file = devices_file(runtime, args[0].integer, MODES_READING | MODE_BINARY);
    bool has_ended =
        file->mode & MODES_SEEKING ? file->past_end : channel_peek(runtime, file) == EOF;
    result->integer = -(has_ended && file->device != DEVICE_KEYBOARD);
}

BUILTIN(file_position) {
    const Channel *file = devices_file(runtime, args[0].integer, MODES_ALL);
    off_t bytes = file->stream ? ftello(file->stream) : 0, blocks = bytes / BLOCK_SIZE;
    // Reading takes in a block as soon as it is needed, writing puts one out when it is full.
    if (file->mode == MODE_INPUT && file->stream && (bytes == 0 || bytes % BLOCK_SIZE))
        blocks++;
    result->wide = file->mode & MODES_SEEKING ? file->record_number : blocks;
}

BUILTIN(file_position_single) {
    file_position(runtime, result, args);
    result->single = (float)result->wide;
}

// Records and bytes count from 1.
BUILTIN(next_position) {
    const Channel *file = devices_file(runtime, args[0].integer, MODES_ALL);
    result->wide = !file->stream ? 0
                                 : 1 + (file->mode & MODES_SEEKING ? file->record_number
                                                                   : ftello(file->stream));
}

BUILTIN(seek) {
    Channel *file = devices_file(runtime, args[0].integer, MODES_ALL);
    if (args[1].wide < 1)
        runtime_raise(runtime, ERROR_BAD_RECORD_NUMBER, "positions count from 1");
    file->record_number = (int32_t)(args[1].wide - 1);
    file->past_end = false;
    if (file->stream && !(file->mode & MODES_SEEKING) &&
        fseeko(file->stream, file->record_number, SEEK_SET) != 0)
        raise_system_error(runtime, errno, file->path.bytes);
}

BUILTIN(free_number) {
    for (result->integer = 1; result->integer <= FILE_LIMIT; result->integer++)
        if (runtime->devices->files[result->integer - 1].mode == MODE_CLOSED)
            return;
    runtime_raise(runtime, ERROR_TOO_MANY_FILES, NULL);
}

// The mode's code, or DOS's handle, of which the first five are taken.
BUILTIN(attribute) {
    Mode mode = devices_file(runtime, args[0].integer, MODES_ALL)->mode;
    bool wants_mode = runtime_require(runtime, args[1].integer, 1, 2, "the attribute") == 1;
    result->integer = !wants_mode           ? args[0].integer + 4
                      : mode == MODE_BINARY ? 32
                      : mode == MODE_RANDOM ? 4
                      : mode == MODE_APPEND ? 8
                                            : (int)mode;
}

BUILTIN(file_length) {
    Channel *file = devices_file(runtime, args[0].integer, MODES_ALL);
    struct stat status = {0};
    runtime->progress++;
    if (file->decoded.length)
        status.st_size = (off_t)file->decoded.length - 1;
    else if (file->stream && (!channel_flush(file) || fstat(fileno(file->stream), &status) != 0))
        raise_system_error(runtime, errno, file->path.bytes);
    result->wide = MIN(status.st_size, INT32_MAX);
}

BUILTIN(file_length_single) {
    file_length(runtime, result, args);
    result->single = (float)result->wide;
}

BUILTIN(control_driver) {
    devices_file(runtime, args[0].integer, MODES_ALL);
    runtime_lack(runtime, ERROR_ILLEGAL_CALL, "a device's driver (IOCTL)");
}

const Builtin file_builtins[] = {
    {HIDDEN_OPEN, FAMILY_GW, ":siiibi?", open_with_clauses},
    {HIDDEN_OPEN_LETTER, FAMILY_GW, ":sbsi?", open_with_letter},
    {HIDDEN_CLOSE, FAMILY_GW, ":i", close_one},
    {KEYWORD_RESET, FAMILY_GW, ":", close_all},
    {KEYWORD_EOF, FAMILY_GW, "i:i", at_end},
    {KEYWORD_LOC, FAMILY_GW, "f:i", file_position_single},
    {KEYWORD_LOC, FAMILY_QBASIC, "l:i", file_position},
    {KEYWORD_LOF, FAMILY_GW, "f:i", file_length_single},
    {KEYWORD_LOF, FAMILY_QBASIC, "l:i", file_length},
    {KEYWORD_SEEK, FAMILY_QBASIC, "l:i", next_position},
    {KEYWORD_SEEK, FAMILY_QBASIC, ":il", seek},
    {KEYWORD_FREEFILE, FAMILY_QBASIC, "i:", free_number},
    {KEYWORD_FILEATTR, FAMILY_QBASIC, "i:ii", attribute},
    {KEYWORD_IOCTL, FAMILY_GW, ":hs", control_driver},
    {KEYWORD_IOCTL_TEXT, FAMILY_GW, "s:i", control_driver},
    {0},
};
