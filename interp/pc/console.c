#include "pc/console.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

enum { TAB_WIDTH = 8, CURSOR_RIGHT = 28, CURSOR_LEFT, CURSOR_UP, CURSOR_DOWN };

Console *console_new(Codepage *codepage) {
    Console *console = allocate(1, sizeof *console);
    *console = (Console){.codepage = codepage, .wraps = true, .skips_after_full_row = true};
    screen_init(&console->screen);
    return console;
}

void console_free(Console *console) {
    screen_free(&console->screen);
    LIST_FREE(console->keyboard.keys);
    LIST_FREE(console->views);
    buffer_free(&console->scratch);
    free(console);
}

void console_changed(Console *console, ScreenChange change) {
    CONSOLE_TELL(console, changed, change);
}

static void send_text(Console *console, const char *text, size_t length) {
    console->line_is_open = *text != '\n';
    CONSOLE_TELL(console, printed, text, length);
}

static void end_line(Console *console) {
    screen_next_row(&console->screen);
    send_text(console, "\n", 1);
}

// ASCII is its own UTF-8, and needs no lookup.
static void put_characters(Console *console, const char *bytes, int count, bool is_ascii) {
    Screen *screen = &console->screen;
    while (count) {
        if (screen->cursor.past_edge && console->wraps && screen->cursor.row <= screen->bottom)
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
    console_changed(console, CHANGE_LAYOUT);
}

void console_clear(Console *console, bool whole) {
    Screen *screen = &console->screen;
    screen_move(screen, screen->top, 1);
    screen_erase(screen, whole ? 1 : screen->top, whole ? screen->height : screen->bottom);
    screen_draw_key_line(screen);
    console_changed(console, whole || !screen->has_print_view ? CHANGE_CLEARED : CHANGE_LAYOUT);
}

static void put_special(Console *console, char byte) {
    switch (byte) {
    case '\a': console_changed(console, CHANGE_BELL); break;
    case '\t':
        put_characters(console, "        ",
                       TAB_WIDTH - (screen_column(&console->screen) - 1) % TAB_WIDTH, true);
        break;
    case '\n':
        if (!console->joins_cr_lf || !console->follows_cr)
            end_line(console);
        break;
    case '\r': end_line(console); break;
    case '\v':
        screen_move(&console->screen, console->screen.top, 1);
        console_changed(console, CHANGE_LAYOUT);
        break;
    case '\f': console_clear(console, !console->screen.has_print_view); break;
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
        console->follows_cr = bytes[end - 1] == '\r';
        at = end;
    }
}

void console_newline(Console *console) {
    console->follows_cr = false;
    if (console->screen.cursor.past_edge && console->skips_after_full_row)
        end_line(console);
    end_line(console);
}

void console_fresh_line(Console *console) {
    if (console->screen.cursor.column > 1) {
        screen_next_row(&console->screen);
        console_changed(console, CHANGE_CELLS);
    }
    if (console->line_is_open)
        send_text(console, "\n", 1);
}

bool console_dump_screen(const Console *console, FILE *stream) {
    const Screen *screen = &console->screen;
    Buffer text = {0};
    for (int row = 1; row <= screen->height; row++) {
        const ScreenCell *cells = screen->visible->rows[row - 1];
        for (int i = 0, length = screen_row_length(screen, screen->visible, row); i < length; i++)
            utf8_add(&text, console->codepage->glyph[cells[i].character]);
        buffer_add_byte(&text, '\n');
    }
    bool written = fputs(buffer_string(&text), stream) != EOF;
    buffer_free(&text);
    return written;
}

void console_notice(Console *console, const char *text) {
    console_write(console, text, strlen(text));
    console_newline(console);
}

void console_set_mode(Console *console, const VideoMode *mode) {
    if (mode != console->screen.mode)
        console_changed(console, CHANGE_MODE);
    screen_reset(&console->screen, mode);
    console_changed(console, CHANGE_CLEARED);
}

void console_report_typed(Console *console, const char *bytes, size_t length) {
    Buffer *text = &console->scratch;
    buffer_truncate(text, 0);
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        utf8_add(text, byte == '\r' ? '\n' : byte < 128 ? byte : console->codepage->glyph[byte]);
    }
    CONSOLE_TELL(console, typed, text->bytes, text->length);
}

ConsoleStatus console_read_line(Console *console, Buffer *line, bool keep_line) {
    buffer_truncate(line, 0);
    ConsoleStatus status = console->source.read_line(console->source.context, line);
    if (status != CONSOLE_OK)
        return status;
    console_write(console, line->bytes, line->length);
    if (!keep_line)
        console_write(console, "\r", 1);
    console->follows_cr = false;
    buffer_add_byte(line, '\n');
    console_report_typed(console, line->bytes, line->length);
    buffer_truncate(line, line->length - 1);
    return status;
}

void console_collect_keys(Console *console) {
    console->source.collect_keys(console->source.context, false);
}

void console_obey(Runtime *runtime, ConsoleStatus status) {
    if (status != CONSOLE_OK)
        runtime_halt(runtime, status == CONSOLE_BREAK      ? HALT_BREAK
                              : status == CONSOLE_NO_INPUT ? HALT_NO_INPUT
                                                           : HALT_TERMINATED);
}

void console_attend(Runtime *runtime) {
    const InputSource *source = &runtime->console->source;
    console_obey(runtime, source->attend(source->context));
}

void console_wait(Runtime *runtime, double seconds, bool for_key) {
    const InputSource *source = &runtime->console->source;
    console_obey(runtime, source->wait(source->context, seconds, for_key));
}
