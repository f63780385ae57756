// A listing as clean text.
#include <string.h>

#include "base/unicode.h"
#include "listing/encoding.h"
#include "syntax/parse.h"
#include "tools/intake/detect.h"
#include "tools/intake/intake.h"
#include "tools/intake/numbered.h"
#include "tools/intake/words.h"

enum { INDENT_WIDTH = 2, DEEPEST_INDENT = 40, TAB_WIDTH = 8 };

// Tabs and line feeds are layout, except where the program can print them.
static void add_part(const Listing *listing, const char *text, int from, int to, bool is_layout,
                     Buffer *utf8) {
    for (int i = from; i < to; i++) {
        if (is_layout && strchr("\t\n\r", text[i]))
            buffer_format(utf8, "%*s", text[i] == '\t' ? TAB_WIDTH - i % TAB_WIDTH : 1, "");
        else
            utf8_add(utf8, written_form(listing->codepage, text[i]));
    }
}

static void add_line(const Listing *listing, const char *text, Tokens *tokens, Buffer *utf8) {
    int done = 0;
    size_t kept = utf8->length;
    if (listing->dialect->numbered_lines)
        numbered_lex(tokens, text);
    else
        lex_line(tokens, text, 0, listing->dialect->family);
    LIST_EACH (Token, token, *tokens) {
        bool is_literal = token->kind == TOKEN_STRING || token->kind == TOKEN_DATA;
        add_part(listing, text, done, token->start, true, utf8);
        done = token->start + token->length;
        add_part(listing, text, token->start, done, !is_literal, utf8);
        if (is_literal)
            kept = utf8->length;
    }
    while (utf8->length > kept && utf8->bytes[utf8->length - 1] == ' ')
        buffer_truncate(utf8, utf8->length - 1);
    buffer_add_byte(utf8, '\n');
}

typedef struct {
    int blocks;
    bool in_sub;
} Nesting;

// IBasic's sub needs no ENDSUB, so a RETURN outside all blocks stands level with its SUB.
static int indent_of(const char *text, const Dialect *dialect, Nesting *nesting) {
    LineShape shape = parse_line_shape(text, dialect);
    if (shape.starts_sub || shape.ends_sub)
        *nesting = (Nesting){0};
    nesting->blocks -= MIN(shape.closes, nesting->blocks);
    int depth = nesting->blocks + nesting->in_sub;
    if (dialect->return_ends_sub && !nesting->blocks && STARTS_WITH(text, KEYWORD_RETURN))
        depth = 0, nesting->in_sub = false;
    nesting->blocks += shape.opens;
    nesting->in_sub |= shape.starts_sub && !shape.ends_sub;
    return INDENT_WIDTH * (MIN(depth, DEEPEST_INDENT));
}

static bool has_loop(const Listing *listing, Tokens *tokens) {
    LIST_EACH (Line, line, listing->lines) {
        numbered_lex(tokens, line->text);
        LIST_EACH (Token, token, *tokens)
            if (token->keyword == KEYWORD_FOR)
                return true;
    }
    return false;
}

// Whether the text alone would be taken for QBasic though it is not, or the other way round.
static bool is_misleading(const Listing *listing) {
    Draft draft = {0};
    LIST_EACH (Line, line, listing->lines)
        LIST_PUSH(draft.lines, (DraftLine){.text = line->text});
    bool seems_qbasic = detect_dialect(&draft, NULL) == &dialect_qbasic;
    draft_free(&draft);
    return listing->lines.count && seems_qbasic != (listing->dialect == &dialect_qbasic);
}

void intake_show(const Listing *listing, Buffer *utf8) {
    Tokens tokens = {0};
    Nesting nesting = {0};
    // With its keywords parted, nothing else would tell how an 8K listing's loops work.
    if ((listing->dialect == &dialect_8k && has_loop(listing, &tokens)) ||
        (!listing->dialect->strict_files && is_misleading(listing)))
        buffer_format(utf8, "#!/usr/bin/env -S typein --dialect %s\n", listing->dialect->name);
    LIST_EACH (Line, line, listing->lines) {
        const char *text = line->text + strspn(line->text, " \t");
        if (listing->dialect->pairing == PAIR_AS_BLOCKS && *text)
            buffer_format(utf8, "%*s", indent_of(text, listing->dialect, &nesting), "");
        add_line(listing, text, &tokens, utf8);
    }
    LIST_FREE(tokens);
}
