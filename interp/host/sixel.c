#include "host/sixel.h"

#include <stdlib.h>
#include <string.h>

#include "pc/frame.h"

enum { BAND = 6, NO_DOTS = '?', LONGEST_SPELT_OUT = 3 };

struct Sixel {
    Frame frame; // as last painted
    int lines, line_height;
};

Sixel *sixel_new(int lines, int line_height) {
    Sixel *sixel = allocate(1, sizeof *sixel);
    *sixel = (Sixel){.lines = lines, .line_height = line_height};
    return sixel;
}

void sixel_free(Sixel *sixel) {
    if (sixel)
        frame_free(&sixel->frame);
    free(sixel);
}

static int percent(int level) {
    return (level * 100 + 127) / 255;
}

static void add_runs(Buffer *codes, const char *columns, int width) {
    for (int x = 0, end = 0; x < width; x = end) {
        while (end < width && columns[end] == columns[x])
            end++;
        if (end - x > LONGEST_SPELT_OUT)
            buffer_format(codes, "!%d%c", end - x, NO_DOTS + columns[x]);
        else
            for (int i = x; i < end; i++)
                buffer_add_byte(codes, (char)(NO_DOTS + columns[x]));
    }
}

// Stretches the frame to a size, and adds the rows from `top` to just before `bottom` of that.
static void add_rows(Buffer *codes, const Frame *frame, int width, int height, int top,
                     int bottom) {
    // The 1 leaves alone what lies below a last band that is not full.
    buffer_format(codes, "\x1bP0;1q\"1;1;%d;%d", width, bottom - top);
    for (int i = 0; i < frame->colours; i++)
        buffer_format(codes, "#%d;2;%d;%d;%d", i, percent(frame->palette[i].red),
                      percent(frame->palette[i].green), percent(frame->palette[i].blue));
    char *dots = allocate(frame->colours, width);
    for (int band = top; band < bottom; band += BAND) {
        int lengths[SCREEN_COLOURS] = {0};
        for (int y = band; y < MIN(band + BAND, bottom); y++) {
            const unsigned char *row =
                frame->pixels + (size_t)(y * frame->height / height) * frame->width;
            for (int x = 0; x < width; x++) {
                int colour = row[x * frame->width / width];
                dots[colour * width + x] = (char)(dots[colour * width + x] | 1 << (y - band));
                lengths[colour] = MAX(lengths[colour], x + 1);
            }
        }
        for (int colour = 0; colour < frame->colours; colour++) {
            if (!lengths[colour])
                continue;
            char *columns = dots + (size_t)colour * width;
            buffer_format(codes, "#%d", colour);
            add_runs(codes, columns, lengths[colour]);
            buffer_add_byte(codes, '$');
            memset(columns, 0, width);
        }
        if (band + BAND < bottom)
            buffer_add_byte(codes, '-');
    }
    free(dots);
    buffer_add_string(codes, "\x1b\\");
}

void sixel_paint(Sixel *sixel, const Screen *screen, Buffer *codes) {
    const Frame *frame = &sixel->frame;
    Area area = frame_update(&sixel->frame, screen, FRAME_CURSOR);
    int lines = sixel->lines, step = sixel->line_height;
    if (!lines || area_is_empty(area))
        return;
    int first = area.top * lines / frame->height;
    int end = MIN(lines, (area.bottom + 1) * lines / frame->height + 1);
    buffer_format(codes, "\x1b[%dH", first + 1);
    add_rows(codes, frame, lines * step * 4 / 3, lines * step, first * step, end * step);
}
