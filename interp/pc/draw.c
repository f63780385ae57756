#include "pc/draw.h"

#include <string.h>

#include "pc/canvas.h"
#include "pc/console.h"
#include "pc/macro.h"
#include "pc/paint.h"
#include "runtime/arithmetic.h"

enum { LONGEST_MOVE = 99999, LARGEST_NUMBER = 9999 };

// What B and N have said of the next move.
typedef struct {
    Screen *screen;
    bool is_lifted, returns;
} Pen;

// signed = {"+" | "-"} number
static int read_signed(Macro *macro, int least, int most, const char *what) {
    int sign = 1;
    for (int taken = 0; (taken = macro_take(macro, "+-"));)
        sign = taken == '-' ? -sign : sign;
    int next = macro_peek(macro);
    int value = next == ';' || next == ',' ? 0 : macro_number(macro, -INT32_MAX, INT32_MAX, what);
    return runtime_require(macro->runtime, sign * value, least, most, what);
}

static void move_to(Pen *pen, Point target) {
    Canvas *canvas = &pen->screen->canvas;
    if (!pen->is_lifted)
        canvas_line(pen->screen, target, canvas->last, STYLE_SOLID);
    if (!pen->returns)
        canvas->last = target;
    pen->is_lifted = pen->returns = false;
}

static int round_step(Axis *axis, double step, bool keeps_remainder) {
    int parts = rounded(256 * step) + axis->remainder, pixels = (parts + 128) >> 8;
    if (keeps_remainder)
        axis->remainder = parts - 256 * pixels;
    return pixels;
}

// Pixels are not square, so a turned step is stretched to keep its length on the screen.
static void move_by(Pen *pen, int x, int y) {
    Canvas *canvas = &pen->screen->canvas;
    x = (int16_t)(x * canvas->scale) / 4;
    y = (int16_t)(y * canvas->scale) / 4;
    if (canvas->angle) {
        double aspect = pen->screen->mode->aspect / 256.0, radians = canvas->angle * atan(1) / 45;
        double sine = sin(radians), cosine = cos(radians);
        double across = x * cosine + y * sine / aspect, down = y * cosine - x * sine * aspect;
        x = round_step(&canvas->axes[AXIS_X], across, !pen->returns);
        y = round_step(&canvas->axes[AXIS_Y], down, !pen->returns);
    }
    move_to(pen, (Point){(int16_t)(canvas->last.x + x), (int16_t)(canvas->last.y + y)});
}

static Point read_pair(Macro *macro, int least, const char *what) {
    int first = read_signed(macro, least, LARGEST_NUMBER, what);
    if (!macro_take(macro, ","))
        macro_refuse(macro, "','");
    return (Point){first, read_signed(macro, least, LARGEST_NUMBER, what)};
}

// M pair, which is a step if it starts with a sign.
static void move(Macro *macro) {
    bool is_step = macro_peek(macro) == '+' || macro_peek(macro) == '-';
    Point point = read_pair(macro, -LARGEST_NUMBER, "a coordinate");
    Pen *pen = macro->context;
    if (is_step) {
        move_by(pen, point.x, point.y);
        return;
    }
    if (!pen->returns)
        canvas_drop_remainders(&pen->screen->canvas);
    move_to(pen, point);
}

// (U | E | R | F | D | G | L | H) [signed]
static void step(Macro *macro, int letter) {
    int next = macro_peek(macro);
    bool is_given = next && (next < 'A' || next > 'Z');
    int length = is_given ? read_signed(macro, -LONGEST_MOVE, LONGEST_MOVE, "a distance") : 1;
    move_by(macro->context, length * (!!strchr("ERF", letter) - !!strchr("GLH", letter)),
            length * (!!strchr("FDG", letter) - !!strchr("HUE", letter)));
}

static void command(Macro *macro) {
    Pen *pen = macro->context;
    Screen *screen = pen->screen;
    Canvas *canvas = &screen->canvas;
    int letter = macro_take(macro, "UERFDGLHMBNATCSP");
    switch (letter) {
    case 0: macro_refuse(macro, "a command");
    case 'M': move(macro); break;
    case 'B': pen->is_lifted = true; break;
    case 'N': pen->returns = true; break;
    case 'S': canvas->scale = read_signed(macro, 1, 255, "the scale"); break;
    case 'A': canvas->angle = 90 * read_signed(macro, 0, 3, "the angle"); break;
    case 'T':
        if (!macro_take(macro, "A"))
            macro_refuse(macro, "'A'");
        canvas->angle = read_signed(macro, -360, 360, "the angle");
        break;
    case 'C':
        canvas->ink = canvas_colour(
            screen, read_signed(macro, -LONGEST_MOVE, LONGEST_MOVE, "a colour") & 255);
        break;
    case 'P': {
        Point colours = read_pair(macro, 0, "a colour");
        canvas->ink = canvas_colour(screen, colours.x & 255);
        paint_fill(screen, canvas->last, canvas_colour(screen, colours.y & 255), NULL, NULL);
        break;
    }
    default: step(macro, letter);
    }
    console_drew(macro->runtime->console);
}

void draw_run(Runtime *runtime, const String *commands) {
    static const MacroLanguage language = {"drawing", command};
    Pen pen = {.screen = &runtime->console->screen};
    macro_run(
        &(Macro){.runtime = runtime, .language = &language, .context = &pen, .text = commands});
}
