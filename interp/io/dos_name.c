#include "io/dos_name.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { STEM_LIMIT = 8, EXTENSION_LIMIT = 3 };

size_t dos_name_stem(const char *name) {
    const char *point = strrchr(name, '.');
    return point ? (size_t)(point - name) : strlen(name);
}

static const char *extension_of(const char *name) {
    const char *rest = name + dos_name_stem(name);
    return rest + (*rest == '.');
}

void dos_name_tidy(Buffer *name) {
    size_t kept = 0;
    for (size_t i = 0; i <= name->length; i++) {
        bool is_last = i == name->length;
        while (kept && name->bytes[kept - 1] == ' ' && (is_last || name->bytes[i] == '.'))
            kept--;
        if (!is_last && (kept || name->bytes[i] != ' '))
            name->bytes[kept++] = name->bytes[i];
    }
    bool ends_in_point = kept > 1 && name->bytes[kept - 1] == '.' && name->bytes[0] != '.';
    buffer_truncate(name, kept - ends_in_point);
}

bool dos_name_is_valid(const char *name, bool allow_wildcards) {
    return *name && *name != '.' && !strpbrk(name, "\"<>|:") &&
           (allow_wildcards || !strpbrk(name, "*?"));
}

static size_t cut_stem(const char *name) {
    size_t stem = dos_name_stem(name);
    return stem < STEM_LIMIT ? stem : STEM_LIMIT;
}

bool dos_name_same_when_cut(const char *left, const char *right) {
    return cut_stem(left) == cut_stem(right) && !strncasecmp(left, right, cut_stem(left)) &&
           !strncasecmp(extension_of(left), extension_of(right), EXTENSION_LIMIT);
}

static bool part_fits(const char *part, size_t length, const char *pattern, size_t pattern_length) {
    for (size_t i = 0; i < pattern_length; i++) {
        if (pattern[i] == '*')
            return true;
        if (pattern[i] != '?' &&
            (i >= length || toupper((unsigned char)part[i]) != toupper((unsigned char)pattern[i])))
            return false;
    }
    return length <= pattern_length;
}

bool dos_name_fits(const char *name, const char *pattern) {
    const char *extension = extension_of(name), *wanted = extension_of(pattern);
    return part_fits(name, dos_name_stem(name), pattern, dos_name_stem(pattern)) &&
           part_fits(extension, strlen(extension), wanted, strlen(wanted));
}
