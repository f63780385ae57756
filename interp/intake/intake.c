#include "intake/intake.h"

#include "intake/draft.h"
#include "listing/encoding.h"
#include "listing/tokenised.h"

static int compare_lines(const void *a, const void *b) {
    const DraftLine *first = a, *second = b;
    int body = 0, order = line_number_of(first->text, &body) - line_number_of(second->text, &body);
    return order ? order : first->file_line - second->file_line;
}

bool intake_listing(Listing *listing, const char *bytes, size_t length, Diagnostics *notes) {
    if (length > LISTING_SIZE_LIMIT) {
        diagnose(notes, SEVERITY_ERROR, NOWHERE, "a listing may be at most 16 MB long");
        return false;
    }
    Buffer text = {0};
    if (is_tokenised(bytes, length))
        detokenise(bytes, length, &text);
    else
        decode_text(bytes, length, &text);
    Draft draft = {.dialect = listing->dialect};
    draft_read(&draft, buffer_string(&text));
    DraftLines numbered = {0};
    int body = 0;
    LIST_EACH (DraftLine, line, draft.lines)
        if (line_number_of(line->text, &body) != NO_NUMBER)
            LIST_PUSH(numbered, *line);
    if (!draft.dialect)
        draft.dialect = numbered.count ? &dialect_lenient : &dialect_ibasic;
    if (numbered.count)
        qsort(numbered.items, numbered.count, sizeof *numbered.items, compare_lines);
    if (draft.dialect->family == FAMILY_GW)
        draft_replace_lines(&draft, numbered);
    else
        LIST_FREE(numbered);
    repair_typography(&draft);
    draft_deliver(&draft, listing);
    draft_free(&draft);
    buffer_free(&text);
    return true;
}
