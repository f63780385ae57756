// The state of the drawing statements, and the lines and circles that they draw.
//
// A program gives world coordinates. WINDOW scales them to physical ones, which are whole pixels
// counted from the origin. VIEW moves that origin, and clips all drawing. The shapes follow the
// original's steps, rounding included, since PAINT leaks through a single pixel that differs.
#pragma once

#include "pc/screen.h"

enum { AXIS_X, AXIS_Y };

// Forgets VIEW and WINDOW, and starts afresh.
void canvas_reset(Screen *screen);
// Puts the last point in the middle, and gives DRAW its first colour, scale and angle.
void canvas_home(Screen *screen);
// The area is on the screen, or NULL for all of it. Unless it is absolute, physical coordinates
// count from its corner.
void canvas_set_view(Screen *screen, const Area *area, bool is_absolute);
// Call when the window has been set or forgotten.
void canvas_fit_window(Screen *screen);

static inline void canvas_drop_remainders(Canvas *canvas) {
    canvas->axes[AXIS_X].remainder = canvas->axes[AXIS_Y].remainder = 0;
}

float canvas_to_physical(const Canvas *canvas, int axis, float world);
float canvas_to_world(const Canvas *canvas, int axis, int physical);

// The pixel of the active page at a physical point, or NULL outside the view.
static inline unsigned char *canvas_pixel(const Screen *screen, Point point) {
    const Canvas *canvas = &screen->canvas;
    int x = point.x + canvas->origin.x, y = point.y + canvas->origin.y;
    bool is_inside = x >= canvas->view.left && x <= canvas->view.right && y >= canvas->view.top &&
                     y <= canvas->view.bottom;
    return is_inside ? &screen->active->pixels[y * screen->mode->width + x] : NULL;
}

// The view, in physical coordinates.
static inline Area canvas_bounds(const Canvas *canvas) {
    return (Area){canvas->view.left - canvas->origin.x, canvas->view.top - canvas->origin.y,
                  canvas->view.right - canvas->origin.x, canvas->view.bottom - canvas->origin.y};
}

static inline Area area_between(Point a, Point b) {
    return (Area){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
}

// A colour that the mode lacks becomes its last.
static inline int canvas_colour(const Screen *screen, int number) {
    return MIN(number, video_mode_colours(screen->mode) - 1);
}

// All that follows draws in the canvas's ink.
static inline void canvas_plot(Screen *screen, Point point) {
    unsigned char *pixel = canvas_pixel(screen, point);
    if (pixel)
        *pixel = (unsigned char)screen->canvas.ink;
}

// A style has a bit for each pixel in turn, from the highest.
enum { STYLE_SOLID = 0xffff };

// Returns the style, turned on to where a next line would take it up.
unsigned canvas_line(Screen *screen, Point from, Point to, unsigned style);
void canvas_box(Screen *screen, Point from, Point to, unsigned style);
void canvas_fill_box(Screen *screen, Area box);

typedef struct {
    int radius;
    // The shorter radius in 256ths of the longer, and whether that is the horizontal one.
    int ratio;
    bool is_upright;
    // The start and the end of the arc, in turns or NAN, and whether each is joined to the centre.
    float turns[2];
    bool has_spoke[2];
} Ellipse;

void canvas_ellipse(Screen *screen, Point centre, const Ellipse *ellipse);
