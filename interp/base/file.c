// A file is replaced by writing a new one beside it and renaming that, so that a crash leaves
// either the old or the new. Where that would make it another file (it has further links, or an
// owner that we cannot give) or the folder takes no new file, it is written in place instead, and
// its old bytes are put back if that fails.
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool close_keeping_errno(int file, bool succeeded) {
    int cause = errno;
    if (close(file) && succeeded)
        return false;
    errno = cause;
    return succeeded;
}

bool file_read_descriptor(Buffer *bytes, int file, size_t limit) {
    while (bytes->length <= limit) {
        char chunk[4096];
        ssize_t count = read(file, chunk, sizeof chunk);
        if (count > 0)
            buffer_add(bytes, chunk, count);
        else if (count && errno == EAGAIN)
            poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, -1);
        else
            return !count;
    }
    errno = EFBIG;
    return false;
}

bool file_read(Buffer *bytes, const char *path, size_t limit) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return file >= 0 && close_keeping_errno(file, file_read_descriptor(bytes, file, limit));
}

static bool write_contents(int file, const char *bytes, size_t length, bool syncs) {
    for (size_t done = 0; done < length;) {
        ssize_t count = pwrite(file, bytes + done, length - done, (off_t)done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? count : 0;
    }
    return !ftruncate(file, (off_t)length) && (!syncs || !fsync(file) || errno == EINVAL);
}

static bool write_in_place(const char *path, const char *bytes, size_t length, bool syncs) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    Buffer old = {0};
    bool has_old = file_read_descriptor(&old, file, SIZE_MAX);
    bool written = has_old && write_contents(file, bytes, length, syncs);
    int cause = errno;
    if (has_old && !written)
        write_contents(file, old.bytes, old.length, syncs);
    buffer_free(&old);
    errno = cause;
    return close_keeping_errno(file, written);
}

// A rename lasts only once its folder is on the disk. Not every system can be asked for that.
static void sync_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY | O_CLOEXEC);
    if (folder >= 0)
        close_keeping_errno(folder, !fsync(folder));
}

static bool replace(const char *path, const char *bytes, size_t length, bool syncs) {
    char real[PATH_MAX];
    if (realpath(path, real)) // a symbolic link stays, and its file is replaced
        path = real;
    struct stat old;
    bool exists = !stat(path, &old);
    if (exists && (!S_ISREG(old.st_mode) || access(path, W_OK))) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : EACCES;
        return false;
    }
    if (exists && old.st_nlink > 1)
        return write_in_place(path, bytes, length, syncs);

    Buffer spare = {0};
    buffer_format(&spare, "%s.%ld~", path, (long)getpid());
    int file = open(spare.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    bool is_alike =
        file >= 0 &&
        (!exists || (!fchown(file, old.st_uid, old.st_gid) && !fchmod(file, old.st_mode & 07777)));
    bool written = is_alike && write_contents(file, bytes, length, syncs);
    written = file >= 0 && close_keeping_errno(file, written);
    bool renamed = written && !rename(spare.bytes, path);
    int cause = errno;
    if (!renamed && file >= 0)
        unlink(spare.bytes);
    if (renamed && syncs)
        sync_folder_of(spare.bytes);
    buffer_free(&spare);
    errno = cause;
    bool is_write_failure = is_alike && !written;
    return renamed || (!is_write_failure && write_in_place(path, bytes, length, syncs));
}

bool file_replace(const char *path, const char *bytes, size_t length) {
    return replace(path, bytes, length, true);
}

bool file_replace_quickly(const char *path, const char *bytes, size_t length) {
    return replace(path, bytes, length, false);
}

bool file_is_folder(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode);
}
