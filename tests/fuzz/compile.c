// Any lines, unrepaired, go through each parser, the compiler and the checker.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "tools/check/check.h"
#include "workspace/workspace.h"

static void add_lines(Listing *listing, char *text) {
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        int body = 0, number = line_number_of(line, &body);
        if (!listing->dialect->numbered_lines)
            listing_append(listing, (Line){.text = line, .number = NO_NUMBER});
        else if (number != NO_NUMBER)
            listing_store(listing, (Line){.text = line, .number = number});
    }
}

static void compile(const uint8_t *bytes, size_t length, const Dialect *dialect) {
    Workspace *workspace = workspace_new(&(Settings){.dialect = dialect,
                                                     .engine = ENGINE_VM,
                                                     .runtime.memory_limit = 1 << 26,
                                                     .input = -1,
                                                     .output = -1});
    char *text = copy_text((const char *)bytes, length);
    add_lines(&workspace->listing, text);
    free(text);
    workspace_code(workspace);
    Diagnostics found = {0};
    check_listing(&workspace->listing, &found);
    LIST_EACH (Diagnostic, mistake, found.list)
        assert(mistake->where.line < workspace->listing.lines.count);
    diagnostics_free(&found);
    workspace_free(workspace);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const Dialect *const numbered[] = {&dialect_lenient, &dialect_gw, &dialect_8k};
    compile(bytes, length, numbered[length % COUNT_OF(numbered)]);
    compile(bytes, length, &dialect_ibasic);
    compile(bytes, length, &dialect_qbasic);
    return 0;
}
