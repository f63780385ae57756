// Reads the prompt's lines: through GNU readline on a terminal, and otherwise as they come.
#pragma once

#include "host/host.h"

typedef struct LineEditor LineEditor;

// Adds what a word could be the start of. In a file's name, the files are found by the editor.
typedef void Completer(void *context, const char *word, bool is_file_name, Texts *found);

typedef struct {
    Host *host;
    const char *history_path; // or NULL
    Completer *complete;
    void *context;
} LineEditorOptions;

// Returns NULL if readline is missing, or the console is no terminal.
LineEditor *line_editor_open(const LineEditorOptions *options);
void line_editor_close(LineEditor *editor);
// The line starts out as the draft. If it continues a paste, the paste's end also ends the line.
ConsoleStatus line_editor_read(LineEditor *editor, const char *prompt, const char *draft,
                               bool continues_paste, Buffer *line);

// These also take NULL.
// The terminal stays in readline's mode between lines, so that a paste is echoed only once. This
// gives it back.
void line_editor_rest(LineEditor *editor);
void line_editor_remember(LineEditor *editor, const char *line);
// Whether the terminal has marked the start of a paste, and not yet its end.
bool line_editor_in_paste(const LineEditor *editor);
