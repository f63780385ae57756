#include "tools/prompt/outside_editor.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "host/signals.h"
#include "tools/intake/intake.h"
#include "tools/intake/load.h"

static const char *chosen_editor(const Prompt *prompt) {
    const char *visual = getenv("VISUAL"), *editor = getenv("EDITOR");
    return visual && *visual     ? visual
           : editor && *editor   ? editor
           : prompt->is_attended ? "vi"
                                 : NULL;
}

// The shell reads the editor's name, which may come with options.
static bool run_editor(const char *editor, const char *path) {
    Buffer command = {0};
    buffer_format(&command, "%s \"$1\"", editor);
    pid_t child = fork();
    if (!child) {
        signal(SIGPIPE, SIG_DFL);
        execl("/bin/sh", "sh", "-c", command.bytes, "sh", path, (char *)NULL);
        _exit(127);
    }
    int status = -1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR &&
           !(pending_signal & SIGNAL_END))
        continue;
    signals_post(signals_take() & ~SIGNAL_INTERRUPT); // that one was the editor's
    buffer_free(&command);
    return !status;
}

// Returns false if the file holds work that has not been taken in.
static bool take_back(Prompt *prompt, const char *path) {
    Workspace *workspace = prompt->workspace;
    Listing edited = {.dialect = workspace->listing.lines.count ? workspace->listing.dialect : NULL,
                      .codepage = &workspace->codepage};
    if (!load_listing(&edited, path))
        return false;
    forget_file_places(&edited);
    if (edited.lines.count) // otherwise the editor has emptied it, and the old one is rescued
        workspace->unsaved = false;
    workspace_replace(workspace, &edited);
    workspace->unsaved = workspace->listing.lines.count;
    return true;
}

static void edit_file(Prompt *prompt, const char *editor, const char *path, const Buffer *text) {
    line_editor_rest(prompt->editor);
    bool succeeded = run_editor(editor, path);
    Buffer edited = {0};
    bool is_changed = file_read(&edited, path, LISTING_SIZE_LIMIT) &&
                      strcmp(buffer_string(&edited), buffer_string(text));
    buffer_free(&edited);
    if (is_changed && !(succeeded && take_back(prompt, path))) {
        prompt_complain(prompt, "the program is as it was; the edited text is in %s", path);
        return;
    }
    if (!succeeded)
        prompt_complain(prompt, "the editor failed; VISUAL or EDITOR names it, and it is now %s",
                        editor);
    unlink(path);
}

void outside_editor_run(Prompt *prompt) {
    const char *editor = chosen_editor(prompt), *folder = getenv("TMPDIR");
    if (!editor) {
        prompt_complain(prompt, "set VISUAL or EDITOR to an editor, or give EDIT a line number");
        return;
    }
    Buffer path = {0}, text = {0};
    buffer_format(&path, "%s/typein-XXXXXX", folder && *folder ? folder : "/tmp");
    bool has_folder = mkdtemp(path.bytes);
    size_t folder_length = path.length;
    buffer_add_string(&path, "/program.bas"); // the editor goes by the extension
    intake_show(&prompt->workspace->listing, &text);
    if (has_folder && file_replace(path.bytes, buffer_string(&text), text.length))
        edit_file(prompt, editor, path.bytes, &text);
    else
        prompt_complain(prompt, "cannot write %s: %s", path.bytes, strerror(errno));
    buffer_truncate(&path, folder_length);
    rmdir(path.bytes);
    buffer_free(&path);
    buffer_free(&text);
}
