#include "pc/screen.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { KEY_LABEL_WIDTH = 8 };

static const char standard_keys[SOFT_KEYS][SOFT_KEY_LENGTH] = {
    "LIST ",        "RUN\r",  "LOAD\"",  "SAVE\"", "CONT\r",
    ",\"LPT1:\"\r", "TRON\r", "TROFF\r", "KEY ",   "SCREEN 0,0,0\r"};

static void blank_rows(Page *page, int first, int last, unsigned char attribute) {
    ScreenCell *model = page->rows[first - 1];
    for (int column = 0; column < SCREEN_COLUMNS; column++)
        model[column] = (ScreenCell){' ', attribute};
    for (int row = first; row < last; row++)
        memcpy(page->rows[row], model, sizeof page->rows[row]);
}

void screen_init(Screen *screen) {
    *screen = (Screen){0};
    for (int i = 0; i < SOFT_KEYS; i++) {
        memcpy(screen->soft_keys[i].text, standard_keys[i], SOFT_KEY_LENGTH);
        screen->soft_keys[i].length = (int)strlen(standard_keys[i]);
    }
    screen_reset(screen, SCREEN_COLUMNS);
    screen->colour_burst = true;
}

void screen_free(Screen *screen) {
    for (int i = 0; i < SCREEN_PAGES; i++) {
        free(screen->pages[i]);
        screen->pages[i] = NULL;
    }
}

void screen_reset(Screen *screen, int width) {
    screen_free(screen);
    screen->mode = video_mode_find(0, width);
    screen->height = screen->mode->rows;
    video_mode_palette(screen->mode, screen->palette);
    screen->active = screen->visible = screen_page(screen, 0);
    screen->width = width;
    screen->top = 1;
    screen->bottom = SCREEN_ROWS - 1;
    screen->has_window = screen->colour_burst = false;
    screen->attribute = ATTRIBUTE_PLAIN;
    screen_move(screen, 1, 1);
    screen_draw_key_line(screen);
}

int screen_page_count(const Screen *screen) {
    return screen->width == SCREEN_COLUMNS ? SCREEN_PAGES / 2 : SCREEN_PAGES;
}

static size_t pixel_count(const Screen *screen) {
    return screen->mode->depth ? (size_t)screen->mode->width * screen->mode->height : 0;
}

// The pixels follow the page in the same block.
static Page *new_page(const Screen *screen) {
    Page *page = allocate(1, sizeof(Page) + pixel_count(screen));
    page->pixels = (unsigned char *)(page + 1);
    return page;
}

void screen_copy_page(const Screen *screen, Page *target, const Page *source) {
    memmove(target->rows, source->rows, sizeof target->rows);
    memmove(target->pixels, source->pixels, pixel_count(screen));
}

Page *screen_save_page(const Screen *screen, const Page *page) {
    Page *copy = new_page(screen);
    screen_copy_page(screen, copy, page);
    return copy;
}

Page *screen_page(Screen *screen, int number) {
    if (!screen->pages[number]) {
        screen->pages[number] = new_page(screen);
        blank_rows(screen->pages[number], 1, SCREEN_ROWS, ATTRIBUTE_PLAIN);
    }
    return screen->pages[number];
}

int screen_row_length(const Screen *screen, const Page *page, int row) {
    const ScreenCell *cells = page->rows[row - 1];
    int length = screen->width;
    while (length && (cells[length - 1].character == ' ' || !cells[length - 1].character))
        length--;
    return length;
}

void screen_erase(Screen *screen, int first_row, int last_row) {
    blank_rows(screen->active, first_row, last_row, screen->attribute);
}

void screen_move(Screen *screen, int row, int column) {
    screen->cursor = (Cursor){row, column, false};
}

void screen_step(Screen *screen, int down, int right) {
    Cursor *cursor = &screen->cursor;
    if (right > 0 && cursor->past_edge)
        return;
    if (right < 0 &&
        cursor->past_edge) { // back onto the last column, as a box is drawn up its side
        cursor->past_edge = false;
        return;
    }
    cursor->column += right;
    if (cursor->column < 1 || cursor->column > screen->width) {
        bool wraps = right < 0 ? cursor->row > screen->top : cursor->row < screen->bottom;
        cursor->column = (right < 0) == wraps ? screen->width : 1;
        down = wraps ? right : 0;
    }
    int row = cursor->row + down;
    if (down)
        cursor->row = row < screen->top ? screen->top : row > screen->bottom ? screen->bottom : row;
}

void screen_next_row(Screen *screen) {
    if (screen->cursor.row < screen->bottom) {
        screen_move(screen, screen->cursor.row + 1, 1);
        return;
    }
    Page *page = screen->active;
    memmove(page->rows[screen->top - 1], page->rows[screen->top],
            (size_t)(screen->bottom - screen->top) * sizeof page->rows[0]);
    screen_erase(screen, screen->bottom, screen->bottom);
    screen_move(screen, screen->bottom, 1);
}

int screen_put(Screen *screen, const char *characters, int count) {
    Cursor *cursor = &screen->cursor;
    if (cursor->past_edge && cursor->row < SCREEN_ROWS) // row 25 never wraps
        screen_next_row(screen);
    int room = screen->width - cursor->column + 1;
    int stored = MIN(count, room);
    ScreenCell *cells = &screen->active->rows[cursor->row - 1][cursor->column - 1];
    unsigned char attribute = screen->attribute;
    for (int i = 0; i < stored; i++)
        cells[i] = (ScreenCell){(unsigned char)characters[i], attribute};
    cursor->past_edge = stored == room;
    cursor->column += stored - cursor->past_edge;
    return stored;
}

int screen_row(const Screen *screen) {
    return screen->cursor.row + (screen->cursor.past_edge && screen->cursor.row < screen->bottom);
}

int screen_column(const Screen *screen) {
    return screen->cursor.past_edge ? 1 : screen->cursor.column;
}

char soft_key_picture(char character) {
    static const char codes[] = "\a\b\t\n\r\x1c\x1d\x1e\x1f";
    static const char pictures[] = "\x0e\xfe\x1a\x1b\x1b\x10\x11\x18\x19";
    const char *code = memchr(codes, character, sizeof codes - 1);
    return code ? pictures[code - codes] : character;
}

void screen_draw_key_line(Screen *screen) {
    if (!screen->key_line_visible)
        return;
    screen_erase(screen, SCREEN_ROWS, SCREEN_ROWS);
    bool on_black = !(screen->attribute & ATTRIBUTE_REVERSE);
    for (int number = 0; number < screen->width / KEY_LABEL_WIDTH; number++) {
        const SoftKey *key = &screen->soft_keys[number];
        ScreenCell *label = &screen->active->rows[SCREEN_ROWS - 1][number * KEY_LABEL_WIDTH];
        label[1].character = '0' + (number + 1) % 10;
        for (int i = 0; i < key->length && i + 2 < KEY_LABEL_WIDTH; i++)
            label[i + 2] = (ScreenCell){(unsigned char)soft_key_picture(key->text[i]),
                                        on_black ? ATTRIBUTE_REVERSE : ATTRIBUTE_PLAIN};
    }
}
