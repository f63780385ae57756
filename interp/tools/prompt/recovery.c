#include "tools/prompt/recovery.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "tools/intake/intake.h"
#include "tools/intake/load.h"

#define PREFIX "unsaved-"
#define WORKING ".pid"  // in a working copy's name, before the number and the extension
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

static bool is_ours(const char *name) {
    return !strncmp(name, PREFIX, strlen(PREFIX)) && !strchr(name, '~');
}

static int is_kept_program(const struct dirent *entry) {
    return is_ours(entry->d_name) && !strstr(entry->d_name, WORKING);
}

// This process has no working copy yet, so one with its number is an earlier process's.
static int is_orphan(const struct dirent *entry) {
    const char *mark = strstr(entry->d_name, WORKING);
    pid_t owner = mark ? (pid_t)strtol(mark + strlen(WORKING), NULL, 10) : 0;
    return is_ours(entry->d_name) && owner > 0 &&
           (owner == getpid() || (kill(owner, 0) && errno == ESRCH));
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

static void name_by_time(const Listing *listing, bool is_working, Buffer *name) {
    struct timespec now;
    struct tm parts;
    char time[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(time, sizeof time, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &parts));
    buffer_format(name, PREFIX "%s-%06ld", time, now.tv_nsec / 1000);
    if (is_working)
        buffer_format(name, WORKING "%ld", (long)getpid());
    buffer_add_string(name, listing->dialect->extension);
}

static bool is_latest(Recovery *recovery, const Buffer *text) {
    Buffer path = {0}, old = {0};
    bool is_same = find_kept(recovery, 1, &path) &&
                   file_read(&old, path.bytes, LISTING_SIZE_LIMIT) &&
                   !strcmp(buffer_string(&old), buffer_string(text));
    buffer_free(&path);
    buffer_free(&old);
    return is_same;
}

static bool write_state_file(Recovery *recovery, const char *name, const Buffer *text) {
    Buffer path = {0};
    bool written = recovery_state_file(recovery, name, &path) &&
                   file_replace(path.bytes, buffer_string(text), text->length);
    buffer_free(&path);
    return written;
}

// Failing the state folder, the working folder will do, and failing that, the screen.
void recovery_keep(Recovery *recovery, const Listing *listing) {
    Buffer text = {0}, own_name = {0};
    intake_show(listing, &text);
    name_by_time(listing, false, &own_name);
    const char *name = own_name.bytes;
    if (is_latest(recovery, &text) || write_state_file(recovery, name, &text)) {
        write_state_file(recovery, UNTOLD, &(Buffer){0});
        fputs("note: the program was not saved; RECOVER brings it back\n", stderr);
    } else if (file_replace(name, text.bytes, text.length)) {
        fprintf(stderr, "note: the state folder cannot be written, so the program is in %s\n",
                name);
    } else {
        fprintf(stderr, "error: no recovery file can be written (%s); the program was\n%s",
                strerror(errno), text.bytes);
    }
    recovery_update(recovery, NULL, NULL);
    buffer_free(&text);
    buffer_free(&own_name);
}

// Each version gets a new name, and the last is removed only when that is written.
void recovery_update(Recovery *recovery, const Listing *listing, const Buffer *text) {
    Buffer name = {0}, path = {0};
    if (text)
        name_by_time(listing, true, &name);
    if (text && !(recovery_state_file(recovery, name.bytes, &path) &&
                  file_replace_quickly(path.bytes, text->bytes, text->length))) {
        if (!recovery->has_warned)
            fputs("warning: the state folder cannot be written, so a crash would lose what is not "
                  "saved\n",
                  stderr);
        recovery->has_warned = true;
        buffer_free(&path);
    } else {
        if (recovery->working_copy.length)
            unlink(recovery->working_copy.bytes);
        buffer_free(&recovery->working_copy);
        recovery->working_copy = path;
    }
    buffer_free(&name);
}

static void adopt_orphans(Recovery *recovery) {
    struct dirent **entries = NULL;
    int count = scandir(state_folder(recovery), &entries, is_orphan, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        Buffer old = {0}, new = {0};
        buffer_format(&old, "%s/%s", recovery->folder.bytes, name);
        buffer_format(&new, "%s/%.*s%s", recovery->folder.bytes,
                      (int)(strstr(name, WORKING) - name), name, strrchr(name, '.'));
        if (!rename(old.bytes, new.bytes))
            write_state_file(recovery, UNTOLD, &(Buffer){0});
        buffer_free(&old);
        buffer_free(&new);
        free(entries[i]);
    }
    free(entries);
}

void recovery_announce(Recovery *recovery, bool is_attended) {
    adopt_orphans(recovery);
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
    file_read(&program, path, LISTING_SIZE_LIMIT);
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
    buffer_free(&recovery->working_copy);
}
