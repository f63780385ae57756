#include "host/host_input.h"

#include <math.h>
#include <string.h>
#include <termios.h>

#include "base/process.h"
#include "host/input_editor.h"
#include "host/signals.h"
#include "pc/keyboard.h"

enum { LONGEST_LINE = 1 << 24 };           // an endless one is cut here
static const double LOOK_INTERVAL = 0.001; // asking the terminal costs far more than a statement
// A pipe's writer may only be slow to start. Waiting for it keeps a run repeatable.
static const double STREAM_PATIENCE = 0.5;

bool host_input_is_pending(const Host *host) {
    const Tty *tty = &host->tty;
    return !tty->is_terminal && (tty->at < tty->bytes.length || signals_wait(tty->file, 0));
}

ConsoleStatus host_input_read_command(Host *host, Buffer *line) {
    Tty *tty = &host->tty;
    buffer_truncate(line, 0);
    if (tty->is_terminal)
        host_release_terminal(host);
    ConsoleStatus status = CONSOLE_OK;
    for (const char *end = NULL; !end && status == CONSOLE_OK && line->length < LONGEST_LINE;) {
        const char *text = buffer_string(&tty->bytes) + tty->at;
        size_t left = tty->bytes.length - tty->at;
        end = memchr(text, '\n', left);
        buffer_add(line, text, end ? (size_t)(end - text) : left);
        tty->at += end ? (size_t)(end - text) + 1 : left;
        if (!end)
            status = host_await_input(host, INFINITY, false);
    }
    tty->ended &= !tty->is_terminal; // there is more to come after Ctrl-D
    if (status == CONSOLE_NO_INPUT && line->length)
        status = CONSOLE_OK;
    if (line->length && line->bytes[line->length - 1] == '\r')
        buffer_truncate(line, line->length - 1);
    return status;
}

static ConsoleStatus read_line(void *context, Buffer *line) {
    Host *host = context;
    Console *console = host->console;
    host->polled = false;
    if (host->window || (console->source.is_attended && host->terminal.obeys_codes))
        return input_editor_read(host, line);
    Buffer text = {0};
    ConsoleStatus status = host->script.read_line
                               ? host->script.read_line(host->script.context, &text)
                               : host_input_read_command(host, &text);
    host->terminal.is_echoed = console->source.is_attended && status == CONSOLE_OK;
    codepage_take_all(console->codepage, text.bytes, text.length, line);
    buffer_free(&text);
    return status;
}

// Signals stay pending.
static void collect_keys(void *context, bool discards) {
    Host *host = context;
    Tty *tty = &host->tty;
    if (discards && tty->is_raw && !tty_is_away(tty))
        tcflush(tty->file, TCIFLUSH);
    double now = (tty->is_terminal || host->window) && !discards ? process_seconds() : -1;
    if (now < host->next_look)
        return;
    host->next_look = now + LOOK_INTERVAL;
    if (host->window)
        window_poll(host->window);
    host_hold_terminal(host);
    if (!tty->ended && tty->is_raw && signals_wait(tty->file, 0) && !tty_is_away(tty)) {
        tty_read(tty);
        host->next_look = now;
    }
}

// In text, a line end is Enter, and an extended key is a NUL and its scan code.
static size_t key_from_text(Host *host, const char *text, size_t length, int *key) {
    bool is_extended = !*text && length > 1;
    size_t used = is_extended;
    used += typed_character(host->console->codepage, text + used, length - used, key);
    if (is_extended)
        *key += EXTENDED_KEY;
    else if (*key == '\r' && length > 1 && text[1] == '\n')
        used++;
    else if (*key == '\n')
        *key = '\r';
    return used;
}

static ConsoleStatus key_from_script(Host *host, int *key) {
    Buffer text = {0};
    ConsoleStatus status = host->script.read_key(host->script.context, &text);
    if (status == CONSOLE_OK && text.length)
        key_from_text(host, text.bytes, text.length, key);
    buffer_free(&text);
    return status;
}

static ConsoleStatus key_from_stream(Host *host, double patience, int *key) {
    Tty *tty = &host->tty;
    ConsoleStatus status = CONSOLE_OK;
    if (tty->at == tty->bytes.length)
        status = host_await_input(host, patience, false);
    host->stalled = tty->at == tty->bytes.length;
    if (host->stalled)
        return status == CONSOLE_OK && tty->ended ? CONSOLE_NO_INPUT : status;
    const char *text = tty->bytes.bytes + tty->at;
    size_t left = tty->bytes.length - tty->at;
    // The end of a block may have cut a key in two.
    if (!tty->ended &&
        (is_partial_character(text, left) || (left == 1 && (!*text || *text == '\r'))))
        status = host_await_input(host, LOOK_INTERVAL, false);
    if (status == CONSOLE_OK)
        tty->at +=
            key_from_text(host, tty->bytes.bytes + tty->at, tty->bytes.length - tty->at, key);
    return status;
}

// Waits for a key from the terminal or the window. What is piped to a window's program counts too.
static ConsoleStatus await_typed_key(Host *host, int *key) {
    ConsoleStatus status = CONSOLE_OK;
    while (status == CONSOLE_OK && !keyboard_has_key(&host->console->keyboard)) {
        if (!host->tty.is_terminal && host->tty.at < host->tty.bytes.length)
            return key_from_stream(host, 0, key);
        status = host_await_input(host, INFINITY, true);
    }
    if (status == CONSOLE_OK)
        *key = keyboard_take_key(host->console);
    return status;
}

// A poll collects no typed keys itself, since traps must see them first.
// Piped keys come at every second poll, so that a loop that clears the keyboard does not eat them.
static ConsoleStatus read_key(void *context, bool waits, int *key) {
    Host *host = context;
    if ((host->tty.is_terminal || host->window) &&
        (waits || keyboard_has_key(&host->console->keyboard)))
        return await_typed_key(host, key);
    if (host->tty.is_terminal)
        return host->tty.ended ? await_typed_key(host, key) : CONSOLE_OK;
    if (host->window && host->tty.ended && host->tty.at == host->tty.bytes.length)
        return CONSOLE_OK;
    ConsoleStatus status = CONSOLE_OK;
    double patience = waits ? INFINITY : host->stalled ? 0 : STREAM_PATIENCE;
    for (bool asks = waits || host->polled || host->script.paces_keys; asks;
         asks = waits && status == CONSOLE_OK && *key == NO_KEY)
        status = host->script.read_key ? key_from_script(host, key)
                                       : key_from_stream(host, patience, key);
    host->polled = !waits && *key == NO_KEY;
    return host->window && status == CONSOLE_NO_INPUT ? CONSOLE_OK : status;
}

static ConsoleStatus pass_time(void *context, double seconds, bool for_key) {
    Host *host = context;
    const Tty *tty = &host->tty;
    if (for_key && (host->script.read_key || keyboard_has_key(&host->console->keyboard) ||
                    tty->at < tty->bytes.length))
        return CONSOLE_OK;
    return for_key && (!tty->ended || host->window)
               ? host_await_input(host, seconds, tty->is_terminal || host->window)
               : host_sleep(host, isinf(seconds) ? 0 : seconds);
}

static ConsoleStatus attend(void *host) {
    return host_attend(host);
}

InputSource host_input_source(Host *host) {
    bool is_attended = host->tty.is_terminal && host->terminal.console;
    return (InputSource){host,   host->tty.is_terminal, is_attended, read_line, read_key, pass_time,
                         attend, collect_keys};
}
