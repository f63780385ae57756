// The words of the dialects, and the names of the built-ins.
//
// There is one table of words, keyword_table.h, with flags for each dialect. The lexer, the
// parsers, the intake and the checker all ask it what kind of word they have before them.
#pragma once

#include "base/dialect.h"

// Built-ins that no listing can name. The parsers and the compiler make statements out of them:
// PRINT A, is print.screen, print and print.zone.
// clang-format off
#define HIDDEN_BUILTINS(X) \
    X(ADDRESS, "address") X(ARRAY_DEF, "array.def") X(ARRAY_DIM, "array.dim") \
    X(ARRAY_ERASE, "array.erase") X(ARRAY_HOLDS, "array.holds") X(ARRAY_OFFSET, "array.offset") \
    X(ARRAY_BOUNDS, "array.bounds") X(FIX_LENGTH, "fix.length") \
    X(ARRAY_ZERO, "array.zero") X(CLOSE, "close") X(DATE_SET, "date.set") X(DEF_SEG, "def.seg") \
    X(DEF_TYPE, "def.type") X(END_DIRECT, "end.direct") X(END_PROGRAM, "end.program") \
    X(EVENT_HANDLER, "event.handler") X(EVENT_SWITCH, "event.switch") \
    X(EVENT_TIMER, "event.timer") X(EVENT_WAIT, "event.wait") X(FIELD, "field") \
    X(GRAPHICS_BEGIN, "graphics.begin") X(GRAPHICS_GET, "graphics.get") \
    X(GRAPHICS_INK, "graphics.ink") X(GRAPHICS_POINT, "graphics.point") \
    X(GRAPHICS_PUT, "graphics.put") X(PALETTE_USING, "palette.using") \
    X(FIELD_FILE, "field.file") X(INPUT_ASK, "input.ask") X(INPUT_EXPECT, "input.expect") \
    X(INPUT_FILE, "input.file") X(INPUT_FILE_LINE, "input.file_line") X(INPUT_ITEM, "input.item") \
    X(INPUT_LINE, "input.line") X(INPUT_VALUE, "input.value") X(KEY_DEFINE, "key.define") \
    X(KEY_LINE, "key.line") X(KEY_LIST, "key.list") X(LEND_ARRAY, "lend.array") \
    X(LEND_STRING, "lend.string") X(MID_ASSIGN, "mid.assign") X(NEGATE, "negate") \
    X(NO_ADDRESS, "no.address") X(ON_ERROR, "on.error") \
    X(OPEN, "open") X(OPEN_LETTER, "open.letter") X(OPTION_BASE, "option.base") \
    X(PLAY_TUNE, "play.tune") X(PRINT, "print") X(PRINT_FILE, "print.file") \
    X(PRINT_NEWLINE, "print.newline") X(PRINT_PRINTER, "print.printer") \
    X(PRINT_SCREEN, "print.screen") X(PRINT_SPC, "print.spc") X(PRINT_TAB, "print.tab") \
    X(PRINT_ZONE, "print.zone") X(READ, "read") X(RECORD_BEGIN, "record.begin") \
    X(RECORD_END, "record.end") X(RECORD_GET, "record.get") X(RECORD_PUT, "record.put") \
    X(RUN_FROM, "run.from") X(SCREEN_MODE, "screen.mode") X(SOUND_FOR, "sound.for") \
    X(SOUND_NOISE, "sound.noise") X(SEED, "seed") \
    X(SOUND_PITCH, "sound.pitch") X(SWAP, "swap") X(TAKE_BACK, "take.back") \
    X(TIME_SET, "time.set") X(UNSIGNED_DOUBLE, "unsigned.double") \
    X(UNSIGNED_REMAINDER, "unsigned.remainder") X(USING, "using") X(USING_FORMAT, "using.format") \
    X(USING_TEXT, "using.text") X(FIND_PROGRAM, "find.program") \
    X(VIEW_PRINT, "view.print") X(WIDTH, "width") \
    X(WIDTH_FILE, "width.file") X(WRITE, "write") X(WRITE_END, "write.end") \
    X(WRITE_PLAIN, "write.plain") X(USING_END, "using.end")

// A word, or a hidden built-in.
typedef enum {
    NO_KEYWORD,
#define KEYWORD(name, text, code, in_gw, in_ibasic, in_qbasic) KEYWORD_##name,
#include "base/keyword_table.h"
#undef KEYWORD
    WORD_COUNT,
#define AS_ENUM(name, text) HIDDEN_##name,
    HIDDEN_BUILTINS(AS_ENUM)
#undef AS_ENUM
    KEYWORD_COUNT
} Keyword;
// clang-format on

typedef enum {
    // Its roles in the grammar. GW-BASIC and QBasic reserve every word that has one.
    IS_STATEMENT = 1 << 0, // it can start one
    IS_FUNCTION = 1 << 1,  // an operand with arguments in brackets
    IS_VALUE = 1 << 2,     // an operand without
    IS_CLAUSE = 1 << 3,    // it stands inside a statement, as THEN does
    IS_TYPE = 1 << 4,
    IS_COMMENT = 1 << 5,
    HAS_ROLE = (1 << 6) - 1,

    IS_RESERVED = 1 << 6,    // IBasic allows no name like it
    IS_UNRESERVED = 1 << 7,  // GW-BASIC knows it only in its own place, as AS in OPEN
    IS_UNSUPPORTED = 1 << 8, // the original has it, and typein does not
    IS_INFIX = 1 << 9,       // it can follow a number within a statement
    IS_DECLARATION = 1 << 10,
    IS_TYPED = 1 << 11, // a colon in its statement leads to a type, and does not end it
    IS_BARE = 1 << 12,  // its statement takes no arguments
    IS_EAGER = 1 << 13, // its statement acts before it looks at what follows
    IS_FINAL = 1 << 14, // the next statement does not run after it

    // Evidence for the intake.
    IS_EARLY = 1 << 15,       // the 8K BASICs had it too
    IS_DISTINCTIVE = 1 << 16, // it is hardly English, and hardly another dialect's
    IS_FREQUENT = 1 << 17,    // a word near it is more likely a typo than English
} KeywordFlag;

enum { LONGEST_KEYWORD = 15 };

typedef struct {
    const char *text;
    unsigned short code;               // in a tokenised file, or 0
    unsigned flags[FAMILY_QBASIC + 1]; // by family
} KeywordRow;

extern const KeywordRow keywords[KEYWORD_COUNT];

// Whether it has any of the flags.
static inline bool keyword_has(Keyword keyword, Family family, unsigned flags) {
    return keywords[keyword].flags[family] & flags;
}

// The word with this spelling in any letter case, if it has any of the flags; else NO_KEYWORD.
Keyword keyword_find(const char *text, int length, Family family, unsigned flags);

#define KEYWORD_LIST_OF(...) ((const Keyword[]){__VA_ARGS__, NO_KEYWORD})
#define KEYWORD_IS_ONE_OF(keyword, ...) keyword_is_in(keyword, KEYWORD_LIST_OF(__VA_ARGS__))
bool keyword_is_in(Keyword keyword, const Keyword *list);
