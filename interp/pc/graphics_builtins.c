// The statements and functions that draw.
//
// A statement is a row of built-ins, so that its parts act and fail in the original's order. LINE
// (1,2)-(3,4),5 is `begin`, `go_to_point` twice, `choose_ink`, and then `line` itself.
#include <stdlib.h>
#include <string.h>

#include "pc/canvas.h"
#include "pc/console.h"
#include "pc/paint.h"
#include "pc/variable_memory.h"
#include "runtime/arithmetic.h"
#include "runtime/builtins.h"

static Screen *graphics_screen(Runtime *runtime) {
    Screen *screen = &runtime->console->screen;
    if (!screen->mode->depth)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL,
                      "drawing needs a graphics mode, such as SCREEN 1");
    return screen;
}

static int whole(Runtime *runtime, float value) {
    if (runtime->dialect->clamps_coordinates)
        return (int)lrintf(fminf(fmaxf(value, INT16_MIN), INT16_MAX));
    int number = rounded(value);
    return number == (int16_t)number ? number : narrowed(runtime, number);
}

static Point physical_point(Runtime *runtime, const Canvas *canvas, float x, float y) {
    if (canvas->has_window) {
        x = canvas_to_physical(canvas, AXIS_X, x);
        y = canvas_to_physical(canvas, AXIS_Y, y);
    }
    return (Point){whole(runtime, x), whole(runtime, y)};
}

static int colour_from(Runtime *runtime, Value given, int otherwise) {
    int number = given.integer == OMITTED ? otherwise : given.integer;
    if (runtime->dialect->takes_low_byte)
        number &= UINT8_MAX;
    if (number & ~UINT8_MAX)
        runtime_require(runtime, number, 0, UINT8_MAX, "the colour");
    return canvas_colour(&runtime->console->screen, number);
}

BUILTIN(begin) {
    graphics_screen(runtime);
}

// Takes x, y and whether they are a STEP.
BUILTIN(go_to_point) {
    Canvas *canvas = &graphics_screen(runtime)->canvas;
    float x = args[0].single, y = args[1].single;
    bool is_step = args[2].integer;
    if (is_step && canvas->has_window) {
        x = (float)microsoft_sum(canvas->axes[AXIS_X].last, x);
        y = (float)microsoft_sum(canvas->axes[AXIS_Y].last, y);
    }
    Point point = physical_point(runtime, canvas, x, y);
    if (is_step && !canvas->has_window)
        point = (Point){(int16_t)(canvas->last.x + point.x), (int16_t)(canvas->last.y + point.y)};
    canvas->previous = canvas->last;
    canvas->last = point;
    canvas_drop_remainders(canvas);
    canvas->axes[AXIS_X].last = x;
    canvas->axes[AXIS_Y].last = y;
}

BUILTIN(choose_ink) {
    Screen *screen = &runtime->console->screen;
    screen->canvas.ink = colour_from(runtime, args[0], screen->attribute);
}

BUILTIN(pset) {
    Screen *screen = &runtime->console->screen;
    choose_ink(runtime, result, args);
    canvas_plot(screen, screen->canvas.last);
    console_drew(runtime->console);
}

// Takes 0 for a line, 1 for a box or 2 for a filled one, and the style.
BUILTIN(line) {
    Screen *screen = &runtime->console->screen;
    Point from = screen->canvas.previous, to = screen->canvas.last;
    unsigned style = args[1].integer == OMITTED ? STYLE_SOLID : (uint16_t)args[1].integer;
    if (args[0].integer == 0)
        canvas_line(screen, from, to, style);
    else if (args[0].integer == 1)
        canvas_box(screen, from, to, style);
    else
        canvas_fill_box(screen, area_between(from, to));
    console_drew(runtime->console);
}

// Takes the radius, the colour, two angles and the aspect. A negative angle asks for a spoke.
BUILTIN(circle) {
    Screen *screen = &runtime->console->screen;
    const Canvas *canvas = &screen->canvas;
    float radius = args[0].single, aspect = args[4].single;
    if (canvas->has_window)
        radius = (float)microsoft_product(radius, canvas->axes[AXIS_X].scale);
    Ellipse ellipse = {
        .radius = runtime_require(runtime, whole(runtime, radius), 0, INT16_MAX, "the radius")};
    choose_ink(runtime, result, args + 1);
    for (int i = 0; i < 2; i++) {
        float angle = args[2 + i].single;
        ellipse.has_spoke[i] = angle < 0;
        ellipse.turns[i] =
            isnan(angle) ? angle : (float)microsoft_product(fabsf(angle), 0.15915494F);
        if (ellipse.turns[i] > 1)
            runtime_raise(runtime, ERROR_ILLEGAL_CALL,
                          "an angle must be within a full turn, 6.283");
    }
    if (isnan(aspect))
        aspect = (float)screen->mode->aspect / 256;
    ellipse.is_upright = aspect > 1;
    int ratio = whole(runtime, 256 * (aspect > 1 ? (float)microsoft_quotient(1, aspect) : aspect));
    ellipse.ratio = ratio & 255 ? ratio & 255 : ratio ? 256 : 0;
    canvas_ellipse(screen, canvas->last, &ellipse);
    console_drew(runtime->console);
}

BUILTIN(paint) {
    Screen *screen = &runtime->console->screen;
    choose_ink(runtime, result, args);
    paint_fill(screen, screen->canvas.last, colour_from(runtime, args[1], screen->canvas.ink), NULL,
               NULL);
    console_drew(runtime->console);
}

BUILTIN(paint_tiled) {
    Screen *screen = &runtime->console->screen;
    const String *tile = args[0].string, *background = args[2].string;
    if (!tile->length)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the tile is empty");
    int border = colour_from(runtime, args[1], screen->attribute);
    if (background && paint_rows_like(screen->mode, tile, background) > 2)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL,
                      "too many rows of the tile are like the background");
    paint_fill(screen, screen->canvas.last, border, tile, background);
    console_drew(runtime->console);
}

// A picture in an array is its width in bits of a plane and its height, as words, and then its
// rows. Each row has whole bytes for each plane in turn.
enum { PICTURE_HEAD = 4 };

static unsigned char *picture_in(Runtime *runtime, Value array, int size) {
    unsigned char *bytes = variable_bytes(runtime, place_from(runtime, array), size);
    if (!bytes)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL,
                      "an array of numbers with at least %d bytes is needed", size);
    return bytes;
}

static void require_in_view(Runtime *runtime, const Screen *screen, Area area) {
    if (!canvas_pixel(screen, (Point){area.left, area.top}) ||
        !canvas_pixel(screen, (Point){area.right, area.bottom}))
        runtime_raise(runtime, ERROR_ILLEGAL_CALL,
                      "the picture from (%d,%d) to (%d,%d) is not all in view", area.left, area.top,
                      area.right, area.bottom);
}

BUILTIN(get_picture) {
    const Screen *screen = &runtime->console->screen;
    const VideoMode *mode = screen->mode;
    Area area = area_between(screen->canvas.previous, screen->canvas.last);
    require_in_view(runtime, screen, area);
    int width = area.right - area.left + 1, height = area.bottom - area.top + 1;
    int to_byte = video_pixels_to_byte(mode), bits = width * 8 / to_byte;
    int size = PICTURE_HEAD + (bits + 7) / 8 * mode->planes * height;
    unsigned char *bytes = picture_in(runtime, args[0], size);
    for (int i = 0; i < PICTURE_HEAD; i++)
        *bytes++ = (i < 2 ? bits : height) >> i % 2 * 8 & 0xff;
    for (int y = area.top; y <= area.bottom; y++) {
        const unsigned char *row = canvas_pixel(screen, (Point){area.left, y});
        for (int plane = 0; plane < mode->planes; plane++)
            for (int x = 0; x < width; x += to_byte)
                *bytes++ = video_pack(mode, row + x, MIN(to_byte, width - x), plane);
    }
    variable_bytes_store(runtime, place_from(runtime, args[0]), size);
}

// Takes the array, and the keyword that says how its pixels combine with the screen's.
BUILTIN(put_picture) {
    const Screen *screen = &runtime->console->screen;
    const VideoMode *mode = screen->mode;
    const unsigned char *bytes = picture_in(runtime, args[0], PICTURE_HEAD);
    int bits = bytes[0] | bytes[1] << 8, height = bytes[2] | bytes[3] << 8;
    int width = bits * video_pixels_to_byte(mode) / 8, stride = (bits + 7) / 8;
    Point corner = screen->canvas.last;
    if (screen->canvas.has_window && screen->canvas.axes[AXIS_Y].scale < 0) // it is the lower one
        corner.y -= height - 1;
    require_in_view(runtime, screen,
                    (Area){corner.x, corner.y, corner.x + width - 1, corner.y + height - 1});
    bytes =
        picture_in(runtime, args[0], PICTURE_HEAD + stride * mode->planes * height) + PICTURE_HEAD;
    int action = args[1].integer, all = video_mode_colours(mode) - 1;
    for (int y = 0; y < height; y++, bytes += (size_t)stride * mode->planes) {
        unsigned char *row = canvas_pixel(screen, (Point){corner.x, corner.y + y});
        for (int x = 0; x < width; x++) {
            int colour = video_unpack(mode, bytes, stride, x);
            row[x] = action == KEYWORD_XOR    ? row[x] ^ colour
                     : action == KEYWORD_PSET ? colour
                     : action == KEYWORD_AND  ? row[x] & colour
                     : action == KEYWORD_OR   ? row[x] | colour
                                              : all ^ colour;
        }
    }
    console_drew(runtime->console);
}

static void require_area(Runtime *runtime, bool is_flat) {
    if (is_flat)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the corners must differ in both x and y");
}

// Takes whether SCREEN was said, two corners or none, and the colours to fill and to frame it with.
BUILTIN(set_view) {
    Screen *screen = &runtime->console->screen;
    if (args[1].integer == OMITTED) {
        canvas_set_view(screen, NULL, false);
        return;
    }
    for (int i = 1; i <= 4; i++)
        runtime_require(runtime, args[i].integer, 0,
                        (i % 2 ? screen->mode->width : screen->mode->height) - 1,
                        i % 2 ? "x" : "y");
    Area area = area_between((Point){args[1].integer, args[2].integer},
                             (Point){args[3].integer, args[4].integer});
    require_area(runtime, area.left == area.right || area.top == area.bottom);
    canvas_set_view(screen, NULL, false);
    if (args[5].integer != OMITTED) {
        choose_ink(runtime, result, args + 5);
        canvas_fill_box(screen, area);
    }
    if (args[6].integer != OMITTED) {
        choose_ink(runtime, result, args + 6);
        canvas_box(screen, (Point){area.left - 1, area.top - 1},
                   (Point){area.right + 1, area.bottom + 1}, STYLE_SOLID);
    }
    canvas_set_view(screen, &area, args[0].integer);
    console_drew(runtime->console);
}

// Takes whether SCREEN was said, and two corners or none. Without SCREEN, y grows upwards.
BUILTIN(set_window) {
    Screen *screen = &runtime->console->screen;
    require_area(runtime, args[1].single == args[3].single || args[2].single == args[4].single);
    screen->canvas.has_window = !isnan(args[1].single);
    for (int i = AXIS_X; i <= AXIS_Y; i++) {
        float a = args[1 + i].single, b = args[3 + i].single;
        bool is_in_order = (a < b) == (i == AXIS_X || args[0].integer);
        screen->canvas.axes[i].start = is_in_order ? a : b;
        screen->canvas.axes[i].end = is_in_order ? b : a;
    }
    canvas_fit_window(screen);
}

// With one argument: the last point's physical x and y, and then its x and y in the world.
BUILTIN(point) {
    const Screen *screen = &runtime->console->screen;
    const Canvas *canvas = &screen->canvas;
    if (!isnan(args[1].single)) {
        Point point = physical_point(runtime, canvas, args[0].single, args[1].single);
        const unsigned char *pixel = canvas_pixel(graphics_screen(runtime), point);
        result->single = pixel ? (float)*pixel : -1;
        return;
    }
    int which = runtime_require(runtime, whole(runtime, args[0].single), 0, 3, "the argument");
    result->single = !screen->mode->depth ? 0
                     : which > 1 && canvas->has_window
                         ? canvas->axes[which % 2].last
                         : (float)(which % 2 ? canvas->last.y : canvas->last.x);
}

// 0 and 1 take x and y from the world to physical coordinates, and 2 and 3 take them back.
BUILTIN(map) {
    const Screen *screen = &runtime->console->screen;
    int which = runtime_require(runtime, args[1].integer, 0, 3, "the second argument");
    float value = which < 2 ? args[0].single : (float)whole(runtime, args[0].single);
    result->single =
        !screen->mode->depth ? 0
        : which < 2
            ? (float)whole(runtime, canvas_to_physical(&screen->canvas, which, value))
            : single_in_range(runtime, canvas_to_world(&screen->canvas, which - 2, (int)value));
}

const Builtin graphics_builtins[] = {
    {HIDDEN_GRAPHICS_BEGIN, FAMILY_GW, ":", begin},
    {HIDDEN_GRAPHICS_POINT, FAMILY_GW, ":ffi", go_to_point},
    {HIDDEN_GRAPHICS_INK, FAMILY_GW, ":i?", choose_ink},
    {KEYWORD_PSET, FAMILY_GW, ":i?", pset},
    {KEYWORD_LINE, FAMILY_GW, ":ii?", line},
    {KEYWORD_CIRCLE, FAMILY_GW, ":fb?f?f?f?", circle},
    {KEYWORD_PAINT, FAMILY_GW, ":b?b?s?", paint},
    {KEYWORD_PAINT, FAMILY_GW, ":sb?s?", paint_tiled},
    {KEYWORD_DRAW, FAMILY_GW, ":s", NULL},
    {HIDDEN_GRAPHICS_GET, FAMILY_GW, ":p", get_picture},
    {HIDDEN_GRAPHICS_PUT, FAMILY_GW, ":pi", put_picture},
    {KEYWORD_VIEW, FAMILY_GW, ":ii?i?i?i?b?b?", set_view},
    {KEYWORD_WINDOW, FAMILY_GW, ":if?f?f?f?", set_window},
    {KEYWORD_POINT, FAMILY_GW, "f:ff?", point},
    {KEYWORD_PMAP, FAMILY_GW, "f:fi", map},
    {0},
};
