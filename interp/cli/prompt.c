// typein without arguments, and typein -i.
#include "tools/prompt/prompt.h"
#include "cli/commands.h"
#include "tools/intake/load.h"

int command_prompt(const Options *options, int count, char **words) {
    Workspace *workspace = workspace_new(&options->settings);
    Listing listing = {.dialect = options->settings.dialect, .codepage = &workspace->codepage};
    int status = STATUS_TROUBLE;
    workspace->numbers_all_lines = true;
    workspace->machine.is_inspected = true;
    if (!count || load_listing_or_complain(&listing, words[0])) {
        workspace_replace(workspace, count ? &listing : NULL);
        status = finish_run(options, workspace, prompt_serve(workspace, count));
    }
    workspace_free(workspace);
    return status;
}
