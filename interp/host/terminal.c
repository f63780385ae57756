#include "host/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/process.h"
#include "base/unicode.h"
#include "host/mosaic.h"
#include "host/signals.h"

#define CSI "\x1b["

// A pen is an attribute, or USERS_COLOURS, or TILE_PEN with two of xterm's 256 colours below it.
enum { USERS_COLOURS = -1, TILE_PEN = 1 << 16 };
enum { USUAL_CELL_WIDTH = 8, USUAL_CELL_HEIGHT = 16, NOTICE_SECONDS = 4 };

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
    terminal->rows = size.ws_row ? size.ws_row : terminal->console->screen.height;
    terminal->columns = size.ws_col ? size.ws_col : SCREEN_COLUMNS;
    bool knows_pixels = size.ws_xpixel >= terminal->columns && size.ws_ypixel >= terminal->rows;
    terminal->cell_width = knows_pixels ? size.ws_xpixel / terminal->columns : USUAL_CELL_WIDTH;
    terminal->cell_height = knows_pixels ? size.ws_ypixel / terminal->rows : USUAL_CELL_HEIGHT;
}

// Without colour, dark on light is still reversed: menus mark their choice so.
static int without_colour(int attribute) {
    bool reversed = attribute != USERS_COLOURS &&
                    attribute_background(attribute) > attribute_foreground(attribute);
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
    else if (pen >= TILE_PEN)
        buffer_format(&terminal->stream->unsent, CSI "0;38;5;%d;48;5;%dm", pen & 255,
                      pen >> 8 & 255);
    else
        buffer_format(&terminal->stream->unsent, CSI "0;%d;%d%sm",
                      (attribute_foreground(pen) < 8 ? 30 : 90) + ansi[pen & 7],
                      40 + ansi[attribute_background(pen)], pen & ATTRIBUTE_BLINK ? ";5" : "");
}

// In a graphics mode an attribute is an index into the palette, which means nothing here.
static int text_attribute(const Terminal *terminal, int attribute) {
    return terminal->console->screen.mode->depth ? ATTRIBUTE_PLAIN : attribute;
}

void terminal_use_attribute(Terminal *terminal, int attribute) {
    attribute = text_attribute(terminal, attribute);
    set_pen(terminal, attribute == ATTRIBUTE_PLAIN ? USERS_COLOURS : attribute);
}

static void clear(Terminal *terminal) {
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
    if (line < terminal->rows_used || screen->cursor.row == row)
        return row;
    bool has_more = screen_row_length(screen, screen->visible, screen->height) &&
                    !screen_row_length(screen, screen->visible, row);
    return has_more || screen->cursor.row == screen->height ? screen->height : row;
}

// Returns the line that the cursor is then on.
static int follow_cursor(Terminal *terminal, const Screen *screen) {
    int row = screen->cursor.row;
    if (row == screen->height)
        return terminal->rows_used;
    if (terminal->rows_above >= row)
        terminal->rows_above = row - 1;
    if (terminal->rows_above < row - terminal->rows_used)
        terminal->rows_above = row - terminal->rows_used;
    return row - terminal->rows_above;
}

bool terminal_is_too_short(const Terminal *terminal) {
    const Screen *screen = &terminal->console->screen;
    if (!terminal->shown || terminal->rows >= screen->height || terminal->sixel)
        return false;
    for (int row = terminal->rows + 1; row <= screen->height; row++)
        if (screen_row_length(screen, screen->visible, row))
            return true;
    return terminal->rows_above;
}

bool terminal_has_picture(const Terminal *terminal) {
    return terminal->shows_pictures && terminal->console->screen.mode->depth;
}

static TerminalCell *line_of(const Terminal *terminal, TerminalCell *cells, int line) {
    return cells + (size_t)(line - 1) * terminal->columns;
}

// Each of these three fills in the cells that it needs, and returns the cursor's place.
static Cursor lay_out_text(Terminal *terminal, const Screen *screen, TerminalCell *cells) {
    terminal->rows_used = MIN(terminal->rows, screen->height);
    int cursor_line = follow_cursor(terminal, screen);
    for (int line = 1; line <= terminal->rows_used; line++) {
        const ScreenCell *row = screen->visible->rows[row_on_line(terminal, screen, line) - 1];
        for (int i = 0; i < screen->width && i < terminal->columns; i++) {
            int attribute = text_attribute(terminal, row[i].attribute);
            bool hidden = attribute_foreground(attribute) == attribute_background(attribute);
            line_of(terminal, cells, line)[i] = (TerminalCell){
                hidden ? ' ' : terminal->console->codepage->glyph[row[i].character], attribute};
        }
    }
    return (Cursor){.row = cursor_line, .column = screen->cursor.column};
}

// xterm's colours from 16 on are a cube, with the levels 0, 95, 135, 175, 215 and 255.
static int cube_colour(Rgb colour) {
    const int levels[] = {colour.red, colour.green, colour.blue};
    int number = 0;
    for (int i = 0; i < COUNT_OF(levels); i++)
        number = number * 6 + (levels[i] < 48 ? 0 : MAX(1, (levels[i] - 35) / 40));
    return 16 + number;
}

static int brightness(Rgb colour) {
    return colour.red + colour.green + colour.blue;
}

static Cursor lay_out_mosaic(Terminal *terminal, TerminalCell *cells) {
    Mosaic mosaic = mosaic_make(terminal->console, terminal->columns, terminal->rows);
    terminal->rows_used = mosaic.rows;
    for (int i = 0; i < mosaic.rows * mosaic.columns; i++) {
        Tile tile = mosaic.tiles[i];
        bool is_lit = brightness(tile.paper) > MIN(brightness(tile.ink), 255);
        int pen = terminal->has_colour
                      ? TILE_PEN | cube_colour(tile.paper) << 8 | cube_colour(tile.ink)
                  : is_lit ? ATTRIBUTE_REVERSE
                           : ATTRIBUTE_PLAIN;
        line_of(terminal, cells, 1 + i / mosaic.columns)[i % mosaic.columns] =
            (TerminalCell){tile.glyph, pen};
    }
    free(mosaic.tiles);
    return (Cursor){.row = mosaic.cursor_row + 1, .column = mosaic.cursor_column + 1};
}

// The last line stays free, since a picture there would scroll.
static Cursor paint_sixel(Terminal *terminal, const Screen *screen) {
    int across = terminal->columns * terminal->cell_width;
    terminal->rows_used = MIN(terminal->rows - 1, across * 3 / 4 / terminal->cell_height);
    if (!terminal->sixel)
        terminal->sixel = sixel_new(terminal->rows_used, terminal->cell_height);
    sixel_paint(terminal->sixel, screen, &terminal->stream->unsent);
    return (Cursor){.row = terminal->rows_used + 1, .column = 1};
}

static bool is_blank(const Terminal *terminal, TerminalCell *cells, int line) {
    for (int i = 0; i < terminal->columns; i++)
        if (line_of(terminal, cells, line)[i].glyph > ' ')
            return false;
    return true;
}

static void start_notice(Terminal *terminal) {
    terminal->notice_line = terminal->rows_used + 1;
    terminal->notice_end = process_seconds() + NOTICE_SECONDS;
    terminal->is_stale = true;
    signals_remind_to_show();
}

void terminal_notice(Terminal *terminal, const char *text) {
    LIST_PUSH(terminal->notices, copy_string(text));
    if (terminal->notices.count == 1)
        start_notice(terminal);
}

void terminal_drop_notices(Terminal *terminal) {
    texts_clear(&terminal->notices);
}

// It goes below the painting, or else on its lowest blank line, or else on its first.
static void lay_out_notice(Terminal *terminal, TerminalCell *cells) {
    int line = terminal->notice_line;
    if (terminal->rows > terminal->rows_used)
        line = terminal->rows_used + 1;
    else if (line < 1 || line > terminal->rows || !is_blank(terminal, cells, line))
        for (line = terminal->rows; line > 1 && !is_blank(terminal, cells, line);)
            line--;
    terminal->notice_line = line;
    const char *text = terminal->notices.items[0];
    for (int i = 0; i < terminal->columns && text[i]; i++)
        line_of(terminal, cells, line)[i] =
            (TerminalCell){(unsigned char)text[i], ATTRIBUTE_REVERSE};
}

// Takes over the cells.
static void paint_cells(Terminal *terminal, TerminalCell *cells) {
    for (int i = 0, next = -1; i < terminal->rows * terminal->columns; i++) {
        TerminalCell cell = cells[i];
        if (cell.glyph == terminal->shown[i].glyph && cell.pen == terminal->shown[i].pen)
            continue;
        if (i != next || i % terminal->columns == 0)
            go_to(terminal, i / terminal->columns + 1, i % terminal->columns + 1);
        set_pen(terminal, cell.glyph ? cell.pen : USERS_COLOURS);
        utf8_add(&terminal->stream->unsent, cell.glyph ? cell.glyph : ' ');
        next = i + 1;
    }
    free(terminal->shown);
    terminal->shown = cells;
}

static void paint(Terminal *terminal, const Screen *screen) {
    if (!terminal->shown) {
        terminal->rows_above = 0;
        terminal_measure(terminal);
        clear(terminal);
        terminal->shown =
            allocate((size_t)terminal->rows * terminal->columns, sizeof(TerminalCell));
    }
    add_codes(terminal, CSI "?25l");
    TerminalCell *cells = allocate((size_t)terminal->rows * terminal->columns, sizeof *cells);
    Cursor cursor = !terminal_has_picture(terminal) ? lay_out_text(terminal, screen, cells)
                    : terminal->has_sixel           ? paint_sixel(terminal, screen)
                                                    : lay_out_mosaic(terminal, cells);
    if (terminal->notices.count)
        lay_out_notice(terminal, cells);
    paint_cells(terminal, cells);
    set_pen(terminal, USERS_COLOURS);
    go_to(terminal, cursor.row, cursor.column);
    if (!terminal->sixel && screen_shows_cursor(screen))
        add_codes(terminal, CSI "?25h");
}

void terminal_refresh(Terminal *terminal) {
    Texts *notices = &terminal->notices;
    if (notices->count && process_seconds() >= terminal->notice_end) {
        free(notices->items[0]);
        memmove(notices->items, notices->items + 1, --notices->count * sizeof *notices->items);
        start_notice(terminal);
    }
    if (terminal->positioned && terminal->is_stale)
        paint(terminal, &terminal->console->screen);
    else
        set_pen(terminal, USERS_COLOURS);
    terminal->is_stale = false;
}

void terminal_forget(Terminal *terminal) {
    free(terminal->shown);
    terminal->shown = NULL;
    sixel_free(terminal->sixel);
    terminal->sixel = NULL;
}

// Notices that are still due move below the painting.
void terminal_leave(Terminal *terminal) {
    if (!terminal->shown)
        return;
    const Screen *screen = &terminal->console->screen;
    Texts notices = terminal->notices;
    terminal->notices = (Texts){0};
    if (notices.count)
        paint(terminal, screen);
    int line = terminal->rows_used;
    while (line && !terminal_has_picture(terminal) && is_blank(terminal, terminal->shown, line))
        line--;
    go_to(terminal, line ? line : 1, 1);
    add_codes(terminal, line ? "\n" CSI "J" CSI "?25h" : CSI "J" CSI "?25h");
    LIST_EACH (char *, notice, notices)
        buffer_format(&terminal->stream->unsent, "%s\n", *notice);
    texts_clear(&notices);
    terminal_forget(terminal);
}

static void take_change(void *context, ScreenChange change) {
    Terminal *terminal = context;
    Console *console = terminal->console;
    if (change == CHANGE_PIXELS && !terminal_has_picture(terminal))
        return;
    // A background has to be painted.
    bool has_background = text_attribute(terminal, console->screen.attribute) & ATTRIBUTE_REVERSE;
    if (change == CHANGE_LAYOUT || change == CHANGE_PIXELS ||
        (change == CHANGE_CLEARED && has_background)) {
        terminal->positioned = terminal->obeys_codes;
    } else if (change == CHANGE_CLEARED && terminal->obeys_codes && !terminal->positioned) {
        clear(terminal);
        console->line_is_open = false;
    } else if (change == CHANGE_MODE) {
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
