#include "pc/keys.h"

#include <stdbool.h>
#include <string.h>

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

int key_modified(int key, int modifiers) {
    // The scan codes of Ctrl with each key of the number pad, from Home to Delete.
    static const int control_pad[] = {119, 141, 132, 142, 115, 143, 116,
                                      144, 117, 145, 118, 146, 147};
    int scan_code = key_scan_code(key);
    if (key >= KEY_F1 && key <= KEY_F10)
        return key - KEY_F1 +
               (modifiers & WITH_ALT       ? KEY_ALT_F1
                : modifiers & WITH_CONTROL ? KEY_CONTROL_F1
                : modifiers & WITH_SHIFT   ? KEY_SHIFT_F1
                                           : KEY_F1);
    if (key >= KEY_HOME && key <= KEY_DELETE && modifiers & WITH_CONTROL)
        return EXTENDED_KEY + control_pad[key - KEY_HOME];
    if (key > ' ' && key <= '~' && modifiers & WITH_ALT) // the top row has codes of its own
        return scan_code <= key_scan_code('=') ? KEY_ALT_1 + scan_code - key_scan_code('1')
                                               : EXTENDED_KEY + scan_code;
    if (key >= 'A' && key <= 'z' && modifiers & WITH_CONTROL)
        return key & 31;
    return key == '\t' && modifiers & WITH_SHIFT ? KEY_BACK_TAB : key;
}

int key_bytes(int key, char bytes[2]) {
    bool is_extended = key >= EXTENDED_KEY;
    bytes[0] = '\0';
    bytes[is_extended] = (char)key;
    return 1 + is_extended;
}
