#include "prompt/words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

const char *after_blanks(const char *text) {
    return text + strspn(text, " \t");
}

int first_word_length(const char *text) {
    int length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length + (text[length] == '$');
}

const char *after_first_word(const char *text) {
    text = after_blanks(text);
    return after_blanks(text + first_word_length(text));
}

bool starts_with_any(const char *text, const char *words) {
    text = after_blanks(text);
    size_t length = first_word_length(text);
    for (; *words; words = after_first_word(words))
        if (strcspn(words, " ") == length && !strncasecmp(text, words, length))
            return !*after_first_word(text) || !strchr("=[", *after_first_word(text));
    return false;
}

bool is_numbered(const char *text) {
    return isdigit((unsigned char)*after_blanks(text));
}
