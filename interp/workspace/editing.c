// SAVE, LIST, LLIST and DELETE.
#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "io/devices.h"
#include "io/paths.h"
#include "runtime/builtins.h"
#include "syntax/microsoft/gw_listed.h"
#include "workspace/requests.h"

// Finds and numbers the lines of the workspace's listing.

int find_line(const Listing *listing, int number) {
    int index = listing_seek(listing, number);
    return index < listing->lines.count && listing->lines.items[index].number == number ? index
                                                                                        : NOT_FOUND;
}

void find_range(const Listing *listing, const Value *ends, int *first_index, int *count) {
    *first_index = ends[0].wide == OMITTED ? 0 : listing_seek(listing, (int)ends[0].wide);
    int end = ends[1].wide == OMITTED ? listing->lines.count
                                      : listing_seek(listing, (int)ends[1].wide + 1);
    *count = end > *first_index ? end - *first_index : 0;
}

void number_lines(Listing *listing) {
    int step = listing->lines.count < LAST_LINE_NUMBER / LINE_STEP ? LINE_STEP : 1;
    for (int i = 0; i < listing->lines.count; i++)
        listing->lines.items[i].number = (i + 1) * step;
}

void forget_file_places(Listing *listing) {
    LIST_EACH (Line, line, listing->lines)
        line->file_line = line->file_column = 0;
}

static const char *extension_for(const String *name) {
    for (int i = 0; i < name->length; i++)
        if (islower((unsigned char)name->text[i]))
            return ".bas";
    return ".BAS";
}

// With the line ends that INPUT# expects in the strict dialect.
static void show_as_original(const Workspace *workspace, const Listing *listing, Buffer *text) {
    Listing listed = gw_as_listed(listing);
    Buffer plain = {0};
    workspace->settings.tools.show(&listed, &plain);
    for (size_t i = 0; i < plain.length; i++) {
        if (plain.bytes[i] == '\n')
            buffer_add_byte(text, '\r');
        buffer_add_byte(text, plain.bytes[i]);
    }
    buffer_free(&plain);
    listing_clear(&listed);
}

static void save_lines(Workspace *workspace, const Listing *listing, const String *name) {
    Runtime *runtime = workspace->runtime;
    const char *path = path_resolve(runtime, name, extension_for(name), PATH_WRITE);
    path_require_closed(runtime, path);
    if (!listing->lines.count && !access(path, F_OK))
        runtime_raise(runtime, ERROR_FILE_EXISTS,
                      "there are no lines to save, so the file is left as it was");
    Buffer text = {0};
    if (listing->dialect->strict_files)
        show_as_original(workspace, listing, &text);
    else
        workspace->settings.tools.show(listing, &text);
    int cause = file_replace(path, text.bytes, text.length) ? 0 : errno;
    buffer_free(&text);
    if (cause)
        raise_system_error(runtime, cause, path);
}

Outcome request_save(Workspace *workspace, const Value *args) {
    save_lines(workspace, &workspace->listing, args[0].string);
    workspace->unsaved = false;
    forget_file_places(&workspace->listing);
    return go_on(workspace);
}

// The result shares the listing's lines.
static Listing part_of(const Listing *listing, const Value *ends) {
    Listing part = *listing;
    int first = 0;
    find_range(listing, ends, &first, &part.lines.count);
    if (first)
        part.lines.items += first;
    return part;
}

static Outcome list_on(Workspace *workspace, Channel *channel, const Value *ends) {
    Listing part = part_of(&workspace->listing, ends);
    LIST_EACH (Line, line, part.lines) {
        channel_write(workspace->runtime, channel, line->text, (int)strlen(line->text));
        channel_newline(workspace->runtime, channel);
    }
    return OUTCOME_ENDED;
}

Outcome request_list(Workspace *workspace, const Value *args) {
    if (!args[2].string)
        return list_on(workspace, &workspace->runtime->devices->screen, args);
    Listing part = part_of(&workspace->listing, args);
    save_lines(workspace, &part, args[2].string);
    return OUTCOME_ENDED;
}

Outcome request_llist(Workspace *workspace, const Value *args) {
    return list_on(workspace, &workspace->runtime->devices->printer, args);
}

Outcome request_delete(Workspace *workspace, const Value *args) {
    int first = 0, count = 0;
    find_range(&workspace->listing, args, &first, &count);
    if (!count || (args[0].wide == OMITTED && args[1].wide == OMITTED))
        runtime_raise(workspace->runtime, ERROR_ILLEGAL_CALL,
                      count ? "DELETE needs a range; NEW deletes everything"
                            : "there are no such lines");
    listing_remove(&workspace->listing, first, count);
    return end_after_edit(workspace);
}
