#include "tools/intake/surroundings.h"

#include <ctype.h>
#include <string.h>

#include "tools/intake/glue.h"
#include "tools/intake/numbered.h"
#include "tools/intake/typography.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

static void remove_bars(Draft *draft, DraftLine *line, bool *in_cell) {
    const char *start = skip_blanks(line->text), *end = strrchr(start, '|');
    if (!*in_cell && *start == '|')
        start = skip_blanks(start + 1), *in_cell = true;
    if (!*in_cell)
        return;
    *in_cell = !end || end < start || *skip_blanks(end + 1);
    for (end = *in_cell ? strchr(start, '\0') : end; end > start && is_blank(end[-1]);)
        end--;
    line->file_column = (int)(start - line->text);
    line->text = arena_text(&draft->texts, start, end - start);
}

static bool is_fence(const DraftLine *line) {
    return !strncmp(skip_blanks(line->text), "```", 3);
}

static bool may_be_code(const char *text) {
    return numbered_candidate(text, skip_blanks(text)) != NO_NUMBER ||
           (is_statement_word(skip_blanks(text)) && parses(text, &dialect_ibasic));
}

// Unless some of it is code, since the fences may hold only the output.
static void remove_text_around_fences(Draft *draft) {
    int fences = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        fences += is_fence(line);
        if (fences % 2 == 0 && may_be_code(line->text))
            return;
    }
    bool is_inside = false;
    for (int i = 0; fences && fences % 2 == 0 && i < draft->lines.count; i++) {
        DraftLine *line = &draft->lines.items[i];
        is_inside ^= is_fence(line);
        if (!is_inside && !is_fence(line) && !is_empty(line->text)) {
            draft_count_repair(draft, REPAIR_TITLE, line, 1);
            line->text = "";
        }
    }
}

// Takes out of every line what the function gives a length for.
static void remove_all(Draft *draft, size_t (*length_at)(const char *text), Repair repair) {
    LIST_EACH (DraftLine, line, draft->lines) {
        char *plain = arena_allocate(&draft->texts, strlen(line->text) + 1), *end = plain;
        for (const char *at = line->text; *at;) {
            size_t length = length_at(at);
            at += length;
            if (length <= 1) // what a backslash escapes stays
                *end++ = *at++;
        }
        draft_count_repair(draft, repair, line, strcmp(plain, line->text) != 0);
        line->text = plain;
    }
}

static size_t colour_code_length(const char *text) {
    size_t length = text[0] == '\x1b' && text[1] == '[' ? 2 + strspn(text + 2, DIGITS ";") : 0;
    return length && text[length] == 'm' ? length + 1 : 0;
}

// A string may hold such codes for ANSI.SYS, but no listing has one at the start of a line.
static void remove_colours(Draft *draft) {
    LIST_EACH (DraftLine, line, draft->lines)
        if (colour_code_length(skip_blanks(line->text))) {
            remove_all(draft, colour_code_length, REPAIR_COLOUR);
            return;
        }
}

// Markdown's fences, and the bars of a table's cell, come along when a listing is copied.
void surroundings_remove(Draft *draft) {
    char first = '\0';
    bool in_cell = false;
    remove_colours(draft);
    remove_text_around_fences(draft);
    LIST_EACH (DraftLine, line, draft->lines) {
        const char *text = skip_blanks(line->text);
        if (!first)
            first = *text;
        if (is_fence(line))
            line->text = "";
        else if (first == '|')
            remove_bars(draft, line, &in_cell);
    }
}

static size_t escape_length(const char *text) {
    return *text == '\\' && text[1] && strchr("$*_#[]<>=|\\`~.!+-", text[1]);
}

// A backslash divides, and has its uses in strings and paths. It is Markdown's if it stands in
// faulty or flattened code, before most of the listing's dollar signs or asterisks.
void surroundings_remove_escapes(Draft *draft) {
    int lead[2] = {0}, backslashes = 0;
    LIST_EACH (DraftLine, line, draft->lines)
        backslashes += strchr(line->text, '\\') != NULL;
    if (!backslashes)
        return;
    LIST_EACH (DraftLine, line, draft->lines) {
        const char *text = typography_plain(draft, line->text);
        bool in_string = false,
             is_suspect = strchr(text, '\\') && (!parses(text, draft->dialect) ||
                                                 (is_comment(text) && strstr(text, " = ")));
        for (const char *at = text; *at; at++) {
            in_string ^= *at == '"';
            if (!in_string && (*at == '$' || *at == '*'))
                lead[*at == '*'] += is_suspect && at > text && at[-1] == '\\' ? 1 : -1;
        }
    }
    if (lead[0] > 0 || lead[1] > 0)
        remove_all(draft, escape_length, REPAIR_ESCAPE);
}

// The output reaches from RUN to the next prompt. A RUN that the listing's next line follows is
// rather the end of a wrapped line.
void surroundings_remove_run(Draft *draft) {
    bool in_output = false;
    int last = NO_NUMBER;
    for (int i = 0; draft->dialect->numbered_lines && i < draft->lines.count; i++) {
        DraftLine *line = &draft->lines.items[i];
        const char *text = skip_blanks(line->text),
                   *next = i + 1 < draft->lines.count ? line[1].text : "";
        bool is_alone = is_empty(word_end(text) + (*word_end(text) == '.'));
        bool goes_on = is_alone && number_of(next) > last && *after_first_word(next) &&
                       glue_parses(draft, next);
        bool is_prompt = is_alone && starts_with_word(text, "Ok|READY") && (in_output || !goes_on);
        in_output |= is_alone && STARTS_WITH(text, KEYWORD_RUN) && last != NO_NUMBER && !goes_on;
        if (*text && (in_output || is_prompt)) {
            draft_count_repair(draft, REPAIR_TITLE, line, 1);
            line->text = "";
        }
        in_output &= !is_prompt;
        last = number_of(line->text) == NO_NUMBER ? last : number_of(line->text);
    }
}

// A mistyped statement is no title, so a title must be set off, or be written as one.
void surroundings_comment_out_title(Draft *draft) {
    enum { MOST_LINES = 4, LONGEST = 100 };
    if (!draft->lines.count)
        return;
    DraftLine *first = draft->lines.items, *end = first + draft->lines.count;
    while (first < end && is_empty(first->text))
        first++;
    DraftLine *after = first;
    while (after < end && after < first + MOST_LINES && !is_empty(after->text) &&
           strlen(after->text) < LONGEST && !strpbrk(after->text, "=\"$") &&
           after->text[strcspn(after->text, " (")] != '(' &&
           !vocabulary_starts_statement(draft, skip_blanks(after->text)))
        after++;
    if (after == first || after == end)
        return;
    const char *text = skip_blanks(first->text), *second = skip_blanks(text + strcspn(text, " "));
    int signs = (is_empty(after->text) || is_comment(after->text)) +
                (isupper((unsigned char)*text) || *text == '#') + (*second != '\0') +
                !is_empty(second + strcspn(second, " "));
    for (; signs >= 3 && first < after; first++) {
        first->text = arena_format(&draft->texts, "' %s", first->text);
        draft_count_repair(draft, REPAIR_TITLE, first, 1);
    }
}
