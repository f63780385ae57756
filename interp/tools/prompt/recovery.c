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

static char *state_path(Recovery *recovery, const char *name) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    const char *slash = *name ? "/" : "";
    if (state && *state == '/')
        return arena_format(&recovery->paths, "%s/typein%s%s", state, slash, name);
    return home && *home
               ? arena_format(&recovery->paths, "%s/.local/state/typein%s%s", home, slash, name)
               : arena_text(&recovery->paths, "", 0);
}

const char *recovery_state_file(Recovery *recovery, const char *name) {
    char *path = state_path(recovery, name);
    for (char *slash = path; *path && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    return access(state_path(recovery, ""), W_OK) ? NULL : path;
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

// The path of the program of this age, or NULL.
static const char *find_kept(Recovery *recovery, int age) {
    struct dirent **entries = NULL;
    int count = scandir(state_path(recovery, ""), &entries, is_kept_program, alphasort);
    const char *path =
        age > 0 && age <= count ? state_path(recovery, entries[count - age]->d_name) : NULL;
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return path;
}

static const char *name_by_time(Recovery *recovery, const Listing *listing, bool is_working) {
    struct timespec now;
    char time[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(time, sizeof time, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &(struct tm){0}));
    const char *mark =
        is_working ? arena_format(&recovery->paths, WORKING "%ld", (long)getpid()) : "";
    return arena_format(&recovery->paths, PREFIX "%s-%06ld%s%s", time, now.tv_nsec / 1000, mark,
                        listing->dialect->extension);
}

static bool is_latest(Recovery *recovery, const Buffer *text) {
    const char *path = find_kept(recovery, 1);
    Buffer old = {0};
    bool is_same = path && file_read(&old, path, LISTING_SIZE_LIMIT) &&
                   !strcmp(buffer_string(&old), buffer_string(text));
    buffer_free(&old);
    return is_same;
}

static bool write_state_file(Recovery *recovery, const char *name, const Buffer *text) {
    const char *path = recovery_state_file(recovery, name);
    return path && file_replace(path, buffer_string(text), text->length);
}

// Failing the state folder, the working folder will do, and failing that, the screen.
void recovery_keep(Recovery *recovery, const Listing *listing) {
    Buffer text = {0};
    intake_show(listing, &text);
    const char *name = name_by_time(recovery, listing, false);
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
}

// Each version gets a new name, and the last is removed only when that is written.
void recovery_update(Recovery *recovery, const Listing *listing, const Buffer *text) {
    const char *path =
        text ? recovery_state_file(recovery, name_by_time(recovery, listing, true)) : "";
    if (!text || (path && file_replace_quickly(path, text->bytes, text->length))) {
        unlink(buffer_string(&recovery->working_copy));
        buffer_truncate(&recovery->working_copy, 0);
        buffer_add_string(&recovery->working_copy, path);
    } else if (!recovery->has_warned) {
        fputs("warning: the state folder cannot be written, so a crash would lose what is not "
              "saved\n",
              stderr);
        recovery->has_warned = true;
    }
    arena_free(&recovery->paths);
}

static void adopt_orphans(Recovery *recovery) {
    struct dirent **entries = NULL;
    int count = scandir(state_path(recovery, ""), &entries, is_orphan, alphasort);
    for (int i = 0; i < count; i++) {
        const char *old = entries[i]->d_name;
        const char *new = arena_format(&recovery->paths, "%.*s%s",
                                       (int)(strstr(old, WORKING) - old), old, strrchr(old, '.'));
        if (!rename(state_path(recovery, old), state_path(recovery, new)))
            write_state_file(recovery, UNTOLD, &(Buffer){0});
        free(entries[i]);
    }
    free(entries);
}

void recovery_announce(Recovery *recovery, bool is_attended) {
    adopt_orphans(recovery);
    const char *mark = state_path(recovery, UNTOLD), *path = find_kept(recovery, 1);
    if (!path || access(mark, F_OK))
        return;
    fprintf(stderr, "note: RECOVER brings back the unsaved program that is kept in\n  %s\n", path);
    if (is_attended) // a script must not use up a notice that is meant for its user
        unlink(mark);
}

bool recovery_load(Recovery *recovery, int age, Listing *listing) {
    const char *path = find_kept(recovery, age);
    if (path && !strcmp(strrchr(path, '.'), dialect_ibasic.extension))
        listing->dialect = &dialect_ibasic;
    bool loaded = path && load_listing(listing, path);
    free(listing->name);
    listing->name = NULL;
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
    int age = 1;
    for (const char *path; age <= MOST_LISTED && (path = find_kept(recovery, age)); age++) {
        buffer_format(text, "%2d  ", age);
        describe(path, text);
    }
    buffer_format(text, age > 1 ? "All are in %s.\n" : "Nothing is kept in %s.\n",
                  state_path(recovery, ""));
}

void recovery_free(Recovery *recovery) {
    arena_free(&recovery->paths);
    buffer_free(&recovery->working_copy);
}
