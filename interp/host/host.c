#include "host/host.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/process.h"
#include "host/host_display.h"
#include "host/host_input.h"
#include "host/signals.h"
#include "pc/keyboard.h"

// No signal tells a running job that the terminal is its own again, so it looks this often.
static const double AWAY_INTERVAL = 0.1;

Host *host_new(Codepage *codepage, int input, int output) {
    Host *host = allocate(1, sizeof *host);
    *host =
        (Host){.console = console_new(codepage), .display = DISPLAY_NONE, .stream.file = output};
    tty_init(&host->tty, input, host->console);
    if (output >= 0 && isatty(output))
        terminal_init(&host->terminal, &host->stream, host->console);
    LIST_PUSH(host->console->views,
              host->terminal.console ? terminal_view(&host->terminal) : stream_view(&host->stream));
    host->console->source = host_input_source(host);
    return host;
}

void host_free(Host *host) {
    host_end_run(host);
    if (host->terminal.console && host->console->line_is_open)
        stream_print(&host->stream, "\n"); // the shell's prompt gets a row of its own
    terminal_drop_notices(&host->terminal);
    window_close(host->window);
    console_free(host->console);
    buffer_free(&host->tty.bytes);
    buffer_free(&host->stream.unsent);
    free(host);
}

void host_hold_terminal(Host *host) {
    if (!host->holds_terminal)
        signals_guard_terminal(host->holds_terminal = true);
    tty_set_raw(&host->tty, true);
}

void host_release_terminal(Host *host) {
    host_show_at_once(host);
    if (!host->holds_terminal)
        return;
    terminal_leave(&host->terminal);
    stream_flush(&host->stream);
    tty_set_raw(&host->tty, false);
    signals_guard_terminal(host->holds_terminal = false);
}

void host_end_run(Host *host) {
    host_release_terminal(host);
    if (host->terminal.positioned)
        host->console->line_is_open = false;
    host->terminal.positioned = host->polled = false;
    keyboard_discard(host->console);
}

static void attend_to_terminal(Host *host, int signals) {
    if (signals & SIGNAL_SUSPEND) {
        host_release_terminal(host);
        raise(SIGTSTP);
        if (pending_signal & SIGNAL_END) // woken only to end: the shell's screen stays as it is
            return;
    } else if (signals & SIGNAL_CONTINUE && host->holds_terminal) {
        // After SIGSTOP the shell will have put its own mode back.
        tty_set_raw(&host->tty, false);
        tty_set_raw(&host->tty, true);
    }
    if (signals & (SIGNAL_SUSPEND | SIGNAL_CONTINUE | SIGNAL_RESIZE)) {
        terminal_forget(&host->terminal);
        host->terminal.is_stale = true;
    }
    host_show(host);
}

ConsoleStatus host_attend(Host *host) {
    if (host->window)
        host->other_inputs += window_poll(host->window);
    int signals = pending_signal ? signals_take() : 0;
    if (signals & SIGNAL_END) {
        host->final_signal = signals_last_ending();
        host->stream.is_dying = true;
    }
    if (host->final_signal || host->stream.error)
        return CONSOLE_TERMINATED;
    bool closes = signals & SIGNAL_CLOSE && host->window;
    if (closes) {
        window_close(host->window);
        host->window = NULL;
        host->window_is_stale = false;
        host->window_was_closed = true;
    }
    if (signals || host->window)
        attend_to_terminal(host, signals);
    return signals & SIGNAL_INTERRUPT || closes ? CONSOLE_BREAK : CONSOLE_OK;
}

// Waits for the time to pass, or for input if the file is not -1.
static ConsoleStatus wait_for(Host *host, int file, double seconds, bool by_keys) {
    double deadline = process_seconds() + seconds;
    for (unsigned events = host->other_inputs;;) {
        bool is_away = file >= 0 && tty_is_away(&host->tty);
        if (by_keys)
            host_hold_terminal(host);
        if (seconds > 0)
            host_show(host);
        if (by_keys && host->other_inputs != events)
            return CONSOLE_OK;
        double slice = fmin(seconds, host_longest_wait(host));
        if (is_away ? signals_wait(-1, fmin(slice, AWAY_INTERVAL)) : signals_wait(file, slice)) {
            tty_read(&host->tty);
            return CONSOLE_OK;
        }
        ConsoleStatus status = host_attend(host);
        seconds = deadline - process_seconds();
        if (status != CONSOLE_OK || seconds <= 0)
            return status;
    }
}

ConsoleStatus host_sleep(Host *host, double seconds) {
    return wait_for(host, -1, seconds, false);
}

ConsoleStatus host_await_input(Host *host, double seconds, bool by_keys) {
    if (!host->tty.ended)
        return wait_for(host, host->tty.file, seconds, by_keys);
    if (by_keys && host->window)
        return wait_for(host, -1, seconds, true);
    ConsoleStatus status = host_attend(host); // a hang-up ends the input too, and says more
    return status == CONSOLE_OK ? CONSOLE_NO_INPUT : status;
}

ConsoleStatus host_await_foreground(Host *host) {
    ConsoleStatus status = CONSOLE_OK;
    while (status == CONSOLE_OK && tty_is_away(&host->tty))
        status = host_sleep(host, AWAY_INTERVAL);
    return status;
}
