#include "host/line_editor.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/process.h"
#include "host/host_display.h"
#include "host/library.h"
#include "host/readline.h"
#include "host/signals.h"
#include "pc/keyboard.h"

#if HAS_READLINE

enum { HISTORY_LENGTH = 1000, FEW_KEYS = 16 };

// clang-format off
#define IMPORTS(X) \
    X(readline) X(rl_initialize) X(rl_readline_name) X(rl_catch_signals) X(rl_catch_sigwinch) \
    X(rl_change_environment) X(rl_getc_function) X(rl_startup_hook) X(rl_deprep_term_function) \
    X(rl_prep_terminal) X(rl_deprep_terminal) X(rl_resize_terminal) X(rl_on_new_line) \
    X(rl_redisplay) X(rl_variable_bind) X(rl_bind_keyseq_in_map) X(rl_insert_text) \
    X(rl_newline) X(rl_get_keymap) X(rl_get_keymap_by_name) X(rl_vi_append_mode) \
    X(rl_attempted_completion_function) \
    X(rl_attempted_completion_over) X(rl_completion_matches) X(rl_filename_completion_function) \
    X(rl_completer_word_break_characters) X(rl_completer_quote_characters) \
    X(rl_completion_append_character) X(rl_completion_quote_character) \
    X(add_history) X(read_history) X(append_history) X(history_truncate_file) X(history_get) \
    X(history_base) X(history_length)
// clang-format on

struct LineEditor {
    IMPORTS(LIBRARY_POINTER)
    LineEditorOptions options;
    locale_t utf8; // only while readline runs: it would change what toupper makes of a keyword
    const char *draft;
    ConsoleStatus status;
    bool holds_terminal, in_paste, continues_paste, in_file_name;
    int last_key;
    Texts matches;
    int files_found;
};

// Readline passes its callbacks no context, and is itself one to a process.
static LineEditor *active;

static void leave_locale(void) {
    uselocale(LC_GLOBAL_LOCALE);
    setlocale(LC_CTYPE, "C"); // readline has set it to the user's
}

static void hold_terminal(LineEditor *editor) {
    signals_guard_terminal(editor->holds_terminal = true);
    editor->rl_prep_terminal(true);
}

void line_editor_rest(LineEditor *editor) {
    if (!editor || !editor->holds_terminal)
        return;
    if (!tty_is_away(&editor->options.host->tty))
        editor->rl_deprep_terminal();
    signals_guard_terminal(editor->holds_terminal = false);
    clearerr(stdout); // a signal may have cut an echo short
}

static ConsoleStatus attend(LineEditor *editor) {
    Host *host = editor->options.host;
    int signals = pending_signal;
    bool had_window = host->window;
    bool pauses = signals & (SIGNAL_SUSPEND | SIGNAL_CONTINUE);
    if (signals & SIGNAL_SUSPEND)
        line_editor_rest(editor);
    ConsoleStatus status = host_attend(host);
    if (pauses && status == CONSOLE_OK && (status = host_await_foreground(host)) == CONSOLE_OK) {
        line_editor_rest(editor); // after SIGSTOP the shell will have put its own mode back
        hold_terminal(editor);
        editor->rl_on_new_line();
        editor->rl_redisplay();
    } else if (signals & SIGNAL_RESIZE) {
        editor->rl_resize_terminal();
    }
    // Closing the window does not cost the line.
    return had_window && !host->window && status == CONSOLE_BREAK ? CONSOLE_OK : status;
}

// A key that was typed in the window, as readline knows it, or NO_KEY.
static int key_from_window(Console *console) {
    int key = keyboard_has_key(&console->keyboard) ? keyboard_take_key(console) : NO_KEY;
    switch (key) {
    case KEY_UP: return CTRL('P');
    case KEY_DOWN: return CTRL('N');
    case KEY_LEFT: return CTRL('B');
    case KEY_RIGHT: return CTRL('F');
    case KEY_HOME: return CTRL('A');
    case KEY_END: return CTRL('E');
    case KEY_ESCAPE: return CTRL('U');
    default: return key <= '~' ? key : NO_KEY;
    }
}

// EOF once the status is not CONSOLE_OK, which makes readline give up the line.
static int next_byte(LineEditor *editor) {
    while (editor->status == CONSOLE_OK) {
        unsigned char byte = 0;
        int key = key_from_window(editor->options.host->console);
        if (key != NO_KEY)
            return key;
        if (!signals_wait(editor->options.host->tty.file,
                          editor->in_paste ? 1 : host_longest_wait(editor->options.host))) {
            editor->in_paste &= pending_signal != 0; // a program's INPUT may have read its end
            editor->status = attend(editor);
            continue;
        }
        ssize_t count = read(editor->options.host->tty.file, &byte, 1);
        if (count > 0)
            return byte;
        if (!count || (errno != EINTR && errno != EAGAIN))
            editor->status = CONSOLE_NO_INPUT;
    }
    return EOF;
}

// In a paste, marked or not, a tab is text.
static bool tab_is_text(const LineEditor *editor) {
    int waiting = 0;
    ioctl(editor->options.host->tty.file, FIONREAD, &waiting);
    return editor->in_paste || editor->continues_paste || waiting > FEW_KEYS ||
           (waiting && !isalpha(editor->last_key));
}

static int next_key(FILE *stream) {
    (void)stream;
    for (LineEditor *editor = active;;) {
        int key = next_byte(editor), before = editor->last_key;
        bool is_text = key == '\t' && tab_is_text(editor);
        bool is_stray = editor->in_paste && key >= 0 && key < ' ' && !strchr("\r\n\x1b", key);
        editor->last_key = key;
        if (is_text)
            editor->rl_insert_text("\t");
        else if (!is_stray && !(key == '\n' && before == '\r' && editor->continues_paste))
            return key;
    }
}

// In vi's command mode the text would be taken for commands.
static int start_paste(int count, int key) {
    LineEditor *editor = active;
    editor->in_paste = true;
    if (editor->rl_get_keymap() == editor->rl_get_keymap_by_name("vi-command"))
        editor->rl_vi_append_mode(count, key);
    return 0;
}

static int end_paste(int count, int key) {
    (void)key;
    active->in_paste = false;
    return active->continues_paste ? active->rl_newline(count, '\n') : 0;
}

static int insert_draft(void) {
    active->rl_insert_text(active->draft);
    return 0;
}

static char *next_match(const char *word, int index) {
    (void)index;
    LineEditor *editor = active;
    if (editor->matches.count)
        return editor->matches.items[--editor->matches.count];
    return editor->in_file_name
               ? editor->rl_filename_completion_function(word, editor->files_found++)
               : NULL;
}

static char **complete(const char *word, int start, int end) {
    (void)start, (void)end;
    LineEditor *editor = active;
    editor->in_file_name = *editor->rl_completion_quote_character;
    editor->files_found = 0;
    editor->options.complete(editor->options.context, word, editor->in_file_name, &editor->matches);
    char **matches = editor->rl_completion_matches(word, next_match);
    if (matches && *matches[0] && strchr("$(", matches[0][strlen(matches[0]) - 1]))
        *editor->rl_completion_append_character = '\0';
    *editor->rl_attempted_completion_over = true;
    return matches;
}

static void open_history(LineEditor *editor, const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0)
        close(file);
    editor->history_truncate_file(path, HISTORY_LENGTH);
    editor->read_history(path);
}

static void set_up(LineEditor *editor) {
    *editor->rl_readline_name = "typein";
    *editor->rl_catch_signals = *editor->rl_catch_sigwinch = *editor->rl_change_environment = false;
    *editor->rl_getc_function = next_key;
    *editor->rl_startup_hook = insert_draft;
    *editor->rl_deprep_term_function = NULL;
    *editor->rl_attempted_completion_function = complete;
    *editor->rl_completer_word_break_characters = (char *)" \t\"()[],;:+-*/\\^<>=&|?";
    *editor->rl_completer_quote_characters = "\"";
    editor->rl_initialize();
    editor->rl_variable_bind("input-meta", "on"); // text is UTF-8, whatever the locale says
    editor->rl_variable_bind("output-meta", "on");
    editor->rl_variable_bind("convert-meta", "off");
    editor->rl_variable_bind("completion-ignore-case", "on"); // as DOS names do
    static const char *const modes[] = {"emacs", "vi-insert", "vi-command"};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        Keymap keymap = editor->rl_get_keymap_by_name(modes[i]);
        editor->rl_bind_keyseq_in_map("\x1b[200~", start_paste, keymap);
        editor->rl_bind_keyseq_in_map("\x1b[201~", end_paste, keymap);
    }
}

LineEditor *line_editor_open(const LineEditorOptions *options) {
    LineEditor *editor = allocate(1, sizeof *editor);
    if (!options->host->tty.is_terminal || !options->host->terminal.console ||
        !library_load("readline", RL_VERSION_MAJOR, IMPORTS(LIBRARY_NAME), editor)) {
        free(editor);
        return NULL;
    }
    active = editor;
    editor->options = *options;
    editor->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    uselocale(editor->utf8);
    set_up(editor);
    leave_locale();
    if (options->history_path)
        open_history(editor, options->history_path);
    return editor;
}

void line_editor_close(LineEditor *editor) {
    if (!editor)
        return;
    line_editor_rest(editor);
    if (editor->utf8)
        freelocale(editor->utf8);
    LIST_FREE(editor->matches);
    free(editor);
    active = NULL;
}

ConsoleStatus line_editor_read(LineEditor *editor, const char *prompt, const char *draft,
                               bool continues_paste, Buffer *line) {
    editor->draft = draft;
    editor->continues_paste = continues_paste;
    if ((editor->status = host_await_foreground(editor->options.host)) != CONSOLE_OK)
        return editor->status;
    hold_terminal(editor);
    uselocale(editor->utf8);
    char *text = editor->readline(prompt);
    leave_locale();
    buffer_truncate(line, 0);
    buffer_add_string(line, text ? text : "");
    if (!text)
        putchar('\n');
    fflush(stdout);
    if (!text && editor->status == CONSOLE_OK)
        editor->status = CONSOLE_NO_INPUT;
    free(text);
    return editor->status;
}

void line_editor_remember(LineEditor *editor, const char *line) {
    if (!editor || !line[strspn(line, " \t")])
        return;
    const HIST_ENTRY *last =
        editor->history_get(*editor->history_base + *editor->history_length - 1);
    if (last && !strcmp(last->line, line))
        return;
    editor->add_history(line);
    if (editor->options.history_path)
        editor->append_history(1, editor->options.history_path);
}

bool line_editor_in_paste(const LineEditor *editor) {
    return editor && editor->in_paste;
}

#else

LineEditor *line_editor_open(const LineEditorOptions *options) {
    (void)options;
    return NULL;
}

void line_editor_close(LineEditor *editor) {
    (void)editor;
}

ConsoleStatus line_editor_read(LineEditor *editor, const char *prompt, const char *draft,
                               bool continues_paste, Buffer *line) {
    (void)editor, (void)prompt, (void)draft, (void)continues_paste, (void)line;
    return CONSOLE_NO_INPUT;
}

void line_editor_rest(LineEditor *editor) {
    (void)editor;
}

void line_editor_remember(LineEditor *editor, const char *line) {
    (void)editor, (void)line;
}

bool line_editor_in_paste(const LineEditor *editor) {
    (void)editor;
    return false;
}

#endif
