#include "cli/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "host/png_file.h"
#include "io/devices.h"
#include "tools/intake/detect.h"
#include "tools/intake/intake.h"
#include "tools/intake/load.h"

bool holds_listing(const char *path) {
    enum { ENOUGH_TO_TELL = 1 << 16 };
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode) || !status.st_size)
        return false;
    const char *point = strrchr(path, '.');
    Buffer start = {0};
    file_read(&start, path, ENOUGH_TO_TELL);
    bool is_listing = (point && !strcasecmp(point, ".bas")) || detect_ibasic_name(path) ||
                      intake_is_listing(buffer_string(&start), start.length);
    buffer_free(&start);
    return is_listing;
}

static bool is_same_inode(const char *path, const char *other, mode_t kind) {
    struct stat first, second;
    return !stat(path, &first) && !stat(other, &second) && (first.st_mode & S_IFMT) == kind &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

// Two options may share a device, such as /dev/stdout.
bool is_same_file(const char *path, const char *other) {
    return other && is_same_inode(path, other, S_IFREG);
}

// Finds the folder and the name that a new file would get, at the end of any links.
static void locate(const char *path, Buffer *folder, Buffer *name) {
    enum { LINK_LIMIT = 40 };
    char target[PATH_MAX];
    for (int links = 0; links < LINK_LIMIT; links++) {
        buffer_truncate(folder, *path == '/' ? 0 : folder->length);
        buffer_format(folder, "%s%s", *path == '/' || links ? "" : "./", path);
        ssize_t length = readlink(folder->bytes, target, sizeof target - 1);
        const char *last = strrchr(folder->bytes, '/') + 1;
        buffer_truncate(name, 0);
        buffer_add_string(name, last);
        buffer_truncate(folder, last - folder->bytes);
        if (length < 0)
            return;
        target[length] = '\0';
        path = target;
    }
}

bool outputs_collide(const char *path, const char *other) {
    if (!other || !access(path, F_OK))
        return is_same_file(path, other);
    Buffer folders[2] = {0}, names[2] = {0};
    locate(path, &folders[0], &names[0]);
    locate(other, &folders[1], &names[1]);
    bool collide = !strcmp(buffer_string(&names[0]), buffer_string(&names[1])) &&
                   is_same_inode(folders[0].bytes, folders[1].bytes, S_IFDIR);
    for (int i = 0; i < 2; i++) {
        buffer_free(&folders[i]);
        buffer_free(&names[i]);
    }
    return collide;
}

static bool complain(const char *path, int cause) {
    return complain_of_file("write", path, strerror(cause));
}

// Only trying tells whether a folder takes a new file.
bool output_is_writable(const char *path) {
    if (!access(path, F_OK))
        return file_is_folder(path) ? complain(path, EISDIR)
                                    : !access(path, W_OK) || complain(path, errno);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (file < 0)
        return errno == EEXIST || complain(path, errno); // a link may lead to a file yet to be made
    close(file);
    unlink(path);
    return true;
}

// The run itself may have saved a program under the name, or printed to the default file.
static bool is_still_free(const Workspace *workspace, const char *path) {
    if (is_same_file(path, devices_printout(workspace->runtime->devices)))
        return complain_of_file("write", path, "it now holds the printer's output");
    return !holds_listing(path) || complain_of_file("write", path, "it now holds a listing");
}

static bool write_picture(Workspace *workspace, FILE *file) {
    return png_file_write(&workspace->host->console->screen, file);
}

static bool write_sound(Workspace *workspace, FILE *file) {
    bool written = wav_write(&workspace->wav, file);
    if (workspace->wav.is_full)
        fputs("typein: the sound was too long, and only its start is written\n", stderr);
    return written;
}

static bool write_screen(Workspace *workspace, FILE *file) {
    return console_dump_screen(workspace->host->console, file);
}

static bool write_file(Workspace *workspace, const char *path, bool (*fill)(Workspace *, FILE *)) {
    if (!path || !is_still_free(workspace, path))
        return !path;
    FILE *file = fopen(path, "wb");
    bool written = file && fill(workspace, file);
    return (file && !fclose(file) && written) || complain(path, errno);
}

bool outputs_write(const Options *options, Workspace *workspace) {
    bool written = write_file(workspace, options->picture, write_picture);
    written &= write_file(workspace, options->settings.sound, write_sound);
    return write_file(workspace, options->screen, write_screen) && written;
}

bool output_write_recording(const Workspace *workspace, const Recording *recording,
                            const char *path) {
    Buffer text = {0};
    recording_write(recording, &text);
    bool written = is_still_free(workspace, path) &&
                   (file_replace(path, text.bytes, text.length) || complain(path, errno));
    buffer_free(&text);
    return written;
}
