#include "tools/intake/load.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/unicode.h"
#include "tools/intake/intake.h"
#include "workspace/embedded.h"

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

bool read_named_file(Buffer *bytes, const char *path, size_t limit) {
    return strcmp(path, "-") ? file_read(bytes, path, limit)
                             : file_read_descriptor(bytes, STDIN_FILENO, limit);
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
