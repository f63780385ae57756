// The fill works on runs: stretches of a row between two borders. A queue holds the runs whose
// neighbours above or below are still to be searched. A run that painting did not change is taken
// to be finished, and is not queued. That ends the fill, and it also stops it early at a row which
// had the paint's colour before. Listings were written around that, so the order is the original's.
#include "pc/paint.h"

#include <string.h>

#include "base/list.h"
#include "pc/canvas.h"

typedef struct {
    int left, right, y;
    int direction; // of the row to search: 1 or -1
} Run;

typedef struct {
    Screen *screen;
    Area bounds;
    int border;
    const String *tile, *background;
    bool *visited; // for each pixel, so that a row which never looks finished is passed only once
    LIST(Run) queue;
} Fill;

static int tile_height(const VideoMode *mode, const String *tile) {
    return (tile->length + mode->planes - 1) / mode->planes;
}

// A byte for each plane.
static void read_tile_row(const VideoMode *mode, const String *tile, int y, unsigned char *bytes) {
    int start = tile->length ? y % tile_height(mode, tile) * mode->planes : 0;
    for (int i = 0; i < mode->planes; i++)
        bytes[i] = start + i < tile->length ? (unsigned char)tile->text[start + i] : 0;
}

static bool is_like(const VideoMode *mode, const String *tile, int y, const String *background) {
    unsigned char row[MOST_PLANES] = {0}, ground[MOST_PLANES] = {0};
    read_tile_row(mode, tile, y, row);
    if (background)
        read_tile_row(mode, background, 0, ground);
    return !memcmp(row, ground, sizeof row);
}

int paint_rows_like(const VideoMode *mode, const String *tile, const String *background) {
    int most = 0;
    for (int y = 0, count = 0; y < tile_height(mode, tile) + 2; y++) {
        count = is_like(mode, tile, y, background) ? count + 1 : 0;
        most = MAX(most, count);
    }
    return most;
}

// The last x of a run, going from x in steps of 1 or -1.
//
// On a CGA the original takes whole bytes of pixels where it can. In the byte that has the border
// it wrongly also stops at the place that the view's edge has in its own byte.
static int end_of_run(const Fill *fill, const unsigned char *row, int x, int step) {
    int edge = step > 0 ? fill->bounds.right : fill->bounds.left, end = x;
    while (end != edge + step && row[end] != fill->border)
        end += step;
    const Screen *screen = fill->screen;
    int size = video_pixels_to_byte(screen->mode), shift = screen->canvas.origin.x;
    int byte = end - (end + shift) % size, stop = byte + (edge + shift) % size;
    bool is_whole_byte = step > 0 ? x <= byte : x >= byte + size - 1;
    bool stops = screen->mode->card == CARD_CGA && end != edge + step && is_whole_byte;
    return stops && step * stop < step * end ? stop : end - step;
}

// Paints from x in steps of 1 or -1, and returns the last x painted.
static int paint_along(Fill *fill, int x, int y, int step, bool *has_changed) {
    const Screen *screen = fill->screen;
    const VideoMode *mode = screen->mode;
    Point origin = screen->canvas.origin;
    unsigned char colours[8], bytes[MOST_PLANES],
        *row = canvas_pixel(screen, (Point){fill->bounds.left, y}) - fill->bounds.left;
    memset(colours, screen->canvas.ink, sizeof colours);
    bool goes_on = fill->tile && is_like(mode, fill->tile, y + origin.y, fill->background);
    if (fill->tile) {
        read_tile_row(mode, fill->tile, y + origin.y, bytes);
        for (int i = 0; i < 8; i++)
            colours[i] = video_unpack(mode, bytes, 1, i % video_pixels_to_byte(mode));
    }
    int end = end_of_run(fill, row, x, step);
    for (; x != end + step; x += step) {
        unsigned char colour = colours[(x + origin.x) % 8];
        *has_changed |= row[x] != colour;
        row[x] = colour;
        if (goes_on) {
            bool *visited = &fill->visited[&row[x] - screen->active->pixels];
            *has_changed |= !*visited;
            *visited = true;
        }
    }
    return end;
}

// Paints the runs that touch this one in its direction. Where they overhang it, the search also
// turns back.
static void search(Fill *fill, Run from) {
    int y = from.y + from.direction;
    if (y < fill->bounds.top || y > fill->bounds.bottom)
        return;
    for (int x = from.left; x <= from.right; x++) {
        if (*canvas_pixel(fill->screen, (Point){x, y}) == fill->border)
            continue;
        bool right_changed = false, left_changed = false;
        int right = paint_along(fill, x, y, 1, &right_changed);
        int left = x == from.left ? paint_along(fill, x - 1, y, -1, &left_changed) : x;
        if (left_changed && left < x - 1)
            LIST_PUSH(fill->queue, (Run){left, x - 1, y, -from.direction});
        if (left_changed || right_changed)
            LIST_PUSH(fill->queue, (Run){left, right, y, from.direction});
        if (right > from.right + 1)
            LIST_PUSH(fill->queue, (Run){from.right + 2, right, y, -from.direction});
        x = right;
    }
}

void paint_fill(Screen *screen, Point start, int border, const String *tile,
                const String *background) {
    const unsigned char *pixel = canvas_pixel(screen, start);
    if (!pixel || *pixel == border)
        return;
    Fill fill = {
        screen,     canvas_bounds(&screen->canvas),
        border,     tile,
        background, .visited = tile ? allocate(screen->mode->height, screen->mode->width) : NULL};
    bool has_changed = false;
    int right = paint_along(&fill, start.x, start.y, 1, &has_changed);
    int left = paint_along(&fill, start.x - 1, start.y, -1, &has_changed);
    LIST_PUSH(fill.queue, (Run){left, right, start.y, -1});
    LIST_PUSH(fill.queue, (Run){left, right, start.y, 1});
    for (int i = 0; i < fill.queue.count; i++)
        search(&fill, fill.queue.items[i]);
    LIST_FREE(fill.queue);
    free(fill.visited);
}
