// Printing: each character goes to the screen's cells and, as text, to the stream.
#include "console/display.h"

#include <stdio.h>

#include "base/unicode.h"
#include "console/signals.h"
#include "console/state.h"

enum { TAB_WIDTH = 8, CURSOR_RIGHT = 28, CURSOR_LEFT, CURSOR_UP, CURSOR_DOWN };

Screen *console_screen(Console *console) {
    return &console->screen;
}

void console_touch(Console *console) {
    if (console->on_terminal && !console->is_stale) {
        console->is_stale = true;
        signals_remind_to_show();
    }
}

void console_position(Console *console) {
    console->terminal.positioned = console->terminal.obeys_codes;
    console_touch(console);
}

void console_cleared(Console *console) {
    if (console->screen.attribute & ATTRIBUTE_REVERSE) { // a background has to be painted
        console_position(console);
    } else if (console->terminal.obeys_codes && !console->terminal.positioned) {
        terminal_clear(&console->terminal);
        console->line_is_open = false;
    }
    console_touch(console);
}

void console_ring_bell(Console *console) {
    if (console->on_terminal)
        stream_add(&console->stream, "\a", 1);
    console_touch(console);
}

static void send_text(Console *console, const char *text, size_t length) {
    console->line_is_open = *text != '\n';
    if (console->hooks.printed)
        console->hooks.printed(console->hooks.context, text, length);
    if (console->on_terminal) {
        console_touch(console);
        if (console->terminal.positioned || console->is_echoed)
            return;
        terminal_use_attribute(&console->terminal,
                               *text == '\n' ? ATTRIBUTE_PLAIN : console->screen.attribute);
    }
    stream_add(&console->stream, text, length);
}

static void end_line(Console *console) {
    screen_next_row(&console->screen);
    send_text(console, "\n", 1);
}

// ASCII is its own UTF-8, and needs no lookup.
static void put_characters(Console *console, const char *bytes, int count, bool is_ascii) {
    Screen *screen = &console->screen;
    while (count) {
        if (screen->cursor.past_edge && console->wraps && screen->cursor.row < SCREEN_ROWS)
            end_line(console);
        int stored = screen_put(screen, bytes, count);
        if (is_ascii) {
            send_text(console, bytes, stored);
        } else {
            buffer_truncate(&console->scratch, 0);
            codepage_show(console->codepage, bytes, stored, &console->scratch);
            send_text(console, console->scratch.bytes, console->scratch.length);
        }
        bytes += stored;
        count -= stored;
    }
}

static void step(Console *console, int down, int right) {
    screen_step(&console->screen, down, right);
    console_position(console);
}

static void go_home(Console *console, bool erase) {
    Screen *screen = &console->screen;
    screen_move(screen, screen->top, 1);
    if (erase)
        screen_erase(screen, screen->top, screen->bottom);
    if (erase && !screen->has_window)
        console_cleared(console);
    else
        console_position(console);
}

static void put_special(Console *console, char byte) {
    switch (byte) {
    case '\a': console_ring_bell(console); break;
    case '\t':
        put_characters(console, "        ", TAB_WIDTH - (console_column(console) - 1) % TAB_WIDTH,
                       true);
        break;
    case '\n':
    case '\r': end_line(console); break;
    case '\v': go_home(console, false); break;
    case '\f': go_home(console, true); break;
    case CURSOR_RIGHT: step(console, 0, 1); break;
    case CURSOR_LEFT: step(console, 0, -1); break;
    case CURSOR_UP: step(console, -1, 0); break;
    case CURSOR_DOWN: step(console, 1, 0); break;
    default: put_characters(console, &byte, 1, false);
    }
}

void console_write(Console *console, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        size_t end = at;
        while (end < length && bytes[end] >= ' ' && bytes[end] <= '~')
            end++;
        if (end == at)
            put_special(console, bytes[end++]);
        else
            put_characters(console, bytes + at, (int)(end - at), true);
        at = end;
    }
}

void console_newline(Console *console) {
    if (console->screen.cursor.past_edge && console->wraps)
        end_line(console);
    end_line(console);
}

void console_fresh_line(Console *console) {
    if (console->screen.cursor.column > 1) {
        screen_next_row(&console->screen);
        console_touch(console);
    }
    if (console->line_is_open)
        send_text(console, "\n", 1);
}

void console_dump_screen(const Console *console, FILE *stream) {
    const Screen *screen = &console->screen;
    Buffer text = {0};
    for (int row = 1; row <= SCREEN_ROWS; row++) {
        const Cell *cells = screen->visible->rows[row - 1];
        for (int i = 0, length = screen_row_length(screen, screen->visible, row); i < length; i++)
            utf8_add(&text, console->codepage->glyph[cells[i].character]);
        buffer_add_byte(&text, '\n');
    }
    fputs(buffer_string(&text), stream);
    buffer_free(&text);
}

int console_column(const Console *console) {
    return screen_column(&console->screen);
}

int console_width(const Console *console) {
    return console->screen.width;
}

void console_reset_screen(Console *console, int width) {
    if (width != console->screen.width)
        terminal_forget(&console->terminal);
    screen_reset(&console->screen, width);
    console_cleared(console);
}

void console_set_width(Console *console, int width) {
    if (width != console->screen.width)
        console_reset_screen(console, width);
}

void console_set_wrapping(Console *console, bool wraps) {
    console->wraps = wraps;
}
