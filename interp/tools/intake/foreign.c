#include "tools/intake/foreign.h"

#include <ctype.h>
#include <string.h>

#include "listing/encoding.h"
#include "listing/tokenised.h"
#include "tools/intake/intake.h"
#include "tools/intake/numbered.h"
#include "tools/intake/typography.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

#define ONLY_OURS "; typein runs GW-BASIC, QBasic and IBasic"

static bool is_binary(const char *bytes, size_t length) {
    const char *end = memchr(bytes, '\x1a', length);
    if (end && end - bytes > 16)
        length = end - bytes;
    while (length && !bytes[length - 1])
        length--; // padding, up to the size of a disk's sector
    size_t controls = 0, line_ends = 0;
    for (size_t i = 0; i < length; i++) {
        line_ends += bytes[i] == '\n' || bytes[i] == '\r';
        controls += (unsigned char)bytes[i] < ' ' && !isspace((unsigned char)bytes[i]);
    }
    bool starts_as_listing = isdigit((unsigned char)bytes[0]) && memchr(bytes, '"', length);
    return controls > 2 && controls * 16 > length && controls > line_ends && !starts_as_listing;
}

const char *foreign_bytes(const char *bytes, size_t length) {
    static const struct {
        const char *start, *verdict;
    } signatures[] = {
        {"\xfd", "this seems to be a memory image written by BSAVE, not a listing"},
        {"\xfc", "this seems to be a QuickBASIC program in its binary form" ONLY_OURS},
        {"%PDF-",
         "this seems to be a PDF document, not a listing: copy the listing's text out of it"},
        {"{\\rtf", "this seems to be an RTF document, not a listing: save it as plain text"},
        {"PK\3\4", "this seems to be a ZIP archive or an office document, not a listing"},
        {"\x1f\x8b", "this seems to be a gzip archive, not a listing"},
        {"\x89PNG", "this seems to be a picture, not a listing"},
        {"GIF8", "this seems to be a picture, not a listing"},
        {"\xff\xd8\xff", "this seems to be a picture, not a listing"},
    };
    for (int i = 0; i < COUNT_OF(signatures); i++) {
        size_t size = strlen(signatures[i].start);
        if (length >= size && !memcmp(bytes, signatures[i].start, size))
            return signatures[i].verdict;
    }
    if (length && !is_tokenised(bytes, length) && !is_utf16(bytes, length) &&
        is_binary(bytes, length))
        return "this seems to be a binary file, not a listing";
    return NULL;
}

bool intake_is_text(const char *bytes, size_t length) {
    return !foreign_bytes(bytes, length);
}

const char *foreign_markup(const char *utf8) {
    utf8 += strspn(utf8, " \t\n");
    bool is_tag = utf8[0] == '<' && starts_with_word(utf8 + 1, "!DOCTYPE|?xml|html|head|body|pre|"
                                                               "code|div|p|meta|title|table");
    return is_tag || !strncmp(utf8, "<!--", 4) ? "this seems to be a web page in HTML, not a "
                                                 "listing: copy the listing's text out of it"
                                               : NULL;
}

// The first that shows is named.
static const struct {
    const char *verdict, *starts;
} languages[] = {
    {"this seems to be Visual Basic" ONLY_OURS,
     "Attribute VB_Name|Option Explicit|Begin VB|Begin Form|Private Sub|Public Sub|"
     "Private Function|Public Function|End Module|Imports System|MsgBox|Debug.Print|"
     "Console.WriteLine"},
    {"this seems to be PowerBASIC" ONLY_OURS, "$COMPILE|$LINK|$INCLUDE|$STRING|$CPU|$LIB|#COMPILE"},
    {"this seems to be Liberty BASIC or Just BASIC" ONLY_OURS,
     "NOMAINWIN|MAINWIN|GRAPHICBOX|STATICTEXT"},
    {"this seems to be a program in another language than BASIC",
     "#include|#define|import|package|using namespace|public class|console.log"},
};

static bool is_ibasic(Draft *draft, const char *text) {
    return vocabulary_starts_statement(draft, text) &&
           parses(typography_plain(draft, text), &dialect_ibasic);
}

// A slip or a wrapped comment can start with such a word too, so IBasic's own words count against.
const char *foreign_dialect(Draft *draft) {
    for (int i = 0; i < COUNT_OF(languages); i++) {
        int lead = 0;
        LIST_EACH (DraftLine, line, draft->lines) {
            int body = 0;
            line_number_of(line->text, &body);
            const char *text = statement_start(line->text + body);
            if (starts_with_word(text, languages[i].starts))
                lead += draft->dialect->numbered_lines && parses(text, &dialect_gw) ? 0 : 3;
            else if (draft->dialect == &dialect_ibasic &&
                     (STARTS_WITH(text, KEYWORD_DEF) ||
                      first_keyword(text, FAMILY_IBASIC, IS_DISTINCTIVE)) &&
                     is_ibasic(draft, text))
                lead -= 2;
        }
        if (lead > 0)
            return languages[i].verdict;
    }
    return NULL;
}

// The words that start a statement on another machine, and none here. The first machine that shows
// is named, since Applesoft has GET too.
static const struct {
    const char *name, *starts;
    bool is_numbered;
} machines[] = {
    {"Applesoft BASIC", "HOME|VTAB|HTAB|HGR|HGR2|HPLOT|HLIN|VLIN|ONERR", true},
    {"BBC BASIC", "ENDPROC|VDU|GCOL|COLOUR|MODE|REPEAT|PROC*|DEF PROC*|DEFPROC*", true},
    {"Sinclair BASIC", "PAPER|INK|BORDER|BRIGHT|PAUSE|UNPLOT", true},
    {"TRS-80 BASIC", "PRINT@*|PRINT @*|SET(*|SET (*|RESET(*|RESET (*", true},
    {"Commodore BASIC", "GET ?$|GET?$|GET ??$|SYS|CLR", true},
    {"IBasic Professional", "$MAIN|$USE|$IFDEF|$IFNDEF|GLOBAL SUB|PROJECTGLOBAL|ENDENUM", false},
};

static const char *sign_of_machine(Draft *draft, const DraftLine *line, int machine) {
    const char *text = line->text;
    if (draft->is_sound && !(strchr(machines[machine].starts, '$') && strchr(text, '$')))
        return NULL;
    int body = 0;
    line_number_of(text, &body);
    lex_line(&draft->tokens, text, body, draft->dialect->family);
    LIST_EACH (Token, token, draft->tokens) {
        const char *word = text + token->start;
        bool starts = token == draft->tokens.items || token[-1].symbol == ':' ||
                      KEYWORD_IS_ONE_OF(token[-1].keyword, KEYWORD_THEN, KEYWORD_ELSE);
        int length = starts ? matching_length(word, machines[machine].starts) : 0;
        // GET A$ is good syntax, but a string is no file's number.
        if (length && *after_first_word(word) != '=' &&
            (word[length - 1] == '$' || !parses(text, draft->dialect)))
            return arena_format(&draft->texts,
                                "this seems to be %s, since line %d of the file has %.*s" ONLY_OURS,
                                machines[machine].name, line->file_line,
                                MAX(length, first_word_length(word)), word);
    }
    return NULL;
}

// A listing that has been brought over to the PC runs up to any word that was forgotten.
static bool is_for_pc(Draft *draft) {
    LIST_EACH (DraftLine, line, draft->lines) {
        numbered_lex(&draft->tokens, line->text);
        LIST_EACH (Token, token, draft->tokens)
            if (KEYWORD_IS_ONE_OF(token->keyword, KEYWORD_LOCATE, KEYWORD_KEY, KEYWORD_WEND))
                return true;
    }
    return false;
}

const char *foreign_machine(Draft *draft) {
    bool is_numbered = draft->dialect->numbered_lines;
    for (int i = 0; i < COUNT_OF(machines); i++)
        for (int j = 0; machines[i].is_numbered == is_numbered && j < draft->lines.count; j++) {
            const char *sign = sign_of_machine(draft, &draft->lines.items[j], i);
            if (sign)
                return is_numbered && is_for_pc(draft) ? NULL : sign;
        }
    return NULL;
}

static bool resembles_code(Draft *draft, const char *text) {
    enum { SENTENCE = 5 };
    int plain_words = 0, longest_run = 0;
    lex_line(&draft->tokens, typography_plain(draft, text), 0, FAMILY_IBASIC);
    LIST_EACH (Token, token, draft->tokens) {
        plain_words = token->kind == TOKEN_NAME ? plain_words + 1 : 0;
        longest_run = MAX(plain_words, longest_run);
    }
    if (longest_run >= SENTENCE)
        return is_ibasic(draft, text);
    return is_statement_word(text) || strpbrk(text, "=\"(") || is_ibasic(draft, text) ||
           parses(text, &dialect_gw);
}

const char *foreign_prose(Draft *draft) {
    size_t code = 0, prose = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        const char *text = skip_blanks(line->text);
        if (!is_comment(text))
            *(resembles_code(draft, text) ? &code : &prose) += strlen(text);
    }
    enum { SHORTEST_PROSE = 16 };
    return prose > SHORTEST_PROSE && prose > code * 2
               ? "this seems to be ordinary text, not a listing: if it holds one, copy that out of "
                 "it"
               : NULL;
}
