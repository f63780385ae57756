#include "host/input_editor.h"

#include <string.h>

#include "pc/keys.h"

#define CONTROL(letter) ((letter) - '@')

enum { LINE_LIMIT = 254 };

typedef struct {
    Host *host;
    Console *console;
    Terminal *terminal;
    char text[LINE_LIMIT];
    int length, at;
    Page *page; // the screen as it was before
    Cursor start;
    int drawn; // on a scrolling terminal, how far the cursor is from the prompt
} Editor;

static void put_all(Screen *screen, const char *text, int count) {
    for (int done = 0; done < count;)
        done += screen_put(screen, text + done, count - done);
}

static void draw_on_screen(Editor *editor) {
    Screen *screen = &editor->console->screen;
    screen_copy_page(screen, screen->active, editor->page);
    screen->cursor = editor->start;
    if (editor->length) {
        put_all(screen, editor->text, editor->length);
        if (screen->cursor.past_edge && screen->cursor.row < screen->height)
            screen_next_row(screen);
    }
    for (int i = editor->length; i > editor->at; i--)
        screen_step(screen, 0, -1);
    console_changed(editor->console, CHANGE_CELLS);
}

// The text slides sideways to stay within the row.
static void draw_on_row(Editor *editor) {
    Console *console = editor->console;
    Terminal *terminal = editor->terminal;
    terminal_measure(terminal);
    int room = terminal->columns - editor->start.column;
    room = room < 0 ? 0 : room;
    int first = editor->at > room ? editor->at - room : 0;
    int count = MIN(editor->length - first, room);
    terminal_back_up(terminal, editor->drawn, true);
    terminal_use_attribute(terminal, console->screen.attribute);
    codepage_show(console->codepage, editor->text + first, count, &terminal->stream->unsent);
    editor->drawn = editor->at - first;
    terminal_back_up(terminal, count - editor->drawn, false);
}

static void draw(Editor *editor) {
    if (editor->terminal->positioned || editor->host->window)
        draw_on_screen(editor);
    if (!editor->terminal->positioned && editor->terminal->obeys_codes)
        draw_on_row(editor);
}

static void cut(Editor *editor, int from, int to) {
    if (from < 0 || to > editor->length)
        return;
    memmove(editor->text + from, editor->text + to, editor->length - to);
    editor->length -= to - from;
    editor->at = from;
}

static void insert(Editor *editor, int key) {
    if (key < ' ' || key >= EXTENDED_KEY || editor->length == LINE_LIMIT)
        return;
    char *place = editor->text + editor->at;
    memmove(place + 1, place, editor->length++ - editor->at++);
    *place = (char)key;
}

static int word_start(const Editor *editor) {
    int at = editor->at;
    while (at && editor->text[at - 1] == ' ')
        at--;
    while (at && editor->text[at - 1] != ' ')
        at--;
    return at;
}

static void obey(Editor *editor, int key) {
    switch (key) {
    case KEY_LEFT: editor->at -= editor->at > 0; break;
    case KEY_RIGHT: editor->at += editor->at < editor->length; break;
    case KEY_HOME:
    case CONTROL('A'): editor->at = 0; break;
    case KEY_END:
    case CONTROL('E'): editor->at = editor->length; break;
    case '\b': cut(editor, editor->at - 1, editor->at); break;
    case KEY_DELETE:
    case CONTROL('D'): cut(editor, editor->at, editor->at + 1); break;
    case KEY_ESCAPE: cut(editor, 0, editor->length); break;
    case CONTROL('U'): cut(editor, 0, editor->at); break;
    case CONTROL('K'): cut(editor, editor->at, editor->length); break;
    case CONTROL('W'): cut(editor, word_start(editor), editor->at); break;
    default: insert(editor, key == '\t' ? ' ' : key);
    }
}

ConsoleStatus input_editor_read(Host *host, Buffer *line) {
    Console *console = host->console;
    Editor editor = {host, console, &host->terminal,
                     .page = screen_save_page(&console->screen, console->screen.active),
                     .start = console->screen.cursor};
    ConsoleStatus status = CONSOLE_OK;
    console->screen.is_editing = true;
    console_changed(console, CHANGE_CELLS);
    for (int key = NO_KEY;
         (status = console->source.read_key(console->source.context, true, &key)) == CONSOLE_OK;) {
        if (key == CONTROL('D') && !editor.length)
            status = CONSOLE_NO_INPUT;
        if (key == '\r' || status != CONSOLE_OK)
            break;
        obey(&editor, key);
        draw(&editor);
    }
    console->screen.is_editing = false;
    buffer_add(line, editor.text, editor.length);
    cut(&editor, 0, editor.length);
    draw(&editor);
    free(editor.page);
    return status;
}
