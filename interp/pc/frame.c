#include "pc/frame.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "pc/font.h"

enum { CURSOR_HEIGHT = 2 };

static void render_cell(const Screen *screen, int row, int column, unsigned flags,
                        unsigned char *pixels) {
    ScreenCell cell = screen->visible->rows[row][column];
    bool is_text = !screen->mode->depth;
    int height = screen_cell_height(screen), width = screen->mode->width;
    unsigned char *corner = pixels + (size_t)(row * height * width + column * FONT_WIDTH);
    if (is_text) {
        bool is_hidden = cell.attribute & ATTRIBUTE_BLINK && flags & FRAME_BLINK_OFF;
        Glyph glyph = font_glyph(is_hidden ? ' ' : cell.character, height);
        const unsigned char colours[] = {cell.attribute >> 4 & 7, cell.attribute & 15};
        for (int y = 0; y < height; y++)
            for (int x = 0; x < FONT_WIDTH; x++)
                corner[y * width + x] = colours[glyph.rows[y] >> (7 - x) & 1];
    }
    if (flags & FRAME_CURSOR && row + 1 == screen->cursor.row &&
        column + 1 == screen->cursor.column)
        for (int y = height - CURSOR_HEIGHT; y < height; y++)
            memset(corner + (size_t)y * width, is_text ? cell.attribute & 15 : screen->attribute,
                   FONT_WIDTH);
}

static Frame render(const Screen *screen, unsigned flags) {
    const VideoMode *mode = screen->mode;
    Frame frame = {mode->width,
                   mode->height,
                   allocate(mode->height, mode->width),
                   video_mode_colours(mode),
                   {{0}}};
    memcpy(frame.palette, screen->palette, sizeof frame.palette);
    if (mode->depth)
        memcpy(frame.pixels, screen->visible->pixels, (size_t)mode->width * mode->height);
    for (int row = 0; row < screen->height; row++)
        for (int column = 0; column < screen->width; column++)
            render_cell(screen, row, column, flags, frame.pixels);
    return frame;
}

static Area difference(const Frame *old, const Frame *new) {
    const int width = new->width, height = new->height;
    if (width != old->width || height != old->height || old->colours != new->colours ||
        memcmp(old->palette, new->palette, sizeof old->palette))
        return (Area){0, 0, width - 1, height - 1};
    Area area = {width, height, -1, -1};
    for (int y = 0; y < height; y++) {
        size_t start = (size_t)y * width;
        if (!memcmp(old->pixels + start, new->pixels + start, width))
            continue;
        for (int x = 0; x < width; x++)
            if (old->pixels[start + x] != new->pixels[start + x])
                area = (Area){MIN(area.left, x), MIN(area.top, y), MAX(area.right, x), y};
    }
    return area;
}

Area frame_update(Frame *frame, const Screen *screen, unsigned flags) {
    Frame old = *frame;
    *frame = render(screen, flags);
    Area changed = difference(&old, frame);
    frame_free(&old);
    return changed;
}

void frame_free(Frame *frame) {
    free(frame->pixels);
    *frame = (Frame){0};
}
