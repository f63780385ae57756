#include "tools/prompt/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/builtins.h"
#include "syntax/lexer.h"
#include "tools/check/check.h"
#include "tools/prompt/blocks.h"
#include "tools/prompt/entry.h"
#include "tools/prompt/help.h"
#include "tools/prompt/list_lines.h"
#include "tools/prompt/outside_editor.h"

typedef void Performer(Prompt *prompt, const char *text, const char *args);

#define COMMAND(name)                                                          \
    static void name(Prompt *prompt, __attribute__((unused)) const char *text, \
                     __attribute__((unused)) const char *args)

COMMAND(statement) {
    entry_run_statement(prompt, text);
}

// A plain name needs no quotes.
COMMAND(with_file) {
    int length = (int)strcspn(args, " \t");
    bool is_plain =
        length && is_empty(args + length) && !(*args & 0x80) && !strpbrk(args, "\"$:,('");
    Buffer quoted = {0};
    buffer_format(&quoted, "%.*s\"%.*s\"", (int)(args - text), text, length, args);
    if (*args)
        entry_run_statement(prompt, is_plain ? quoted.bytes : text);
    else
        prompt_complain(prompt, "Missing operand: a file's name must follow, such as \"game\"");
    buffer_free(&quoted);
}

COMMAND(run) {
    if (!*args || *args == '\'')
        entry_run_program(prompt);
    else if (!is_numbered(args) || strpbrk(args, "."))
        with_file(prompt, text, args);
    else if (is_structured(prompt))
        prompt_complain(prompt, "%s %s program always runs from its start",
                        prompt->workspace->listing.dialect == &dialect_ibasic ? "an" : "a",
                        prompt->workspace->listing.dialect->title);
    else
        entry_run_statement(prompt, text);
}

// Returns what follows the number, if there is one.
static const char *read_number(const char *text, Value *value) {
    int length = 0, number = line_number_of(text, &length);
    value->wide = number == NO_NUMBER ? OMITTED : number;
    return skip_blanks(text + length);
}

static const char *read_range_end(const Prompt *prompt, const char *text, Value *value) {
    if (*text != '.')
        return read_number(text, value);
    value->wide = prompt->workspace->runtime->current_line;
    return skip_blanks(text + 1);
}

COMMAND(list) {
    Value ends[2];
    const char *rest = read_range_end(prompt, args, &ends[0]);
    ends[1] = ends[0];
    if (*rest == '-')
        rest = read_range_end(prompt, rest + 1, &ends[1]);
    if (*rest) {
        entry_run_statement(prompt, text);
        return;
    }
    int first = 0, count = 0;
    find_range(&prompt->workspace->listing, ends, &first, &count);
    list_lines(prompt, first, count, prompt->has_colour, &prompt->output.unsent);
    stream_flush(&prompt->output);
}

COMMAND(edit) {
    if (*args)
        entry_run_statement(prompt, text);
    else
        outside_editor_run(prompt);
}

COMMAND(new_program) {
    entry_run_statement(prompt, text);
    if (!prompt->workspace->listing.lines.count)
        command_set_dialect(prompt, prompt->home_dialect);
}

COMMAND(check) {
    const Listing *listing = &prompt->workspace->listing;
    if (*args) {
        prompt_complain(prompt, "CHECK takes no argument; LOAD the program first");
        return;
    }
    Diagnostics found = {0};
    check_listing(listing, &found);
    if (!found.list.count)
        prompt_say(prompt, "%s\n",
                   listing->lines.count ? "No mistakes found." : "There is no program.");
    if (diagnostics_count_errors(&found))
        prompt->status = STATUS_FAILED;
    report_diagnostics(listing, &found);
}

void command_set_dialect(Prompt *prompt, const Dialect *dialect) {
    Listing *listing = &prompt->workspace->listing;
    if (dialect == listing->dialect)
        return;
    for (int i = 0;
         i < listing->lines.count && dialect->numbered_lines != listing->dialect->numbered_lines;
         i++) {
        Line *line = &listing->lines.items[i];
        Buffer text = {0};
        int body = 0;
        if (dialect->numbered_lines && line_number_of(line->text, &(int){0}) != line->number)
            buffer_format(&text, "%d ", line->number);
        else if (dialect == &dialect_ibasic) // to QBasic the numbers are labels
            line_number_of(line->text, &body);
        buffer_add_string(&text, skip_blanks(line->text + body));
        free(line->text);
        *line = (Line){.text = copy_string(buffer_string(&text)), .number = line->number};
        buffer_free(&text);
    }
    listing->dialect = dialect;
    bool unsaved = prompt->workspace->unsaved;
    workspace_edited(prompt->workspace);
    prompt->workspace->unsaved = unsaved;
}

COMMAND(dialect) {
    const Dialect *present = prompt->workspace->listing.dialect;
    char name[8] = "";
    sscanf(args + (*args == '"'), "%7[0-9A-Za-z]", name);
    const Dialect *chosen =
        starts_with_word(statement_start(name), "AUTO") ? &dialect_lenient : dialect_named(name);
    if (!*args) {
        prompt_say(prompt, "%s\n", present->name);
    } else if (!chosen) {
        prompt_complain(prompt, "the dialects are GW, 8K, IBASIC, QBASIC and AUTO");
    } else {
        blocks_abandon(prompt);
        command_set_dialect(prompt, prompt->home_dialect = chosen);
        prompt->workspace->settings.dialect = NULL;
    }
}

COMMAND(speed) {
    double speed = prompt->workspace->pace.speed;
    char word[32] = "", more = 0;
    int found = sscanf(args, "%31s %c", word, &more);
    if (!*args && pace_speed_name(speed))
        prompt_say(prompt, "%s\n", pace_speed_name(speed));
    else if (!*args)
        prompt_say(prompt, "%g\n", speed);
    else if (found == 1 && pace_read_speed(word, &speed))
        workspace_set_speed(prompt->workspace, speed);
    else
        prompt_complain(prompt, "SPEED takes AUTO, PC, FULL or a number of statements a second");
}

COMMAND(recover) {
    Workspace *workspace = prompt->workspace;
    Listing listing = {.codepage = &workspace->codepage};
    Value age = {0};
    if (starts_with_word(statement_start(args), "LIST")) {
        recovery_list(&prompt->recovery, &prompt->output.unsent);
        stream_flush(&prompt->output);
    } else if (*read_number(args, &age)) {
        prompt_complain(prompt, "RECOVER takes LIST, a number from that list, or nothing");
    } else if (!recovery_load(&prompt->recovery, *args ? (int)age.wide : 1, &listing)) {
        prompt_complain(prompt,
                        "there is no such program to recover; RECOVER LIST shows what is kept");
    } else {
        workspace_replace(workspace, &listing);
        workspace->unsaved = true;
        int count = workspace->listing.lines.count;
        prompt_say(prompt, "Recovered %d line%s, not yet saved.\n", count, count == 1 ? "" : "s");
    }
}

COMMAND(help) {
    help_show(prompt, args);
}

COMMAND(leave) {
    entry_run_statement(prompt, "SYSTEM");
}

static const struct {
    const char *word;
    Performer *perform;
} commands[] = {
    {"AUTO", statement},  {"CONT", statement},  {"DELETE", statement}, {"FILES", statement},
    {"LLIST", statement}, {"RENUM", statement}, {"SYSTEM", statement}, {"TROFF", statement},
    {"TRON", statement},  {"LOAD", with_file},  {"MERGE", with_file},  {"SAVE", with_file},
    {"RUN", run},         {"LIST", list},       {"EDIT", edit},        {"NEW", new_program},
    {"CHECK", check},     {"DIALECT", dialect}, {"RECOVER", recover},  {"HELP", help},
    {"SPEED", speed},     {"EXIT", leave},      {"QUIT", leave},
};

static Performer *performer_of(const char *text) {
    for (int i = 0; i < COUNT_OF(commands); i++)
        if (starts_with_word(statement_start(text), commands[i].word))
            return commands[i].perform;
    return NULL;
}

bool command_is_named(const char *text) {
    return performer_of(text);
}

const char *command_word(int index) {
    return index < COUNT_OF(commands) ? commands[index].word : NULL;
}

static bool has_second_statement(const char *text) {
    Tokens tokens = {0};
    bool found = false;
    lex_line(&tokens, text, 0, FAMILY_GW);
    LIST_EACH (Token, token, tokens)
        found |= token->symbol == ':' || token->keyword == KEYWORD_ELSE;
    LIST_FREE(tokens);
    return found && !starts_with_word(statement_start(text), "HELP");
}

// A command's word may also be the name of a variable, an array or a sub.
bool command_matches(Prompt *prompt, const char *text) {
    const char *rest = after_first_word(text);
    bool goes_on = *rest && strchr("(.%!#", *rest) && (*rest == '(' || rest[-1] != ' ');
    bool is_exit =
        IS_STATEMENT_OF(text, KEYWORD_EXIT) && first_keyword(rest, FAMILY_QBASIC, HAS_ROLE);
    return performer_of(text) && !goes_on && !is_exit && !has_second_statement(text) &&
           !(is_structured(prompt) && blocks_has_sub(prompt, text) &&
             !IS_STATEMENT_OF(text, KEYWORD_RUN, KEYWORD_LIST, KEYWORD_NEW, KEYWORD_SAVE,
                              KEYWORD_LOAD, KEYWORD_EDIT, KEYWORD_CONT, KEYWORD_SYSTEM));
}

void command_perform(Prompt *prompt, const char *text) {
    blocks_check_subs(prompt);
    prompt->status = STATUS_OK;
    prompt->owes_ok = true;
    performer_of(text)(prompt, text, after_first_word(text));
}
