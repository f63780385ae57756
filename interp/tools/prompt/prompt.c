// A sitting at the prompt, from its greeting to its end.
#include "tools/prompt/prompt.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "host/host_input.h"
#include "host/signals.h"
#include "tools/intake/intake.h"
#include "tools/prompt/blocks.h"
#include "tools/prompt/complete.h"
#include "tools/prompt/entry.h"
#include "tools/prompt/paste.h"

enum { RESERVE_SIZE = 2 << 20 };

void prompt_say(Prompt *prompt, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&prompt->output.unsent, format, arguments);
    va_end(arguments);
    stream_flush(&prompt->output);
}

void prompt_complain(Prompt *prompt, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    prompt->status = STATUS_FAILED;
}

// The lines of a sub that is still open are part of it, as they would be after a hang-up.
void prompt_keep_copy(Prompt *prompt) {
    const Workspace *workspace = prompt->workspace;
    int block_lines = prompt->in_sub ? prompt->block.lines.count : 0;
    bool is_needed = workspace->unsaved || block_lines;
    if (is_needed == (prompt->recovery.working_copy.length > 0) &&
        prompt->copied_edit == workspace->edits && prompt->copied_block_lines == block_lines)
        return;
    Buffer text = {0};
    if (is_needed) {
        Listing whole = listing_copy(&workspace->listing);
        for (int i = 0; i < block_lines; i++)
            listing_append(&whole, prompt->block.lines.items[i]);
        intake_show(&whole, &text);
        listing_clear(&whole);
    }
    recovery_update(&prompt->recovery, &workspace->listing, is_needed ? &text : NULL);
    buffer_free(&text);
    prompt->copied_edit = workspace->edits;
    prompt->copied_block_lines = block_lines;
}

ConsoleStatus prompt_read_line(Prompt *prompt, bool continues_paste, Buffer *line) {
    const Listing *listing = &prompt->workspace->listing;
    char lead[32] = "";
    bool is_taken = find_line(listing, prompt->auto_number) != NOT_FOUND;
    if (prompt->auto_step)
        snprintf(lead, sizeof lead, "%d%c", prompt->auto_number, is_taken ? '*' : ' ');
    else if (prompt->block.lines.count)
        snprintf(lead, sizeof lead, "... %*s", 2 * (prompt->open_blocks + prompt->in_sub - 1), "");
    Buffer draft = prompt->draft;
    prompt->draft = (Buffer){0};
    ConsoleStatus status = CONSOLE_OK;
    if (prompt->editor) {
        status =
            line_editor_read(prompt->editor, lead, buffer_string(&draft), continues_paste, line);
    } else {
        prompt_say(prompt, "%s%s%s", buffer_string(&draft), draft.length ? "\n" : "",
                   prompt->is_attended ? lead : "");
        status = host_input_read_command(prompt->workspace->host, line);
        if (prompt->is_attended && status != CONSOLE_OK)
            prompt_say(prompt, "\n");
    }
    buffer_free(&draft);
    return status;
}

static void announce_dialect(Prompt *prompt) {
    const Dialect *dialect = prompt->workspace->listing.dialect;
    if (prompt->is_attended && dialect->family != prompt->announced_family)
        prompt_say(prompt, "The dialect is now %s.%s\n", dialect->title,
                   prompt->announced_family != FAMILY_GW
                       ? ""
                       : " A line runs at once; with a number before it, or\nafter AUTO, it goes "
                         "into the program.");
    prompt->announced_family = dialect->family;
}

static void offer_prompt(Prompt *prompt) {
    announce_dialect(prompt);
    bool is_ready = !prompt->auto_step && !prompt->block.lines.count && !prompt->draft.length;
    if (prompt->is_attended && prompt->owes_ok && is_ready)
        prompt_say(prompt, "Ok\n");
    prompt->owes_ok &= !is_ready;
}

// Ctrl-C and Ctrl-D first end AUTO or an open block. On a terminal, Ctrl-C never ends the sitting.
static void back_out(Prompt *prompt, ConsoleStatus status) {
    bool was_busy = prompt->auto_step || prompt->block.lines.count;
    prompt->auto_step = 0;
    blocks_abandon(prompt);
    prompt->owes_ok |= was_busy;
    prompt->is_over = status == CONSOLE_TERMINATED || !prompt->is_attended ||
                      (status == CONSOLE_NO_INPUT && !was_busy);
    if (status == CONSOLE_BREAK)
        prompt->status = STATUS_INTERRUPTED;
}

static void converse(Prompt *prompt) {
    Buffer line = {0};
    while (!prompt->is_over && !prompt->output.error) {
        if (!host_input_is_pending(prompt->workspace->host)) { // we are about to wait
            blocks_check_subs(prompt);
            prompt_keep_copy(prompt);
        }
        offer_prompt(prompt);
        ConsoleStatus status = host_attend(prompt->workspace->host);
        if (status == CONSOLE_OK)
            status = prompt_read_line(prompt, false, &line);
        if (status == CONSOLE_OK)
            paste_enter(prompt, buffer_string(&line));
        else
            back_out(prompt, status);
    }
    blocks_check_subs(prompt);
    buffer_free(&line);
}

static void rescue(void *context) {
    Prompt *prompt = context;
    recovery_keep(&prompt->recovery, &prompt->workspace->listing);
}

// However the sitting ends, the terminal is given back and the program is kept.
static void wind_up(void *context) {
    Prompt *prompt = context;
    free(prompt->reserve);
    line_editor_rest(prompt->editor);
    host_end_run(prompt->workspace->host);
    if (prompt->workspace->unsaved)
        rescue(prompt);
    recovery_update(&prompt->recovery, NULL, NULL);
}

static void open_editor(Prompt *prompt, Buffer *history) {
    Workspace *workspace = prompt->workspace;
    const char *path = recovery_state_file(&prompt->recovery, "history");
    buffer_add_string(history, path ? path : "");
    prompt->editor = line_editor_open(
        &(LineEditorOptions){workspace->host, path ? history->bytes : NULL, complete_word, prompt});
    if (!prompt->editor)
        fputs("note: for line editing and history, install libreadline-dev and build again\n",
              stderr);
}

static int final_status(const Prompt *prompt) {
    if (prompt->workspace->host->final_signal || prompt->workspace->host->stream.error)
        return workspace_report(prompt->workspace, OUTCOME_TERMINATED);
    if (prompt->output.error)
        return report_lost_output(prompt->output.error);
    return prompt->is_attended ? STATUS_OK : prompt->status;
}

int prompt_serve(Workspace *workspace, bool runs_first) {
    Settings *settings = &workspace->settings;
    Prompt prompt = {.workspace = workspace,
                     .manual = manual_read(),
                     .reserve = allocate(1, RESERVE_SIZE),
                     .output.file = settings->output,
                     .is_attended = isatty(settings->input),
                     .has_colour =
                         isatty(settings->input) && terminal_shows_colour(settings->output),
                     .home_dialect = settings->dialect ? settings->dialect : &dialect_lenient,
                     .announced_family = FAMILY_GW,
                     .block = {.dialect = &dialect_ibasic, .codepage = &workspace->codepage},
                     .owes_ok = true};
    if (settings->dialect && !settings->dialect->numbered_lines)
        settings->dialect = NULL; // a numbered listing can still be loaded
    workspace->rescue = rescue;
    workspace->rescue_context = &prompt;
    signals_catch();
    memory_set_cleanup(wind_up, &prompt);
    Buffer history = {0};
    if (runs_first)
        entry_run_program(&prompt);
    else if (prompt.is_attended)
        prompt_say(&prompt, "typein: HELP lists the commands, and SYSTEM or Ctrl-D leaves.\n");
    if (prompt.is_attended && workspace->host->terminal.console &&
        host_await_foreground(workspace->host) == CONSOLE_OK)
        open_editor(&prompt, &history);
    recovery_announce(&prompt.recovery, prompt.is_attended);
    converse(&prompt);
    memory_set_cleanup(NULL, NULL);
    wind_up(&prompt);
    line_editor_close(prompt.editor);
    int status = final_status(&prompt);
    workspace->rescue = NULL;
    recovery_free(&prompt.recovery);
    names_free(&prompt.sub_names);
    manual_free(&prompt.manual);
    listing_clear(&prompt.block);
    buffer_free(&prompt.draft);
    buffer_free(&prompt.output.unsent);
    buffer_free(&history);
    return status;
}
