#include "host/host_display.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/process.h"
#include "host/signals.h"
#include "pc/keyboard.h"

// In seconds.
static const double POLL_INTERVAL = 0.01, FRAME_INTERVAL = 1.0 / 60, LONGEST_FRAME = 0.2;
static const double ANSWER_PATIENCE = 0.5;

static void take_change(void *context, ScreenChange change) {
    Host *host = context;
    // Many a text program passes through a graphics mode, only to clear the screen.
    bool is_picture =
        host->console->screen.mode->depth && (change == CHANGE_PIXELS || change == CHANGE_CELLS);
    if (host->window_is_stale || !(host->window || is_picture || host->display == DISPLAY_WINDOW))
        return;
    host->window_is_stale = true;
    signals_remind_to_show();
}

static void take_printed(void *host, const char *text, size_t length) {
    (void)text, (void)length;
    take_change(host, CHANGE_CELLS);
}

const char *host_choose_display(Host *host, Display display) {
    Console *console = host->console;
    const char *cause = NULL;
    host->display = display;
    if (display == DISPLAY_TERMINAL && !host->terminal.console) {
        terminal_init(&host->terminal, &host->stream, console);
        console->views.items[0] = terminal_view(&host->terminal);
    }
    host->may_open_window =
        display == DISPLAY_WINDOW ||
        (display == DISPLAY_AUTO && console->source.is_attended && window_has_display());
    host->terminal.shows_pictures =
        host->terminal.obeys_codes && display != DISPLAY_NONE && !host->may_open_window;
    if (host->may_open_window)
        LIST_PUSH(console->views,
                  (View){.context = host, .printed = take_printed, .changed = take_change});
    if (display == DISPLAY_WINDOW && (host->window = window_open(console, &cause))) {
        console->source.has_keyboard = console->source.is_attended = true;
        signals_remind_to_show();
    }
    return cause;
}

bool host_missed_drawing(const Host *host) {
    return host->console->screen.has_drawn && host->display != DISPLAY_NONE &&
           !host->may_open_window && !host->terminal.shows_pictures;
}

void host_linger(Host *host) {
    if (!host->window || host->final_signal ||
        !(host->console->screen.mode->depth || host->display == DISPLAY_WINDOW))
        return;
    window_notice(host->window, "typein: the run has ended; press a key");
    while (!keyboard_has_key(&host->console->keyboard) &&
           host_await_input(host, INFINITY, true) == CONSOLE_OK)
        buffer_truncate(&host->tty.bytes, host->tty.at = 0);
}

// In the window's title, and over the painting or on standard error.
void host_notice(Host *host, const char *format, ...) {
    Buffer text = {0};
    buffer_add_string(&text, "typein: ");
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    if (host->window)
        window_notice(host->window, text.bytes);
    if (host->terminal.positioned) {
        terminal_notice(&host->terminal, text.bytes);
    } else {
        terminal_refresh(&host->terminal); // which puts the user's colours back
        stream_flush(&host->stream);
        fprintf(stderr, "%s%s\n", host->terminal.console && host->console->line_is_open ? "\n" : "",
                text.bytes);
    }
    buffer_free(&text);
}

// If none can be opened, the terminal takes over.
static void open_window(Host *host) {
    const char *cause = NULL;
    host->window_was_closed = false;
    if ((host->window = window_open(host->console, &cause)))
        return;
    host->may_open_window = false;
    host->terminal.shows_pictures = host->terminal.obeys_codes;
    console_changed(host->console, CHANGE_PIXELS);
    host_notice(host, "no window: %s", cause);
}

static void update_window(Host *host) {
    bool has_picture = host->console->screen.mode->depth || host->display == DISPLAY_WINDOW;
    if (!host->window && host->may_open_window && host->window_is_stale && has_picture)
        open_window(host);
    if (host->window)
        window_show(host->window, host->window_is_stale);
    host->window_is_stale = false;
}

// tmux and screen may claim sixel although the terminal around them has none.
static void ask_terminal(Host *host) {
    Tty *tty = &host->tty;
    const char *kind = getenv("TERM");
    host->asked_terminal = true;
    if (!tty->is_raw || !host->console->source.is_attended || !host->terminal.has_colour ||
        getenv("TMUX") || (kind && (!strncmp(kind, "screen", 6) || !strncmp(kind, "tmux", 4))))
        return;
    stream_print(&host->stream, "\x1b[c");
    double deadline = process_seconds() + ANSWER_PATIENCE;
    while (!tty->has_answered && !tty->ended && process_seconds() < deadline)
        if (signals_wait(tty->file, deadline - process_seconds()))
            tty_read(tty);
    host->other_inputs++; // keys may have come before the answer
    host->terminal.has_sixel = tty->has_sixel;
}

static void update_terminal(Host *host) {
    Terminal *terminal = &host->terminal;
    if (terminal->positioned && terminal->is_stale) {
        host_hold_terminal(host);
        if (terminal_has_picture(terminal) && !host->asked_terminal)
            ask_terminal(host);
    }
    terminal_refresh(terminal);
    if (!host->told_of_rows && !host->window && terminal_is_too_short(terminal)) {
        host->told_of_rows = true;
        host_notice(host, "the terminal is too short: this screen needs %d rows, and it has %d",
                    host->console->screen.height, terminal->rows);
        terminal_refresh(terminal);
    }
}

// Whether there is a window to look after, or a picture to paint.
static bool has_pictures(const Host *host) {
    return host->window || host->window_is_stale ||
           (host->terminal.is_stale && terminal_has_picture(&host->terminal));
}

// Pictures are costly. They are shown once a frame at most, and in at most half of the time.
void host_show(Host *host) {
    double start = has_pictures(host) ? process_seconds() : 0;
    if (start && start < host->next_frame) {
        signals_remind_to_show();
        return;
    }
    update_window(host);
    if (host->terminal.console)
        update_terminal(host);
    stream_flush(&host->stream);
    if (start)
        host->next_frame =
            start + fmin(fmax(FRAME_INTERVAL, 2 * (process_seconds() - start)), LONGEST_FRAME);
    if (host->window || host->terminal.notices.count)
        signals_remind_to_show();
}

void host_show_at_once(Host *host) {
    host->next_frame = 0;
    host_show(host);
}

double host_longest_wait(const Host *host) {
    return has_pictures(host)             ? POLL_INTERVAL
           : host->terminal.notices.count ? LONGEST_FRAME
                                          : INFINITY;
}
