#include "prompt/recovery.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "intake/intake.h"
#include "workspace/storage.h"

#define PREFIX "unsaved-"
#define UNTOLD "untold" // this file is there until the user has been told of the latest program

enum { MOST_LISTED = 20, EXCERPT_LENGTH = 50 };

static const char *state_folder(Recovery *recovery) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (!recovery->folder.length && state && *state == '/')
        buffer_format(&recovery->folder, "%s/typein", state);
    else if (!recovery->folder.length && home && *home)
        buffer_format(&recovery->folder, "%s/.local/state/typein", home);
    return buffer_string(&recovery->folder);
}

bool recovery_state_file(Recovery *recovery, const char *name, Buffer *path) {
    if (!*state_folder(recovery))
        return false;
    buffer_format(path, "%s/%s", recovery->folder.bytes, name);
    for (char *slash = path->bytes; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path->bytes, 0700);
        *slash = '/';
    }
    return !access(recovery->folder.bytes, W_OK);
}

static int is_kept_program(const struct dirent *entry) {
    return !strncmp(entry->d_name, PREFIX, strlen(PREFIX)) && !strchr(entry->d_name, '~');
}

// Adds the path of the program of this age, if there is one.
static bool find_kept(Recovery *recovery, int age, Buffer *path) {
    struct dirent **entries = NULL;
    int count = scandir(state_folder(recovery), &entries, is_kept_program, alphasort);
    for (int i = 0; i < count; i++) {
        if (i == count - age)
            buffer_format(path, "%s/%s", recovery->folder.bytes, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return path->length;
}

static void name_by_time(const Listing *listing, char *name, size_t size) {
    struct timespec now;
    struct tm parts;
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strftime(name, size, PREFIX "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &parts));
    snprintf(name + length, size - length, "-%06ld.%s", now.tv_nsec / 1000,
             listing->dialect->family == FAMILY_GW ? "bas" : "iba");
}

static bool is_latest(Recovery *recovery, const Buffer *text) {
    Buffer path = {0}, old = {0};
    bool is_same = find_kept(recovery, 1, &path) &&
                   buffer_read_file(&old, path.bytes, LISTING_SIZE_LIMIT) &&
                   !strcmp(buffer_string(&old), buffer_string(text));
    buffer_free(&path);
    buffer_free(&old);
    return is_same;
}

static bool write_state_file(Recovery *recovery, const char *name, const Buffer *text) {
    Buffer path = {0};
    bool written = recovery_state_file(recovery, name, &path) &&
                   write_file_atomically(path.bytes, buffer_string(text), text->length);
    buffer_free(&path);
    return written;
}

// Failing the state folder, the working folder will do, and failing that, the screen.
void recovery_keep(Recovery *recovery, const Listing *listing) {
    Buffer text = {0};
    char name[64];
    intake_show(listing, &text);
    name_by_time(listing, name, sizeof name);
    if (is_latest(recovery, &text) || write_state_file(recovery, name, &text)) {
        write_state_file(recovery, UNTOLD, &(Buffer){0});
        fputs("note: the program was not saved; RECOVER brings it back\n", stderr);
    } else if (write_file_atomically(name, text.bytes, text.length)) {
        fprintf(stderr, "note: the state folder cannot be written, so the program is in %s\n",
                name);
    } else {
        fprintf(stderr, "error: no recovery file can be written (%s); the program was\n%s",
                strerror(errno), text.bytes);
    }
    buffer_free(&text);
}

void recovery_announce(Recovery *recovery, bool is_attended) {
    Buffer mark = {0}, path = {0};
    buffer_format(&mark, "%s/" UNTOLD, state_folder(recovery));
    if (!access(mark.bytes, F_OK) && find_kept(recovery, 1, &path)) {
        fprintf(stderr, "note: RECOVER brings back the unsaved program that is kept in\n  %s\n",
                path.bytes);
        if (is_attended) // a script must not use up a notice that is meant for its user
            unlink(mark.bytes);
    }
    buffer_free(&mark);
    buffer_free(&path);
}

bool recovery_load(Recovery *recovery, int age, Listing *listing) {
    Buffer path = {0};
    bool loaded = find_kept(recovery, age, &path);
    if (loaded && !strcmp(strrchr(path.bytes, '.'), ".iba"))
        listing->dialect = &dialect_ibasic;
    loaded = loaded && load_listing(listing, path.bytes);
    free(listing->name);
    listing->name = NULL;
    buffer_free(&path);
    return loaded;
}

static void describe(const char *path, Buffer *text) {
    Buffer program = {0};
    struct stat status = {0};
    struct tm parts;
    char when[32];
    buffer_read_file(&program, path, LISTING_SIZE_LIMIT);
    stat(path, &status);
    strftime(when, sizeof when, "%Y-%m-%d %H:%M", localtime_r(&status.st_mtime, &parts));
    int lines = 0;
    const char *start = buffer_string(&program);
    for (const char *at = start; *at; at++)
        lines += *at == '\n';
    int length = 0; // a character is not cut in two
    while ((unsigned char)start[length] >= ' ' &&
           (length < EXCERPT_LENGTH || (start[length] & 0xc0) == 0x80))
        length++;
    buffer_format(text, "%s %4d line%s %.*s\n", when, lines, lines == 1 ? ": " : "s:", length,
                  start);
    buffer_free(&program);
}

void recovery_list(Recovery *recovery, Buffer *text) {
    Buffer path = {0};
    int age = 1;
    for (; age <= MOST_LISTED && find_kept(recovery, age, &path); age++) {
        buffer_format(text, "%2d  ", age);
        describe(path.bytes, text);
        buffer_truncate(&path, 0);
    }
    buffer_format(text, age > 1 ? "All are in %s.\n" : "Nothing is kept in %s.\n",
                  state_folder(recovery));
    buffer_free(&path);
}

void recovery_free(Recovery *recovery) {
    buffer_free(&recovery->folder);
}
