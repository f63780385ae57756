#include "tools/intake/places.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "tools/intake/numbered.h"
#include "tools/intake/score.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

enum {
    COST_BREAK = 25,
    COST_BREAK_OF_SOUND_LINE = 98,
    COST_BREAK_WITHOUT_BLANK = 36,
    COST_JOIN = 50,
    COST_JOIN_OF_FULL = 40, // the next word would not have fitted
    COST_INDENT = 25,
    COST_JOIN_OF_WRAPPED = 5,
    COST_EMPTY_LINE = 25,
    COST_LOST_BLANK = 20, // or a blank too many
    COST_AGAINST_PAGE = 60,
};
enum { NARROWEST_PAGE = 32, WIDEST_PAGE = 132, LONG_LINE = 160, RARE_DAMAGE = 20 };

typedef struct {
    size_t width;
    bool cuts_words;  // long lines break at that very column, as on a screen
    bool wraps_words; // they break at the last blank before it
} Page;

static bool could_start_line(Draft *draft, const char *text, const char *at) {
    if (draft->dialect->numbered_lines)
        return numbered_candidate(text, at) != NO_NUMBER;
    return (at == text || is_blank(at[-1])) && !is_blank(*at) &&
           (vocabulary_starts_statement(draft, at) || vocabulary_misspelt(draft, at));
}

static bool had_no_room(size_t width, const DraftLine *line) {
    return strlen(line[-1].text) + strcspn(skip_blanks(line->text), " ") >= width;
}

// The longest line gives the width. The evidence is what stands before the lines that start oddly.
static Page measure_page(Draft *draft) {
    size_t width = 0, before = 0;
    int at_edge = 0, short_of_it = 0, wrapped = 0;
    LIST_EACH (DraftLine, line, draft->lines)
        if (strpbrk(skip_blanks(line->text), " \xff"))
            width = MAX(width, strlen(line->text));
    if (width < NARROWEST_PAGE || width > WIDEST_PAGE)
        return (Page){.width = MAX(width, NARROWEST_PAGE)};
    LIST_EACH (DraftLine, line, draft->lines) {
        const char *text = skip_blanks(line->text);
        bool starts = could_start_line(draft, text, text);
        if (before && *text && !starts) {
            *(before == width ? &at_edge : &short_of_it) += 1;
            wrapped += had_no_room(width, line);
        }
        before = at_edge || starts ? strlen(line->text) : 0; // a title is no evidence
    }
    bool is_usual = width == 40 || width == 64 || width == 72 || width == 79 || width == 80;
    bool cuts = at_edge > 2 * short_of_it + !is_usual;
    return (Page){width, cuts, !cuts && wrapped > 1 && wrapped * 2 > at_edge + short_of_it};
}

// The rest of a broken line starts at the margin, where it stands out between indented lines.
static int cost_of_indent(const Draft *draft, const DraftLine *above, const DraftLine *line) {
    if (is_blank(*line->text))
        return COST_INDENT;
    bool stands_out =
        is_blank(*above->text) && line < &LIST_LAST(draft->lines) &&
        skip_blanks(line[1].text) - line[1].text >= skip_blanks(above->text) - above->text;
    return stands_out ? -COST_INDENT : 0;
}

static void price_join(Draft *draft, Page page, Damage damage, const DraftLine *above,
                       Place *place) {
    const DraftLine *line = place->line;
    size_t length = strlen(above->text);
    bool is_flat = damage.lost_breaks * 2 > damage.lines;
    bool is_cut = page.cuts_words && length == page.width && !is_flat;
    // Text that was flattened may have been wrapped again, in letters of different widths.
    place->is_wrapped = is_cut || (above + 1 == line &&
                                   (is_flat ? had_no_room(page.width * 3 / 4, line)
                                            : page.wraps_words && had_no_room(page.width, line)));
    place->cost_to_join = place->is_wrapped               ? COST_JOIN_OF_WRAPPED
                          : above + 1 < line              ? COST_JOIN + COST_EMPTY_LINE
                          : had_no_room(page.width, line) ? COST_JOIN_OF_FULL
                                                          : COST_JOIN;
    if (!draft->dialect->numbered_lines && !place->is_wrapped)
        place->cost_to_join += cost_of_indent(draft, above, line);
    if (isdigit((unsigned char)*line->text) && number_of(line->text) == NO_NUMBER &&
        starts_like_statement(line->text))
        place->cost_to_join += COST_AGAINST_PAGE; // a line whose number is too high
    if (!draft->dialect->numbered_lines && place->is_sound && number_of(above->text) != NO_NUMBER &&
        number_of(line->text) > number_of(above->text))
        place->cost_to_join += 2 * COST_AGAINST_PAGE; // QBasic's lines may have numbers too
    place->is_tight = is_cut || is_blank(above->text[length - 1]) ||
                      (!(place->is_wrapped && page.wraps_words) &&
                       vocabulary_splits_word(draft, above->text, line->text));
    place->cost_of_other_way = place->is_wrapped ? COST_AGAINST_PAGE : COST_LOST_BLANK;
}

// A valid line is searched only if it could hide others, and without numbers that takes a comment.
static int cost_to_break(Draft *draft, Damage damage, const DraftLine *line, const Score *score) {
    bool is_numbered = draft->dialect->numbered_lines, is_sound = score->validity == LINE_VALID;
    bool is_alone = is_sound && damage.lines - damage.lost_breaks <= 1 && draft->lines.count <= 2;
    // A few lost breaks are no reason to search the comments of a long program.
    if (is_sound && !is_numbered && damage.lost_breaks * RARE_DAMAGE < damage.lines)
        return -1;
    if (damage.lost_breaks)
        return (int)(10 * log2((double)damage.lines / damage.lost_breaks)) + 2;
    if (damage.lines)
        return -1;
    if (!is_sound || ((is_numbered || score->last == TOKEN_COMMENT) &&
                      (strlen(line->text) > LONG_LINE * (1U + is_numbered) ||
                       (is_alone && (line == &LIST_LAST(draft->lines) || is_empty(line[1].text)) &&
                        (line == draft->lines.items || is_empty(line[-1].text))))))
        return COST_BREAK;
    return is_numbered ? COST_BREAK_OF_SOUND_LINE : -1;
}

static void add_inner_places(Draft *draft, int cost, Places *places) {
    Place first = LIST_LAST(*places);
    const char *text = first.line->text;
    int own = number_of(text);
    int next = first.line < &LIST_LAST(draft->lines) ? number_of(first.line[1].text) : NO_NUMBER;
    for (const char *at = skip_blanks(text) + 1; cost >= 0 && *at; at++) {
        if (!is_blank(at[-1]) && (!isdigit((unsigned char)*at) || is_word_part(at[-1])))
            continue;
        // What the last word is may show only on the next line.
        bool is_last = is_blank(at[-1]) && is_word_part(*at) && is_empty(word_end(at)) &&
                       (draft->dialect->numbered_lines ? next == NO_NUMBER && number_of(at) > 0
                                                       : isalpha((unsigned char)*at));
        if (!is_last && !could_start_line(draft, text, at))
            continue;
        if (cost == COST_BREAK_OF_SOUND_LINE &&
            (number_of(at) <= own || (next > own && number_of(at) >= next)))
            continue;
        LIST_LAST(*places).end = (int)(at - text);
        LIST_PUSH(*places, (Place){first.line, (int)(at - text), first.end,
                                   cost + (is_blank(at[-1]) ? 0 : COST_BREAK_WITHOUT_BLANK),
                                   .is_tight = true});
    }
}

// Two valid lines get a warning if they are nearly as likely to be one that would run differently.
// Once a stray break has been found, it is enough that nothing speaks against that. Anything could
// be the rest of a comment, so there something must speak for it.
static void doubt_break(Draft *draft, DraftLine *line, int cost_to_join, const Score *above,
                        const Score *own) {
    enum { MARGIN = 15, MARGIN_IF_DAMAGED = 55 };
    bool in_comment = above->last == TOKEN_COMMENT, is_label = own->keyword == KEYWORD_LABEL;
    bool is_amid_comments =
        !above->has_code && line < &LIST_LAST(draft->lines) && is_comment(line[1].text);
    int lead = own->cost - cost_to_join +
               (in_comment ? above->cost_of_sequel / (above->has_code ? 4 : 2) : above->cost);
    lead += draft->repairs[REPAIR_WRAP].count ? MARGIN_IF_DAMAGED : MARGIN;
    lead -= in_comment && !is_amid_comments ? COST_INDENT : 0;
    if (lead <= 0 || line->doubt || !own->has_code || above->validity != LINE_VALID ||
        (is_label ? in_comment && own->words == 1 : above->last == TOKEN_DATA))
        return;
    Score joined =
        score_line(draft, arena_format(&draft->texts, "%s %s", line[-1].text, line->text));
    int opened = above->shape.opens - above->shape.closes + own->shape.opens - own->shape.closes;
    if (joined.validity == LINE_VALID && joined.shape.opens - joined.shape.closes == opened &&
        (in_comment || lead > joined.cost) && joined.meaning != above->meaning + own->meaning)
        line->doubt = MAY_BELONG_ABOVE;
}

void places_doubt_breaks(Draft *draft) {
    Places places = {0};
    places_find(draft, (Damage){.lines = 1}, &places);
    LIST_FREE(places);
}

bool places_find(Draft *draft, Damage damage, Places *places) {
    Page page = measure_page(draft);
    const DraftLine *above = NULL;
    // QBasic comes here only if it is not valid as a whole, or is too short to tell.
    bool is_suspect = draft->dialect->family == FAMILY_QBASIC && draft->lines.count > 2;
    Score last = {.number = NO_NUMBER};
    LIST_EACH (DraftLine, line, draft->lines) {
        if (is_empty(line->text))
            continue;
        bool is_numbered = draft->dialect->numbered_lines;
        Score score = draft->is_sound && is_numbered ? (Score){.number = number_of(line->text)}
                                                     : score_line(draft, line->text);
        Place place = {line, 0, (int)strlen(line->text),
                       .is_sound = score.validity == LINE_VALID &&
                                   (!is_numbered ||
                                    could_start_line(draft, line->text, skip_blanks(line->text)))};
        if (above)
            price_join(draft, page, damage, above, &place);
        LIST_PUSH(*places, place);
        add_inner_places(draft, cost_to_break(draft, damage, line, &score), places);
        is_suspect |= !place.is_sound || LIST_LAST(*places).column ||
                      (is_numbered && score.number <= last.number);
        if (!is_numbered && place.is_sound && above && above + 1 == line &&
            is_word_part(*line->text))
            doubt_break(draft, line, place.cost_to_join, &last, &score);
        last = score;
        above = line;
    }
    LIST_PUSH(*places, (Place){0});
    return is_suspect;
}

int places_add_piece(Buffer *text, const Place *place, bool is_tight, TokenKind last) {
    const char *piece = place->line->text + place->column, *end = place->line->text + place->end;
    int joint = (int)text->length;
    if (last == TOKEN_SYMBOL && !place->column && text->bytes[joint - 1] == '_')
        text->bytes[joint - 1] = ' '; // QBasic's mark for a line that goes on
    if (!is_tight) {
        buffer_add_byte(text, ' ');
        piece = last == TOKEN_STRING && !place->is_wrapped ? piece : skip_blanks(piece);
    }
    buffer_add(text, piece, end - piece);
    return joint;
}
