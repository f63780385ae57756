#include "console/keyboard.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/unicode.h"
#include "console/keys.h"

enum { READ_SIZE = 4096, SEQUENCE_MILLISECONDS = 30, DELETE = 127 };
enum { SHIFT = 1, ALT = 2, CONTROL = 4 };

void keyboard_init(Keyboard *keyboard, int file, Codepage *codepage) {
    *keyboard = (Keyboard){.file = file, .codepage = codepage, .ended = file < 0};
    keyboard->is_terminal = file >= 0 && isatty(file);
}

void keyboard_free(Keyboard *keyboard) {
    buffer_free(&keyboard->bytes);
    LIST_FREE(keyboard->keys);
}

bool keyboard_is_away(const Keyboard *keyboard) {
    pid_t owner = keyboard->is_terminal ? tcgetpgrp(keyboard->file) : -1;
    return owner > 0 && owner != getpgrp();
}

void keyboard_set_raw(Keyboard *keyboard, bool raw) {
    if (!keyboard->is_terminal || raw == keyboard->is_raw)
        return;
    keyboard->is_raw = false;
    if (keyboard_is_away(keyboard) || (raw && tcgetattr(keyboard->file, &keyboard->users_mode)))
        return;
    struct termios mode = keyboard->users_mode;
    if (raw) {
        mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
        mode.c_iflag &= ~(tcflag_t)IXON; // Ctrl-S and Ctrl-Q are keys like any other
        // Or Ctrl-C and Ctrl-Z could discard the codes that restore the cursor.
        mode.c_lflag |= NOFLSH;
        mode.c_cc[VMIN] = 1;
        mode.c_cc[VTIME] = 0;
    }
    keyboard->is_raw = !tcsetattr(keyboard->file, TCSANOW, &mode) && raw;
}

int typed_character(Codepage *codepage, const char *text, size_t length, int *character) {
    uint32_t code = 0;
    int used = utf8_read(text, length, &code);
    *character = used ? codepage_take(codepage, code) : (unsigned char)*text;
    if (*character < 0)
        *character = '?';
    return used ? used : 1;
}

bool is_cut_short(const char *text, size_t length) {
    unsigned lead = (unsigned char)*text;
    return length < 1U + (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
}

int key_scan_code(int key) {
    // Each character stands at its scan code.
    static const char plain[] = "\0\x1b"
                                "1234567890-=\b\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0\0\0 ";
    static const char shifted[] = "\0\0!@#$%^&*()_+\0\0QWERTYUIOP{}\0\0ASDFGHJKL:\"~\0|ZXCVBNM<>?";
    if (key >= EXTENDED_KEY)
        return key - EXTENDED_KEY;
    const char *found = memchr(plain, key, sizeof plain);
    if (found)
        return (int)(found - plain);
    found = memchr(shifted, key < ' ' ? key + '@' : key, sizeof shifted);
    return found ? (int)(found - shifted) : 0;
}

// The next byte of a key press, or -1 if none follows at once. Bytes are read one by one, so that
// what is typed beyond the program's needs is left for whoever reads next.
static int next_byte(Keyboard *keyboard) {
    struct pollfd file = {.fd = keyboard->file, .events = POLLIN};
    int ready = 0;
    while ((ready = poll(&file, 1, SEQUENCE_MILLISECONDS)) < 0 && errno == EINTR)
        continue;
    if (ready <= 0)
        return -1;
    unsigned char byte = 0;
    ssize_t count = read(keyboard->file, &byte, 1);
    keyboard->ended = !count || (count < 0 && errno != EINTR && errno != EAGAIN);
    return count > 0 ? byte : -1;
}

static int function_key(int number, int modifiers) {
    if (number > 10)
        return KEY_F11 + number - 11;
    int first = modifiers & ALT       ? KEY_ALT_F1
                : modifiers & CONTROL ? KEY_CONTROL_F1
                : modifiers & SHIFT   ? KEY_SHIFT_F1
                                      : KEY_F1;
    return first + number - 1;
}

static int editing_key(int last, int number, int modifiers) {
    static const struct {
        int last, number, key, scan_with_control;
    } rows[] = {{'A', 0, KEY_UP, 141},        {'B', 0, KEY_DOWN, 145}, {'C', 0, KEY_RIGHT, 116},
                {'D', 0, KEY_LEFT, 115},      {'H', 0, KEY_HOME, 119}, {'F', 0, KEY_END, 117},
                {'Z', 0, KEY_BACK_TAB, 148},  {'~', 1, KEY_HOME, 119}, {'~', 2, KEY_INSERT, 146},
                {'~', 3, KEY_DELETE, 147},    {'~', 4, KEY_END, 117},  {'~', 5, KEY_PAGE_UP, 132},
                {'~', 6, KEY_PAGE_DOWN, 118}, {'~', 7, KEY_HOME, 119}, {'~', 8, KEY_END, 117}};
    for (int i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].last == last && (last != '~' || rows[i].number == number))
            return modifiers & CONTROL ? EXTENDED_KEY + rows[i].scan_with_control : rows[i].key;
    return NO_KEY;
}

// sequence = (ESC "[" | ESC "O") [number [";" modifiers]] last | ESC "[[" letter
static int read_sequence(Keyboard *keyboard) {
    static const int function_numbers[] = {11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24};
    int numbers[2] = {0}, field = 0, last = 0;
    while ((last = next_byte(keyboard)) >= ' ' && last < '@') {
        field |= last == ';';
        if (isdigit(last) && numbers[field] < 1000)
            numbers[field] = numbers[field] * 10 + last - '0';
    }
    int modifiers = numbers[1] ? numbers[1] - 1 : 0;
    if (last == '[') { // the Linux console's F1 to F5
        last = next_byte(keyboard);
        return last >= 'A' && last <= 'E' ? KEY_F1 + last - 'A' : NO_KEY;
    }
    if (last >= 'P' && last <= 'S')
        return function_key(last - 'P' + 1, modifiers);
    for (int i = 0; last == '~' && i < COUNT_OF(function_numbers); i++)
        if (function_numbers[i] == numbers[0])
            return function_key(i + 1, modifiers);
    return editing_key(last, numbers[0], modifiers);
}

static int read_character(Keyboard *keyboard, int byte) {
    char text[4] = {(char)byte};
    size_t length = 1;
    while (is_cut_short(text, length) && (byte = next_byte(keyboard)) >= 0)
        text[length++] = (char)byte;
    int key = 0;
    typed_character(keyboard->codepage, text, length, &key);
    return key == '\n' ? '\r' : key == DELETE ? '\b' : keyboard->caps_lock ? toupper(key) : key;
}

static void add_key(Keyboard *keyboard, int key) {
    if (key != NO_KEY)
        LIST_PUSH(keyboard->keys, key);
}

static void read_key(Keyboard *keyboard) {
    int byte = next_byte(keyboard);
    while (byte == KEY_ESCAPE) {
        byte = next_byte(keyboard);
        if (byte == '[' || byte == 'O') {
            add_key(keyboard, read_sequence(keyboard));
            return;
        }
        if (byte >= 'a' && byte <= 'z') { // Alt and a letter
            add_key(keyboard, EXTENDED_KEY + key_scan_code(byte));
            return;
        }
        add_key(keyboard, KEY_ESCAPE);
    }
    if (byte >= 0)
        add_key(keyboard, read_character(keyboard, byte));
}

static void read_bytes(Keyboard *keyboard) {
    if (keyboard->at && keyboard->at == keyboard->bytes.length)
        buffer_truncate(&keyboard->bytes, keyboard->at = 0);
    char block[READ_SIZE];
    ssize_t count = read(keyboard->file, block, sizeof block);
    if (count <= 0) {
        keyboard->ended = !count || (errno != EINTR && errno != EAGAIN);
        return;
    }
    buffer_add(&keyboard->bytes, block, (size_t)count);
    if (!keyboard->has_begun && !strncmp(keyboard->bytes.bytes, UTF8_MARK, strlen(UTF8_MARK)))
        keyboard->at = strlen(UTF8_MARK);
    keyboard->has_begun = true;
}

void keyboard_read(Keyboard *keyboard) {
    if (keyboard->is_raw)
        read_key(keyboard);
    else
        read_bytes(keyboard);
}

int keyboard_take_key(Keyboard *keyboard) {
    int *keys = keyboard->keys.items, first = keys[0];
    memmove(keys, keys + 1, (size_t)--keyboard->keys.count * sizeof *keys);
    return first;
}
