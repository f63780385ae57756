// Random files: FIELD, LSET and RSET, GET and PUT, LOCK and UNLOCK.
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "io/devices.h"
#include "io/paths.h"
#include "runtime/builtins.h"

enum { LAST_RECORD = 1 << 25, LOCK_LIMIT = 1000 };

BUILTIN(begin_fields) {
    runtime->devices->current = devices_file(runtime, args[0].integer, MODE_RANDOM);
    runtime->devices->field_offset = 0;
}

// The variable shows a part of the record until something is assigned to it.
BUILTIN(add_field) {
    Devices *devices = runtime->devices;
    const Channel *file = devices->current;
    int width = runtime_require(runtime, args[0].integer, 0, 255, "the field's width");
    if (devices->field_offset + width > file->record_length)
        runtime_raise(runtime, ERROR_FIELD_OVERFLOW, "the fields need %d bytes, but LEN is %d",
                      devices->field_offset + width, file->record_length);
    args[1].string->text = file->record + devices->field_offset;
    args[1].string->length = width;
    devices->field_offset += width;
}

// The variable keeps its length and its place.
static void justify(const String *variable, const String *value, bool to_right) {
    if (!variable->length)
        return;
    size_t length = (size_t)(MIN(value->length, variable->length));
    size_t blanks = (size_t)variable->length - length;
    if (length)
        memmove(variable->text + (to_right ? blanks : 0), value->text, length);
    memset(variable->text + (to_right ? 0 : length), ' ', blanks);
}

BUILTIN(set_left) {
    justify(args[0].string, args[1].string, false);
}

BUILTIN(set_right) {
    justify(args[0].string, args[1].string, true);
}

static int32_t record_number(Runtime *runtime, float number, int32_t if_omitted) {
    double whole = isnan(number) ? (double)if_omitted : roundf(number);
    if (whole < 1 || whole > LAST_RECORD)
        runtime_raise(runtime, ERROR_BAD_RECORD_NUMBER, "records are numbered from 1 to %d",
                      LAST_RECORD);
    return (int32_t)whole;
}

// Looks at the locks that the file has under any number but that of `except`.
static void require_unlocked(Runtime *runtime, const Channel *file, RecordRange range,
                             const Channel *except) {
    for (int i = 0; i < FILE_LIMIT; i++) {
        const Channel *other = &runtime->devices->files[i];
        if (other == except || !other->locks.count || strcmp(other->path.bytes, file->path.bytes))
            continue;
        LIST_EACH (const RecordRange, lock, other->locks)
            if (lock->first <= range.last && range.first <= lock->last)
                runtime_raise(runtime, ERROR_PERMISSION_DENIED, "file #%d has locked it", i + 1);
    }
}

// Moves to the record that GET or PUT names.
static Channel *seek_record(Runtime *runtime, const Value *args, Access needed) {
    Channel *file = devices_file(runtime, args[0].integer, MODE_RANDOM | CLOSED_IS_BAD_MODE);
    if (file->device != DEVICE_DISK)
        runtime_raise(runtime, ERROR_BAD_FILE_MODE, "a device has no records");
    int32_t number = record_number(runtime, args[1].single, file->record_number + 1);
    if (!(file->access & needed))
        runtime_raise(runtime, ERROR_PATH_ACCESS, "the file's ACCESS does not allow this");
    require_unlocked(runtime, file, (RecordRange){number, number}, file);
    file->record_number = number;
    file->record_at = file->column = 0;
    runtime->progress++;
    return file;
}

static off_t record_start(const Channel *file) {
    return (off_t)(file->record_number - 1) * file->record_length;
}

BUILTIN(get_record) {
    Channel *file = seek_record(runtime, args, ACCESS_READ);
    size_t length = (size_t)file->record_length;
    ssize_t found = pread(fileno(file->stream), file->record, length, record_start(file));
    if (found < 0)
        raise_system_error(runtime, errno, file->path.bytes);
    memset(file->record + found, 0, length - (size_t)found);
    file->past_end = (size_t)found < length;
}

BUILTIN(put_record) {
    Channel *file = seek_record(runtime, args, ACCESS_WRITE);
    size_t length = (size_t)file->record_length;
    if (file->own_path.length) {
        channel_copy_to_own_path(runtime, file);
        int copy = open(file->path.bytes, O_RDWR | O_CLOEXEC);
        if (copy < 0 || dup2(copy, fileno(file->stream)) < 0 || close(copy))
            raise_system_error(runtime, errno, file->path.bytes);
    }
    for (size_t i = 0; file->codepage && i < length; i++)
        file->has_lent_byte |= codepage_is_lent(file->codepage, file->record[i]);
    ssize_t stored = pwrite(fileno(file->stream), file->record, length, record_start(file));
    if (stored < 0)
        raise_system_error(runtime, errno == EBADF ? EACCES : errno, file->path.bytes);
    if ((size_t)stored < length)
        raise_system_error(runtime, ENOSPC, file->path.bytes);
    file->past_end = false;
}

// A sequential file is always locked whole.
static RecordRange range_named(Runtime *runtime, const Channel *file, const Value *args) {
    if (file->device != DEVICE_DISK)
        runtime_raise(runtime, ERROR_PERMISSION_DENIED, "a device cannot be locked");
    if (file->mode != MODE_RANDOM || (isnan(args[1].single) && isnan(args[2].single)))
        return (RecordRange){1, LAST_RECORD};
    int32_t first = record_number(runtime, args[1].single, 1);
    return (RecordRange){first, record_number(runtime, args[2].single, first)};
}

BUILTIN(lock_records) {
    Channel *file = devices_file(runtime, args[0].integer, MODES_ALL);
    RecordRange range = range_named(runtime, file, args);
    require_unlocked(runtime, file, range, NULL);
    if (file->locks.count == LOCK_LIMIT)
        runtime_raise(runtime, ERROR_PERMISSION_DENIED, "a file has at most %d locks", LOCK_LIMIT);
    LIST_PUSH(file->locks, range);
}

BUILTIN(unlock_records) {
    Channel *file = devices_file(runtime, args[0].integer, MODES_ALL);
    RecordRange range = range_named(runtime, file, args);
    LIST_EACH (RecordRange, lock, file->locks) {
        if (lock->first == range.first && lock->last == range.last) {
            *lock = file->locks.items[--file->locks.count];
            return;
        }
    }
    runtime_raise(runtime, ERROR_PERMISSION_DENIED, "UNLOCK must name what a LOCK named");
}

const Builtin record_builtins[] = {
    {HIDDEN_FIELD_FILE, FAMILY_GW, ":i", begin_fields},
    {HIDDEN_FIELD, FAMILY_GW, ":bv", add_field},
    {KEYWORD_LSET, FAMILY_GW, ":vs", set_left},
    {KEYWORD_RSET, FAMILY_GW, ":vs", set_right},
    {KEYWORD_GET, FAMILY_GW, ":bf?", get_record},
    {KEYWORD_PUT, FAMILY_GW, ":bf?", put_record},
    {KEYWORD_LOCK, FAMILY_GW, ":hf?f?", lock_records},
    {KEYWORD_UNLOCK, FAMILY_GW, ":hf?f?", unlock_records},
    {0},
};
