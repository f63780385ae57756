#include "host/window.h"

#include <math.h>
#include <stdlib.h>

#include "base/process.h"
#include "host/library.h"
#include "host/signals.h"
#include "host/window_keys.h"
#include "pc/frame.h"
#include "pc/keyboard.h"

bool window_has_display(void) {
#ifdef __APPLE__
    return !getenv("SSH_CONNECTION");
#else
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
#endif
}

#if HAS_SDL

// clang-format off
#define IMPORTS(X) \
    X(SDL_SetHint) X(SDL_InitSubSystem) X(SDL_QuitSubSystem) X(SDL_GetError) X(SDL_PollEvent) \
    X(SDL_GetCurrentVideoDriver) X(SDL_GetDisplayUsableBounds) X(SDL_CreateWindow) \
    X(SDL_DestroyWindow) X(SDL_SetWindowTitle) X(SDL_CreateRenderer) X(SDL_DestroyRenderer) \
    X(SDL_RenderSetLogicalSize) X(SDL_RenderClear) X(SDL_RenderCopy) X(SDL_RenderPresent) \
    X(SDL_CreateTexture) X(SDL_UpdateTexture) X(SDL_JoystickOpen) X(SDL_JoystickGetAxis) \
    X(SDL_JoystickGetButton)
// clang-format on

// The largest mode. A smaller one has its pixels doubled first, so that smoothing blurs it less.
enum { FULL_WIDTH = 640, FULL_HEIGHT = 480 };
enum { JOYSTICKS = 2, PARTS = SDL_INIT_VIDEO | SDL_INIT_JOYSTICK };

static const double BLINK_SECONDS = 0.267; // the cursor's phase; that of text is twice as long

struct Window {
    IMPORTS(LIBRARY_POINTER)
    Console *console;
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Joystick *joysticks[JOYSTICKS];
    Frame frame;
    unsigned flags; // of that frame
    bool is_exposed;
    bool drops_text; // the last press gave a key by itself, so its text event must not
    Rgb texels[FULL_WIDTH * FULL_HEIGHT];
};

static int take_x_error(void) {
    signals_post(SIGNAL_CLOSE);
    return 0;
}

static int take_x_loss(void) {
    signals_post(SIGNAL_CLOSE);
    memory_abandon("the connection to the display was lost");
}

// Xlib would end the process on the spot if the window were destroyed from outside, or killed.
static void guard_against_x(void) {
    struct {
        void (*on_error)(int (*handler)(void)), (*on_loss)(int (*handler)(void));
    } xlib;
    if (library_load("X11", 6, "XSetErrorHandler\0XSetIOErrorHandler\0", &xlib)) {
        xlib.on_error(take_x_error);
        xlib.on_loss(take_x_loss);
    }
}

// Returns why it failed, or NULL.
static const char *create(Window *window) {
    window->SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    window->SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    window->SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    window->SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    window->SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    guard_against_x();
    if (window->SDL_InitSubSystem(PARTS))
        return window->SDL_GetError();
    // When no display answers, SDL goes on with a driver that shows nothing.
    if (!getenv("SDL_VIDEODRIVER") && !strcmp(window->SDL_GetCurrentVideoDriver(), "offscreen"))
        return "no display answers";
    SDL_Rect room = {0};
    window->SDL_GetDisplayUsableBounds(0, &room);
    // The window grows by half its least size at a time, and leaves an eighth of the height free.
    int halves = MAX(2, MIN(room.w * 2 / FULL_WIDTH, room.h * 7 / 4 / FULL_HEIGHT));
    window->handle = window->SDL_CreateWindow("typein", SDL_WINDOWPOS_UNDEFINED,
                                              SDL_WINDOWPOS_UNDEFINED, FULL_WIDTH * halves / 2,
                                              FULL_HEIGHT * halves / 2, SDL_WINDOW_RESIZABLE);
    if (!window->handle || !(window->renderer = window->SDL_CreateRenderer(window->handle, -1, 0)))
        return window->SDL_GetError();
    window->SDL_RenderSetLogicalSize(window->renderer, FULL_WIDTH, FULL_HEIGHT);
    window->texture =
        window->SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB24,
                                  SDL_TEXTUREACCESS_STREAMING, FULL_WIDTH, FULL_HEIGHT);
    return window->texture ? NULL : window->SDL_GetError();
}

Window *window_open(Console *console, const char **cause) {
    Window *window = allocate(1, sizeof *window);
    window->console = console;
    if (!library_load(SDL_LIBRARY, IMPORTS(LIBRARY_NAME), window)) {
        *cause = SDL_MISSING;
        free(window);
        return NULL;
    }
    int errors = library_silence();
    *cause = create(window);
    library_unsilence(errors);
    if (!*cause)
        return window;
    window_close(window);
    return NULL;
}

void window_close(Window *window) {
    if (!window)
        return;
    if (window->renderer)
        window->SDL_DestroyRenderer(window->renderer);
    if (window->handle)
        window->SDL_DestroyWindow(window->handle);
    window->SDL_QuitSubSystem(PARTS);
    window->console->controls = (Controls){0};
    frame_free(&window->frame);
    free(window);
}

void window_show(Window *window, bool has_changed) {
    const Screen *screen = &window->console->screen;
    const Frame *frame = &window->frame;
    unsigned phase = (unsigned)fmod(process_seconds() / BLINK_SECONDS, 4);
    unsigned flags = (screen_shows_cursor(screen) && phase % 2 ? FRAME_CURSOR : 0) |
                     (phase / 2 && !screen->mode->depth ? FRAME_BLINK_OFF : 0);
    if (pending_signal & SIGNAL_CLOSE)
        return;
    if (!has_changed && flags == window->flags && !window->is_exposed && frame->pixels)
        return;
    Area area = frame_update(&window->frame, screen, window->flags = flags);
    if (area_is_empty(area) && !window->is_exposed)
        return;
    int across = FULL_WIDTH / frame->width, down = FULL_HEIGHT / frame->height;
    SDL_Rect whole = {0, 0, frame->width * across, frame->height * down};
    for (int y = area.top * down; y < (area.bottom + 1) * down; y++)
        for (int x = area.left * across; x < (area.right + 1) * across; x++)
            window->texels[y * FULL_WIDTH + x] =
                frame->palette[frame->pixels[y / down * frame->width + x / across]];
    // Smoothing reaches one row past the picture.
    if (whole.h < FULL_HEIGHT)
        memset(window->texels + (size_t)whole.h * FULL_WIDTH, 0, FULL_WIDTH * sizeof(Rgb));
    window->SDL_UpdateTexture(window->texture, NULL, window->texels, FULL_WIDTH * sizeof(Rgb));
    window->SDL_RenderClear(window->renderer);
    window->SDL_RenderCopy(window->renderer, window->texture, &whole, NULL);
    window->SDL_RenderPresent(window->renderer);
    window->is_exposed = false;
}

// A character comes in an event of its own, after the press, since it depends on the layout.
static void take_key(Window *window, const SDL_KeyboardEvent *event) {
    Console *console = window->console;
    bool is_down = event->state == SDL_PRESSED;
    controls_hold_key(&console->controls, window_keys_scan_code(event->keysym),
                      is_down ? INFINITY : 0);
    if (!is_down)
        return;
    int key = window_keys_key(event->keysym);
    // A held key must not run ahead of a slow game.
    bool is_surplus = event->repeat && keyboard_has_key(&console->keyboard);
    window->drops_text = is_surplus || key != NO_KEY;
    if (key == KEY_BREAK)
        signals_post(SIGNAL_INTERRUPT);
    else if (!is_surplus)
        keyboard_press(console, key);
}

static void take_text(Window *window, const char *text) {
    for (int key = 0; *text && !window->drops_text;) {
        text += typed_character(window->console->codepage, text, strlen(text), &key);
        keyboard_press(window->console, key);
    }
}

static void read_joysticks(Window *window, bool has_new_set) {
    Controls *controls = &window->console->controls;
    unsigned buttons = 0;
    for (int i = 0; i < JOYSTICKS; i++) {
        if (has_new_set)
            window->joysticks[i] = window->SDL_JoystickOpen(i);
        SDL_Joystick *joystick = window->joysticks[i];
        for (int part = 0; part < 2; part++) {
            controls->axes[2 * i + part] =
                joystick ? 128 + window->SDL_JoystickGetAxis(joystick, part) / 258 : 0;
            buttons |= (joystick && window->SDL_JoystickGetButton(joystick, part))
                       << (i + 2 * part);
        }
    }
    controls_set_buttons(controls, buttons);
}

bool window_poll(Window *window) {
    bool has_moved = false;
    for (SDL_Event event; window->SDL_PollEvent(&event);) {
        switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP: take_key(window, &event.key); break;
        case SDL_TEXTINPUT: take_text(window, event.text.text); break;
        case SDL_JOYDEVICEADDED:
        case SDL_JOYDEVICEREMOVED: read_joysticks(window, true); break;
        case SDL_JOYAXISMOTION:
        case SDL_JOYBUTTONDOWN:
        case SDL_JOYBUTTONUP: read_joysticks(window, false); break;
        case SDL_WINDOWEVENT: window->is_exposed = true; continue;
        case SDL_QUIT: signals_post(SIGNAL_CLOSE); continue;
        default: continue;
        }
        has_moved = true;
    }
    return has_moved;
}

void window_notice(Window *window, const char *text) {
    window->SDL_SetWindowTitle(window->handle, text);
}

#else

Window *window_open(Console *console, const char **cause) {
    (void)console;
    *cause = SDL_MISSING;
    return NULL;
}

void window_close(Window *window) {
    (void)window;
}

void window_show(Window *window, bool has_changed) {
    (void)window, (void)has_changed;
}

bool window_poll(Window *window) {
    (void)window;
    return false;
}

void window_notice(Window *window, const char *text) {
    (void)window, (void)text;
}

#endif
