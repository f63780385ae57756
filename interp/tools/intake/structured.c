#include "tools/intake/structured.h"

#include <ctype.h>
#include <string.h>

#include "tools/intake/foreign.h"
#include "tools/intake/structured_breaks.h"
#include "tools/intake/typography.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"
#include "tools/intake/wraps.h"

enum { LONGEST_TITLE = 4, LONGEST_JOINED = 300, SHORTEST_WRAPPED_COMMENT = 60, LONG_LINE = 100 };

static int count_words(const char *text) {
    int count = 0;
    for (const char *at = text; *at; at++)
        count += !is_blank(*at) && (at == text || is_blank(at[-1]));
    return count;
}

static bool looks_like_call(const char *text) {
    return text[strcspn(text, " (")] == '(';
}

static bool is_prose(Draft *draft, const char *text) {
    return !strpbrk(text, "=\"$") && !looks_like_call(skip_blanks(text)) &&
           !vocabulary_accepts(draft, text);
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
    bool is_set_off = is_empty(first[length].text) || is_comment(first[length].text);
    bool is_capitalised = isupper((unsigned char)text[0]) || text[0] == '#';
    int words = count_words(text);
    return is_set_off + is_capitalised + (words > 1) + (words > 2) >= 3 ? length : 0;
}

static void comment_out_title(Draft *draft) {
    int first = 0;
    while (first < draft->lines.count && is_empty(draft->lines.items[first].text))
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

// The text of a line from its last token on. Good until the next line is straightened.
static const char *tail_of(Draft *draft, const char *text) {
    text = typography_plain(draft, text);
    lex_line(&draft->tokens, text, 0, FAMILY_IBASIC);
    return text +
           draft->tokens.items[draft->tokens.count - (draft->tokens.count > 1 ? 2 : 1)].start;
}

// A valid line can hide others only in its comment.
static bool may_hide_lines(Draft *draft, const char *text) {
    return is_comment(tail_of(draft, text)) || !vocabulary_accepts(draft, text);
}

// The whole text may have been flattened, or much of it, and perhaps wrapped again at any blank.
static bool restore_all_breaks(Draft *draft, int faulty) {
    int lines = 0;
    LIST_EACH (DraftLine, line, draft->lines)
        lines += *skip_blanks(line->text) != '\0';
    if (!lines || (lines > 1 && (faulty < 2 ? faulty * 3 : faulty * 10) < lines))
        return false;
    DraftLine all = draft_join(draft);
    if (!faulty && !may_hide_lines(draft, all.text))
        return false;
    DraftLines pieces = {0};
    int mistakes = structured_breaks_restore(draft, &all, &pieces);
    int sound = count_statements(&pieces) - mistakes;
    int gain = sound - (count_statements(&draft->lines) - faulty);
    // A sound statement with a comment is left alone, unless the comment hides several more.
    int least = lines > 1 ? faulty + 2 : faulty || !count_statements(&draft->lines) ? 1 : 2;
    bool has_gained = pieces.count > lines && gain >= least && sound > mistakes * 4 &&
                      (lines == 1 || mistakes * 2 < faulty);
    if (has_gained || (!mistakes && gain > 1 && faulty > 2 && faulty * 2 > lines)) {
        draft_replace_joined(draft, pieces);
        return true;
    }
    LIST_FREE(pieces);
    return false;
}

// Two statements on a line are more likely a mistake, which the parser should point out.
static void add_with_breaks(Draft *draft, const DraftLine *line, DraftLines *done) {
    DraftLines pieces = {0};
    bool is_suspect = strlen(line->text) > LONG_LINE || draft->repairs[REPAIR_BREAKS].count
                          ? may_hide_lines(draft, line->text)
                          : !vocabulary_accepts(draft, line->text);
    int mistakes = is_suspect ? structured_breaks_restore(draft, line, &pieces) : 0;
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

// The next line's words are English, or the page shows that the comment did not fit.
static bool continues_comment(Draft *draft, const PageLayout *page, const DraftLine *line) {
    const char *rest = skip_blanks(line->text);
    bool is_sound = vocabulary_accepts(draft, rest),
         was_full = wraps_had_no_room(page->width, line);
    if (was_full && (page->wraps_words || wraps_cut_before(page, line)))
        return !is_sound || (!is_comment(rest) && vocabulary_count_unknown(draft, rest));
    if (is_sound || strpbrk(rest, "=\"$<>[:") || looks_like_call(rest))
        return false;
    return count_words(rest) > 2 || strlen(line[-1].text) >= SHORTEST_WRAPPED_COMMENT;
}

// Of two lines that are valid apart, but were hardly written so.
static bool belong_together(Draft *draft, const char *start, const char *rest) {
    const char *tail = tail_of(draft, start);
    if (STARTS_WITH(skip_blanks(start), KEYWORD_IF) && STARTS_WITH(rest, KEYWORD_ELSE))
        return count_words(rest) > 1;
    return starts_with_word(tail, "THEN|ELSE|:") ||
           (*tail == ',' && vocabulary_calls_function(draft, rest));
}

// The two lines as one, if that is valid and they are not both so on their own.
static const char *joined_statement(Draft *draft, const PageLayout *page, const char *start,
                                    const DraftLine *line) {
    const char *rest = skip_blanks(line->text);
    bool is_cut = wraps_cut_before(page, line), is_whole = vocabulary_accepts(draft, start);
    bool is_wrapped = is_cut || (page->wraps_words && wraps_had_no_room(page->width, line));
    bool stands_alone = vocabulary_accepts(draft, rest) ||
                        (!is_wrapped && looks_like_call(rest) && *tail_of(draft, start) != ',');
    if (is_whole && stands_alone && !(is_wrapped && belong_together(draft, start, rest)))
        return NULL;
    const char *text = wraps_join_texts(draft, start, is_cut ? line->text : rest, !is_cut);
    if (vocabulary_accepts(draft, text))
        return (is_whole || vocabulary_accepts(draft, rest)) &&
                       vocabulary_count_unknown(draft, text)
                   ? NULL
                   : text;
    bool more_may_follow =
        is_wrapped && !is_comment(rest) && (!is_whole || !vocabulary_starts_statement(draft, rest));
    return more_may_follow && !vocabulary_accepts(draft, rest) ? text : NULL;
}

static bool join_rest(Draft *draft, const PageLayout *page, DraftLine *start,
                      const DraftLine *line) {
    size_t length = strlen(start->text);
    if (is_empty(start->text) || is_empty(line->text) || length > LONGEST_JOINED)
        return false;
    const char *text = NULL, *doubt = NULL;
    if (!is_comment(tail_of(draft, start->text))) {
        text = joined_statement(draft, page, start->text, line);
        if (length < NARROWEST_PAGE && !page->wraps_words &&
            vocabulary_accepts(draft, start->text) &&
            isalpha((unsigned char)*skip_blanks(line->text)))
            doubt = "the next line was joined on here, but could be a mistyped statement";
    } else if (continues_comment(draft, page, line)) {
        text = wraps_join_texts(draft, start->text, line->text, !wraps_cut_before(page, line));
        if (!page->wraps_words && !page->cuts_words)
            doubt = "the next line is no statement, and was read as the rest of this comment";
    }
    if (!text)
        return false;
    if (doubt) {
        start->doubt = doubt;
        start->doubt_column = (int)length;
    }
    start->text = text;
    draft_count_repair(draft, REPAIR_WRAP, line, 1);
    return true;
}

static bool starts_line(Draft *draft, const char *text) {
    return is_comment(text) || vocabulary_starts_statement(draft, skip_blanks(text));
}

static void repair_lines(Draft *draft) {
    PageLayout page = wraps_measure(draft, starts_line);
    DraftLines done = {0};
    LIST_EACH (DraftLine, line, draft->lines)
        if (!done.count || !join_rest(draft, &page, &LIST_LAST(done), line))
            add_with_breaks(draft, line, &done);
    draft_replace_lines(draft, done);
}

static int count_faulty(Draft *draft) {
    int faulty = 0;
    LIST_EACH (DraftLine, line, draft->lines)
        faulty += !vocabulary_accepts(draft, line->text);
    return faulty;
}

void structured_repair(Draft *draft) {
    vocabulary_learn(draft);
    comment_out_title(draft);
    int faulty = count_faulty(draft);
    bool may_be_foreign = faulty && !draft->is_forced;
    const char *foreign = may_be_foreign ? foreign_dialect(draft) : NULL;
    bool was_flat = restore_all_breaks(draft, faulty);
    // Lost breaks can imitate another dialect: DO UNTIL, END SUB.
    if (foreign && (!was_flat || count_faulty(draft))) {
        const char *prose = foreign_prose(draft);
        draft->refusal = prose ? prose : foreign;
        return;
    }
    if (!was_flat && (faulty || wraps_longest_line(draft) > LONG_LINE))
        repair_lines(draft);
    typography_repair(draft);
    if (may_be_foreign)
        draft->refusal = foreign_prose(draft);
}
