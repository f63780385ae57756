// The console's life: runs, signals, waiting, and lending the terminal.
#include "console/console.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "console/keys.h"
#include "console/signals.h"
#include "console/state.h"

// No signal tells a running job that the terminal is its own again, so it looks this often.
static const double AWAY_INTERVAL = 0.1;

Console *console_open(const ConsoleOptions *options) {
    Console *console = allocate(1, sizeof *console);
    console->codepage = options->codepage;
    console->stream.file = options->output;
    console->on_terminal = options->output >= 0 && isatty(options->output);
    console->wraps = true;
    screen_init(&console->screen);
    keyboard_init(&console->keyboard, options->input, options->codepage);
    if (console->on_terminal)
        terminal_init(&console->terminal, &console->stream, options->codepage);
    return console;
}

void console_close(Console *console) {
    console_end_run(console);
    if (console->on_terminal && console->line_is_open) { // the shell's prompt gets a row of its own
        stream_add(&console->stream, "\n", 1);
        stream_flush(&console->stream);
    }
    screen_free(&console->screen);
    keyboard_free(&console->keyboard);
    buffer_free(&console->stream.unsent);
    buffer_free(&console->scratch);
    free(console);
}

void console_set_hooks(Console *console, const ConsoleHooks *hooks) {
    console->hooks = hooks ? *hooks : (ConsoleHooks){0};
}

Codepage *console_codepage(const Console *console) {
    return console->codepage;
}

bool console_is_terminal(const Console *console) {
    return console->on_terminal && console->keyboard.is_terminal;
}

void console_hold_terminal(Console *console) {
    if (!console->holds_terminal)
        signals_guard_terminal(console->holds_terminal = true);
    keyboard_set_raw(&console->keyboard, true);
}

static void console_flush(Console *console) {
    if (console->terminal.positioned && console->is_stale) {
        console_hold_terminal(console);
        terminal_paint(&console->terminal, &console->screen,
                       console->screen.cursor_visible || console->is_editing);
    } else if (console->on_terminal) {
        terminal_use_attribute(&console->terminal, ATTRIBUTE_PLAIN);
    }
    console->is_stale = false;
    stream_flush(&console->stream);
}

void console_release_terminal(Console *console) {
    console_flush(console);
    if (!console->holds_terminal)
        return;
    terminal_leave(&console->terminal, &console->screen);
    stream_flush(&console->stream);
    keyboard_set_raw(&console->keyboard, false);
    signals_guard_terminal(console->holds_terminal = false);
}

void console_begin_run(Console *console) {
    console->polled = false;
}

void console_end_run(Console *console) {
    console_release_terminal(console);
    if (console->terminal.positioned)
        console->line_is_open = false;
    console->terminal.positioned = false;
    console_drop_typed_ahead(console);
}

static void attend_to_terminal(Console *console, int signals) {
    if (signals & SIGNAL_SUSPEND) {
        console_release_terminal(console);
        raise(SIGTSTP);
        if (pending_signal & SIGNAL_END) // woken only to end: the shell's screen stays as it is
            return;
    } else if (signals & SIGNAL_CONTINUE && console->holds_terminal) {
        // After SIGSTOP the shell will have put its own mode back.
        keyboard_set_raw(&console->keyboard, false);
        keyboard_set_raw(&console->keyboard, true);
    }
    if (signals & (SIGNAL_SUSPEND | SIGNAL_CONTINUE | SIGNAL_RESIZE)) {
        terminal_forget(&console->terminal);
        console->is_stale = true;
    }
    console_flush(console);
}

ConsoleStatus console_attend(Console *console) {
    int signals = pending_signal ? signals_take() : 0;
    if (signals & SIGNAL_END) {
        console->final_signal = signals_last_ending();
        console->stream.is_dying = true;
    }
    if (console->final_signal || console->stream.error)
        return CONSOLE_TERMINATED;
    if (signals)
        attend_to_terminal(console, signals);
    return signals & SIGNAL_INTERRUPT ? CONSOLE_BREAK : CONSOLE_OK;
}

int console_final_signal(const Console *console) {
    return console->final_signal;
}

int console_output_error(const Console *console) {
    return console->stream.error;
}

double steady_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// Waits for the time to pass, or for input if the file is the keyboard's.
static ConsoleStatus wait_for(Console *console, int file, double seconds, bool by_keys) {
    double deadline = steady_seconds() + seconds;
    for (;;) {
        bool is_away = file >= 0 && keyboard_is_away(&console->keyboard);
        if (by_keys)
            console_hold_terminal(console);
        if (seconds > 0)
            console_flush(console);
        if (is_away ? signals_wait(-1, fmin(seconds, AWAY_INTERVAL))
                    : signals_wait(file, seconds)) {
            keyboard_read(&console->keyboard);
            return CONSOLE_OK;
        }
        ConsoleStatus status = console_attend(console);
        seconds = deadline - steady_seconds();
        if (status != CONSOLE_OK || seconds <= 0)
            return status;
    }
}

ConsoleStatus console_sleep(Console *console, double seconds) {
    return wait_for(console, -1, seconds, false);
}

bool console_is_in_background(const Console *console) {
    return keyboard_is_away(&console->keyboard);
}

ConsoleStatus console_await_foreground(Console *console) {
    ConsoleStatus status = CONSOLE_OK;
    while (status == CONSOLE_OK && console_is_in_background(console))
        status = console_sleep(console, AWAY_INTERVAL);
    return status;
}

ConsoleStatus console_await_input(Console *console, double seconds, bool by_keys) {
    if (!console->keyboard.ended)
        return wait_for(console, console->keyboard.file, seconds, by_keys);
    ConsoleStatus status = console_attend(console); // a hang-up ends the input too, and says more
    return status == CONSOLE_OK ? CONSOLE_NO_INPUT : status;
}
