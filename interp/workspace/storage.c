#include "workspace/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "intake/intake.h"
#include "workspace/embedded.h"
#include "workspace/workspace.h"

static bool take_in(Listing *listing, const char *name, const char *bytes, size_t length) {
    Diagnostics notes = {0};
    listing->name = copy_string(name);
    bool taken = intake_listing(listing, bytes, length, &notes);
    report_diagnostics(listing, &notes);
    if (!taken)
        listing_clear(listing);
    errno = 0;
    return taken;
}

bool is_folder(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

bool read_named_file(Buffer *bytes, const char *path, size_t limit) {
    return buffer_read_file(bytes, strcmp(path, "-") ? path : "/dev/stdin", limit);
}

bool load_listing(Listing *listing, const char *path) {
    Buffer bytes = {0};
    // A file that is too long is still passed on, since the intake says what the limit is.
    bool was_read = read_named_file(&bytes, path, LISTING_SIZE_LIMIT) || errno == EFBIG;
    bool loaded = was_read && take_in(listing, path, buffer_string(&bytes), bytes.length);
    int cause = errno;
    buffer_free(&bytes);
    errno = cause;
    return loaded;
}

bool load_bundled(Listing *listing, const char *name) {
    const EmbeddedFile *file = bundled_file(name, "bas");
    return file && take_in(listing, bundled_name(file), file->bytes, file->length);
}

bool complain_of_file(const char *attempt, const char *path, const char *cause) {
    Buffer name = {0};
    utf8_add_plain(&name, path);
    fprintf(stderr, "typein: cannot %s %s: %s\n", attempt, buffer_string(&name), cause);
    buffer_free(&name);
    return false;
}

bool load_listing_or_complain(Listing *listing, const char *path) {
    if (load_listing(listing, path) ||
        ((errno == ENOENT || errno == EISDIR) && load_bundled(listing, path)))
        return true;
    if (errno == ENOENT && !strpbrk(path, "./"))
        return complain_of_file("read", path,
                                "No such file or directory, and no bundled program has that name");
    return errno && complain_of_file("read", path, strerror(errno));
}

static bool write_all(int file, const char *bytes, size_t length) {
    while (length) {
        ssize_t count = write(file, bytes, length);
        if (count < 0 && errno != EINTR)
            return false;
        bytes += count > 0 ? count : 0;
        length -= count > 0 ? count : 0;
    }
    return !fsync(file) || errno == EINVAL;
}

bool write_file_atomically(const char *path, const char *bytes, size_t length) {
    char real[PATH_MAX];
    if (realpath(path, real)) // a link stays, and its file is replaced
        path = real;
    struct stat old;
    bool exists = !stat(path, &old);
    if (exists && (!S_ISREG(old.st_mode) || access(path, W_OK))) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : EACCES;
        return false;
    }
    Buffer spare = {0};
    buffer_format(&spare, "%s.%ld~", path, (long)getpid());
    int file = open(spare.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool written = file >= 0 && (!exists || !fchmod(file, old.st_mode & 0777)) &&
                   write_all(file, bytes, length);
    written = file >= 0 && !close(file) && written && !rename(spare.bytes, path);
    int cause = errno;
    if (!written && file >= 0)
        unlink(spare.bytes);
    buffer_free(&spare);
    errno = cause;
    return written;
}
