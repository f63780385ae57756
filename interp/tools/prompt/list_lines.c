#include "tools/prompt/list_lines.h"

#include <stdio.h>
#include <string.h>

#include "syntax/lexer.h"
#include "tools/intake/intake.h"

#define LINE_NUMBER_COLOUR "33"

// The terminal's own palette, so that it suits a light background as well as a dark one.
static const char *colour_of(const Prompt *prompt, const Token *token, const char *text) {
    switch (token->kind) {
    case TOKEN_KEYWORD: return "1";
    case TOKEN_COMMENT: return "2";
    case TOKEN_STRING:
    case TOKEN_DATA: return "32";
    case TOKEN_NUMBER: return "36";
    case TOKEN_NAME:
        return keyword_find(text, token->length, prompt->workspace->listing.dialect->family,
                            HAS_ROLE)
                   ? "1"
                   : NULL;
    default: return NULL;
    }
}

static void add_part(const char *text, int length, const char *colour, Buffer *shown) {
    if (colour)
        buffer_format(shown, "\x1b[%sm%.*s\x1b[0m", colour, length, text);
    else
        buffer_add(shown, text, length);
}

static void add_coloured(const Prompt *prompt, const char *text, Buffer *shown) {
    Tokens tokens = {0};
    int done = 0;
    line_number_of(text, &done);
    add_part(text, done, LINE_NUMBER_COLOUR, shown);
    lex_line(&tokens, text, done, prompt->workspace->listing.dialect->family);
    LIST_EACH (Token, token, tokens) {
        add_part(text + done, token->start - done, NULL, shown);
        add_part(text + token->start, token->length, colour_of(prompt, token, text + token->start),
                 shown);
        done = token->start + token->length;
    }
    LIST_FREE(tokens);
}

// IBasic's indentation depends on the lines above, so the text is made from the top.
void list_lines(const Prompt *prompt, int first_index, int count, bool coloured, Buffer *shown) {
    if (!count)
        return;
    Listing top = prompt->workspace->listing;
    top.lines.count = first_index + count;
    top.dialect = is_structured(prompt) ? top.dialect : &dialect_lenient;
    Buffer text = {0}, line = {0};
    intake_show(&top, &text);
    int width = snprintf(NULL, 0, "%d", LIST_LAST(top.lines).number);
    const char *at = text.bytes;
    if (!strncmp(at, "#!", 2) && strncmp(skip_blanks(top.lines.items[0].text), "#!", 2))
        at = strchr(at, '\n') + 1; // only a file needs to name its dialect
    for (int index = 0; index < top.lines.count; index++, at = strchr(at, '\n') + 1) {
        if (index < first_index)
            continue;
        buffer_truncate(&line, 0);
        if (is_structured(prompt))
            buffer_format(&line, "%*d%s", width, top.lines.items[index].number,
                          *at == '\n' ? "" : " ");
        buffer_add(&line, at, strcspn(at, "\n"));
        if (coloured)
            add_coloured(prompt, line.bytes, shown);
        else
            buffer_add(shown, line.bytes, line.length);
        buffer_add_byte(shown, '\n');
    }
    buffer_free(&text);
    buffer_free(&line);
}
