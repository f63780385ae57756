#include "tools/prompt/entry.h"

#include <stdio.h>
#include <string.h>

#include "base/unicode.h"
#include "listing/encoding.h"
#include "runtime/builtins.h"
#include "tools/check/check.h"
#include "tools/intake/detect.h"
#include "tools/intake/intake.h"
#include "tools/prompt/blocks.h"
#include "tools/prompt/command.h"
#include "tools/prompt/list_lines.h"

static Buffer in_codepage(Codepage *codepage, const char *text) {
    Buffer bytes = {0};
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = 0;
        int length = utf8_read(text, end - text, &character);
        int byte = length ? take_written_form(codepage, character) : (unsigned char)*text;
        buffer_add_byte(&bytes, byte < 0 ? '?' : byte);
        text += length ? length : 1;
    }
    return bytes;
}

static bool may_need_repair(const char *text, const Dialect *dialect) {
    for (const char *at = text; *at; at++)
        if (*at & 0x80)
            return true;
    return dialect->glued_keywords || !parses(text, dialect);
}

// The intake takes no GW-BASIC line without a number, so a direct statement borrows one.
static bool add_repaired(const char *text, Listing *into) {
    const char *borrowed = into->dialect->numbered_lines && !is_numbered(text) ? "0 " : "";
    Listing repaired = {.dialect = into->dialect, .codepage = into->codepage};
    Diagnostics notes = {0};
    Buffer source = {0};
    buffer_format(&source, "%s%s", borrowed, text);
    bool is_whole =
        intake_listing(&repaired, source.bytes, source.length, &notes) && repaired.lines.count == 1;
    if (is_whole) {
        listing_append(into, (Line){.text = repaired.lines.items[0].text + strlen(borrowed),
                                    .number = NO_NUMBER});
        buffer_truncate(&source, 0);
        const char *line = LIST_LAST(into->lines).text;
        codepage_show(into->codepage, line, strlen(line), &source);
        if (notes.list.count && strcmp(buffer_string(&source), text))
            fprintf(stderr, "note: read as %s\n", buffer_string(&source));
    }
    diagnostics_free(&notes);
    listing_clear(&repaired);
    buffer_free(&source);
    return is_whole;
}

void entry_take_line(const char *text, Listing *into) {
    if (may_need_repair(text, into->dialect) && add_repaired(text, into))
        return;
    Buffer bytes = in_codepage(into->codepage, text);
    listing_append(into, (Line){.text = (char *)buffer_string(&bytes), .number = NO_NUMBER});
    buffer_free(&bytes);
}

static void delete_line(Prompt *prompt, int number) {
    int index = find_line(&prompt->workspace->listing, number);
    if (index == NOT_FOUND) {
        prompt_complain(prompt, "Undefined line number: there is no line %d to delete", number);
        return;
    }
    listing_remove(&prompt->workspace->listing, index, 1);
    workspace_edited(prompt->workspace);
}

bool entry_report_line(Prompt *prompt, int number) {
    const Listing *listing = &prompt->workspace->listing;
    if (is_structured(prompt))
        return blocks_report_line(prompt, listing, find_line(listing, number));
    Diagnostics found = {0};
    check_line(listing, find_line(listing, number), &found);
    bool is_faulty = found.list.count;
    report_diagnostics(listing, &found);
    return is_faulty;
}

static void store_line(Prompt *prompt, const char *text) {
    Listing *listing = &prompt->workspace->listing;
    int body = 0, number = line_number_of(text, &body);
    blocks_check_subs(prompt);
    prompt->status = STATUS_OK;
    if (number == NO_NUMBER || number > LAST_LINE_NUMBER) {
        prompt_complain(prompt, "Syntax error: line numbers end at %d", LAST_LINE_NUMBER);
    } else if (is_empty(text + body)) {
        delete_line(prompt, number);
    } else {
        Listing typed = {.dialect = listing->dialect, .codepage = listing->codepage};
        entry_take_line(skip_blanks(is_structured(prompt) ? text + body : text), &typed);
        listing_store(listing, (Line){.text = typed.lines.items[0].text, .number = number});
        listing_clear(&typed);
        workspace_edited(prompt->workspace);
        prompt->workspace->runtime->current_line = number;
        if (entry_report_line(prompt, number))
            prompt->status = STATUS_FAILED;
    }
}

// An empty line ends AUTO, and so leaves any line of that number alone.
static void enter_automatic(Prompt *prompt, const char *text) {
    if (is_empty(text)) {
        if (!line_editor_in_paste(prompt->editor))
            prompt->auto_step = 0;
        return;
    }
    Buffer line = {0};
    buffer_format(&line, "%d %s", prompt->auto_number, text);
    store_line(prompt, is_numbered(text) ? text : line.bytes);
    buffer_free(&line);
    prompt->auto_number += is_numbered(text) ? 0 : prompt->auto_step;
    if (prompt->auto_number > LAST_LINE_NUMBER)
        prompt->auto_step = 0;
}

// IBasic's subs may have been set apart at the end, and then the main part is what goes on.
static int next_free_number(const Prompt *prompt, int step) {
    const Listing *listing = &prompt->workspace->listing;
    int last = 0;
    LIST_EACH (Line, line, listing->lines) {
        if (is_structured(prompt) && line->number == FIRST_SUB_NUMBER &&
            last + 2 * step < line->number)
            break;
        last = line->number;
    }
    return (last / step + 1) * step;
}

static void start_auto(Prompt *prompt, const Value *args) {
    int step = args[1].wide == OMITTED ? LINE_STEP : (int)args[1].wide;
    if (!step) {
        prompt_complain(prompt, "Illegal function call: AUTO's step must not be 0");
        return;
    }
    prompt->auto_step = step;
    prompt->auto_number =
        args[0].wide == OMITTED ? next_free_number(prompt, step) : (int)args[0].wide;
    if (prompt->is_attended)
        prompt_say(prompt, "An empty line ends AUTO.\n");
}

static void start_edit(Prompt *prompt, int64_t number) {
    int index = find_line(&prompt->workspace->listing, (int)number);
    if (index == NOT_FOUND) {
        prompt_complain(prompt, "Undefined line number: EDIT needs a line that LIST shows");
        return;
    }
    list_lines(prompt, index, 1, false, &prompt->draft);
    buffer_truncate(&prompt->draft, prompt->draft.length - 1);
}

static void conclude(Prompt *prompt, Outcome outcome) {
    Workspace *workspace = prompt->workspace;
    const Value *args = workspace->runtime->variables.values.items;
    console_fresh_line(workspace->host->console);
    host_end_run(workspace->host);
    if (outcome == OUTCOME_INTERRUPTED && workspace->host->console->source.is_attended)
        prompt_say(prompt, "\r"); // the report goes over the terminal's echo of Ctrl-C
    prompt->owes_ok = true;
    prompt->is_over = outcome == OUTCOME_SYSTEM || outcome == OUTCOME_TERMINATED;
    prompt->status = STATUS_OK;
    if (outcome == OUTCOME_EDITING && workspace->machine.request->keyword == KEYWORD_AUTO)
        start_auto(prompt, args);
    else if (outcome == OUTCOME_EDITING)
        start_edit(prompt, args[0].wide);
    else if (outcome != OUTCOME_TERMINATED)
        prompt->status = workspace_report(workspace, outcome);
}

void entry_run_direct(Prompt *prompt, const Listing *typed) {
    blocks_check_subs(prompt);
    if (typed->dialect->numbered_lines ||
        !is_declaration(typed->lines.items[0].text, typed->dialect)) // that ends at once
        prompt_keep_copy(prompt);
    line_editor_rest(prompt->editor);
    conclude(prompt, workspace_run_direct(prompt->workspace, typed));
}

void entry_run_program(Prompt *prompt) {
    blocks_check_subs(prompt);
    prompt_keep_copy(prompt);
    line_editor_rest(prompt->editor);
    conclude(prompt, workspace_run(prompt->workspace));
}

void entry_run_statement(Prompt *prompt, const char *text) {
    Workspace *workspace = prompt->workspace;
    Listing typed = {.dialect =
                         is_structured(prompt) ? &dialect_lenient : workspace->listing.dialect,
                     .codepage = &workspace->codepage};
    entry_take_line(skip_blanks(text), &typed);
    entry_run_direct(prompt, &typed);
    listing_clear(&typed);
}

static bool is_valid_as(const Listing *listing, const Dialect *dialect) {
    LIST_EACH (Line, line, listing->lines)
        if (!parses(line->text, dialect) ||
            (dialect == &dialect_ibasic && detect_needs_qbasic(line->text, dialect)))
            return false;
    return true;
}

// The dialect that a line needs, if the present one will not do, or NULL.
static const Dialect *dialect_needed(Prompt *prompt, const char *text) {
    const Dialect *present = prompt->workspace->listing.dialect;
    bool may_be_qbasic =
        is_structured(prompt) || (first_keyword(text, FAMILY_QBASIC, IS_STATEMENT) &&
                                  detect_needs_qbasic(text, &dialect_lenient));
    if (may_be_qbasic && detect_needs_qbasic(text, &dialect_ibasic) &&
        !blocks_has_sub(prompt, text))
        return &dialect_qbasic;
    if (!is_structured(prompt))
        return is_plainly_structured(text) ? &dialect_ibasic : NULL;
    bool is_ibasic =
        first_keyword(text, FAMILY_IBASIC, IS_STATEMENT) && parses(text, &dialect_ibasic);
    return is_ibasic &&
                   !(first_keyword(text, present->family, IS_STATEMENT) && parses(text, present))
               ? &dialect_ibasic
               : NULL;
}

// Unless a dialect was named, a line that needs another leads there, if all that has been typed can
// go along. So a DO can still end in either UNTIL or LOOP.
static void enter_statement(Prompt *prompt, const char *text) {
    const Listing *listing = &prompt->workspace->listing;
    bool may_change = prompt->home_dialect == &dialect_lenient &&
                      (is_structured(prompt) || !listing->lines.count);
    const Dialect *needed = may_change ? dialect_needed(prompt, skip_blanks(text)) : NULL;
    if (needed && needed != listing->dialect && is_valid_as(listing, needed) &&
        is_valid_as(&prompt->block, needed))
        command_set_dialect(prompt, needed);
    if (is_structured(prompt))
        blocks_enter(prompt, text);
    else if (*skip_blanks(text))
        entry_run_statement(prompt, text);
}

void entry_enter(Prompt *prompt, const char *text) {
    line_editor_remember(prompt->editor, text);
    if (prompt->auto_step) {
        enter_automatic(prompt, text);
    } else if (is_numbered(text)) {
        store_line(prompt, text);
    } else if (prompt->is_over || prompt->workspace->host->final_signal) {
        return; // the rest of a paste is still stored, but not run
    } else if (command_matches(prompt, text)) {
        command_perform(prompt, text);
    } else {
        enter_statement(prompt, text);
    }
}
