// typein check.
#include <limits.h>

#include "cli/commands.h"
#include "tools/check/check.h"
#include "tools/intake/load.h"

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
        worst = status > worst ? status : worst;
    }
    return worst;
}
