#include "tools/intake/typography.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "listing/encoding.h"
#include "tools/intake/intake.h"
#include "tools/intake/words.h"

static uint32_t glyph_of(const Draft *draft, char byte) {
    return draft->page.glyph[(unsigned char)byte];
}

bool typography_matches(const Draft *draft, char byte, char plain) {
    const char *form = typewriter_form(glyph_of(draft, byte));
    return byte == plain || (form && *form == plain);
}

static const char *code_form(uint32_t character) {
    static const char *const forms[] = {"*", "/", "^", "<=", ">=", "<>"};
    for (int i = 0; i < COUNT_OF(forms); i++)
        if (character == u"×÷↑≤≥≠"[i])
            return forms[i];
    return typewriter_form(character);
}

// A string that opens with a straight quote may hold curly ones, unless nothing else closes it.
static const char *string_end(const Draft *draft, const char *opener) {
    const char *straight = *opener == '"' ? strchr(opener + 1, '"') : NULL, *end = opener + 1;
    if (straight)
        return straight;
    while (*end && !typography_matches(draft, *end, '"'))
        end++;
    return *opener == '"' && glyph_of(draft, *end) == u'“' ? end + strlen(end) : end;
}

static const char *add_string(Draft *draft, const char *opener) {
    const char *end = string_end(draft, opener);
    buffer_format(&draft->straightened, "\"%.*s%s", (int)(end - opener - 1), opener + 1,
                  *end ? "\"" : "");
    return end + (*end != '\0');
}

// Bare text in DATA is a string too, so only the edges of an item are repaired.
static const char *add_data_item(Draft *draft, const char *text) {
    Buffer *out = &draft->straightened;
    const char *start = skip_blanks(text);
    for (bool is_missing = strchr(",:", *start); text < start && !is_missing; text++)
        buffer_add_byte(out, *text == (char)HARD_SPACE ? ' ' : *text);
    if (typography_matches(draft, *text, '"')) {
        text = add_string(draft, text);
    } else if (typography_matches(draft, *text, '-') &&
               (isdigit((unsigned char)text[1]) || text[1] == '.')) {
        buffer_add_byte(out, '-');
        text++;
    }
    for (bool in_string = false; *text && (in_string || !strchr(",:", *text)); text++) {
        in_string ^= *text == '"';
        bool is_last = !in_string && text > start && strchr(",:", text[1]);
        buffer_add_byte(out, is_last && *text == (char)HARD_SPACE ? ' ' : *text);
    }
    return text;
}

static const char *add_data(Draft *draft, const char *text) {
    buffer_add(&draft->straightened, text, strlen("DATA"));
    for (text = add_data_item(draft, text + strlen("DATA")); *text == ',';) {
        buffer_add_byte(&draft->straightened, ',');
        text = add_data_item(draft, text + 1);
    }
    return text;
}

static bool is_ascii(const char *text) {
    while ((*text >= ' ' && *text <= '~') || *text == '\t')
        text++;
    return !*text;
}

const char *typography_plain(Draft *draft, const char *text) {
    if (is_ascii(text))
        return text;
    Buffer *out = &draft->straightened;
    buffer_truncate(out, 0);
    for (const char *at = text; *at;) {
        bool starts_word = at == text || !isalpha((unsigned char)at[-1]);
        const char *form = code_form(glyph_of(draft, *at));
        if (typography_matches(draft, *at, '"')) {
            at = add_string(draft, at);
        } else if (typography_matches(draft, *at, '\'') ||
                   (starts_word && STARTS_WITH(at, KEYWORD_REM))) {
            buffer_format(out, "%c%s", form ? '\'' : *at, at + 1);
            break;
        } else if (starts_word && draft->dialect->numbered_lines && STARTS_WITH(at, KEYWORD_DATA)) {
            at = add_data(draft, at);
        } else {
            buffer_add(out, form ? form : at, form ? strlen(form) : 1);
            at++;
        }
    }
    return buffer_string(out);
}

void typography_repair(Draft *draft) {
    LIST_EACH (DraftLine, line, draft->lines) {
        const char *plain = typography_plain(draft, line->text);
        if (strcmp(plain, line->text)) {
            line->text = arena_text(&draft->texts, plain, strlen(plain));
            draft_count_repair(draft, REPAIR_TYPOGRAPHY, line, 1);
        }
    }
}

void intake_plain_text(const char *bytes, size_t length, Buffer *utf8) {
    Buffer text = {0};
    decode_text(bytes, length, &text);
    for (size_t at = 0; at < text.length;) {
        uint32_t character = 0;
        at += utf8_read(text.bytes + at, text.length - at, &character);
        const char *plain = typewriter_form(character);
        if (plain)
            buffer_add_string(utf8, plain);
        else
            utf8_add(utf8, character);
    }
    buffer_free(&text);
}
