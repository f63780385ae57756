// Whole lines of input, from a hook, a terminal or a stream.
#include <math.h>
#include <string.h>

#include "console/signals.h"
#include "console/state.h"

enum { LONGEST_LINE = 1 << 24 }; // an endless one is cut here

bool console_has_line(const Console *console) {
    const Keyboard *keyboard = &console->keyboard;
    return !keyboard->is_terminal &&
           (keyboard->at < keyboard->bytes.length || signals_wait(keyboard->file, 0));
}

ConsoleStatus console_read_command(Console *console, Buffer *line) {
    Keyboard *keyboard = &console->keyboard;
    buffer_truncate(line, 0);
    console->polled = false;
    if (keyboard->is_terminal)
        console_release_terminal(console);
    ConsoleStatus status = CONSOLE_OK;
    for (const char *end = NULL; !end && status == CONSOLE_OK && line->length < LONGEST_LINE;) {
        const char *text = buffer_string(&keyboard->bytes) + keyboard->at;
        size_t left = keyboard->bytes.length - keyboard->at;
        end = memchr(text, '\n', left);
        buffer_add(line, text, end ? (size_t)(end - text) : left);
        keyboard->at += end ? (size_t)(end - text) + 1 : left;
        if (!end)
            status = console_await_input(console, INFINITY, false);
    }
    if (keyboard->is_terminal) // there is more to come after Ctrl-D
        keyboard->ended = false;
    if (status == CONSOLE_NO_INPUT && line->length)
        status = CONSOLE_OK;
    if (line->length && line->bytes[line->length - 1] == '\r')
        buffer_truncate(line, line->length - 1);
    return status;
}

static ConsoleStatus fetch_line(Console *console, Buffer *line) {
    Buffer text = {0};
    ConsoleStatus status = CONSOLE_OK;
    if (console->hooks.read_line) {
        status = console->hooks.read_line(console->hooks.context, &text);
    } else if (!console_is_terminal(console) || !console->terminal.obeys_codes) {
        status = console_read_command(console, &text);
        console->is_echoed = console_is_terminal(console);
    } else {
        status = console_edit_line(console, line);
    }
    for (size_t at = 0; at < text.length;) {
        int character = 0;
        at += typed_character(console->codepage, text.bytes + at, text.length - at, &character);
        buffer_add_byte(line, character);
    }
    buffer_free(&text);
    return status;
}

ConsoleStatus console_read_line(Console *console, Buffer *line, bool keep_line) {
    buffer_truncate(line, 0);
    console->polled = false;
    ConsoleStatus status = fetch_line(console, line);
    if (status == CONSOLE_OK) {
        console_write(console, line->bytes, line->length);
        if (!keep_line)
            console_write(console, "\r", 1);
        buffer_add_byte(line, '\n');
        console_report_typed(console, line->bytes, line->length);
        buffer_truncate(line, line->length - 1);
    }
    console->is_echoed = false;
    return status;
}
