#include "pc/frame.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "pc/font.h"

enum { CURSOR_HEIGHT = 2 };

static unsigned char *cell_corner(const Frame *frame, const Screen *screen, int row, int column) {
    return &frame->pixels[row * screen_cell_height(screen) * frame->width + column * FONT_WIDTH];
}

static void render_cell(Frame *frame, const Screen *screen, int row, int column, unsigned flags) {
    ScreenCell cell = screen->visible->rows[row][column];
    bool is_hidden = cell.attribute & ATTRIBUTE_BLINK && flags & FRAME_BLINK_OFF;
    font_draw(is_hidden ? ' ' : cell.character, screen_cell_height(screen),
              attribute_foreground(cell.attribute), attribute_background(cell.attribute),
              cell_corner(frame, screen, row, column), frame->width);
}

static void render_cursor(Frame *frame, const Screen *screen) {
    int row = screen->cursor.row - 1, column = screen->cursor.column - 1;
    int colour = screen->mode->depth
                     ? screen->attribute
                     : attribute_foreground(screen->visible->rows[row][column].attribute);
    for (int y = screen_cell_height(screen) - CURSOR_HEIGHT; y < screen_cell_height(screen); y++)
        memset(&cell_corner(frame, screen, row, column)[y * frame->width], colour, FONT_WIDTH);
}

static Frame render(const Screen *screen, unsigned flags) {
    const VideoMode *mode = screen->mode;
    Frame frame = {mode->width, mode->height, allocate(mode->height, mode->width),
                   .colours = video_mode_colours(mode)};
    memcpy(frame.palette, screen->palette, sizeof frame.palette);
    if (mode->depth)
        memcpy(frame.pixels, screen->visible->pixels, (size_t)mode->width * mode->height);
    else
        for (int i = 0; i < screen->height * screen->width; i++)
            render_cell(&frame, screen, i / screen->width, i % screen->width, flags);
    if (flags & FRAME_CURSOR && screen_shows_cursor(screen))
        render_cursor(&frame, screen);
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
