// Any file gives a listing or an error, and what is shown of it holds no control code.
#include <assert.h>
#include <limits.h>

#include "base/unicode.h"
#include "fuzz.h"
#include "tools/intake/intake.h"

static void require_plain(const Buffer *text) {
    for (size_t at = 0; at < text->length;) {
        uint32_t code = 0;
        int length = utf8_read(text->bytes + at, text->length - at, &code);
        assert(length);
        assert(code == '\n' || code == '\t' || (code >= ' ' && code < 0x7f) || code >= 0xa0);
        at += length;
    }
}

static void take_in(const char *bytes, size_t length, const Dialect *dialect) {
    Codepage codepage;
    codepage_init(&codepage);
    Listing listing = {.name = copy_string("test.bas"), .dialect = dialect, .codepage = &codepage};
    Diagnostics notes = {0};
    Buffer shown = {0};
    if (intake_listing(&listing, bytes, length, &notes))
        intake_show(&listing, &shown);
    else
        assert(notes.list.count);
    listing_describe_all(&listing, &notes, INT_MAX, &shown);
    require_plain(&shown);
    buffer_free(&shown);
    diagnostics_free(&notes);
    listing_clear(&listing);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const Dialect *const forced[] = {&dialect_gw, &dialect_8k, &dialect_ibasic, &dialect_qbasic};
    take_in((const char *)bytes, length, NULL);
    take_in((const char *)bytes, length, forced[length % COUNT_OF(forced)]);
    return 0;
}
