#include "pc/canvas.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/arithmetic.h"

// The whole screen under VIEW SCREEN, which only clips.
static Point extent(const Screen *screen) {
    const Canvas *canvas = &screen->canvas;
    return canvas->is_absolute ? (Point){screen->mode->width, screen->mode->height}
                               : (Point){canvas->view.right - canvas->view.left + 1,
                                         canvas->view.bottom - canvas->view.top + 1};
}

static void centre(Screen *screen) {
    Canvas *canvas = &screen->canvas;
    canvas->last = (Point){extent(screen).x / 2, extent(screen).y / 2};
    canvas->scale = 4;
    canvas->angle = 0;
    canvas_drop_remainders(canvas);
    canvas_fit_window(screen);
}

void canvas_home(Screen *screen) {
    centre(screen);
    screen->canvas.ink = canvas_colour(screen, screen->attribute);
}

void canvas_reset(Screen *screen) {
    screen->canvas = (Canvas){0};
    canvas_set_view(screen, NULL, false);
    canvas_home(screen);
}

void canvas_set_view(Screen *screen, const Area *area, bool is_absolute) {
    Canvas *canvas = &screen->canvas;
    canvas->has_view = area;
    canvas->is_absolute = is_absolute;
    canvas->view = area ? *area : (Area){0, 0, screen->mode->width - 1, screen->mode->height - 1};
    canvas->origin = is_absolute ? (Point){0, 0} : (Point){canvas->view.left, canvas->view.top};
    centre(screen);
}

void canvas_fit_window(Screen *screen) {
    Canvas *canvas = &screen->canvas;
    const int sizes[] = {extent(screen).x, extent(screen).y};
    const int last[] = {canvas->last.x, canvas->last.y};
    for (int i = AXIS_X; i <= AXIS_Y; i++) {
        Axis *axis = &canvas->axes[i];
        if (canvas->has_window) {
            axis->scale =
                (float)microsoft_quotient(sizes[i] - 1, microsoft_sum(axis->end, -axis->start));
            axis->offset = (float)microsoft_product(-axis->start, axis->scale);
        }
        axis->last = canvas_to_world(canvas, i, last[i]);
    }
}

float canvas_to_physical(const Canvas *canvas, int axis, float world) {
    const Axis *map = &canvas->axes[axis];
    return canvas->has_window
               ? (float)microsoft_sum(microsoft_product(world, map->scale), map->offset)
               : world;
}

float canvas_to_world(const Canvas *canvas, int axis, int physical) {
    const Axis *map = &canvas->axes[axis];
    return canvas->has_window && map->scale
               ? (float)microsoft_quotient(microsoft_sum(physical, -map->offset), map->scale)
               : (float)physical;
}

enum { LEFT_OF = 1, RIGHT_OF = 2, ABOVE = 4, BELOW = 8 };

static int outcode(Area area, Point point) {
    return (point.x < area.left) * LEFT_OF | (point.x > area.right) * RIGHT_OF |
           (point.y < area.top) * ABOVE | (point.y > area.bottom) * BELOW;
}

// Where the line from (a, b) to (other_a, other_b) has b at the edge.
static int crossing(int a, int b, int other_a, int other_b, int edge) {
    return a + rounded((double)(other_a - a) * (edge - b) / (other_b - b));
}

// Cohen and Sutherland's clipping. Returns false if nothing is left.
static bool clip(Area area, Point *from, Point *to) {
    for (;;) {
        int first = outcode(area, *from), second = outcode(area, *to);
        if (!(first | second) || first & second)
            return !(first & second);
        Point other = first ? *to : *from;
        if (!first) { // the ends change places, which shows in a dashed line
            *from = *to;
            *to = other;
        }
        int code = first ? first : second;
        if (code & (LEFT_OF | RIGHT_OF)) {
            int edge = code & LEFT_OF ? area.left : area.right;
            *from = (Point){edge, crossing(from->y, from->x, other.y, other.x, edge)};
        } else {
            int edge = code & ABOVE ? area.top : area.bottom;
            *from = (Point){crossing(from->x, from->y, other.x, other.y, edge), edge};
        }
    }
}

// Bresenham's line, always drawn downwards.
unsigned canvas_line(Screen *screen, Point from, Point to, unsigned style) {
    bool is_visible = clip(canvas_bounds(&screen->canvas), &from, &to);
    unsigned char *pixel = is_visible ? canvas_pixel(screen, from.y < to.y ? from : to) : NULL;
    if (!pixel)
        return style;
    unsigned char ink = (unsigned char)screen->canvas.ink;
    int across = abs(to.x - from.x), down = abs(to.y - from.y);
    int sideways = (from.y < to.y) == (from.x < to.x) ? 1 : -1, row = screen->mode->width;
    int major = MAX(across, down), minor = MIN(across, down), sum = major / 2;
    for (int left = major;; left--) {
        style = (style << 1 | style >> 15) & STYLE_SOLID;
        if (style & 1)
            *pixel = ink;
        if (!left)
            return style;
        sum += minor;
        pixel += sum >= major ? sideways + row : across > down ? sideways : row;
        sum -= sum >= major ? major : 0;
    }
}

void canvas_box(Screen *screen, Point from, Point to, unsigned style) {
    style = canvas_line(screen, (Point){from.x, to.y}, to, style);
    style = canvas_line(screen, from, (Point){to.x, from.y}, style);
    style = canvas_line(screen, (Point){to.x, from.y}, to, style);
    canvas_line(screen, from, (Point){from.x, to.y}, style);
}

static int clamp(int value, int least, int most) {
    return MAX(least, MIN(value, most));
}

// The corners are pulled into the view, so a box above it or to its left leaves a line on the edge.
void canvas_fill_box(Screen *screen, Area box) {
    Area view = canvas_bounds(&screen->canvas);
    if (box.left > view.right || box.top > view.bottom)
        return;
    int left = clamp(box.left, view.left, view.right),
        right = clamp(box.right, view.left, view.right);
    for (int y = clamp(box.top, view.top, view.bottom);
         y <= clamp(box.bottom, view.top, view.bottom); y++)
        memset(canvas_pixel(screen, (Point){left, y}), screen->canvas.ink, right - left + 1);
}

// An arc's ends are not angles but counts of steps round the circle, with `octant` to an eighth.
typedef struct {
    Screen *screen;
    Point centre;
    const Ellipse *ellipse;
    int octant, ends[2];
    bool passes_zero, needs_spoke[2];
} Arc;

static void plot_on_arc(Arc *arc, int count, int x, int y) {
    const Ellipse *ellipse = arc->ellipse;
    int start = arc->ends[0], end = arc->ends[1];
    if (arc->passes_zero ? count < start && count > end : count < start || count > end)
        return;
    int *shorter = ellipse->is_upright ? &x : &y;
    *shorter = (abs(*shorter) * ellipse->ratio + 128) / 256 * (*shorter < 0 ? -1 : 1);
    Point point = {arc->centre.x + x, arc->centre.y - y};
    int which = count != start || (count == end && !ellipse->has_spoke[0]);
    if (count != arc->ends[which] || !ellipse->has_spoke[which]) {
        canvas_plot(arc->screen, point);
    } else if (arc->needs_spoke[which]) { // where two octants meet, two points have the same count
        canvas_line(arc->screen, point, arc->centre, STYLE_SOLID);
        arc->needs_spoke[which] = false;
    }
}

static void plot_in_octants(Arc *arc, int x, int y) {
    for (int quarter = 0; quarter < 4; quarter++) {
        static const int cosines[] = {1, 0, -1, 0};
        int cosine = cosines[quarter], sine = cosines[(quarter + 3) % 4];
        int count = 2 * quarter * arc->octant;
        plot_on_arc(arc, count + y, x * cosine - y * sine, x * sine + y * cosine);
        plot_on_arc(arc, count + 2 * arc->octant - y, y * cosine - x * sine, y * sine + x * cosine);
    }
}

// The count at an angle. Each step goes one pixel further from the nearest axis.
static int steps_round(const Arc *arc, float turns) {
    int axis = rounded(4 * turns);
    return 2 * axis * arc->octant +
           rounded(arc->ellipse->radius * sin((4 * turns - axis) * 2 * atan(1)));
}

// One octant of a circle is followed in half pixels, mirrored into the others, and squeezed.
void canvas_ellipse(Screen *screen, Point centre, const Ellipse *ellipse) {
    int octant = rounded(microsoft_product(ellipse->radius, 0.70710677F));
    Arc arc = {screen,
               centre,
               ellipse,
               octant,
               .ends = {0, INT_MAX},
               .passes_zero = ellipse->turns[0] > ellipse->turns[1]};
    for (int i = 0; i < 2; i++) {
        arc.needs_spoke[i] = ellipse->has_spoke[i];
        if (!isnan(ellipse->turns[i]))
            arc.ends[i] = steps_round(&arc, ellipse->turns[i]);
    }
    for (int x = 2 * ellipse->radius, y = 0, sum = 0;; y++) {
        if (y % 2 == 0) {
            plot_in_octants(&arc, (x + 1) / 2, y / 2);
            if (y >= x)
                return;
        }
        sum += 2 * y + 1;
        if (sum >= 0)
            sum -= 2 * x-- - 1;
    }
}
