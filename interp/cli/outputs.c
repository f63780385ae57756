#include "cli/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "host/png_file.h"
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

// The run itself may have saved a program under the name.
static bool is_still_free(const char *path) {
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
    if (!path || !is_still_free(path))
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

bool output_write_recording(const Recording *recording, const char *path) {
    Buffer text = {0};
    recording_write(recording, &text);
    bool written = is_still_free(path) &&
                   (file_replace(path, text.bytes, text.length) || complain(path, errno));
    buffer_free(&text);
    return written;
}
