// What the files of the prompt share. Text is UTF-8 unless it is in a Listing.
#pragma once

#include <ctype.h>

#include "host/line_editor.h"
#include "tools/intake/words.h"
#include "tools/prompt/manual.h"
#include "tools/prompt/recovery.h"
#include "workspace/workspace.h"

enum { FIRST_SUB_NUMBER = 1000 }; // for a sub that is typed without numbers

typedef struct {
    Workspace *workspace;
    LineEditor *editor;
    Manual manual;
    Recovery recovery;
    void *reserve; // memory that lets the program be kept when there is no other
    Stream output;
    bool is_attended; // the input is a terminal
    bool has_colour;

    const Dialect *home_dialect; // what NEW goes back to
    Family announced_family;
    Listing block; // the lines of a block that is still open
    int open_blocks;
    bool in_sub;
    Names sub_names; // those that the listing has, as of its edit number `indexed_edit`
    int indexed_edit;
    Names unchecked_subs;
    int copied_edit, copied_block_lines; // what the working copy holds
    int auto_number, auto_step;          // AUTO is on while the step is not 0
    Buffer draft;                        // what the next line starts out as

    bool owes_ok, is_over;
    int status; // of the last command
} Prompt;

static inline bool is_structured(const Prompt *prompt) {
    return !prompt->workspace->listing.dialect->numbered_lines;
}

static inline bool is_numbered(const char *text) {
    return isdigit((unsigned char)*skip_blanks(text));
}

static inline bool is_declaration(const char *text, const Dialect *dialect) {
    return first_keyword(statement_start(text), dialect->family, IS_DECLARATION);
}

void prompt_say(Prompt *prompt, const char *format, ...) PRINTF_LIKE(2, 3);
// On standard error. The command counts as failed.
void prompt_complain(Prompt *prompt, const char *format, ...) PRINTF_LIKE(2, 3);
// Brings the working copy of an unsaved program up to date.
void prompt_keep_copy(Prompt *prompt);
ConsoleStatus prompt_read_line(Prompt *prompt, bool continues_paste, Buffer *line);
