#include "listing/tokenised.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/keywords.h"
#include "base/unicode.h"
#include "listing/encoding.h"
#include "number/format.h"
#include "number/microsoft.h"
#include "number/scan.h"

enum { PLAIN_MARK = 0xff, PROTECTED_MARK = 0xfe, FIRST_PREFIX = 0xfd };

enum {
    CODE_OCTAL = 0x0b,
    CODE_HEX = 0x0c,
    CODE_LINE_NUMBER = 0x0e,
    CODE_BYTE = 0x0f,
    CODE_ZERO = 0x11,
    CODE_TEN = 0x1b,
    CODE_INTEGER = 0x1c,
    CODE_SINGLE = 0x1d,
    CODE_DOUBLE = 0x1f,
    CODE_APOSTROPHE = 0xd9,
    CODE_FIRST_OPERATOR = 0xe6,
    CODE_PLUS = 0xe9,
    CODE_BACKSLASH = 0xf4,
    CODE_NOISE = 0xfea4, // these two are the PCjr's
    CODE_TERM = 0xfea6,
};

// Zeros after the program, so that no token needs a test for the end.
enum { PADDING = 16 };

typedef struct {
    const unsigned char *at;
    Buffer line;
    bool after_word; // a letter or digit here would run into a keyword
    size_t unknown_codes;
} Reader;

bool is_tokenised(const char *bytes, size_t length) {
    return length && (unsigned char)bytes[0] >= PROTECTED_MARK && !is_utf16(bytes, length);
}

// The keys are bytes of the coefficients with which GW-BASIC computes its functions.
static void decipher(Buffer *program) {
    static const unsigned char long_key[13] = {0xa9, 0x84, 0x8d, 0xcd, 0x75, 0x83, 0x43,
                                               0x63, 0x24, 0x83, 0x19, 0xf7, 0x9a};
    static const unsigned char short_key[11] = {0x1e, 0x1d, 0xc4, 0x77, 0x26, 0x97,
                                                0xe0, 0x74, 0x59, 0x88, 0x7c};
    for (size_t i = 0; i < program->length; i++) {
        size_t byte = (unsigned char)program->bytes[i] - (11 - i % 11);
        program->bytes[i] = (char)((byte ^ long_key[i % 13] ^ short_key[i % 11]) + 13 - i % 13);
    }
}

static unsigned read_word(Reader *reader) {
    reader->at += 2;
    return reader->at[-2] | reader->at[-1] << 8;
}

static bool joins_word(int c) {
    return isalnum(c) || c == '.';
}

// A tokenised file needs no blanks around its keywords, but text does.
static void add_keyword(Reader *reader, const char *text) {
    if (joins_word((unsigned char)reader->line.bytes[reader->line.length - 1]))
        buffer_add_byte(&reader->line, ' ');
    buffer_add_string(&reader->line, text);
    reader->after_word =
        isalpha((unsigned char)text[strlen(text) - 1]) && strcmp(text, "FN") && strcmp(text, "USR");
}

static bool reads_back(const char *text, long double value) {
    return number_parse(text, (int)strlen(text)).value == value;
}

// LIST's digits, unless they would load as another number.
static void add_float(Reader *reader, Type type) {
    bool is_single = type == TYPE_SINGLE;
    long double value = microsoft_decode(reader->at, is_single ? 4 : 8);
    reader->at += is_single ? 4 : 8;
    char listed[NUMBER_TEXT_SIZE + 1], exact[NUMBER_TEXT_SIZE + 1];
    number_format_listed(listed, value, type);
    snprintf(exact, sizeof exact, is_single ? "%.9LG!" : "%.17LG#", value);
    bool needs_more = !reads_back(listed, value) && !strchr(exact, 'E') && reads_back(exact, value);
    buffer_add_string(&reader->line, needs_more ? exact : listed);
}

static bool add_number(Reader *reader, int code) {
    Buffer *line = &reader->line;
    switch (code) {
    case CODE_OCTAL: buffer_format(line, "&O%o", read_word(reader)); return true;
    case CODE_HEX: buffer_format(line, "&H%X", read_word(reader)); return true;
    case CODE_LINE_NUMBER: buffer_format(line, "%u", read_word(reader)); return true;
    case CODE_BYTE: buffer_format(line, "%d", *reader->at++); return true;
    case CODE_INTEGER: buffer_format(line, "%d", (int16_t)read_word(reader)); return true;
    case CODE_SINGLE: add_float(reader, TYPE_SINGLE); return true;
    case CODE_DOUBLE: add_float(reader, TYPE_DOUBLE); return true;
    default:
        if (code < CODE_ZERO || code > CODE_TEN)
            return false;
        buffer_format(line, "%d", code - CODE_ZERO);
        return true;
    }
}

// Strings, comments and DATA are kept as typed, up to one of the stops.
static void add_verbatim(Reader *reader, const char *stops) {
    size_t length = strcspn((const char *)reader->at, stops);
    buffer_add(&reader->line, reader->at, length);
    reader->at += length;
}

static void add_string(Reader *reader) {
    buffer_add_byte(&reader->line, *reader->at++);
    add_verbatim(reader, "\"");
    if (*reader->at)
        buffer_add_byte(&reader->line, *reader->at++);
}

static Keyword keyword_with_code(int code) {
    Keyword keyword = WORD_COUNT;
    while (keyword != NO_KEYWORD && keywords[keyword].code != code)
        keyword--;
    return keyword;
}

static void add_keyword_and_text(Reader *reader, Keyword keyword) {
    add_keyword(reader, keywords[keyword].text);
    if (keyword == KEYWORD_WHILE && *reader->at == CODE_PLUS)
        reader->at++;
    if (keyword != KEYWORD_REM && keyword != KEYWORD_DATA)
        return;
    if (joins_word(*reader->at))
        buffer_add_byte(&reader->line, ' ');
    const char *stops = keyword == KEYWORD_REM ? "" : "\":";
    for (add_verbatim(reader, stops); *reader->at == '"'; add_verbatim(reader, stops))
        add_string(reader);
}

static void add_coded(Reader *reader, int code) {
    static const char operators[] = ">=<+-*/^";
    if (code >= FIRST_PREFIX && *reader->at)
        code = code << 8 | *reader->at++;
    Keyword keyword = NO_KEYWORD;
    if (code >= CODE_FIRST_OPERATOR && code < CODE_FIRST_OPERATOR + (int)strlen(operators)) {
        buffer_add_byte(&reader->line, operators[code - CODE_FIRST_OPERATOR]);
    } else if (code == CODE_BACKSLASH) {
        buffer_add_byte(&reader->line, '\\');
    } else if (code == CODE_APOSTROPHE) {
        buffer_add_byte(&reader->line, '\'');
        add_verbatim(reader, "");
    } else if (code == CODE_NOISE || code == CODE_TERM) {
        add_keyword(reader, code == CODE_NOISE ? "NOISE" : "TERM");
    } else if ((keyword = keyword_with_code(code)) != NO_KEYWORD) {
        add_keyword_and_text(reader, keyword);
    } else {
        buffer_add_byte(&reader->line, code);
        reader->unknown_codes++;
    }
}

// ELSE is kept as :ELSE, and an apostrophe as :REM'.
static void skip_hidden_codes(Reader *reader) {
    const unsigned char *at = reader->at;
    if (at[0] == ':' && at[1] == keywords[KEYWORD_ELSE].code)
        reader->at++;
    else if (at[0] == ':' && at[1] == keywords[KEYWORD_REM].code && at[2] == CODE_APOSTROPHE)
        reader->at += 2;
}

static void add_token(Reader *reader) {
    skip_hidden_codes(reader);
    int code = *reader->at;
    if (reader->after_word && (joins_word(code) || (code >= CODE_OCTAL && code < ' ')))
        buffer_add_byte(&reader->line, ' ');
    reader->after_word = false;
    if (code == '"') {
        add_string(reader);
        return;
    }
    reader->at++;
    if (code > 127)
        add_coded(reader, code);
    else if (!add_number(reader, code))
        buffer_add_byte(&reader->line, code);
}

// line: address of the next line (0 ends the program), number, tokens, NUL
static TokenisedState add_program(Reader *reader, const unsigned char *end, Buffer *utf8) {
    Codepage page;
    codepage_init(&page);
    size_t size = end - reader->at, count = 0, out_of_order = 0;
    for (unsigned last = 0; end - reader->at > 4 && read_word(reader); count++) {
        unsigned number = read_word(reader);
        out_of_order += number < last;
        last = number;
        buffer_truncate(&reader->line, 0);
        buffer_format(&reader->line, "%u ", number);
        reader->after_word = false;
        while (*reader->at)
            add_token(reader);
        reader->at++;
        for (size_t i = 0; i < reader->line.length; i++)
            utf8_add(utf8, written_form(&page, reader->line.bytes[i]));
        buffer_add_byte(utf8, '\n');
    }
    bool is_cut_short = reader->at > end;
    if (out_of_order * 4 > count || reader->unknown_codes * 100 > size + 100 ||
        (is_cut_short && count == 1))
        return TOKENISED_GARBLED;
    return is_cut_short ? TOKENISED_CUT_SHORT : TOKENISED_WHOLE;
}

TokenisedState detokenise(const char *bytes, size_t length, Buffer *utf8) {
    Buffer program = {0};
    buffer_add(&program, bytes + 1, length - 1);
    if ((unsigned char)bytes[0] == PROTECTED_MARK)
        decipher(&program);
    buffer_add(&program, (char[PADDING]){0}, PADDING);
    Reader reader = {.at = (const unsigned char *)program.bytes};
    TokenisedState state = add_program(&reader, reader.at + length - 1, utf8);
    buffer_free(&reader.line);
    buffer_free(&program);
    return state;
}
