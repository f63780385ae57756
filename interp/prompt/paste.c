// Lines that arrive faster than anyone types are gathered, and go through the intake as a file
// does. A command, or a direct statement behind a whole numbered line, ends the gathering.
#include <string.h>

#include "check/check.h"
#include "console/signals.h"
#include "intake/intake.h"
#include "prompt/state.h"
#include "syntax/parse.h"

enum { LONGEST_TYPED_LINE = 255, SHORTEST_WRAPPED_LINE = 32, MANY_LINES = 20, MOST_REPORTS = 10 };

typedef struct {
    Texts lines;
    bool is_marked; // by the terminal, as a paste
    int numbered;
} Paste;

static bool parses_as(const char *text, const Dialect *dialect) {
    return parse_line_shape(text, dialect).fault_column < 0;
}

static bool more_is_coming(const Prompt *prompt, const Paste *paste) {
    bool is_sure = line_editor_in_paste(prompt->editor) || paste->lines.count > 2;
    return prompt->is_attended &&
           signals_wait(prompt->workspace->settings.input, is_sure ? 0.25 : 0.02);
}

static bool stands_apart(const Prompt *prompt, const Paste *paste, const char *text) {
    const char *last = paste->lines.count ? LIST_LAST(paste->lines) : "";
    bool is_statement = !is_numbered(text) && *after_blanks(text) && parses_as(text, &dialect_gw);
    if (!paste->lines.count) // what follows an INPUT is its answer
        return is_command(prompt, text) || !*after_blanks(text) ||
               (is_statement && starts_with_any(text, "INPUT LINE GOTO GOSUB"));
    if (is_command(prompt, text) && text == after_blanks(text))
        return is_statement || starts_with_any(text, "DIALECT") ||
               (paste->lines.count < MANY_LINES && !*after_first_word(text));
    bool deletes = is_numbered(text) && !*after_first_word(text);
    return (is_statement || deletes) && is_numbered(last) && strlen(last) < SHORTEST_WRAPPED_LINE &&
           parses_as(last, &dialect_gw);
}

static void add_line(Prompt *prompt, Paste *paste, const char *text) {
    LIST_PUSH(paste->lines, copy_string(text));
    paste->numbered += is_numbered(text);
    paste->is_marked |= line_editor_in_paste(prompt->editor);
}

static int count_faults(const Paste *paste, const Dialect *dialect) {
    int count = 0;
    for (int i = 0; i < paste->lines.count; i++) {
        int body = 0;
        line_number_of(paste->lines.items[i], &body);
        const char *text = paste->lines.items[i] + body;
        count += !parses_as(text, dialect) ||
                 (dialect->family == FAMILY_GW && is_plainly_structured(text));
    }
    return count;
}

static bool spans_lines(const Paste *paste) {
    for (int i = 0; i < paste->lines.count; i++)
        if (parse_line_shape(paste->lines.items[i], &dialect_ibasic).opens &&
            !starts_with_any(paste->lines.items[i], "IF WHILE"))
            return true;
    return false;
}

static bool has_program_frame(const Paste *paste) {
    for (int i = 0; i < paste->lines.count; i++)
        if (starts_with_any(paste->lines.items[i], "OPENCONSOLE END"))
            return true;
    return *paste->lines.items[0] == '\'';
}

// The alternative is that each line counts as typed.
static bool is_listing(const Prompt *prompt, const Paste *paste) {
    const char *first = paste->lines.items[0];
    int count = paste->lines.count - !*LIST_LAST(paste->lines);
    if (count == 1)
        return strlen(first) > LONGEST_TYPED_LINE;
    if (paste->numbered)
        return !is_structured(prompt) ||
               count_faults(paste, &dialect_gw) < count_faults(paste, &dialect_ibasic) ||
               paste->numbered < count;
    if (starts_with_any(first, "SUB") && is_structured(prompt))
        return false;
    if (count >= MANY_LINES || has_program_frame(paste))
        return true;
    if (is_structured(prompt))
        return paste->is_marked;
    for (int i = 0; i < count; i++)
        if (is_plainly_structured(paste->lines.items[i]) ||
            starts_with_any(paste->lines.items[i], "ENDIF ENDWHILE"))
            return true;
    return spans_lines(paste);
}

static void merge_numbered(Prompt *prompt, const Listing *pasted) {
    Workspace *workspace = prompt->workspace;
    Listing *listing = &workspace->listing;
    if (is_structured(prompt))
        workspace_replace(workspace, NULL);
    if (!listing->lines.count)
        listing->dialect = pasted->dialect;
    LIST_EACH (Line, line, pasted->lines)
        listing_store(listing, (Line){.text = line->text, .number = line->number});
    workspace_edited(workspace);
    int reports = 0;
    LIST_EACH (Line, line, pasted->lines)
        if (reports < MOST_REPORTS)
            reports += report_line(prompt, line->number);
    if (reports == MOST_REPORTS)
        fputs("note: CHECK shows any further mistakes\n", stderr);
}

static void replace_by_structured(Prompt *prompt, const Listing *pasted) {
    Workspace *workspace = prompt->workspace;
    Listing copy = listing_copy(pasted);
    forget_file_places(&copy);
    workspace_replace(workspace, &copy);
    workspace->unsaved = true;
    Diagnostics found = {0};
    check_listing(&workspace->listing, &found);
    report_diagnostics(&workspace->listing, &found);
}

// Returns false if the lines are better taken one by one.
static bool take_listing(Prompt *prompt, const Paste *paste) {
    Workspace *workspace = prompt->workspace;
    const Dialect *present = workspace->listing.dialect;
    bool keeps_dialect = paste->numbered && !is_structured(prompt) && present != &dialect_lenient;
    Listing pasted = {.name = copy_string("paste"),
                      .dialect = keeps_dialect ? present : NULL,
                      .codepage = &workspace->codepage};
    Buffer text = {0};
    for (int i = 0; i < paste->lines.count - !*LIST_LAST(paste->lines); i++)
        buffer_format(&text, "%s\n", paste->lines.items[i]);
    Diagnostics notes = {0};
    bool is_taken = intake_listing(&pasted, text.bytes, text.length, &notes);
    bool is_refused = !is_taken && paste->lines.count > 1 && !is_numbered(text.bytes);
    is_taken &= pasted.lines.count > 1 || paste->lines.count > 1;
    if (is_taken || is_refused)
        report_diagnostics(&pasted, &notes);
    if (is_taken)
        (pasted.dialect->family == FAMILY_GW ? merge_numbered : replace_by_structured)(prompt,
                                                                                       &pasted);
    if (is_taken && prompt->is_attended)
        say(prompt, "Took in %d line%s.\n", pasted.lines.count, pasted.lines.count == 1 ? "" : "s");
    prompt->owes_ok |= is_taken || is_refused;
    diagnostics_free(&notes);
    listing_clear(&pasted);
    buffer_free(&text);
    return is_taken || is_refused;
}

void enter_with_paste(Prompt *prompt, const char *text) {
    Paste paste = {0};
    Buffer next = {0};
    bool may_gather = !prompt->auto_step && !prompt->block.lines.count;
    while (text && may_gather && !stands_apart(prompt, &paste, text)) {
        add_line(prompt, &paste, text);
        bool has_next =
            more_is_coming(prompt, &paste) && read_line(prompt, true, &next) == CONSOLE_OK;
        text = has_next ? buffer_string(&next) : NULL;
    }
    if (paste.lines.count && !(is_listing(prompt, &paste) && take_listing(prompt, &paste)))
        for (int i = 0; i < paste.lines.count; i++)
            enter_line(prompt, paste.lines.items[i]);
    if (text)
        enter_line(prompt, text);
    texts_clear(&paste.lines);
    LIST_FREE(paste.lines);
    buffer_free(&next);
}
