#include "tools/prompt/paste.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/signals.h"
#include "syntax/parse.h"
#include "tools/check/check.h"
#include "tools/intake/detect.h"
#include "tools/intake/intake.h"
#include "tools/prompt/blocks.h"
#include "tools/prompt/command.h"
#include "tools/prompt/entry.h"

enum { LONGEST_TYPED_LINE = 255, SHORTEST_WRAPPED_LINE = 32, MOST_REPORTS = 10 };
enum { FEW_LINES = 2, MANY_LINES = 20 };

typedef struct {
    Texts lines;
    bool is_marked; // by the terminal, as a paste
} Paste;

// The surer it is that this is a paste, the longer a slow connection is waited for.
static bool more_is_coming(const Prompt *prompt, const Paste *paste) {
    double seconds = line_editor_in_paste(prompt->editor) ? 1
                     : paste->lines.count > FEW_LINES     ? 0.5
                                                          : 0.02;
    return prompt->is_attended && signals_wait(prompt->workspace->settings.input, seconds);
}

static bool is_direct(const char *text) {
    return !is_numbered(text) && !strchr("'", *skip_blanks(text)) && parses(text, &dialect_gw);
}

static bool stands_apart(Prompt *prompt, const Paste *paste, const char *text) {
    const char *last = paste->lines.count ? LIST_LAST(paste->lines) : "";
    bool is_statement = is_direct(text);
    if (!paste->lines.count) // what follows an INPUT is its answer
        return command_matches(prompt, text) || is_empty(text) ||
               (is_statement &&
                IS_STATEMENT_OF(text, KEYWORD_INPUT, KEYWORD_LINE, KEYWORD_GOTO, KEYWORD_GOSUB));
    if (command_matches(prompt, text) && text == skip_blanks(text))
        return is_statement || starts_with_word(statement_start(text), "DIALECT") ||
               (paste->lines.count < MANY_LINES && !*after_first_word(text));
    if (is_numbered(text) && is_direct(paste->lines.items[0]) && is_direct(last))
        return true; // those were no title
    bool deletes = is_numbered(text) && !*after_first_word(text);
    return (is_statement || deletes) && is_numbered(last) && strlen(last) < SHORTEST_WRAPPED_LINE &&
           parses(last, &dialect_gw);
}

static void add_line(Prompt *prompt, Paste *paste, const char *text) {
    LIST_PUSH(paste->lines, copy_string(text));
    paste->is_marked |= line_editor_in_paste(prompt->editor);
}

// A terminal may send CR LF as two line ends, and the end of a marked paste makes one more.
static void drop_spare_lines(Texts *lines) {
    if (lines->count > 1 && !*LIST_LAST(*lines))
        free(lines->items[--lines->count]);
    for (int i = 1; i < lines->count; i += 2)
        if (*lines->items[i] || lines->count < 4)
            return;
    for (int i = 0; i < lines->count; i++)
        if (i % 2)
            free(lines->items[i]);
        else
            lines->items[i / 2] = lines->items[i];
    lines->count = (lines->count + 1) / 2;
}

static int count_lines(const Paste *paste, bool (*is_such)(const char *text)) {
    int count = 0;
    for (int i = 0; i < paste->lines.count; i++)
        count += is_such(paste->lines.items[i]);
    return count;
}

static bool is_no_gw(const char *text) {
    return !parses(text, &dialect_gw) || is_plainly_structured(text);
}

static bool is_numbered_but_no_gw(const char *text) {
    return is_numbered(text) && is_no_gw(after_first_word(text));
}

static bool is_numbered_but_no_ibasic(const char *text) {
    return is_numbered(text) && !parses(after_first_word(text), &dialect_ibasic);
}

// GW-BASIC's direct statements cannot leave a loop open.
static bool needs_blocks(const char *text) {
    return is_plainly_structured(text) || detect_needs_qbasic(text, &dialect_lenient) ||
           IS_STATEMENT_OF(text, KEYWORD_ENDIF, KEYWORD_ENDWHILE) ||
           (IS_STATEMENT_OF(text, KEYWORD_FOR) && parse_line_shape(text, &dialect_ibasic).opens);
}

static bool frames_program(const char *text) {
    return IS_STATEMENT_OF(text, KEYWORD_OPENCONSOLE, KEYWORD_END);
}

static bool is_numbered_listing(const Prompt *prompt, const Paste *paste) {
    if (!is_structured(prompt))
        return true;
    int lead =
        count_lines(paste, is_numbered_but_no_ibasic) - count_lines(paste, is_numbered_but_no_gw);
    return lead > 0 || (!lead && paste->is_marked && prompt->home_dialect->numbered_lines);
}

// The alternative is that each line counts as typed.
static bool is_listing(const Prompt *prompt, const Paste *paste) {
    const char *first = paste->lines.items[0];
    int count = paste->lines.count;
    if (count == 1)
        return strlen(first) > LONGEST_TYPED_LINE;
    if (count_lines(paste, is_numbered) * 4 >= count)
        return is_numbered_listing(prompt, paste);
    bool is_whole = count >= MANY_LINES || *first == '\'' || count_lines(paste, frames_program);
    if (is_structured(prompt))
        return (is_whole || paste->is_marked) &&
               !IS_STATEMENT_OF(first, KEYWORD_SUB, KEYWORD_FUNCTION);
    return count_lines(paste, needs_blocks) || (is_whole && count_lines(paste, is_no_gw));
}

static bool overwrites_much(const Listing *listing, const Listing *pasted) {
    int count = 0;
    LIST_EACH (Line, line, pasted->lines) {
        int index = find_line(listing, line->number);
        count += index != NOT_FOUND && strcmp(listing->lines.items[index].text, line->text);
    }
    return count > FEW_LINES;
}

static void merge_numbered(Prompt *prompt, const Listing *pasted) {
    Workspace *workspace = prompt->workspace;
    Listing *listing = &workspace->listing;
    if (is_structured(prompt))
        workspace_replace(workspace, NULL);
    else if (workspace->unsaved && overwrites_much(listing, pasted))
        recovery_keep(&prompt->recovery, listing);
    if (!listing->lines.count)
        listing->dialect = pasted->dialect;
    LIST_EACH (Line, line, pasted->lines)
        listing_store(listing, (Line){.text = line->text, .number = line->number});
    workspace_edited(workspace);
    int reports = 0;
    LIST_EACH (Line, line, pasted->lines)
        if (reports < MOST_REPORTS)
            reports += entry_report_line(prompt, line->number);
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
    bool keeps_dialect = is_structured(prompt)
                             ? prompt->home_dialect == &dialect_qbasic &&
                                   !count_lines(paste, is_numbered) && present == &dialect_qbasic
                             : present != &dialect_lenient && count_lines(paste, is_numbered);
    Listing pasted = {.name = copy_string("paste"),
                      .dialect = keeps_dialect ? present : NULL,
                      .codepage = &workspace->codepage};
    Buffer text = {0};
    for (int i = 0; i < paste->lines.count; i++)
        buffer_format(&text, "%s\n", paste->lines.items[i]);
    Diagnostics notes = {0};
    bool is_taken = intake_listing(&pasted, text.bytes, text.length, &notes);
    bool is_refused = !is_taken && paste->lines.count > 1 && !is_numbered(text.bytes);
    is_taken &= pasted.lines.count > 1 || paste->lines.count > 1;
    if (is_taken || is_refused)
        report_diagnostics(&pasted, &notes);
    if (is_taken)
        (pasted.dialect->numbered_lines ? merge_numbered : replace_by_structured)(prompt, &pasted);
    int count = pasted.lines.count, others = workspace->listing.lines.count - count;
    if (is_taken && prompt->is_attended)
        prompt_say(prompt, "Took in %d line%s%s.\n", count, count == 1 ? "" : "s",
                   others ? ", among those that the program had" : "");
    prompt->owes_ok |= is_taken || is_refused;
    diagnostics_free(&notes);
    listing_clear(&pasted);
    buffer_free(&text);
    return is_taken || is_refused;
}

void paste_enter(Prompt *prompt, const char *text) {
    Paste paste = {0};
    Buffer next = {0};
    bool may_gather = !prompt->auto_step && !prompt->block.lines.count;
    while (text && may_gather && !stands_apart(prompt, &paste, text)) {
        add_line(prompt, &paste, text);
        bool has_next =
            more_is_coming(prompt, &paste) && prompt_read_line(prompt, true, &next) == CONSOLE_OK;
        text = has_next ? buffer_string(&next) : NULL;
    }
    drop_spare_lines(&paste.lines);
    if (paste.lines.count && !(is_listing(prompt, &paste) && take_listing(prompt, &paste)))
        for (int i = 0; i < paste.lines.count; i++)
            entry_enter(prompt, paste.lines.items[i]);
    if (text)
        entry_enter(prompt, text);
    texts_clear(&paste.lines);
    LIST_FREE(paste.lines);
    buffer_free(&next);
}
