#include "tools/prompt/help.h"

#include <stdlib.h>
#include <string.h>

#include "tools/prompt/command.h"

enum { PAGE_WIDTH = 79, SYNTAX_WIDTH = 29 };

// Adds a cell without its backquotes, wrapped, from the column that the text so far has reached.
static void add_wrapped(Buffer *out, const char *text, int margin) {
    const char *row = strrchr(buffer_string(out), '\n');
    int column = (int)strlen(row ? row + 1 : buffer_string(out));
    for (bool is_first = margin; *text; is_first = false) {
        int length = (int)strcspn(text, " ");
        bool breaks = !is_first && column + 1 + length > PAGE_WIDTH;
        int gap = breaks ? margin : column < margin ? margin - column : 1;
        buffer_format(out, "%s%*s", breaks ? "\n" : "", gap * (column || margin), "");
        column = (breaks ? 0 : column) + gap;
        for (int i = 0; i < length; i++)
            if (text[i] != '`')
                buffer_add_byte(out, text[i]), column++;
        text = skip_blanks(text + length);
    }
}

static void list_commands(Prompt *prompt, Buffer *out) {
    LIST_EACH (ManualRow, row, prompt->manual.rows) {
        if (row->family != FAMILY_SHARED)
            continue;
        const char *stop = strstr(row->meaning, ". ");
        char *summary = copy_text(row->meaning,
                                  stop ? (size_t)(stop - row->meaning) + 1 : strlen(row->meaning));
        add_wrapped(out, row->syntax, 0);
        add_wrapped(out, summary, SYNTAX_WIDTH);
        buffer_add_byte(out, '\n');
        free(summary);
    }
}

static void list_keywords(Family family, Buffer *out) {
    for (Keyword keyword = NO_KEYWORD; keyword < WORD_COUNT; keyword++)
        if (keyword_has(keyword, family, HAS_ROLE))
            add_wrapped(out, keywords[keyword].text, 0);
    buffer_add_byte(out, '\n');
}

static void add_entry(const Prompt *prompt, const ManualRow *row, Buffer *out) {
    Buffer syntax = {0};
    add_wrapped(&syntax, row->syntax, 0);
    buffer_format(out, prompt->has_colour ? "\x1b[1m%s\x1b[0m\n" : "%s\n", syntax.bytes);
    buffer_free(&syntax);
    add_wrapped(out, row->meaning, 2);
    if (*row->example) { // not wrapped, so that it can be copied
        buffer_add_string(out, "\n  Example: ");
        for (const char *at = row->example; *at; at++) {
            if (!strncmp(at, "<br>", strlen("<br>"))) {
                buffer_add_string(out, "\n           ");
                at = strchr(at, '>');
            } else if (*at != '`') {
                buffer_add_byte(out, *at);
            }
        }
    }
    buffer_add_byte(out, '\n');
}

static bool add_entries(Prompt *prompt, Family family, const char *topic, Buffer *out) {
    bool (*const tests[])(const ManualRow *, const char *) = {
        manual_row_starts_with, manual_row_mentions, manual_row_has_in_order};
    size_t before = out->length;
    for (int i = 0; i < COUNT_OF(tests) && out->length == before; i++)
        LIST_EACH (ManualRow, row, prompt->manual.rows)
            if (row->family == family && tests[i](row, topic))
                add_entry(prompt, row, out);
    return out->length > before;
}

// FOR NEXT names two rows.
static bool add_pair(Prompt *prompt, Family family, const char *topic, Buffer *out) {
    Keyword first = first_keyword(topic, family, HAS_ROLE);
    Keyword second = first_keyword(after_first_word(topic), family, HAS_ROLE);
    return first && second && add_entries(prompt, family, keywords[first].text, out) &&
           add_entries(prompt, family, keywords[second].text, out);
}

static void explain(Prompt *prompt, const Dialect *dialect, const char *topic, Buffer *out) {
    Family family = dialect->family;
    if ((command_is_named(topic) && add_entries(prompt, FAMILY_SHARED, topic, out)) ||
        add_entries(prompt, family, topic, out) || add_pair(prompt, family, topic, out))
        return;
    // A dialect's page leaves out what it inherits.
    if (dialect->inherits && first_keyword(topic, family, HAS_ROLE) &&
        add_entries(prompt, dialect->inherits, topic, out))
        return;
    const Dialect *const others[] = {&dialect_gw, &dialect_ibasic, &dialect_qbasic};
    for (int i = 0; i < COUNT_OF(others); i++)
        if (others[i]->family != family && add_entries(prompt, others[i]->family, topic, out)) {
            buffer_format(out, "That is %s's only.\n", others[i]->title);
            return;
        }
    prompt_complain(prompt, "the manual has no such word; HELP KEYWORDS lists those that it has");
}

void help_show(Prompt *prompt, const char *topic) {
    const Dialect *dialect = prompt->workspace->listing.dialect;
    Buffer out = {0};
    topic += *topic == '"';
    size_t length = strcspn(topic, "\"(");
    while (length && topic[length - 1] == ' ')
        length--;
    char *words = copy_text(topic, length);
    if (!length)
        list_commands(prompt, &out);
    else if (starts_with_word(statement_start(words), "KEYWORDS"))
        list_keywords(dialect->family, &out);
    else
        explain(prompt, dialect, words, &out);
    prompt_say(prompt, "%s", buffer_string(&out));
    buffer_free(&out);
    free(words);
}
