#include "tools/intake/draft.h"

#include <string.h>

#include "base/unicode.h"
#include "listing/encoding.h"
#include "tools/intake/numbered.h"
#include "tools/intake/words.h"

// Bytes are few. The page's own characters have first claim, then what strings hold.
static void claim_bytes(Codepage *page, const char *utf8, bool for_strings) {
    bool in_string = false;
    for (const char *end = utf8 + strlen(utf8); utf8 < end;) {
        uint32_t character = 0;
        utf8 += utf8_read(utf8, end - utf8, &character);
        const char *plain = character < 128 ? NULL : typewriter_form(character);
        bool is_quote = character == '"' || (plain && *plain == '"');
        in_string = character != '\n' && in_string != is_quote;
        if (character >= 128 && for_strings && (in_string || plain))
            take_written_form(page, character);
        else if (character >= 128 && !for_strings && codepage_find(page, character) >= 0)
            codepage_take(page, character);
    }
}

// Hard spaces or a printout's form feed in the margin would hide a line number.
static void add_line(Draft *draft, const Buffer *text) {
    char *copy = arena_text(&draft->texts, buffer_string(text), text->length);
    memset(copy, ' ', skip_blanks(copy + (*copy == '\f')) - copy);
    LIST_PUSH(draft->lines, (DraftLine){.text = copy, .file_line = draft->lines.count + 1});
}

static ptrdiff_t ascii_length(const char *text, char stop) {
    const char *end = text;
    while ((signed char)*end > 0 && *end != stop)
        end++;
    return end - text;
}

void draft_read(Draft *draft, const char *utf8) {
    codepage_init(&draft->page);
    draft->page.taken[HARD_SPACE] = true;
    for (int pass = 0; pass < 2 && utf8[ascii_length(utf8, '\0')]; pass++)
        claim_bytes(&draft->page, utf8, pass);
    Buffer text = {0};
    int first_loss = 0;
    for (const char *end = utf8 + strlen(utf8); utf8 < end;) {
        size_t plain = MIN(ascii_length(utf8, '\n'), end - utf8 - 1);
        buffer_add(&text, utf8, plain);
        utf8 += plain;
        uint32_t character = 0;
        utf8 += utf8_read(utf8, end - utf8, &character);
        int byte = take_written_form(&draft->page, character);
        if (byte < 0 && !first_loss)
            first_loss = draft->lines.count + 1;
        if (character == '\n') {
            add_line(draft, &text);
            buffer_truncate(&text, 0);
        } else {
            buffer_add_byte(&text, byte < 0 ? '?' : byte);
        }
    }
    if (first_loss)
        diagnose(&draft->remarks, SEVERITY_WARNING, NOWHERE,
                 "characters for which the code page has no room became ?, first on line %d",
                 first_loss);
    buffer_free(&text);
}

static void map_bytes(const Draft *draft, Codepage *page, char map[256]) {
    bool used[256] = {0};
    LIST_EACH (DraftLine, line, draft->lines)
        for (const char *c = line->text; *c; c++)
            used[(unsigned char)*c] = true;
    for (int byte = 128; byte < 256; byte++)
        if (used[byte] && codepage_find(page, draft->page.glyph[byte]) >= 0)
            codepage_take(page, draft->page.glyph[byte]);
    for (int byte = 0; byte < 256; byte++) {
        int taken =
            byte >= 128 && used[byte] ? take_written_form(page, draft->page.glyph[byte]) : byte;
        map[byte] = (char)(taken < 0 ? '?' : taken);
    }
}

void draft_deliver(Draft *draft, Listing *listing) {
    char map[256];
    map_bytes(draft, listing->codepage, map);
    listing->dialect = draft->dialect;
    LIST_EACH (DraftLine, line, draft->lines) {
        bool is_numbered = draft->dialect->numbered_lines;
        Line clean = {.text = copy_string(line->text),
                      .number = is_numbered ? number_of(line->text) : NO_NUMBER,
                      .file_line = line->file_line,
                      .file_column = line->file_column};
        for (char *c = clean.text; *c; c++)
            *c = map[(unsigned char)*c];
        LIST_PUSH(listing->lines, clean);
    }
}

DraftLines draft_copy_lines(const Draft *draft) {
    DraftLines lines = {0};
    LIST_EACH (DraftLine, line, draft->lines)
        LIST_PUSH(lines, *line);
    return lines;
}

void draft_replace_lines(Draft *draft, DraftLines lines) {
    LIST_FREE(draft->lines);
    draft->lines = lines;
}

void draft_count_repair(Draft *draft, Repair repair, const DraftLine *line, int count) {
    if (!draft->repairs[repair].count ||
        (count && line->file_line < draft->repairs[repair].first_line))
        draft->repairs[repair].first_line = line->file_line;
    draft->repairs[repair].count += count;
}

void draft_leave_out(Draft *draft, const DraftLine *line, const char *reason) {
    diagnose(&draft->remarks, SEVERITY_WARNING, NOWHERE, "left out line %d of the file, which %s",
             line->file_line, reason);
}

void draft_free(Draft *draft) {
    LIST_FREE(draft->lines);
    LIST_FREE(draft->tokens);
    names_free(&draft->names);
    names_free(&draft->vocabulary);
    diagnostics_free(&draft->remarks);
    arena_free(&draft->texts);
    buffer_free(&draft->straightened);
    buffer_free(&draft->unglued);
}
