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
    COST_JOIN_OF_FULL = 40,   // the next word would not have fitted
    COST_JOIN_AT_MARGIN = 32, // between two indented lines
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
        bool starts = *text && (could_start_line(draft, text, text) ||
                                (draft->dialect->family == FAMILY_QBASIC &&
                                 score_line(draft, text).validity == LINE_VALID));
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
    bool is_at_margin =
        draft->dialect->family == FAMILY_QBASIC && is_blank(*above->text) &&
        !is_blank(*line->text) && line < &LIST_LAST(draft->lines) &&
        skip_blanks(line[1].text) - line[1].text >= skip_blanks(above->text) - above->text;
    place->cost_to_join = place->is_wrapped               ? COST_JOIN_OF_WRAPPED
                          : above + 1 < line              ? COST_JOIN + COST_EMPTY_LINE
                          : is_at_margin                  ? COST_JOIN_AT_MARGIN
                          : had_no_room(page.width, line) ? COST_JOIN_OF_FULL
                                                          : COST_JOIN;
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
    int start = places->count, sure = 0;
    for (const char *at = skip_blanks(text) + 1; cost >= 0 && *at; at++) {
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
        sure +=
            cost == COST_BREAK_OF_SOUND_LINE && number_of(at) % 5 == 0 && starts_like_statement(at);
    }
    // One number that fits may be chance, but several are not.
    for (int i = start; sure > 1 && i < places->count; i++)
        places->items[i].cost_to_break -= COST_BREAK_OF_SOUND_LINE - COST_BREAK;
}

// Valid lines stay as they are, even if they would make more sense as one that a page has wrapped.
static void doubt_break(Draft *draft, DraftLine *line, const Score *above, const Score *own) {
    if (above->last == TOKEN_COMMENT || above->cost + own->cost < COST_BREAK)
        return;
    Score joined =
        score_line(draft, arena_format(&draft->texts, "%s %s", line[-1].text, line->text));
    if (joined.validity == LINE_VALID && joined.cost + COST_BREAK < above->cost + own->cost &&
        own->has_code && joined.meaning != above->meaning + own->meaning)
        line->doubt = MAY_BELONG_ABOVE;
}

void places_doubt_breaks(Draft *draft) {
    for (int i = 1; i < draft->lines.count; i++) {
        DraftLine *line = &draft->lines.items[i];
        if (is_empty(line[-1].text) || !is_word_part(*line->text))
            continue;
        Score above = score_line(draft, line[-1].text), own = score_line(draft, line->text);
        if (above.last == TOKEN_COMMENT && own.is_out_of_style)
            line->doubt = MAY_BELONG_ABOVE;
        else if (number_of(line[-1].text) == NO_NUMBER &&
                 (isdigit((unsigned char)*line->text) ||
                  (above.is_if && line[-1].text[strlen(line[-1].text) - 1] == ':')))
            doubt_break(draft, line, &above, &own);
    }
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
        Score score = draft->is_sound ? (Score){.number = number_of(line->text)}
                                      : score_line(draft, line->text);
        bool is_numbered = draft->dialect->numbered_lines;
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
        if (!is_suspect && !is_numbered && above && above + 1 == line &&
            had_no_room(page.width, line))
            doubt_break(draft, line, &last, &score);
        last = score;
        above = line;
    }
    LIST_PUSH(*places, (Place){0});
    return is_suspect;
}

int places_add_piece(Buffer *text, const Place *place, bool is_tight, bool in_string) {
    const char *piece = place->line->text + place->column, *end = place->line->text + place->end;
    int joint = (int)text->length;
    if (!is_tight) {
        buffer_add_byte(text, ' ');
        piece = in_string && !place->is_wrapped ? piece : skip_blanks(piece);
    }
    buffer_add(text, piece, end - piece);
    return joint;
}
