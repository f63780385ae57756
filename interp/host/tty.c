#include "host/tty.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/unicode.h"
#include "pc/keyboard.h"

enum { READ_SIZE = 4096, SEQUENCE_MILLISECONDS = 30, DELETE = 127 };
enum { SIXEL_FEATURE = 4 };

static const double KEY_DOWN_SECONDS = 0.15; // a terminal does not tell of releases

void tty_init(Tty *tty, int file, Console *console) {
    *tty = (Tty){.file = file,
                 .console = console,
                 .is_terminal = file >= 0 && isatty(file),
                 .ended = file < 0};
}

bool tty_is_away(const Tty *tty) {
    pid_t owner = tty->is_terminal ? tcgetpgrp(tty->file) : -1;
    return owner > 0 && owner != getpgrp();
}

void tty_set_raw(Tty *tty, bool raw) {
    if (!tty->is_terminal || raw == tty->is_raw)
        return;
    tty->is_raw = false;
    if (tty_is_away(tty) || (raw && tcgetattr(tty->file, &tty->users_mode)))
        return;
    struct termios mode = tty->users_mode;
    if (raw) {
        mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
        mode.c_iflag &= ~(tcflag_t)IXON; // Ctrl-S and Ctrl-Q are keys like any other
        // Or Ctrl-C and Ctrl-Z could discard the codes that restore the cursor.
        mode.c_lflag |= NOFLSH;
        mode.c_cc[VMIN] = 1;
        mode.c_cc[VTIME] = 0;
    }
    tty->is_raw = !tcsetattr(tty->file, TCSANOW, &mode) && raw;
}

bool is_partial_character(const char *text, size_t length) {
    unsigned lead = (unsigned char)*text;
    return length < 1U + (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
}

// The next byte of a key press, or -1 if none follows at once. Bytes are read one by one, so that
// what is typed beyond the program's needs is left for whoever reads next.
static int next_byte(Tty *tty) {
    struct pollfd file = {.fd = tty->file, .events = POLLIN};
    int ready = 0;
    while ((ready = poll(&file, 1, SEQUENCE_MILLISECONDS)) < 0 && errno == EINTR)
        continue;
    if (ready <= 0)
        return -1;
    unsigned char byte = 0;
    ssize_t count = read(tty->file, &byte, 1);
    tty->ended = !count || (count < 0 && errno != EINTR && errno != EAGAIN);
    return count > 0 ? byte : -1;
}

static int editing_key(int last, int number) {
    static const struct {
        int last, number, key;
    } rows[] = {{'A', 0, KEY_UP},        {'B', 0, KEY_DOWN}, {'C', 0, KEY_RIGHT},
                {'D', 0, KEY_LEFT},      {'H', 0, KEY_HOME}, {'F', 0, KEY_END},
                {'Z', 0, KEY_BACK_TAB},  {'~', 1, KEY_HOME}, {'~', 2, KEY_INSERT},
                {'~', 3, KEY_DELETE},    {'~', 4, KEY_END},  {'~', 5, KEY_PAGE_UP},
                {'~', 6, KEY_PAGE_DOWN}, {'~', 7, KEY_HOME}, {'~', 8, KEY_END},
                {'~', 23, KEY_F11},      {'~', 24, KEY_F12}};
    for (int i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].last == last && (last != '~' || rows[i].number == number))
            return rows[i].key;
    return NO_KEY;
}

// The terminal's answer when asked what it can do: ESC "[?" kind {";" feature} "c"
static int read_features(Tty *tty) {
    for (int byte = ';', number = 0, field = 0; byte == ';' || isdigit(byte);) {
        byte = next_byte(tty);
        tty->has_sixel |= !isdigit(byte) && field++ && number == SIXEL_FEATURE;
        number = isdigit(byte) ? number % 1000 * 10 + byte - '0' : 0;
    }
    tty->has_answered = true;
    return NO_KEY;
}

// sequence = (ESC "[" | ESC "O") [number [";" modifiers]] last | ESC "[[" letter
static int read_sequence(Tty *tty) {
    static const int function_numbers[] = {11, 12, 13, 14, 15, 17, 18, 19, 20, 21};
    int numbers[2] = {0}, field = 0, last = 0;
    while ((last = next_byte(tty)) >= ' ' && last < '@') {
        if (last == '?')
            return read_features(tty);
        field |= last == ';';
        if (isdigit(last) && numbers[field] < 1000)
            numbers[field] = numbers[field] * 10 + last - '0';
    }
    int modifiers = numbers[1] ? numbers[1] - 1 : 0;
    if (last == '[') { // the Linux console's F1 to F5
        last = next_byte(tty);
        return last >= 'A' && last <= 'E' ? KEY_F1 + last - 'A' : NO_KEY;
    }
    if (last >= 'P' && last <= 'S')
        return key_modified(KEY_F1 + last - 'P', modifiers);
    for (int i = 0; last == '~' && i < COUNT_OF(function_numbers); i++)
        if (function_numbers[i] == numbers[0])
            return key_modified(KEY_F1 + i, modifiers);
    return key_modified(editing_key(last, numbers[0]), modifiers);
}

static int read_character(Tty *tty, int byte) {
    char text[4] = {(char)byte};
    size_t length = 1;
    while (is_partial_character(text, length) && (byte = next_byte(tty)) >= 0)
        text[length++] = (char)byte;
    int key = 0;
    typed_character(tty->console->codepage, text, length, &key);
    return key == '\n' ? '\r' : key == DELETE ? '\b' : key;
}

static void press(Tty *tty, int key) {
    if (key != NO_KEY)
        controls_hold_key(&tty->console->controls, key_scan_code(key), KEY_DOWN_SECONDS);
    keyboard_press(tty->console, key);
}

static void read_key(Tty *tty) {
    int byte = next_byte(tty);
    while (byte == KEY_ESCAPE) {
        byte = next_byte(tty);
        if (byte == '[' || byte == 'O') {
            press(tty, read_sequence(tty));
            return;
        }
        if (islower(byte) || byte == '-' || byte == '=' || byte == '+') {
            press(tty, key_modified(byte, WITH_ALT));
            return;
        }
        press(tty, KEY_ESCAPE);
    }
    if (byte >= 0)
        press(tty, read_character(tty, byte));
}

static void read_bytes(Tty *tty) {
    if (tty->at && tty->at == tty->bytes.length)
        buffer_truncate(&tty->bytes, tty->at = 0);
    char block[READ_SIZE];
    ssize_t count = read(tty->file, block, sizeof block);
    if (count <= 0) {
        tty->ended = !count || (errno != EINTR && errno != EAGAIN);
        return;
    }
    buffer_add(&tty->bytes, block, (size_t)count);
    if (!tty->has_begun && !strncmp(tty->bytes.bytes, UTF8_MARK, strlen(UTF8_MARK)))
        tty->at = strlen(UTF8_MARK);
    tty->has_begun = true;
}

void tty_read(Tty *tty) {
    if (tty->is_raw)
        read_key(tty);
    else
        read_bytes(tty);
}
