#include "pc/screen.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "pc/canvas.h"
#include "pc/font.h"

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
    screen_reset(screen, video_mode_find(0, SCREEN_COLUMNS));
    screen->colour_burst = true;
}

void screen_free(Screen *screen) {
    for (int i = 0; i < SCREEN_PAGES; i++) {
        free(screen->pages[i]);
        screen->pages[i] = NULL;
    }
}

void screen_reset(Screen *screen, const VideoMode *mode) {
    screen_free(screen);
    screen->mode = mode;
    screen->width = mode->width / FONT_WIDTH;
    screen->height = mode->rows;
    memset(screen->palette, 0, sizeof screen->palette);
    video_mode_palette(mode, screen->palette);
    screen->attribute = mode->depth ? canvas_colour(screen, 15) : ATTRIBUTE_PLAIN;
    screen->active = screen->visible = screen_page(screen, 0);
    screen->top = 1;
    screen->bottom = screen->height - 1;
    screen->has_print_view = screen->colour_burst = false;
    screen->ports = (VideoPorts){0};
    canvas_reset(screen);
    screen_move(screen, 1, 1);
    screen_draw_key_line(screen);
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
        blank_rows(screen->pages[number], 1, screen->height, ATTRIBUTE_PLAIN);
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

// Where a row of text starts among the pixels of the active page.
static unsigned char *row_pixels(const Screen *screen, int row) {
    return screen->active->pixels +
           (size_t)(row - 1) * screen_cell_height(screen) * screen->mode->width;
}

static unsigned char *cell_line(const Screen *screen, int row, int column, int line) {
    return &row_pixels(screen, row)[line * screen->mode->width + (column - 1) * FONT_WIDTH];
}

// Makes the pixels of some cells show their characters.
static void draw_cells(Screen *screen, int row, int first, int count) {
    for (int column = first; column < first + count; column++) {
        ScreenCell cell = screen->active->rows[row - 1][column - 1];
        font_draw(cell.character, screen_cell_height(screen), cell.attribute, 0,
                  cell_line(screen, row, column, 0), screen->mode->width);
    }
}

ScreenCell screen_read_cell(const Screen *screen, int row, int column) {
    ScreenCell cell = screen->active->rows[row - 1][column - 1];
    if (!screen->mode->depth)
        return cell;
    int height = screen_cell_height(screen);
    Glyph seen = {0};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < FONT_WIDTH; x++)
            seen.rows[y] |= !!cell_line(screen, row, column, y)[x] << (7 - x);
    // Some characters look alike, so the one that was printed is tried first, after the blank.
    for (int i = -2; i <= UINT8_MAX; i++) {
        unsigned char character = i == -1 ? cell.character : MAX(i, 0);
        Glyph glyph = font_glyph(character, height);
        if (!memcmp(glyph.rows, seen.rows, height))
            return (ScreenCell){character, 0};
    }
    return (ScreenCell){0, 0};
}

void screen_erase(Screen *screen, int first_row, int last_row) {
    blank_rows(screen->active, first_row, last_row, screen->attribute);
    if (screen->mode->depth)
        memset(row_pixels(screen, first_row), 0,
               row_pixels(screen, last_row + 1) - row_pixels(screen, first_row));
}

void screen_move(Screen *screen, int row, int column) {
    screen->cursor = (Cursor){row, column, false};
}

void screen_step(Screen *screen, int down, int right) {
    Cursor *cursor = &screen->cursor;
    int column = cursor->column + cursor->past_edge + right;
    int row = cursor->row + down + (column < 1 ? -1 : right && column > screen->width);
    if (row != cursor->row && (MAX(row, cursor->row) > screen->bottom || row < screen->top))
        return;
    if (right)
        screen_move(screen, row, column < 1 ? screen->width : column > screen->width ? 1 : column);
    cursor->row = row;
}

void screen_next_row(Screen *screen) {
    if (screen->cursor.row < screen->bottom) {
        screen_move(screen, screen->cursor.row + 1, 1);
        return;
    }
    Page *page = screen->active;
    memmove(page->rows[screen->top - 1], page->rows[screen->top],
            (size_t)(screen->bottom - screen->top) * sizeof page->rows[0]);
    if (screen->mode->depth)
        memmove(row_pixels(screen, screen->top), row_pixels(screen, screen->top + 1),
                row_pixels(screen, screen->bottom) - row_pixels(screen, screen->top));
    screen_erase(screen, screen->bottom, screen->bottom);
    screen_move(screen, screen->bottom, 1);
}

int screen_put(Screen *screen, const char *characters, int count) {
    Cursor *cursor = &screen->cursor;
    if (cursor->past_edge && cursor->row <= screen->bottom) // the key line's row never wraps
        screen_next_row(screen);
    int room = screen->width - cursor->column + 1;
    int stored = MIN(count, room);
    ScreenCell *cells = &screen->active->rows[cursor->row - 1][cursor->column - 1];
    unsigned char attribute = screen->attribute;
    for (int i = 0; i < stored; i++)
        cells[i] = (ScreenCell){(unsigned char)characters[i], attribute};
    if (screen->mode->depth)
        draw_cells(screen, cursor->row, cursor->column, stored);
    cursor->past_edge = stored == room;
    cursor->column += stored - cursor->past_edge;
    return stored;
}

int screen_row(const Screen *screen) {
    return screen->cursor.row +
           (screen->cursor.past_edge && screen->cursor.row < screen->height - 1);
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
    screen_erase(screen, screen->height, screen->height);
    int attribute = screen->mode->depth                     ? screen->attribute
                    : screen->attribute & ATTRIBUTE_REVERSE ? ATTRIBUTE_PLAIN
                                                            : ATTRIBUTE_REVERSE;
    for (int number = 0; number < screen->width / KEY_LABEL_WIDTH; number++) {
        const SoftKey *key = &screen->soft_keys[number];
        ScreenCell *label = &screen->active->rows[screen->height - 1][number * KEY_LABEL_WIDTH];
        label[1].character = '0' + (number + 1) % 10;
        for (int i = 0; i < key->length && i + 2 < KEY_LABEL_WIDTH; i++)
            label[i + 2] = (ScreenCell){(unsigned char)soft_key_picture(key->text[i]),
                                        (unsigned char)attribute};
    }
    if (screen->mode->depth)
        draw_cells(screen, screen->height, 1, screen->width);
}
