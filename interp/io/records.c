// Random and binary files: FIELD, LSET and RSET, GET and PUT, LOCK and UNLOCK.
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "io/devices.h"
#include "io/paths.h"
#include "runtime/arithmetic.h"
#include "runtime/builtins.h"
#include "runtime/string.h"

enum { LOCK_LIMIT = 1000 };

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

static int32_t record_number(Runtime *runtime, double number, int64_t if_omitted) {
    double whole = isnan(number) ? (double)if_omitted : round(number);
    int last = runtime->dialect->last_record;
    if (whole < 1 || whole > last)
        runtime_raise(runtime, ERROR_BAD_RECORD_NUMBER, "records are numbered from 1 to %d", last);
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

// Moves to the record that GET or PUT names. A binary file has records of one byte.
static Channel *seek_record(Runtime *runtime, int modes, int file_number, double position,
                            Access needed) {
    Channel *file = devices_file(runtime, file_number, modes);
    if (file->device != DEVICE_DISK)
        runtime_raise(runtime, ERROR_BAD_FILE_MODE, "a device has no records");
    int32_t number = record_number(runtime, position, file->record_number + 1LL);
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

static void load(Runtime *runtime, Channel *file, char *bytes, size_t length, off_t start) {
    ssize_t found = pread(fileno(file->stream), bytes, length, start);
    if (found < 0)
        raise_system_error(runtime, errno, file->path.bytes);
    memset(bytes + found, 0, length - (size_t)found);
    file->past_end = file->mode == MODE_RANDOM && runtime->dialect->short_records
                         ? !found
                         : (size_t)found < length;
}

static void store(Runtime *runtime, Channel *file, const char *bytes, size_t length, off_t start) {
    if (file->own_path.length) {
        channel_copy_to_own_path(runtime, file);
        int copy = open(file->path.bytes, O_RDWR | O_CLOEXEC);
        if (copy < 0 || dup2(copy, fileno(file->stream)) < 0 || close(copy))
            raise_system_error(runtime, errno, file->path.bytes);
    }
    for (size_t i = 0; file->codepage && i < length; i++)
        file->has_lent_byte |= codepage_is_lent(file->codepage, bytes[i]);
    ssize_t stored = pwrite(fileno(file->stream), bytes, length, start);
    if (stored < 0)
        raise_system_error(runtime, errno == EBADF ? EACCES : errno, file->path.bytes);
    if ((size_t)stored < length)
        raise_system_error(runtime, ENOSPC, file->path.bytes);
    file->past_end = false;
}

BUILTIN(get_record) {
    Channel *file = seek_record(runtime, MODE_RANDOM | CLOSED_IS_BAD_MODE, args[0].integer,
                                args[1].single, ACCESS_READ);
    load(runtime, file, file->record, file->record_length, record_start(file));
}

BUILTIN(put_record) {
    Channel *file = seek_record(runtime, MODE_RANDOM | CLOSED_IS_BAD_MODE, args[0].integer,
                                args[1].single, ACCESS_WRITE);
    store(runtime, file, file->record, file->record_length, record_start(file));
}

// QBasic's GET and PUT of a variable are a row of built-ins: this one, one to get or put each
// field, and end_variable. This one takes the file, the position, and whether it is a PUT.
BUILTIN(begin_variable) {
    bool is_put = args[2].integer;
    Channel *file = runtime->devices->current = seek_record(
        runtime, MODES_SEEKING, args[0].integer,
        args[1].wide == OMITTED ? NAN : (double)args[1].wide, is_put ? ACCESS_WRITE : ACCESS_READ);
    runtime->devices->is_putting = is_put;
    if (file->mode == MODE_BINARY)
        file->record_number--;
    else if (!is_put)
        load(runtime, file, file->record, file->record_length, record_start(file));
}

static void transfer(Runtime *runtime, char *bytes, int length) {
    Channel *file = runtime->devices->current;
    bool is_put = runtime->devices->is_putting;
    if (!length)
        return;
    if (file->mode == MODE_BINARY) {
        int32_t last = record_number(runtime, (double)file->record_number + length, 0);
        if (is_put)
            store(runtime, file, bytes, length, file->record_number);
        else
            load(runtime, file, bytes, length, file->record_number);
        file->record_number = last;
        return;
    }
    if (length > file->record_length - file->record_at)
        runtime_raise(runtime, ERROR_BAD_RECORD_LENGTH, "the variable is longer than LEN, %d",
                      file->record_length);
    char *place = file->record + file->record_at;
    memmove(is_put ? place : bytes, is_put ? bytes : place, length);
    file->record_at += length;
}

// Writes the bits, or reads others. The lowest byte comes first.
static uint64_t transfer_bits(Runtime *runtime, uint64_t bits, int count) {
    unsigned char bytes[sizeof bits];
    for (int i = 0; i < count; i++)
        bytes[i] = (unsigned char)(bits >> 8 * i);
    transfer(runtime, (char *)bytes, count);
    for (bits = 0; count--;)
        bits = bits << 8 | bytes[count];
    return bits;
}

BUILTIN(get_integer) {
    result->integer = (int16_t)transfer_bits(runtime, 0, 2);
}

BUILTIN(get_long) {
    result->wide = (int32_t)transfer_bits(runtime, 0, 4);
}

BUILTIN(get_single) {
    Value value = {.integer = (int32_t)transfer_bits(runtime, 0, 4)};
    result->single = single_in_range(runtime, value.single);
}

BUILTIN(get_double) {
    result->real = double_in_range(runtime, double_of_bits(transfer_bits(runtime, 0, 8)));
}

// The length is that of a fixed string, or 0. In a random file, any other has its own in front.
BUILTIN(get_string) {
    int length = args[1].integer ? args[1].integer
                 : runtime->devices->current->mode == MODE_BINARY
                     ? args[0].string->length
                     : (int)transfer_bits(runtime, 0, 2);
    transfer(runtime, string_prepare(runtime, args[0].string, length), length);
}

BUILTIN(put_integer) {
    transfer_bits(runtime, (uint32_t)args[0].integer, 2);
}

BUILTIN(put_long) {
    transfer_bits(runtime, (uint64_t)args[0].wide, 4);
}

BUILTIN(put_single) {
    transfer_bits(runtime, (uint32_t)(Value){.single = args[0].single + 0.0F}.integer, 4);
}

BUILTIN(put_double) {
    transfer_bits(runtime, bits_of_double(args[0].real + 0.0), 8);
}

BUILTIN(put_string) {
    const String *string = args[0].string;
    if (!args[1].integer && runtime->devices->current->mode == MODE_RANDOM)
        transfer_bits(runtime, string->length, 2);
    transfer(runtime, string->text, string->length);
    for (int i = string->length; i < args[1].integer; i++) // a fixed string that was never set
        transfer_bits(runtime, 0, 1);
}

BUILTIN(end_variable) {
    Channel *file = runtime->devices->current;
    if (file->mode == MODE_RANDOM && runtime->devices->is_putting)
        store(runtime, file, file->record, file->record_at, record_start(file));
}

// A sequential file is always locked whole.
static RecordRange range_named(Runtime *runtime, const Channel *file, const Value *args) {
    if (file->device != DEVICE_DISK)
        runtime_raise(runtime, ERROR_PERMISSION_DENIED, "a device cannot be locked");
    if (!(file->mode & MODES_SEEKING) || (isnan(args[1].single) && isnan(args[2].single)))
        return (RecordRange){1, runtime->dialect->last_record};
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
    {HIDDEN_RECORD_BEGIN, FAMILY_QBASIC, ":il?i", begin_variable},
    {HIDDEN_RECORD_GET, FAMILY_QBASIC, "i:", get_integer},
    {HIDDEN_RECORD_GET, FAMILY_QBASIC, "l:", get_long},
    {HIDDEN_RECORD_GET, FAMILY_QBASIC, "f:", get_single},
    {HIDDEN_RECORD_GET, FAMILY_QBASIC, "d:", get_double},
    {HIDDEN_RECORD_GET, FAMILY_QBASIC, ":vi", get_string},
    {HIDDEN_RECORD_PUT, FAMILY_QBASIC, ":i", put_integer},
    {HIDDEN_RECORD_PUT, FAMILY_QBASIC, ":l", put_long},
    {HIDDEN_RECORD_PUT, FAMILY_QBASIC, ":f", put_single},
    {HIDDEN_RECORD_PUT, FAMILY_QBASIC, ":d", put_double},
    {HIDDEN_RECORD_PUT, FAMILY_QBASIC, ":si", put_string},
    {HIDDEN_RECORD_END, FAMILY_QBASIC, ":", end_variable},
    {KEYWORD_LOCK, FAMILY_GW, ":hf?f?", lock_records},
    {KEYWORD_UNLOCK, FAMILY_GW, ":hf?f?", unlock_records},
    {0},
};
