// RUN, LOAD, MERGE and CHAIN. Each reads and checks its file before it changes anything.
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/devices.h"
#include "io/paths.h"
#include "runtime/array.h"
#include "runtime/string.h"
#include "workspace/embedded.h"
#include "workspace/requests.h"

// The root confines listings and scripts. A file that the user names at a terminal may be anywhere.
static bool find_users_file(Workspace *workspace, const String *name, char path[PATH_MAX]) {
    if (machine_origin(&workspace->machine).where.line < workspace->program.stored_lines ||
        !isatty(workspace->settings.input) || !name->length ||
        !memchr(name->text, '/', name->length))
        return false;
    const char *folder = *name->text == '/' ? "" : path_current_folder(workspace->runtime);
    Buffer typed = {0};
    buffer_format(&typed, "%s/", folder);
    codepage_show(&workspace->codepage, name->text, name->length, &typed);
    bool is_found = realpath(typed.bytes, path);
    buffer_add_string(&typed, ".bas");
    is_found = is_found || realpath(typed.bytes, path);
    buffer_free(&typed);
    return is_found;
}

// A file comes before a bundled program of the same name.
static Listing read_named(Workspace *workspace, const String *name, const Dialect *dialect) {
    Runtime *runtime = workspace->runtime;
    if (!name->length)
        runtime_raise(runtime, ERROR_BAD_FILE_NUMBER, "the file has no name");
    char bare[40], own[PATH_MAX];
    bool is_bundled = string_to_c(name, bare, sizeof bare) && bundled_file(bare, "bas");
    const char *path =
        find_users_file(workspace, name, own)
            ? own
            : path_resolve(runtime, name, ".BAS", is_bundled ? PATH_READ_IF_THERE : PATH_READ);
    Listing listing = {.dialect = dialect, .codepage = &workspace->codepage};
    if (is_bundled && access(path, F_OK))
        workspace->settings.tools.load_bundled(&listing, bare);
    else if (!workspace->settings.tools.load(&listing, path) && errno)
        raise_system_error(runtime, errno, path);
    if (!listing.name)
        runtime_raise(runtime, ERROR_BAD_FILE_MODE, "the file is no listing that typein runs");
    return listing;
}

static void load(Workspace *workspace, const String *name, bool keeps_files) {
    if (!keeps_files)
        devices_flush(workspace->runtime); // so that closing cannot fail while the listing is held
    Listing listing = read_named(workspace, name, workspace->settings.dialect);
    if (!keeps_files)
        devices_close_all(workspace->runtime);
    workspace_replace(workspace, &listing);
}

Outcome request_run(Workspace *workspace, const Value *args) {
    if (args[0].string) {
        load(workspace, args[0].string, args[1].integer);
    } else {
        devices_close_all(workspace->runtime);
        workspace_clear(workspace, NULL);
    }
    return start_at(workspace, 0);
}

Outcome request_load(Workspace *workspace, const Value *args) {
    load(workspace, args[0].string, args[1].integer);
    return args[1].integer ? start_at(workspace, 0) : OUTCOME_ENDED;
}

static Listing read_numbered(Workspace *workspace, const String *name) {
    Listing listing = read_named(workspace, name, workspace->settings.dialect);
    if (!listing.dialect->numbered_lines && listing.lines.count) {
        listing_clear(&listing);
        runtime_raise(workspace->runtime, ERROR_DIRECT_IN_FILE, "the file has no line numbers");
    }
    return listing;
}

// The lines no longer have a place in the listing's own file.
static void merge(Listing *into, Listing *added) {
    LIST_EACH (Line, line, added->lines)
        listing_store(into, (Line){.text = line->text, .number = line->number});
    listing_clear(added);
}

static Outcome append_structured(Workspace *workspace, const String *name) {
    Listing added = read_named(workspace, name, NULL);
    bool is_numbered = added.dialect->numbered_lines;
    for (int i = 0; i < added.lines.count && !is_numbered; i++)
        listing_append(&workspace->listing, (Line){.text = added.lines.items[i].text});
    listing_clear(&added);
    if (is_numbered)
        runtime_raise(workspace->runtime, ERROR_BAD_FILE_MODE,
                      "the file is GW-BASIC, and the program is %s",
                      workspace->listing.dialect->title);
    number_lines(&workspace->listing);
    return end_after_edit(workspace);
}

Outcome request_merge(Workspace *workspace, const Value *args) {
    if (!workspace->listing.dialect->numbered_lines)
        return append_structured(workspace, args[0].string);
    Listing added = read_numbered(workspace, args[0].string);
    merge(&workspace->listing, &added);
    return end_after_edit(workspace);
}

static const Node *fault_in_common(const Program *program) {
    LIST_EACH (Statement, statement, program->statements)
        if (statement->actions && statement->actions->kind == NODE_COMMON &&
            node_fault(statement->actions))
            return node_fault(statement->actions);
    return NULL;
}

typedef struct {
    int slot;
    Position where;
} Common;

typedef LIST(Common) Commons;

// COMMON counts wherever it stands.
static Commons commons_of(Workspace *workspace) {
    Commons commons = {0};
    LIST_EACH (Statement, statement, workspace->program.statements)
        for (const Node *action = statement->actions; action; action = action->next)
            for (const Node *name = action->child;
                 action->kind == NODE_COMMON && name && !node_fault(name); name = name->next)
                LIST_PUSH(commons,
                          (Common){gw_variable_slot(&workspace->runtime->variables, name->name,
                                                    name->kind == NODE_ELEMENT),
                                   name->where});
    return commons;
}

// Variables that pair by order are named by it, so two that suit each other have one slot. This
// frees the list, which is that of the program before.
static void require_same_commons(Workspace *workspace, Commons given) {
    Commons taken = commons_of(workspace);
    int count = MIN(given.count, taken.count), same = 0;
    while (same < count && given.items[same].slot == taken.items[same].slot)
        same++;
    Position where = same < count ? taken.items[same].where : NOWHERE;
    LIST_FREE(given);
    LIST_FREE(taken);
    if (same < count && workspace->listing.dialect->common_by_order)
        runtime_raise_at(
            workspace->runtime, where, ERROR_TYPE_MISMATCH,
            "the program before has another type, or other fields, at this place in COMMON");
}

// A FIELD variable is a view of a record, which the next program's GET would change under it.
static void detach_strings(Runtime *runtime, const Slot *slot) {
    if (slot->type != TYPE_STRING || slot->role != SLOT_VARIABLE)
        return;
    bool is_array = slot->kind == KIND_ARRAY;
    String *strings = is_array ? slot->own.array->elements : slot->own.string;
    for (size_t i = 0; i < (is_array ? slot->own.array->count : 1); i++)
        if (strings[i].text != strings[i].buffer)
            string_copy(runtime, &strings[i], &strings[i]);
}

static void clear_for_chain(Workspace *workspace, Commons common, bool merges, bool keeps_all) {
    Runtime *runtime = workspace->runtime;
    Variables *variables = &runtime->variables;
    bool *kept = allocate(variables->slots.count, sizeof *kept);
    // The compiler names its own variables in lower case.
    for (int slot = 0; slot < variables->slots.count; slot++)
        kept[slot] = is_function_slot(&variables->slots.items[slot])
                         ? merges
                         : keeps_all && isupper((unsigned char)*variables->slots.items[slot].name);
    LIST_EACH (Common, each, common)
        kept[each->slot] = true;
    Variables before = *variables;
    int base = runtime->option_base;
    workspace_clear(workspace, kept);
    if (merges)
        memcpy(variables->default_types, before.default_types, sizeof before.default_types);
    if (keeps_all || common.count)
        runtime->option_base = base;
    free(kept);
}

Outcome request_chain(Workspace *workspace, const Value *args) {
    bool merges = args[0].integer, deletes = args[4].wide != OMITTED || args[5].wide != OMITTED;
    const Dialect *dialect = workspace->listing.dialect;
    Listing next = dialect->numbered_lines || merges
                       ? read_numbered(workspace, args[1].string)
                       : read_named(workspace, args[1].string, dialect);
    const Node *fault = args[3].integer ? NULL : fault_in_common(&workspace->program);
    if (fault) {
        listing_clear(&next);
        runtime_raise_at(workspace->runtime, fault->where, fault->error, fault->name);
    }
    if (merges) {
        Listing added = next;
        int first = 0, count = 0;
        next = listing_copy(&workspace->listing);
        if (deletes)
            find_range(&next, args + 4, &first, &count);
        listing_remove(&next, first, count);
        merge(&next, &added);
    }
    int number = isnan(args[2].single) ? NO_NUMBER : (int)fminf(fabsf(args[2].single) + 0.5F, 1e6F),
        index = find_line(&next, number);
    if (number != NO_NUMBER && index == NOT_FOUND) {
        listing_clear(&next);
        runtime_raise(workspace->runtime, ERROR_UNDEFINED_LINE,
                      "the chained program has no line %d", number);
    }
    Commons common = commons_of(workspace);
    clear_for_chain(workspace, common, merges, args[3].integer);
    if (workspace->unsaved && !merges && workspace->rescue)
        workspace->rescue(workspace->rescue_context);
    workspace->unsaved &= merges;
    workspace->edits++;
    workspace_drop_code(workspace);
    listing_clear(&workspace->listing);
    workspace->listing = next;
    workspace_code(workspace);
    LIST_EACH (Slot, slot, workspace->runtime->variables.slots)
        detach_strings(workspace->runtime, slot);
    Outcome outcome =
        start_at(workspace, number == NO_NUMBER ? 0 : workspace->program.line_starts.items[index]);
    require_same_commons(workspace, common); // only now is an error's address one of the new code
    return outcome;
}
