// typein list and typein programs.
#include <string.h>

#include "cli/commands.h"
#include "tools/intake/intake.h"
#include "tools/intake/load.h"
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
