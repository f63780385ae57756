// The statements and functions of the screen: its modes, its colours and its text.
#include <stdio.h>

#include "pc/canvas.h"
#include "pc/console.h"
#include "pc/events.h"
#include "pc/variable_memory.h"
#include "runtime/arithmetic.h"
#include "runtime/builtins.h"

// Checks an argument that may be left out.
static int optional(Runtime *runtime, Value given, int otherwise, int least, int most,
                    const char *what) {
    return given.integer == OMITTED ? otherwise
                                    : runtime_require(runtime, given.integer, least, most, what);
}

// CLS 0 clears everything, 1 the view of a graphics mode, and 2 the rows that scroll.
BUILTIN(clear) {
    Screen *screen = &runtime->console->screen;
    bool is_graphic = screen->mode->depth;
    int usual = is_graphic ? 1 : screen->has_print_view ? 2 : 0;
    int part = optional(runtime, args[0], usual, 0, 2, "the part");
    if (part == 1 && screen->canvas.has_view) {
        screen->canvas.ink = 0;
        canvas_fill_box(screen, canvas_bounds(&screen->canvas));
        console_changed(runtime->console, CHANGE_PIXELS);
    } else if (part != 1 || is_graphic) {
        console_clear(runtime->console, part != 2);
    }
    if (part != 2)
        canvas_home(screen);
}

static int lowest_row(const Screen *screen) {
    return screen->has_print_view || screen->key_line_visible ? screen->bottom : screen->height;
}

BUILTIN(locate) {
    Screen *screen = &runtime->console->screen;
    Cursor old = screen->cursor;
    int row = runtime->dialect->locates_past_full_row ? screen_row(screen) : old.row;
    row = optional(runtime, args[0], row, screen->top, lowest_row(screen), "the row");
    int column = optional(runtime, args[1], screen_column(screen), 1, screen->width, "the column");
    screen_move(screen, row, column);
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

static Rgb colour_numbered(Runtime *runtime, int number) {
    const VideoMode *mode = runtime->console->screen.mode;
    Rgb colour;
    if (!video_mode_colour(mode, number, &colour))
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "SCREEN %d has no colour %d", mode->number,
                      number);
    return colour;
}

// SCREEN 1 takes the background and the set of colours. Later modes take the text's colour and the
// background. A background is what colour 0 shows as, so it changes at once.
static void set_graphic_colours(Runtime *runtime, const Value *args) {
    Screen *screen = &runtime->console->screen;
    const VideoMode *mode = screen->mode;
    if (mode->depth == 1)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "SCREEN %d has no COLOR", mode->number);
    if (mode->card == CARD_VGA && args[1].integer != OMITTED)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "SCREEN %d has no background colour",
                      mode->number);
    bool is_bounded = mode->card == CARD_EGA || mode->card == CARD_VGA;
    int first = optional(runtime, args[0], OMITTED, is_bounded && !runtime->dialect->vga_video,
                         is_bounded ? video_mode_colours(mode) - 1 : UINT8_MAX, "the first colour");
    int second = optional(runtime, args[1], OMITTED, 0, UINT8_MAX, "the second colour");
    optional(runtime, args[2], 0, 0, UINT8_MAX, "the third colour");
    if (mode->number == 1) {
        Rgb background = first == OMITTED ? screen->palette[0] : video_cga_colour(first & 15);
        if (second != OMITTED)
            video_cga_palette(screen->palette, 0, second & 1, first & 16);
        screen->palette[0] = background;
    } else {
        if (second != OMITTED)
            screen->palette[0] =
                second < 16 ? video_cga_colour(second) : colour_numbered(runtime, second);
        if (first != OMITTED)
            screen->attribute = canvas_colour(screen, first);
    }
    console_changed(runtime->console, CHANGE_PIXELS);
}

// Foregrounds from 16 on blink. A background has no bright form.
BUILTIN(colour) {
    Screen *screen = &runtime->console->screen;
    if (screen->mode->depth) {
        set_graphic_colours(runtime, args);
        return;
    }
    int old = screen->attribute;
    int text = optional(runtime, args[0], (old & 15) | (old & ATTRIBUTE_BLINK ? 16 : 0), 0, 31,
                        "the foreground");
    int ground = optional(runtime, args[1], old >> 4, 0, 15, "the background");
    optional(runtime, args[2], 0, 0, 15, "the border");
    screen->attribute = (text & 15) | (ground & 7) << 4 | (text & 16 ? ATTRIBUTE_BLINK : 0);
}

BUILTIN(view_print) {
    Screen *screen = &runtime->console->screen;
    const Dialect *dialect = runtime->dialect;
    int last = screen->height - (screen->key_line_visible || !dialect->can_scroll_last_row);
    int top = optional(runtime, args[0], 1, 1, last, "the top row");
    screen->bottom =
        optional(runtime, args[1], dialect->whole_print_view ? last : screen->height - 1, top, last,
                 "the bottom row");
    screen->top = top;
    screen->has_print_view = args[0].integer != OMITTED;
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
                          screen->has_print_view ? screen->bottom : screen->height, "the row");
    column = runtime_require(runtime, column ? column : 1, 1, screen->width, "the column");
    ScreenCell cell = screen_read_cell(screen, row, column);
    bool wants_colour = optional(runtime, args[2], 0, 0, 255, "the colour switch");
    result->integer = wants_colour ? cell.attribute : cell.character;
}

// A page that is left out stays the one that it was, also in another mode.
static int page_number(Runtime *runtime, const VideoMode *mode, int given, const Page *old) {
    for (int i = 0; given == OMITTED; i++)
        if (runtime->console->screen.pages[i] == old)
            given = i;
    return runtime_require(runtime, given, 0, mode->pages - 1, "the page");
}

// Takes the mode, the colour switch, the active and the visible page, and the PCjr's erase switch.
BUILTIN(set_mode) {
    Screen *screen = &runtime->console->screen;
    const Dialect *dialect = runtime->dialect;
    int number = optional(runtime, args[0], screen->mode->number, 0, 255, "the mode");
    const VideoMode *mode = number == screen->mode->number
                                ? screen->mode
                                : video_mode_find(number, MAX(screen->width, 40));
    if (!mode || (mode->card == CARD_PCJR && !dialect->pcjr_video))
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "there is no SCREEN %d", number);
    if (mode->card == CARD_VGA && !dialect->vga_video)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "SCREEN %d is QBasic's; try --dialect qbasic",
                      number);
    bool burst = optional(runtime, args[1], args[0].integer == OMITTED && screen->colour_burst, 0,
                          255, "the colour switch");
    int active = page_number(runtime, mode, args[2].integer, screen->active);
    int visible = page_number(runtime, mode, args[args[3].integer == OMITTED ? 2 : 3].integer,
                              screen->visible);
    if (args[4].integer != OMITTED && !dialect->pcjr_video)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "SCREEN takes at most four values");
    if (mode != screen->mode ||
        (!number && !dialect->ignores_burst && burst != screen->colour_burst))
        console_set_mode(runtime->console, mode);
    screen->colour_burst = burst;
    screen->active = screen_page(screen, active);
    screen->visible = screen_page(screen, visible);
    if (active > 0 || visible > 0)
        console_changed(runtime->console, CHANGE_LAYOUT);
    console_changed(runtime->console, CHANGE_CELLS);
}

BUILTIN(copy_page) {
    Screen *screen = &runtime->console->screen;
    const Page *source =
        screen_page(screen, page_number(runtime, screen->mode, args[0].integer, NULL));
    Page *target = screen_page(screen, page_number(runtime, screen->mode, args[1].integer, NULL));
    screen_copy_page(screen, target, source);
    if (target == screen->visible)
        console_changed(runtime->console, CHANGE_LAYOUT);
}

// A colour of -1 leaves the attribute as it is.
static void set_palette(Runtime *runtime, int attribute, int number) {
    Screen *screen = &runtime->console->screen;
    runtime_require(runtime, attribute, 0, video_mode_colours(screen->mode) - 1, "the attribute");
    if (number != -1)
        screen->palette[attribute] = colour_numbered(runtime, number);
    console_changed(runtime->console, CHANGE_PIXELS);
}

BUILTIN(palette) {
    Screen *screen = &runtime->console->screen;
    if (args[0].integer != OMITTED) {
        set_palette(runtime, args[0].integer, rounded(args[1].single));
        return;
    }
    video_mode_palette(screen->mode, screen->palette);
    console_changed(runtime->console, CHANGE_PIXELS);
}

BUILTIN(palette_using) {
    Place place = place_from(runtime, args[0]);
    int count = video_mode_colours(runtime->console->screen.mode);
    Type type = variable_type(runtime, place);
    int size = size_of_type(type);
    const unsigned char *bytes = variable_bytes(runtime, place, size * count);
    if (!bytes || !is_integer(type))
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "%d integers are needed from that element on",
                      count);
    for (int i = 0; i < count; i++, bytes += size)
        set_palette(runtime, i,
                    (int8_t)bytes[size - 1] * (1 << 8 * (size - 1)) +
                        (size > 2 ? bytes[2] << 16 | bytes[1] << 8 : 0) + bytes[0]);
}

BUILTIN(show_key_line) {
    Screen *screen = &runtime->console->screen;
    if (screen->key_line_visible)
        screen_erase(screen, screen->height, screen->height);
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
    if (runtime->dialect->extended_keys && (number == 30 || number == 31))
        return; // F11 and F12 set the speed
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
    {KEYWORD_CLS, FAMILY_SHARED, ":i?", clear},
    {KEYWORD_LOCATE, FAMILY_SHARED, ":b?b?b?b?b?", locate},
    {KEYWORD_COLOR, FAMILY_SHARED, ":b?b?b?", colour},
    {HIDDEN_VIEW_PRINT, FAMILY_GW, ":b?b?", view_print},
    {KEYWORD_CSRLIN, FAMILY_GW, "i:", cursor_row},
    {KEYWORD_POS, FAMILY_GW, "i:a", cursor_column},
    {KEYWORD_SCREEN, FAMILY_GW, "i:bbb?", read_cell},
    {HIDDEN_SCREEN_MODE, FAMILY_GW, ":b?b?b?b?b?", set_mode},
    {KEYWORD_PCOPY, FAMILY_GW, ":bb", copy_page},
    {KEYWORD_PALETTE, FAMILY_GW, ":i?f?", palette},
    {HIDDEN_PALETTE_USING, FAMILY_GW, ":p", palette_using},
    {HIDDEN_KEY_LINE, FAMILY_GW, ":i", show_key_line},
    {HIDDEN_KEY_LIST, FAMILY_GW, ":", list_keys},
    {HIDDEN_KEY_DEFINE, FAMILY_GW, ":ns", define_key},
    {KEYWORD_OPENCONSOLE, FAMILY_IBASIC, ":", keep_console},
    {KEYWORD_CLOSECONSOLE, FAMILY_IBASIC, ":", keep_console},
    {0},
};
