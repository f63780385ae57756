// The small commands: list, programs, check and the prompt.
#include "cli/commands.h"

#include <limits.h>
#include <string.h>

#include "tools/check/check.h"
#include "tools/intake/intake.h"
#include "tools/intake/load.h"
#include "tools/prompt/prompt.h"
#include "workspace/embedded.h"

int command_list(const Options *options, int count, char **words) {
    (void)count;
    Codepage codepage;
    codepage_init(&codepage);
    Listing listing = {.dialect = options->settings.dialect, .codepage = &codepage};
    if (!load_listing_or_complain(&listing, words[0]))
        return STATUS_TROUBLE;
    intake_show(&listing, &options->output->unsent);
    listing_clear(&listing);
    return STATUS_OK;
}

// A bundled program's first line is a comment that says what it is.
int command_programs(const Options *options, int count, char **words) {
    (void)count, (void)words;
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        const char *title = strstr(file->bytes, "' ");
        if (bundled_name_length(file))
            stream_print(options->output, "%-8.*s%.*s\n", bundled_name_length(file),
                         bundled_name(file), (int)strcspn(title + 2, "\n"), title + 2);
    }
    return STATUS_OK;
}

static int check_file(const Options *options, const char *path) {
    Codepage codepage;
    codepage_init(&codepage);
    Listing listing = {.dialect = options->settings.dialect, .codepage = &codepage};
    if (!load_listing_or_complain(&listing, path))
        return STATUS_TROUBLE;
    Diagnostics found = {0};
    check_listing(&listing, &found);
    int status = diagnostics_count_errors(&found) ? STATUS_FAILED : STATUS_OK;
    listing_describe_all(&listing, &found, options->shows_all ? INT_MAX : MOST_SHOWN,
                         &options->output->unsent);
    stream_flush(options->output);
    diagnostics_free(&found);
    listing_clear(&listing);
    return status;
}

int command_check(const Options *options, int count, char **words) {
    int worst = STATUS_OK;
    for (int i = 0; i < count; i++) {
        int status = check_file(options, words[i]);
        worst = MAX(status, worst);
    }
    return worst;
}

int command_prompt(const Options *options, int count, char **words) {
    Workspace *workspace = workspace_new(&options->settings);
    Listing listing = {.dialect = options->settings.dialect, .codepage = &workspace->codepage};
    int status = STATUS_TROUBLE;
    workspace->numbers_all_lines = true;
    workspace->machine.is_inspected = true;
    if (prepare_run(options, workspace) &&
        (!count || load_listing_or_complain(&listing, words[0]))) {
        workspace_replace(workspace, count ? &listing : NULL);
        status = finish_run(options, workspace, prompt_serve(workspace, count));
    }
    workspace_free(workspace);
    return status;
}
