#include "tools/intake/search.h"

#include <ctype.h>

#include "tools/intake/numbered.h"
#include "tools/intake/reading.h"
#include "tools/intake/rebuild.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

enum { BEAM_WIDTH = 10, BEAM_MARGIN = 450, DOUBT_MARGIN = 30, FURTHEST_DOUBT = 30 };
enum { LONGEST_LINE = 300, MOST_PIECES = 40, MOST_JOINS = 12, MOST_FAILURES = 4 };
enum { FIRST_READING = 1 };                                // it has no lines yet
enum { COST_PLACE_IN_MISTAKE = 45, COST_OWN_NUMBER = 40 }; // the second in a line's comment

typedef struct {
    Draft *draft;
    Places places;
    LIST(Reading) readings; // the first is unused, so that 0 means none
    Buffer text;
} Search;

static bool have_same_state(const Reading *a, const Reading *b) {
    return a->number == b->number && a->depth == b->depth && a->blocks == b->blocks &&
           a->stage == b->stage && a->in_sub == b->in_sub && a->in_comment == b->in_comment;
}

// The first place at which two readings differ, or 0 if both go on with a mistake there.
static int parting_of(const Search *search, const Reading *a, const Reading *b) {
    for (int steps = 0; a->previous != b->previous && steps < FURTHEST_DOUBT; steps++) {
        const Reading **later = a->start > b->start ? &a : &b;
        *later = &search->readings.items[(*later)->previous];
    }
    int place = MIN(a->end, b->end);
    if (a->other_way != b->other_way)
        place = MIN(place,
                    MIN(a->other_way ? a->other_way : place, b->other_way ? b->other_way : place));
    return a->is_valid || b->is_valid ? place : 0;
}

static void merge(const Search *search, Reading *kept, Reading other) {
    other.next = kept->next;
    Reading loser = other.cost < kept->cost ? *kept : other;
    if (other.cost < kept->cost)
        *kept = other;
    if (loser.cost - kept->cost < DOUBT_MARGIN && loser.meaning != kept->meaning &&
        loser.garbled <= kept->garbled && have_same_state(kept, &loser)) {
        int place = parting_of(search, kept, &loser);
        if (place && (!kept->doubt || place < kept->doubt))
            kept->doubt = place;
    }
}

static void offer(Search *search, Reading reading) {
    Reading *worst = NULL;
    Place *end = &search->places.items[reading.end];
    end->least_cost = end->beam ? MIN(end->least_cost, reading.cost) : reading.cost;
    int count = 0;
    for (int i = end->beam; i; i = search->readings.items[i].next, count++) {
        Reading *other = &search->readings.items[i];
        if (have_same_state(other, &reading)) {
            merge(search, other, reading);
            return;
        }
        worst = !worst || other->cost > worst->cost ? other : worst;
    }
    if (count == BEAM_WIDTH) {
        merge(search, worst, reading);
        return;
    }
    reading.next = end->beam;
    end->beam = search->readings.count;
    LIST_PUSH(search->readings, reading);
}

// A line on its way: its places, what its joins cost, and how its last try went.
typedef struct {
    int start, end, other_way, cost, cost_if_faulty, joins, failures;
    bool has_overrun;
    Score score;
} Attempt;

static void add_line(Search *search, int previous, const Attempt *line) {
    const Score *score = &line->score;
    const Place *start = &search->places.items[line->start];
    Reading reading = search->readings.items[previous];
    bool is_valid = score->validity == LINE_VALID, was_in_comment = reading.in_comment;
    reading.cost +=
        line->cost + score->cost + score->cost_of_comment + (is_valid ? 0 : line->cost_if_faulty);
    if (score->has_code || score->number != NO_NUMBER)
        reading.cost += reading.cost_of_sequel / (start->column || start->is_wrapped ? 1 : 2);
    reading.start = line->start, reading.end = line->end, reading.other_way = line->other_way;
    reading.previous = previous, reading.doubt = 0, reading.is_valid = is_valid;
    reading.mistakes += !is_valid;
    reading.garbled += score->validity == LINE_GARBLED;
    reading.meaning += score->meaning;
    reading.in_comment = score->last == TOKEN_COMMENT;
    reading.cost_of_sequel = score->cost_of_sequel;
    reading_follow_line(search->draft, start, &reading, score);
    // A typo may hide what its line does to the blocks, which must not be made up for elsewhere.
    bool is_unsure =
        search->draft->dialect->pairing == PAIR_AS_BLOCKS &&
        (score->is_misspelt ||
         (!is_valid && (score->keyword == KEYWORD_END || (was_in_comment && score->shape.opens))));
    for (int change = -is_unsure; change <= is_unsure; change++) {
        Reading next = reading;
        LineShape guess = {.closes = change == -1, .opens = change == 1};
        reading_follow_blocks(&next, is_unsure ? guess : score->shape, score->blocks);
        offer(search, next);
    }
}

static void try_line(Search *search, Attempt *line) {
    Buffer *text = &search->text;
    size_t end = text->length;
    while (search->places.items[line->end].column && is_blank(text->bytes[end - 1]))
        end--;
    char blank = text->bytes[end];
    text->bytes[end] = '\0';
    bool was_valid = line->end > line->start + 1 && line->score.validity == LINE_VALID;
    line->score = score_line(search->draft, text->bytes);
    text->bytes[end] = blank;
    const Place *start = &search->places.items[line->start],
                *last = &search->places.items[line->end - 1];
    // A valid line does not become a faulty one by taking in what could be the next.
    line->has_overrun = line->score.validity != LINE_VALID && (was_valid || line->has_overrun) &&
                        (last->column || last->is_sound);
    line->failures = !line->score.is_hopeless ? 0
                     : line->has_overrun      ? MOST_FAILURES
                                              : line->failures + 1;
    bool is_files_own = !line->joins && !start->column && !last[1].column;
    if (line->has_overrun && line->score.number == NO_NUMBER && !is_files_own)
        return;
    for (int i = start->beam; i; i = search->readings.items[i].next)
        if (search->readings.items[i].cost <= start->least_cost + BEAM_MARGIN)
            add_line(search, i, line);
}

// The rest of a broken line starts at the margin. So an indented line that starts with a word for
// which the listing has no use is a typo of its own.
static bool is_indented_typo(const Draft *draft, const Place *place) {
    const char *word = skip_blanks(place->line->text);
    return !draft->dialect->numbered_lines && !place->is_wrapped && word > place->line->text &&
           isalpha((unsigned char)*word) &&
           !first_keyword(word, draft->dialect->family, HAS_ROLE) &&
           !(vocabulary_uses(draft, word) & (WORD_VALUE | WORD_SUB | WORD_REPEATED));
}

// Offers the lines that start as this one does, and go on with one more piece or several.
static void extend(Search *search, Attempt line, bool is_tight) {
    const Place *places = search->places.items;
    for (;; is_tight = places[line.end].is_tight) {
        const Place *next = &places[line.end + 1];
        places_add_piece(&search->text, &places[line.end++], is_tight, line.score.last);
        bool is_spent = line.failures >= MOST_FAILURES || line.end - line.start > MOST_PIECES ||
                        (search->text.length > LONGEST_LINE && line.end > line.start + 1);
        // However long it is, a line of the file may be right as it stands.
        if (is_spent && places[line.start].column)
            return;
        if (!is_spent || !next->column)
            try_line(search, &line);
        if (next->column) {
            bool is_numbered = line.score.number != NO_NUMBER;
            int step =
                is_numbered ? number_of(next->line->text + next->column) - line.score.number : 1;
            line.cost_if_faulty += step > 0 ? COST_PLACE_IN_MISTAKE : 0;
            line.cost += !step && line.score.last == TOKEN_COMMENT ? COST_OWN_NUMBER : 0;
            continue;
        }
        bool is_stray =
            search->draft->dialect->numbered_lines &&
            (line.score.number == NO_NUMBER ||
             (line.score.validity == LINE_GARBLED && line.score.words > 1 && !next->is_wrapped));
        bool is_lost = line.score.is_hopeless &&
                       ((line.has_overrun && !next[-1].column) || line.joins > MOST_FAILURES);
        if (!next->line || is_stray || is_lost || search->text.length > LONGEST_LINE ||
            line.joins > MOST_JOINS)
            return;
        if (line.score.last != TOKEN_COMMENT && line.score.last != TOKEN_STRING &&
            is_indented_typo(search->draft, next))
            return;
        line.failures = 0;
        line.cost += next->cost_to_join;
        line.joins++;
        bool starts_word = line.score.number == NO_NUMBER &&
                           isalpha((unsigned char)*skip_blanks(next->line->text));
        // DATA takes any text, so it would gladly swallow a statement.
        if (starts_word && line.score.last == TOKEN_DATA && next->is_sound)
            return;
        // Two mistakes must not pass for one.
        line.cost_if_faulty += starts_word && !next->is_wrapped ? COST_UNBALANCED * 2 : 0;
        // Nor may two words pass for a name that was never declared.
        bool invents_name = starts_word && line.score.last == TOKEN_NAME && !next->is_tight &&
                            !search->draft->dialect->typed_by_name;
        if (!line.other_way && line.score.last != TOKEN_COMMENT && !invents_name) {
            size_t length = search->text.length;
            Attempt other = line;
            other.other_way = line.end;
            other.cost += next->cost_of_other_way * (line.score.last == TOKEN_STRING ? 1 : 5);
            extend(search, other, !next->is_tight);
            buffer_truncate(&search->text, length);
        }
    }
}

// Returns the cheapest reading, or 0 if the text is valid as it stands.
static int find_reading(Search *search, Damage damage) {
    search->places.count = 0;
    if (!places_find(search->draft, damage, &search->places) && !damage.lines)
        return 0;
    int end = search->places.count - 1;
    search->readings.count = 0;
    LIST_PUSH(search->readings, (Reading){0});
    offer(search, (Reading){.number = NO_NUMBER});
    for (int place = 0; place < end; place++) {
        const Place *start = &search->places.items[place];
        buffer_truncate(&search->text, 0);
        if (start->beam)
            extend(search, (Attempt){place, place, .cost = start->cost_to_break}, true);
    }
    Reading *all = search->readings.items;
    int best = search->places.items[end].beam;
    for (int i = best; i; i = all[i].next) {
        reading_follow_blocks(&all[i], (LineShape){.starts_sub = true}, 0);
        all[i].number = 0, all[i].stage = AT_HEAD, all[i].in_comment = false;
        if (i != best)
            merge(search, &all[best], all[i]);
    }
    return best;
}

int search_lines(Draft *draft) {
    Search search = {.draft = draft};
    Damage damage = {0};
    int best = find_reading(&search, damage);
    for (int i = best; i > FIRST_READING; i = search.readings.items[i].previous, damage.lines++)
        damage.lost_breaks += search.places.items[search.readings.items[i].start].column > 0;
    // Each lost break is evidence for others, so the text is read again. But a lone one between two
    // statements is likelier a typo, which the parser should point out.
    if (damage.lost_breaks) {
        const Place *first = search.places.items;
        if (damage.lost_breaks == 1 && !draft->dialect->numbered_lines &&
            (damage.lines > 2 || (first->is_sound && !is_comment(first->line->text))))
            damage.lost_breaks = 0;
        best = find_reading(&search, damage);
    }
    int troubles = best ? search.readings.items[best].mistakes : 0;
    for (int i = best; i > FIRST_READING; i = search.readings.items[i].previous) {
        const Reading *reading = &search.readings.items[i];
        search.places.items[reading->start].starts_line = true;
        search.places.items[reading->start].starts_valid_line = reading->is_valid;
        search.places.items[reading->other_way].is_tight ^= reading->other_way > 0;
        search.places.items[reading->doubt].is_doubted |= reading->doubt > 0;
    }
    if (best > FIRST_READING)
        rebuild_lines(draft, &search.places);
    if (draft->repairs[REPAIR_WRAP].count && !damage.lost_breaks && !draft->dialect->numbered_lines)
        places_doubt_breaks(draft);
    LIST_EACH (DraftLine, line, draft->lines)
        troubles += line->doubt != NULL;
    if (damage.lost_breaks * 2 > damage.lines)
        draft->repairs[REPAIR_WRAP].count = 0; // the note on the breaks says it all
    LIST_FREE(search.places);
    LIST_FREE(search.readings);
    buffer_free(&search.text);
    return troubles;
}
