// IBasic listings: titles, wrapped lines, and which lines have lost their breaks.
#include <ctype.h>
#include <string.h>

#include "intake/draft.h"

enum { LONGEST_TITLE = 4, LONGEST_JOINED = 300, SHORTEST_WRAPPED_COMMENT = 60, LONG_LINE = 200 };

static int count_words(const char *text) {
    int count = 0;
    for (const char *at = text; *at; at++)
        count += !is_blank(*at) && (at == text || is_blank(at[-1]));
    return count;
}

static bool is_prose(Draft *draft, const char *text) {
    return !strpbrk(text, "=\"$") && !is_sound_structured(draft, text);
}

// A mistyped statement is no title, so a title must be set off, or be written as one.
static int title_length(Draft *draft, const DraftLine *first, int count) {
    int length = 0;
    while (length < count && length < LONGEST_TITLE && *skip_blanks(first[length].text) &&
           is_prose(draft, first[length].text) &&
           !is_statement_word(skip_blanks(first[length].text)) &&
           strlen(first[length].text) < LONG_LINE)
        length++;
    if (!length || length == count)
        return 0;
    const char *text = skip_blanks(first->text);
    bool is_set_off = !*skip_blanks(first[length].text) || is_comment(first[length].text);
    bool is_capitalised = isupper((unsigned char)text[0]) || text[0] == '#';
    int words = count_words(text);
    return is_set_off + is_capitalised + (words > 1) + (words > 2) >= 3 ? length : 0;
}

static void comment_out_title(Draft *draft) {
    int first = 0;
    while (first < draft->lines.count && !*skip_blanks(draft->lines.items[first].text))
        first++;
    if (first == draft->lines.count)
        return;
    DraftLine *title = &draft->lines.items[first];
    for (int i = 0, length = title_length(draft, title, draft->lines.count - first); i < length;
         i++) {
        title[i].text = arena_format(&draft->texts, "' %s", title[i].text);
        draft_count_repair(draft, REPAIR_TITLE, &title[i], 1);
    }
}

static int count_statements(const DraftLines *lines) {
    int count = 0;
    LIST_EACH (DraftLine, line, *lines)
        count += *skip_blanks(line->text) && !is_comment(line->text);
    return count;
}

// The whole text may have been flattened, and perhaps wrapped again at any blank.
static bool restore_all_breaks(Draft *draft) {
    int lines = 0, faulty = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        lines += *skip_blanks(line->text) != '\0';
        faulty += !is_sound_structured(draft, line->text);
    }
    if (!lines || (lines > 1 && faulty * 3 < lines))
        return false;
    DraftLine all = draft_join(draft);
    DraftLines pieces = {0};
    int mistakes = split_structured(draft, &all, &pieces);
    int sound = count_statements(&pieces) - mistakes;
    // A sound statement with a comment is left alone, unless the comment hides several more.
    int least = faulty || !count_statements(&draft->lines) ? 1 : 3;
    if (pieces.count * 2 > lines * 3 && sound >= least && sound > mistakes * 4 &&
        (lines == 1 || mistakes * 2 < faulty)) {
        draft_replace_joined(draft, pieces);
        return true;
    }
    LIST_FREE(pieces);
    return false;
}

// Two statements on a line are more likely a mistake, which the parser should point out.
static void add_with_breaks(Draft *draft, const DraftLine *line, DraftLines *done) {
    DraftLines pieces = {0};
    bool is_suspect = strlen(line->text) > LONG_LINE || !is_sound_structured(draft, line->text);
    int mistakes = is_suspect ? split_structured(draft, line, &pieces) : 0;
    int sound = count_statements(&pieces) - mistakes;
    if (sound > 2 && sound > mistakes * 8) {
        draft_count_repair(draft, REPAIR_BREAKS, line, pieces.count - 1);
        LIST_EACH (DraftLine, piece, pieces)
            LIST_PUSH(*done, *piece);
    } else {
        LIST_PUSH(*done, *line);
    }
    LIST_FREE(pieces);
}

static bool ends_in_comment(Draft *draft, const char *text) {
    lex_line(&draft->tokens, straighten(draft, text), 0, FAMILY_IBASIC);
    return draft->tokens.count > 1 &&
           draft->tokens.items[draft->tokens.count - 2].kind == TOKEN_COMMENT;
}

// Only a line that cannot stand alone is the rest of another.
static bool join_rest(Draft *draft, DraftLine *start, const DraftLine *line) {
    const char *rest = skip_blanks(line->text);
    size_t length = strlen(start->text);
    if (!*skip_blanks(start->text) || length > LONGEST_JOINED || is_sound_structured(draft, rest))
        return false;
    const char *text = arena_format(&draft->texts, "%s%s%s", start->text,
                                    is_blank(start->text[length - 1]) ? "" : " ", rest);
    if (ends_in_comment(draft, start->text)) {
        if (length < SHORTEST_WRAPPED_COMMENT || !is_prose(draft, rest) || strchr(rest, '('))
            return false;
        start->doubt = "the next line is no statement, and was read as the rest of this comment";
        start->doubt_column = (int)length;
    } else if (!is_sound_structured(draft, text) ||
               (is_sound_structured(draft, start->text) && count_strangers(draft, text))) {
        return false;
    }
    start->text = text;
    draft_count_repair(draft, REPAIR_WRAP, line, 1);
    return true;
}

void repair_structured(Draft *draft) {
    learn_vocabulary(draft);
    comment_out_title(draft);
    if (!restore_all_breaks(draft)) {
        DraftLines done = {0};
        LIST_EACH (DraftLine, line, draft->lines)
            if (!done.count || !join_rest(draft, &LIST_LAST(done), line))
                add_with_breaks(draft, line, &done);
        draft_replace_lines(draft, done);
    }
    repair_typography(draft);
}
