#include "host/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/unicode.h"
#include "host/signals.h"

#define CSI "\x1b["

enum { USERS_COLOURS = -1 };

static void add_codes(Terminal *terminal, const char *codes) {
    buffer_add_string(&terminal->stream->unsent, codes);
}

void terminal_init(Terminal *terminal, Stream *stream, Console *console) {
    const char *kind = getenv("TERM"), *no_colour = getenv("NO_COLOR");
    *terminal = (Terminal){.stream = stream,
                           .console = console,
                           .obeys_codes = !kind || strcmp(kind, "dumb"),
                           .has_colour = !no_colour || !*no_colour,
                           .pen = USERS_COLOURS};
}

bool terminal_shows_colour(int file) {
    Terminal terminal;
    terminal_init(&terminal, NULL, NULL);
    return isatty(file) && terminal.obeys_codes && terminal.has_colour;
}

void terminal_measure(Terminal *terminal) {
    struct winsize size = {0};
    ioctl(terminal->stream->file, TIOCGWINSZ, &size);
    terminal->rows = size.ws_row && size.ws_row < SCREEN_ROWS ? size.ws_row : SCREEN_ROWS;
    terminal->columns = size.ws_col ? size.ws_col : SCREEN_COLUMNS;
}

static int foreground(int attribute) {
    return attribute & 15;
}

static int background(int attribute) {
    return attribute >> 4 & 7;
}

// Without colour, dark on light is still reversed: menus mark their choice so.
static int without_colour(int attribute) {
    bool reversed = attribute != USERS_COLOURS && background(attribute) > foreground(attribute);
    return reversed ? ATTRIBUTE_REVERSE : USERS_COLOURS;
}

static void set_pen(Terminal *terminal, int attribute) {
    static const int ansi[] = {0, 4, 2, 6, 1, 5, 3, 7}; // the PC has red and blue the other way
    int pen = terminal->has_colour ? attribute : without_colour(attribute);
    if (pen == terminal->pen || !terminal->obeys_codes)
        return;
    terminal->pen = pen;
    if (pen == USERS_COLOURS)
        add_codes(terminal, CSI "0m");
    else if (!terminal->has_colour)
        add_codes(terminal, CSI "7m");
    else
        buffer_format(&terminal->stream->unsent, CSI "0;%d;%d%sm",
                      (foreground(pen) < 8 ? 30 : 90) + ansi[pen & 7], 40 + ansi[background(pen)],
                      pen & ATTRIBUTE_BLINK ? ";5" : "");
}

void terminal_use_attribute(Terminal *terminal, int attribute) {
    set_pen(terminal, attribute == ATTRIBUTE_PLAIN ? USERS_COLOURS : attribute);
}

static void terminal_clear(Terminal *terminal) {
    set_pen(terminal, USERS_COLOURS);
    add_codes(terminal, CSI "H" CSI "2J");
}

void terminal_back_up(Terminal *terminal, int columns, bool erase) {
    set_pen(terminal, USERS_COLOURS);
    if (columns)
        buffer_format(&terminal->stream->unsent, CSI "%dD", columns);
    if (erase)
        add_codes(terminal, CSI "K");
}

static void go_to(Terminal *terminal, int line, int column) {
    buffer_format(&terminal->stream->unsent, CSI "%d;%dH", line, column);
}

// The screen's row for a line of the terminal. Where there are too few lines, as there are on the
// common 80x24, row 25 takes the last line when it has more to say than the row that belongs there.
static int row_on_line(const Terminal *terminal, const Screen *screen, int line) {
    int row = line + terminal->rows_above;
    if (line < terminal->rows || screen->cursor.row == row)
        return row;
    bool has_more = screen_row_length(screen, screen->visible, SCREEN_ROWS) &&
                    !screen_row_length(screen, screen->visible, row);
    return has_more || screen->cursor.row == SCREEN_ROWS ? SCREEN_ROWS : row;
}

// Returns the line that the cursor is then on.
static int follow_cursor(Terminal *terminal, const Screen *screen) {
    int row = screen->cursor.row;
    if (row == SCREEN_ROWS)
        return terminal->rows;
    if (terminal->rows_above >= row)
        terminal->rows_above = row - 1;
    if (terminal->rows_above < row - terminal->rows)
        terminal->rows_above = row - terminal->rows;
    return row - terminal->rows_above;
}

static void paint_line(Terminal *terminal, int line, const ScreenCell *cells, int width, bool all) {
    ScreenCell *shown = terminal->shown->rows[line - 1];
    for (int i = 0, next = -1; i < width && i < terminal->columns; i++) {
        ScreenCell cell = cells[i];
        if (!all && cell.character == shown[i].character && cell.attribute == shown[i].attribute)
            continue;
        if (i != next)
            go_to(terminal, line, i + 1);
        set_pen(terminal, cell.attribute);
        bool hidden = foreground(cell.attribute) == background(cell.attribute);
        utf8_add(&terminal->stream->unsent,
                 hidden ? ' ' : terminal->console->codepage->glyph[cell.character]);
        shown[i] = cell;
        next = i + 1;
    }
}

static void paint(Terminal *terminal, const Screen *screen) {
    bool all = !terminal->shown;
    if (all) {
        terminal->shown = allocate(1, sizeof(Page));
        terminal->rows_above = 0;
        terminal_measure(terminal);
        terminal_clear(terminal);
    }
    add_codes(terminal, CSI "?25l");
    int cursor_line = follow_cursor(terminal, screen);
    for (int line = 1; line <= terminal->rows; line++)
        paint_line(terminal, line, screen->visible->rows[row_on_line(terminal, screen, line) - 1],
                   screen->width, all);
    set_pen(terminal, USERS_COLOURS);
    go_to(terminal, cursor_line, screen->cursor.column);
    if (screen->cursor_visible || terminal->is_editing)
        add_codes(terminal, CSI "?25h");
}

void terminal_refresh(Terminal *terminal) {
    if (terminal->positioned && terminal->is_stale)
        paint(terminal, &terminal->console->screen);
    else
        set_pen(terminal, USERS_COLOURS);
    terminal->is_stale = false;
}

void terminal_forget(Terminal *terminal) {
    free(terminal->shown);
    terminal->shown = NULL;
}

void terminal_leave(Terminal *terminal) {
    if (!terminal->shown)
        return;
    const Screen *screen = &terminal->console->screen;
    int line = terminal->rows;
    while (line && !screen_row_length(screen, screen->visible, row_on_line(terminal, screen, line)))
        line--;
    go_to(terminal, line ? line : 1, 1);
    add_codes(terminal, line ? "\n" CSI "J" CSI "?25h" : CSI "J" CSI "?25h");
    terminal_forget(terminal);
}

static void take_change(void *context, ScreenChange change) {
    Terminal *terminal = context;
    Console *console = terminal->console;
    bool has_background = console->screen.attribute & ATTRIBUTE_REVERSE; // which has to be painted
    if (change == CHANGE_LAYOUT || (change == CHANGE_CLEARED && has_background)) {
        terminal->positioned = terminal->obeys_codes;
    } else if (change == CHANGE_CLEARED && terminal->obeys_codes && !terminal->positioned) {
        terminal_clear(terminal);
        console->line_is_open = false;
    } else if (change == CHANGE_WIDTH) {
        terminal_forget(terminal);
    } else if (change == CHANGE_BELL && !terminal->is_muted) {
        stream_add(terminal->stream, "\a", 1);
    }
    if (!terminal->is_stale)
        signals_remind_to_show();
    terminal->is_stale = true;
}

static void take_printed(void *context, const char *text, size_t length) {
    Terminal *terminal = context;
    take_change(terminal, CHANGE_CELLS);
    if (terminal->positioned || terminal->is_echoed)
        return;
    terminal_use_attribute(terminal,
                           *text == '\n' ? ATTRIBUTE_PLAIN : terminal->console->screen.attribute);
    stream_add(terminal->stream, text, length);
}

static void take_typed(void *terminal, const char *text, size_t length) {
    (void)text, (void)length;
    ((Terminal *)terminal)->is_echoed = false;
}

View terminal_view(Terminal *terminal) {
    return (View){terminal, take_printed, take_change, take_typed, NULL};
}
