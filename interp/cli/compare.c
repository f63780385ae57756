// typein compare.
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/unicode.h"
#include "cli/commands.h"
#include "host/signals.h"
#include "listing/encoding.h"
#include "tools/compare/verdict.h"
#include "tools/intake/intake.h"
#include "tools/intake/load.h"
#include "workspace/embedded.h"

enum { PAGE_SIZE_LIMIT = 64 << 20, DEFAULT_TIMEOUT = 10, EXTENSION_LENGTH = 4 };

// A program with all that it is compared against.
typedef struct {
    Task task;
    Wording wording;
    Codepage codepage;
    Listing listing;
    Buffer page, page_name, input;
    Recording recording;
    char now[32];
} Case;

static bool read_file(const char *path, Buffer *bytes) {
    return read_named_file(bytes, path, PAGE_SIZE_LIMIT) ||
           complain_of_file("read", path,
                            errno == EFBIG ? "it is longer than 64 MB" : strerror(errno));
}

static bool holds_nul(const Buffer *bytes) {
    return strlen(buffer_string(bytes)) < bytes->length && !is_utf16(bytes->bytes, bytes->length);
}

static bool take_page(Case *it, const char *bytes, size_t length) {
    if (!intake_is_text(bytes, length))
        return complain_of_file("read", it->wording.page,
                                "it is no plain text; type or copy the printed run out of it");
    Buffer text = {0};
    const char *fault = NULL;
    decode_text(bytes, length, &text);
    if (is_recording(text_of(&text))) {
        fault = recording_read(&it->recording, text_of(&text));
        it->task.recording = &it->recording;
        it->wording.style.page_line = it->recording.output_line;
        bytes = buffer_string(&it->recording.output);
        length = it->recording.output.length;
    }
    intake_plain_text(bytes, length, &it->page);
    it->task.page = text_of(&it->page);
    buffer_free(&text);
    return !fault || complain_of_file("read", it->wording.page, fault);
}

// Sets the path of the .out file beside a program, and says whether there is one.
static bool find_beside(const char *program, Buffer *path) {
    const char *point = strrchr(program, '.');
    int stem = (int)(point && !strchr(point, '/') ? (size_t)(point - program) : strlen(program));
    for (int i = 0; i < 2; i++) {
        buffer_truncate(path, 0);
        buffer_format(path, "%.*s.%s", stem, program, i ? "out" : "OUT");
        if (!access(path->bytes, F_OK))
            return true;
    }
    return false;
}

static bool load_page(Case *it, const char *program, const char *path) {
    const EmbeddedFile *bundled = bundled_file(program, "out");
    if (!path && bundled && (access(program, F_OK) || file_is_folder(program))) {
        it->wording.page = bundled_name(bundled);
        return take_page(it, bundled->bytes, bundled->length);
    }
    if (!path && !find_beside(program, &it->page_name)) {
        if (load_listing_or_complain(&it->listing, program))
            usage_error("'compare' needs the printed run: name its file, or put it in %s",
                        it->page_name.bytes);
        return false;
    }
    it->wording.page = path ? path : it->page_name.bytes;
    Buffer bytes = {0};
    bool loaded =
        read_file(it->wording.page, &bytes) && take_page(it, buffer_string(&bytes), bytes.length);
    buffer_free(&bytes);
    return loaded;
}

// A file with extended keys in it is no text, and is taken as it stands.
static bool load_input(Case *it, const char *path) {
    if (it->task.recording)
        return !usage_error("%s is a recording, and has its own input; leave out '--input'",
                            it->wording.page);
    Buffer bytes = {0};
    bool loaded = read_file(path, &bytes);
    if (holds_nul(&bytes))
        buffer_add(&it->input, bytes.bytes, bytes.length);
    else
        decode_text(buffer_string(&bytes), bytes.length, &it->input);
    if (text_byte(text_of(&bytes), (int)bytes.length - 1) >= ' ' && !holds_nul(&bytes) &&
        it->input.length)
        buffer_truncate(&it->input,
                        it->input.length - 1); // a line end that was added would be a key
    it->task.input = &it->input;
    buffer_free(&bytes);
    return loaded;
}

// The clock is always repeatable, so that nothing waits and every trial reads the same times.
static void settle_task(Case *it, const Options *options) {
    Task *task = &it->task;
    const Recording *recording = &it->recording;
    time_t now = time(NULL);
    struct tm local;
    strftime(it->now, sizeof it->now, "%Y-%m-%d %H:%M:%S", localtime_r(&now, &local));
    Settings *settings = &task->settings;
    *settings = options->settings;
    settings->input = settings->output = -1;
    settings->dialect = settings->dialect ? settings->dialect : recording->dialect;
    if (task->recording)
        settings->runtime.arithmetic = recording->arithmetic;
    settings->runtime.seed = recording->seed ? recording->seed : settings->runtime.seed;
    if (recording->clock || !settings->runtime.clock)
        settings->runtime.clock = recording->clock ? recording->clock : it->now;
    task->rules = (Rules){.exact = options->exact,
                          .within = options->within,
                          .partial = options->partial || recording->was_stopped,
                          .digits = options->digits,
                          .skips = options->partial && !options->within,
                          .ignores_case = options->ignore_case};
    task->timeout = options->timeout ? options->timeout : DEFAULT_TIMEOUT + 2 * recording->seconds;
    task->listing = &it->listing;
    it->listing.dialect = settings->dialect;
}

static int report(const Trial *trial, const Wording *wording, Buffer *row, Stream *out) {
    bool is_signalled = trial->outcome == OUTCOME_INTERRUPTED ||
                        (trial->outcome == OUTCOME_TERMINATED && trial->ending == ENDING_NATURAL);
    if (is_signalled)
        return workspace_report(trial->workspace, trial->outcome);
    if (row) {
        buffer_format(row, "%-9s", verdict_word(trial));
        verdict_detail(trial, wording, row);
    } else {
        verdict_print(trial, wording, out);
    }
    return trial->succeeded ? STATUS_OK : STATUS_FAILED;
}

// With a row, the verdict goes there in brief instead of being printed.
static int compare_one(const Options *options, const char *program, const char *page, Buffer *row) {
    Case it = {.wording = {.program = program, .style = {terminal_shows_colour(STDOUT_FILENO), 1}}};
    codepage_init(&it.codepage);
    it.listing.codepage = &it.codepage;
    int status = STATUS_TROUBLE;
    if (load_page(&it, program, page) && (!options->input || load_input(&it, options->input))) {
        settle_task(&it, options);
        if (load_listing_or_complain(&it.listing, program)) {
            signals_catch();
            Trial *trial = trial_search(&it.task);
            status = report(trial, &it.wording, row, options->output);
            trial_free(trial);
        }
    }
    listing_clear(&it.listing);
    buffer_free(&it.page);
    buffer_free(&it.page_name);
    buffer_free(&it.input);
    recording_free(&it.recording);
    return status;
}

static int is_listing(const struct dirent *entry) {
    size_t length = strlen(entry->d_name);
    return length > EXTENSION_LENGTH &&
           !strcasecmp(entry->d_name + length - EXTENSION_LENGTH, ".bas");
}

// Returns its status, or NOT_FOUND if it has no printed run.
static int add_to_table(const Options *options, const char *folder, const char *name, int width) {
    Buffer program = {0}, page = {0}, row = {0}, shown = {0};
    utf8_add_plain(&shown, name);
    buffer_format(&program, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
    int status = find_beside(program.bytes, &page)
                     ? compare_one(options, program.bytes, page.bytes, &row)
                     : NOT_FOUND;
    if (status <= STATUS_TROUBLE)
        stream_print(options->output, "%-*s  %s\n", width, shown.bytes,
                     row.length            ? row.bytes
                     : status == NOT_FOUND ? "skipped  no .out file beside it"
                                           : "trouble  it or its .out file cannot be read");
    buffer_free(&program);
    buffer_free(&page);
    buffer_free(&row);
    buffer_free(&shown);
    return status;
}

// The programs find their files in their own folder.
static int compare_folder(Options options, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_listing, alphasort), width = 0;
    if (count < 0) {
        complain_of_file("read", folder, strerror(errno));
        return STATUS_TROUBLE;
    }
    options.settings.runtime.start = folder;
    if (!options.settings.runtime.root)
        options.settings.runtime.root = folder;
    for (int i = 0; i < count; i++)
        width = (int)strlen(entries[i]->d_name) > width ? (int)strlen(entries[i]->d_name) : width;
    int worst = NOT_FOUND, compared = 0, matched = 0;
    for (int i = 0; i < count; i++) {
        int status = worst > STATUS_TROUBLE
                         ? NOT_FOUND
                         : add_to_table(&options, folder, entries[i]->d_name, width);
        compared += status != NOT_FOUND;
        matched += status == STATUS_OK;
        worst = MAX(status, worst);
        free(entries[i]);
    }
    free(entries);
    if (!compared) {
        fprintf(stderr, "typein: %s holds no .bas file with an .out file beside it\n", folder);
        return STATUS_TROUBLE;
    }
    if (worst <= STATUS_TROUBLE)
        stream_print(options.output, "%d of %d match\n", matched, compared);
    return worst;
}

int command_compare(const Options *options, int count, char **words) {
    if (options->exact && options->digits)
        return usage_error("'--exact' compares every digit, so '--digits' cannot go with it");
    if (!file_is_folder(words[0]) || bundled_file(words[0], "bas"))
        return compare_one(options, words[0], count > 1 ? words[1] : NULL, NULL);
    if (count > 1)
        return usage_error("%s is a folder, so its printed runs are the .out files in it",
                           words[0]);
    return compare_folder(*options, words[0]);
}
