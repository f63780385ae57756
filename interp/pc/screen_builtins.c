// The statements and functions of the text screen.
#include <stdio.h>

#include "pc/console.h"
#include "pc/events.h"
#include "runtime/builtins.h"

// Checks an argument that may be left out.
static int optional(Runtime *runtime, Value given, int otherwise, int least, int most,
                    const char *what) {
    return given.integer == OMITTED ? otherwise
                                    : runtime_require(runtime, given.integer, least, most, what);
}

// CLS 0 clears everything, 1 the graphics, and 2 the rows that scroll.
BUILTIN(clear) {
    Screen *screen = &runtime->console->screen;
    int part = optional(runtime, args[0], screen->has_window ? 2 : 0, 0, 2, "the part");
    if (part == 1)
        return;
    if (part == 2) {
        console_write(runtime->console, "\f", 1);
        return;
    }
    screen_erase(screen, 1, SCREEN_ROWS);
    screen_draw_key_line(screen);
    screen_move(screen, screen->top, 1);
    console_changed(runtime->console, CHANGE_CLEARED);
}

static int lowest_row(const Screen *screen) {
    return screen->has_window || screen->key_line_visible ? screen->bottom : SCREEN_ROWS;
}

BUILTIN(locate) {
    Screen *screen = &runtime->console->screen;
    Cursor old = screen->cursor;
    int row = optional(runtime, args[0], old.row, screen->top, lowest_row(screen), "the row");
    int column = optional(runtime, args[1], old.column, 1, screen->width, "the column");
    screen_move(screen, row, column);
    screen->cursor.past_edge = old.past_edge && args[1].integer == OMITTED;
    if (row != old.row || column != old.column)
        console_changed(runtime->console, CHANGE_LAYOUT);
    screen->cursor_visible =
        optional(runtime, args[2], screen->cursor_visible, 0, 1, "the cursor switch");
    console_changed(runtime->console, CHANGE_CELLS);
    optional(runtime, args[3], 0, 0, 31, "the cursor's first scan line");
    optional(runtime, args[4], 0, 0, 31, "the cursor's last scan line");
    if (args[3].integer == OMITTED && args[4].integer != OMITTED)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the cursor's first scan line is missing");
}

// Foregrounds from 16 on blink. A background has no bright form.
BUILTIN(colour) {
    Screen *screen = &runtime->console->screen;
    int old = screen->attribute;
    int text = optional(runtime, args[0], (old & 15) | (old & ATTRIBUTE_BLINK ? 16 : 0), 0, 31,
                        "the foreground");
    int ground = optional(runtime, args[1], old >> 4, 0, 15, "the background");
    optional(runtime, args[2], 0, 0, 15, "the border");
    screen->attribute = (text & 15) | (ground & 7) << 4 | (text & 16 ? ATTRIBUTE_BLINK : 0);
}

BUILTIN(view_print) {
    Screen *screen = &runtime->console->screen;
    int top = optional(runtime, args[0], 1, 1, SCREEN_ROWS - 1, "the top row");
    screen->bottom =
        optional(runtime, args[1], SCREEN_ROWS - 1, top, SCREEN_ROWS - 1, "the bottom row");
    screen->top = top;
    screen->has_window = args[0].integer != OMITTED;
    if (screen->has_window)
        console_write(runtime->console, "\v", 1);
}

BUILTIN(cursor_row) {
    result->integer = screen_row(&runtime->console->screen);
}

BUILTIN(cursor_column) {
    result->integer = screen_column(&runtime->console->screen);
}

// Either the row or the column may be 0, which counts as 1.
BUILTIN(read_cell) {
    const Screen *screen = &runtime->console->screen;
    int row = args[0].integer, column = args[1].integer;
    row = runtime_require(runtime, row || !column ? row : 1, screen->top,
                          screen->has_window ? screen->bottom : SCREEN_ROWS, "the row");
    column = runtime_require(runtime, column ? column : 1, 1, screen->width, "the column");
    ScreenCell cell = screen->active->rows[row - 1][column - 1];
    bool wants_colour = optional(runtime, args[2], 0, 0, 255, "the colour switch");
    result->integer = wants_colour ? cell.attribute : cell.character;
}

static int page_number(Runtime *runtime, Value given) {
    return optional(runtime, given, OMITTED, 0, screen_page_count(&runtime->console->screen) - 1,
                    "the page");
}

BUILTIN(set_mode) {
    Screen *screen = &runtime->console->screen;
    int mode = optional(runtime, args[0], 0, 0, 255, "the mode");
    if (mode)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "graphics (SCREEN %d) is not supported", mode);
    bool burst = optional(runtime, args[1], args[0].integer == OMITTED && screen->colour_burst, 0,
                          255, "the colour switch");
    int active = page_number(runtime, args[2]), visible = page_number(runtime, args[3]);
    if (burst != screen->colour_burst)
        console_reset_screen(runtime->console, screen->width);
    screen->colour_burst = burst;
    if (active != OMITTED)
        screen->active = screen->visible = screen_page(screen, active);
    if (visible != OMITTED)
        screen->visible = screen_page(screen, visible);
    if (active > 0 || visible > 0)
        console_changed(runtime->console, CHANGE_LAYOUT);
    console_changed(runtime->console, CHANGE_CELLS);
}

BUILTIN(copy_page) {
    Screen *screen = &runtime->console->screen;
    const Page *source = screen_page(screen, page_number(runtime, args[0]));
    Page *target = screen_page(screen, page_number(runtime, args[1]));
    screen_copy_page(screen, target, source);
    if (target == screen->visible)
        console_changed(runtime->console, CHANGE_LAYOUT);
}

// The terminal's own sixteen colours stay as they are.
BUILTIN(palette) {
    optional(runtime, args[0], 0, 0, 15, "the attribute");
    optional(runtime, args[1], 0, -1, 63, "the colour");
}

BUILTIN(show_key_line) {
    Screen *screen = &runtime->console->screen;
    if (screen->key_line_visible)
        screen_erase(screen, SCREEN_ROWS, SCREEN_ROWS);
    screen->key_line_visible = args[0].integer;
    screen_draw_key_line(screen);
    console_changed(runtime->console, CHANGE_CELLS);
}

BUILTIN(list_keys) {
    for (int number = 1; number <= SOFT_KEYS; number++) {
        const SoftKey *key = &runtime->console->screen.soft_keys[number - 1];
        char text[8 + SOFT_KEY_LENGTH];
        int length = snprintf(text, sizeof text, "F%d ", number);
        for (int i = 0; i < key->length; i++)
            text[length++] = soft_key_picture(key->text[i]);
        console_write(runtime->console, text, length);
        console_newline(runtime->console);
    }
}

// Beyond the function keys, two characters describe a key for ON KEY.
BUILTIN(define_key) {
    int number = runtime_require(runtime, args[0].integer, 1, 255, "the key");
    const String *text = args[1].string;
    if (number > SOFT_KEYS && text->length == 2) {
        events_define_key(runtime->events, number, (unsigned char)text->text[0],
                          (unsigned char)text->text[1]);
        return;
    }
    Screen *screen = &runtime->console->screen;
    SoftKey *key =
        &screen->soft_keys[runtime_require(runtime, number, 1, SOFT_KEYS, "the key") - 1];
    *key = (SoftKey){.redefined = true};
    for (; key->length < text->length && key->length < SOFT_KEY_LENGTH; key->length++)
        key->text[key->length] = text->text[key->length];
    screen_draw_key_line(screen);
    console_changed(runtime->console, CHANGE_CELLS);
}

// typein's console is always open.
BUILTIN(keep_console) {}

const Builtin screen_builtins[] = {
    {KEYWORD_CLS, FAMILY_BOTH, ":i?", clear},
    {KEYWORD_LOCATE, FAMILY_BOTH, ":i?i?i?i?i?", locate},
    {KEYWORD_COLOR, FAMILY_BOTH, ":i?i?i?", colour},
    {HIDDEN_VIEW_PRINT, FAMILY_GW, ":i?i?", view_print},
    {KEYWORD_CSRLIN, FAMILY_GW, "i:", cursor_row},
    {KEYWORD_POS, FAMILY_GW, "i:a", cursor_column},
    {KEYWORD_SCREEN, FAMILY_GW, "i:iii?", read_cell},
    {HIDDEN_SCREEN_MODE, FAMILY_GW, ":i?i?i?i?", set_mode},
    {KEYWORD_PCOPY, FAMILY_GW, ":ii", copy_page},
    {KEYWORD_PALETTE, FAMILY_GW, ":i?i?", palette},
    {HIDDEN_KEY_LINE, FAMILY_GW, ":i", show_key_line},
    {HIDDEN_KEY_LIST, FAMILY_GW, ":", list_keys},
    {HIDDEN_KEY_DEFINE, FAMILY_GW, ":is", define_key},
    {KEYWORD_OPENCONSOLE, FAMILY_IBASIC, ":", keep_console},
    {KEYWORD_CLOSECONSOLE, FAMILY_IBASIC, ":", keep_console},
    {0},
};
