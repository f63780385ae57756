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
    Listing block; // the lines of an IBasic block that is still open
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

static inline bool is_declaration(const char *text) {
    return first_keyword(statement_start(text), FAMILY_IBASIC, IS_DECLARATION);
}

// prompt.c
void say(Prompt *prompt, const char *format, ...) PRINTF_LIKE(2, 3);
// On standard error. The command counts as failed.
void complain(Prompt *prompt, const char *format, ...) PRINTF_LIKE(2, 3);
// Brings the working copy of an unsaved program up to date.
void update_working_copy(Prompt *prompt);
ConsoleStatus read_line(Prompt *prompt, bool continues_paste, Buffer *line);

// entry.c
// Does what a typed line asks.
void enter_line(Prompt *prompt, const char *text);
// Adds one line in the code page, after the repairs that a file would get.
void take_line(const char *text, Listing *into);
// Points out what is wrong with a line of the program on its own, and says whether anything is.
bool report_line(Prompt *prompt, int number);
// Each runs something, and tells how that ended.
void run_program(Prompt *prompt);
void run_direct(Prompt *prompt, const Listing *typed);
// A line of GW-BASIC, which in IBasic is a command.
void run_statement(Prompt *prompt, const char *text);

// commands.c
bool is_command(Prompt *prompt, const char *text);
void perform_command(Prompt *prompt, const char *text);
// Keeps the program's lines and their numbers.
void change_dialect(Prompt *prompt, const Dialect *dialect);

// structured.c
// Whether a line can only be meant as IBasic.
bool is_plainly_structured(const char *text);
// Whether the program has a sub that is named by the word that a text starts with.
bool has_sub(Prompt *prompt, const char *text);
// Points out the mistakes in the subs that were kept since this was last called.
void check_new_subs(Prompt *prompt);
// Points out what is wrong with an IBasic line on its own, and says whether anything is.
bool report_structured_line(Prompt *prompt, const Listing *listing, int index);
void enter_structured(Prompt *prompt, const char *text);
// Gives up an open block. The lines of a sub are kept in the program.
void abandon_block(Prompt *prompt);

// paste.c
// Enters a line, together with any that were pasted behind it.
void enter_with_paste(Prompt *prompt, const char *text);

// show.c
// Adds some of the program's lines, as they would be typed.
void show_lines(const Prompt *prompt, int first_index, int count, bool coloured, Buffer *shown);

// help.c
void show_help(Prompt *prompt, const char *topic);

// complete.c
Completer complete_word;

// outside_editor.c
void edit_outside(Prompt *prompt);
