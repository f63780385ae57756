#include "tools/intake/structured_breaks.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "syntax/parse.h"
#include "tools/intake/typography.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

enum { LONGEST_STATEMENT = 20, LONGEST_TAIL = 200 }; // in words, and in bytes

static const char *next_word(const char *text) {
    while (*text && !is_blank(*text))
        text++;
    return skip_blanks(text);
}

// Whether some of the first words, or all, are a statement that is like code and has no stranger.
static bool starts_with_statement(Draft *draft, const char *start, int least_words) {
    const char *end = start;
    for (int count = 1; *end && count <= LONGEST_STATEMENT; count++) {
        end = next_word(end);
        char *part = copy_text(start, end - start);
        bool is_code = looks_like_code(part) || vocabulary_count_ibasic(part) ||
                       STARTS_WITH(part, KEYWORD_GOSUB);
        bool is_statement = (count >= least_words || !*end) && is_code &&
                            vocabulary_accepts(draft, part) &&
                            !vocabulary_count_unknown(draft, part);
        free(part);
        if (is_statement)
            return true;
    }
    return false;
}

// Comments say `with n = 1 at first` too, but seldom `n = n + 1`, or end with a statement.
static bool is_hidden_statement(Draft *draft, const char *word) {
    return vocabulary_starts_statement(draft, word) &&
           starts_with_statement(
               draft, word, STARTS_WITH(word, KEYWORD_PRINT, KEYWORD_DECLARE, KEYWORD_DEF) ? 2 : 5);
}

// Keywords that are near many an English word are left out, and so are `or` and `prints`.
static bool has_misspelt_keyword(Draft *draft, const char *word) {
    Keyword keyword = word_near(word, FAMILY_IBASIC);
    if (!keyword || is_statement_word(word) ||
        starts_with_word(word, "OR|PRINTS|INPUTS|DECLARES|DECLARED"))
        return false;
    Buffer mended = {0};
    buffer_format(&mended, "%s%.*s", keywords[keyword].text, LONGEST_TAIL, word_end(word));
    bool is_statement = starts_with_statement(draft, mended.bytes, 1);
    buffer_free(&mended);
    return is_statement;
}

static int count_marks_of_code(const char *text) {
    int marks = STARTS_WITH(text, KEYWORD_FOR, KEYWORD_DEF, KEYWORD_DECLARE), quotes = 0;
    for (const char *at = text; *at; at++) {
        marks += strchr("=()[;*+-<>\"", *at) != NULL;
        marks += isdigit((unsigned char)*at) && (at[1] == 'O' || at[1] == 'l');
        quotes += *at == '"';
    }
    return marks + quotes % 2;
}

// What starts as a statement does, and up to the next one has more marks of code than strangers.
static bool is_broken_statement(Draft *draft, const char *word) {
    bool is_opener = STARTS_WITH(word, KEYWORD_PRINT, KEYWORD_FOR, KEYWORD_DEF, KEYWORD_DECLARE,
                                 KEYWORD_IF, KEYWORD_WHILE, KEYWORD_UNTIL);
    if (!is_opener && !(isalpha((unsigned char)*word) && *after_first_word(word) == '='))
        return false;
    const char *end = next_word(word);
    while (*end && !is_statement_word(end) && end - word < LONGEST_TAIL)
        end = next_word(end);
    char *part = copy_text(word, end - word);
    int unknown = vocabulary_count_unknown(draft, part);
    bool is_broken = unknown <= 1 && count_marks_of_code(part) > unknown + !is_opener &&
                     !vocabulary_accepts(draft, part);
    free(part);
    return is_broken;
}

static void doubt(DraftLine *line, const char *place, const char *reason) {
    line->doubt = reason;
    line->doubt_column = (int)(place - line->text);
}

static void doubt_comment(Draft *draft, DraftLine *line) {
    for (const char *word = next_word(line->text); *word && !line->doubt; word = next_word(word))
        if (is_hidden_statement(draft, word))
            doubt(line, word, "this was read as part of a comment, but could be a statement");
        else if (has_misspelt_keyword(draft, word) || (is_broken_statement(draft, word)))
            doubt(line, word,
                  "this was read as part of a comment, but could be a mistyped statement");
}

// The comment is the one that the line was parted from, or NULL.
static void doubt_code(DraftLine *line, bool in_if, const char *comment_before) {
    const char *text = line->text;
    for (const char *word = text; in_if && STARTS_WITH(text, KEYWORD_IF) && *word;
         word = next_word(word))
        if (STARTS_WITH(word, KEYWORD_ELSE))
            doubt(line, word,
                  "this ELSE was given to the IF on its line, but could belong to the block");
    if (!comment_before)
        return;
    bool is_english =
        !text[strspn(text, "abcdefghijklmnopqrstuvwxyz ")] &&
        STARTS_WITH(text, KEYWORD_PRINT, KEYWORD_END, KEYWORD_STOP, KEYWORD_INPUT, KEYWORD_COLOR);
    bool may_be_disabled =
        !comment_before[1] && !STARTS_WITH(text, KEYWORD_DECLARE, KEYWORD_DEF, KEYWORD_DIM,
                                           KEYWORD_CONST, KEYWORD_SUB, KEYWORD_OPENCONSOLE);
    if (is_english || may_be_disabled)
        doubt(line, text,
              "this was read as a statement, but could belong to the comment before it");
}

enum { MOST_WORDS = 128, FEW_WORDS = 8, PARSES_PER_BYTE = 32 };
enum { BEAM_WIDTH = 12, BEAM_MARGIN = 500, FEW_CODE_WORDS = 3, USUAL_WIDTH = 80 };

enum {
    COST_LINE = 5,
    COST_PROSE_WORD = 10,
    COST_CODE_IN_COMMENT = 25,    // a word with = ( $ or a quote
    COST_MORE_CODE = 12,          // for each of the first few such words before it
    COST_KEYWORD_IN_COMMENT = 70, // one like ENDIF, which is no English
    COST_UNKNOWN_NAME = 40,
    COST_EMPTY_COMMENT = 80, // but for one that closes a run of comments
    COST_DANGLING = 55,      // a comment that ends with a word such as `the`
    COST_UNREACHABLE = 15,   // a statement after END or RETURN
    COST_UNBALANCED = 150,   // for each block
    COST_MISTAKE = 120,
    COST_WORD_OF_MISTAKE = 45,
};

typedef enum { PIECE_CODE, PIECE_COMMENT, PIECE_MISTAKE } PieceKind;

typedef struct {
    int start, previous;
    PieceKind kind;
    bool in_if;
} Piece;

typedef struct {
    int cost, depth;
    uint64_t ifs;   // a bit for each open block, the innermost lowest: whether it is an IF
    bool has_left;  // the last statement was one like END
    int code_words; // in the last piece, if that is a comment
    Piece piece;    // the last one; only a comment or a mistake can go on
} Reading;

typedef struct {
    Reading readings[BEAM_WIDTH];
    int count;
} Beam;

typedef struct {
    int start, end;
    bool starts_line; // the break before it was not lost
} Word;

typedef struct {
    Draft *draft;
    const char *text;
    LIST(Word) words;
    LIST(Piece) finished;
    Beam beams[MOST_WORDS + 1]; // a ring, by the index of the next word
    Buffer part;
    size_t parsed; // bytes, so far
} Search;

static Beam *beam_at(Search *search, int index) {
    return &search->beams[index % COUNT_OF(search->beams)];
}

static void offer(Search *search, int index, Reading reading) {
    Beam *beam = beam_at(search, index);
    Reading *rival = beam->count < BEAM_WIDTH ? NULL : beam->readings;
    for (Reading *other = beam->readings; other < beam->readings + beam->count; other++) {
        if (other->piece.kind == reading.piece.kind && other->depth == reading.depth &&
            other->ifs == reading.ifs && other->has_left == reading.has_left) {
            rival = other;
            break;
        }
        if (rival && other->cost > rival->cost)
            rival = other;
    }
    if (!rival)
        beam->readings[beam->count++] = reading;
    else if (reading.cost < rival->cost)
        *rival = reading;
}

static const char *word_at(const Search *search, int index) {
    return search->text + search->words.items[index].start;
}

static const char *words_between(Search *search, int first, int last) {
    const Word *words = search->words.items;
    buffer_truncate(&search->part, 0);
    buffer_add(&search->part, word_at(search, first), words[last].end - words[first].start);
    return buffer_string(&search->part);
}

static bool opens_comment(const Search *search, int index) {
    const char *word = word_at(search, index);
    return typography_matches(search->draft, *word, '\'') || STARTS_WITH(word, KEYWORD_REM);
}

// What it costs for a comment to end before this word.
static int cost_of_ending(Search *search, const Reading *reading, int index) {
    if (reading->piece.kind != PIECE_COMMENT || search->words.items[index].starts_line)
        return 0;
    const char *last = words_between(search, index - 1, index - 1);
    bool is_bare =
        reading->piece.start == index - 1 && (!last[1] || STARTS_WITH(last, KEYWORD_REM));
    if (is_bare && search->finished.items[reading->piece.previous].kind != PIECE_COMMENT)
        return COST_EMPTY_COMMENT;
    last += *last == '\'' && last[1];
    bool dangles =
        starts_with_word(last, "a|an|the|to|and|or|we|you|will|then|if|when|where|whether|"
                               "of|at|with|each|its|must|can|that|set|sets|so|until|while|"
                               "as|because|since|means|unless|for") &&
        isalpha((unsigned char)last[strlen(last) - 1]);
    return dangles || last[strlen(last) - 1] == ',' || (!last[1] && strchr("+-*/=<>", *last))
               ? COST_DANGLING
               : 0;
}

static Reading begin(Reading reading, int finished, PieceKind kind, int index, int cost) {
    reading.piece = (Piece){index, finished, kind, reading.depth && reading.ifs & 1};
    reading.cost += cost;
    reading.code_words = 0;
    return reading;
}

static Reading follow_blocks(Reading reading, const char *line, LineShape shape) {
    if (shape.starts_sub || shape.ends_sub) {
        reading.cost += COST_UNBALANCED * reading.depth;
        reading.depth = 0;
        reading.ifs = 0;
    }
    bool is_if = STARTS_WITH(line, KEYWORD_IF, KEYWORD_ELSE, KEYWORD_ELSEIF, KEYWORD_ENDIF);
    for (int i = 0; i < shape.closes; i++) {
        bool is_mismatch = reading.depth && !i && is_if != (reading.ifs & 1);
        reading.cost += is_mismatch || !reading.depth ? COST_UNBALANCED : 0;
        // If it fits the block around, the inner one has lost its end, which is paid for only once.
        if (is_mismatch && reading.depth > 1 && is_if == (reading.ifs >> 1 & 1)) {
            reading.depth--;
            reading.ifs >>= 1;
        }
        reading.depth -= reading.depth > 0;
        reading.ifs >>= 1;
    }
    for (int i = 0; i < shape.opens; i++, reading.depth++)
        reading.ifs = reading.ifs << 1 | (is_if && !i);
    return reading;
}

// The x of `then x = 1` is no statement yet.
static bool may_start_assignment(const Search *search, int index) {
    return index + 1 < search->words.count && strchr("=[(", *word_at(search, index + 1));
}

// Offers the words from `first` to `last` as a line. Returns whether a longer one could be valid.
static bool try_line(Search *search, const Beam *from, int finished, int first, int last) {
    Draft *draft = search->draft;
    const char *line = words_between(search, first, last);
    const char *plain = typography_plain(draft, line);
    search->parsed += strlen(line);
    LineShape shape = parse_line_shape(plain, &dialect_ibasic);
    Word word = search->words.items[last];
    if (shape.fault_column >= 0)
        return shape.fault_column + word.end - word.start >= (int)strlen(plain);
    if (!vocabulary_knows_statements(draft, plain))
        return may_start_assignment(search, last);
    int cost = COST_LINE + COST_UNKNOWN_NAME * vocabulary_count_unknown(draft, line);
    if (last > first && STARTS_WITH(line, KEYWORD_ELSE))
        cost += 2 * COST_LINE; // valid, but seldom written so
    bool exits = first_keyword(line, FAMILY_IBASIC, IS_FINAL);
    bool is_reached = shape.closes || STARTS_WITH(line, KEYWORD_SUB, KEYWORD_ENDSUB, KEYWORD_LABEL,
                                                  KEYWORD_END, KEYWORD_CLOSECONSOLE);
    for (int i = 0; i < from->count; i++) {
        Reading reading = from->readings[i];
        int more = reading.has_left && !is_reached ? COST_UNREACHABLE : 0;
        reading = begin(reading, finished + i, PIECE_CODE, first, cost + more);
        reading.has_left = exits;
        offer(search, last + 1, follow_blocks(reading, line, shape));
    }
    return true;
}

static void try_lines(Search *search, const Beam *from, int finished, int first) {
    // Text that is valid wherever it is cut, like a = a = a, must not take much longer than a
    // listing.
    bool is_costly =
        search->parsed / PARSES_PER_BYTE > (size_t)search->words.items[first].start + 10000;
    int end = first + (is_costly ? FEW_WORDS : MOST_WORDS);
    bool in_string = false;
    for (int last = first; last < search->words.count && last < end; last++) {
        Word word = search->words.items[last];
        if ((!in_string && opens_comment(search, last)) || (last > first && word.starts_line))
            return;
        for (int at = word.start; at < word.end; at++)
            in_string ^= typography_matches(search->draft, search->text[at], '"');
        bool goes_on = search->text[word.end - 1] == ':' && last + 1 < search->words.count &&
                       !opens_comment(search, last + 1) &&
                       !search->words.items[last + 1].starts_line;
        if (!in_string && !goes_on && !try_line(search, from, finished, first, last))
            return;
    }
}

// Takes the readings that have come as far as a word, without those that are far behind.
static Beam take_beam(Search *search, int index) {
    Beam *beam = beam_at(search, index), kept = {0};
    int best = beam->readings[0].cost;
    for (int i = 1; i < beam->count; i++)
        best = MIN(beam->readings[i].cost, best);
    for (int i = 0; i < beam->count; i++)
        if (beam->readings[i].cost <= best + BEAM_MARGIN)
            kept.readings[kept.count++] = beam->readings[i];
    beam->count = 0;
    return kept;
}

static void extend_comment(Search *search, Reading *reading, int index) {
    const Word *words = search->words.items;
    const char *word = words_between(search, index, index);
    int cost = COST_PROSE_WORD;
    if (looks_like_code(word)) {
        cost = COST_CODE_IN_COMMENT + COST_MORE_CODE * reading->code_words;
        reading->code_words += reading->code_words < FEW_CODE_WORDS;
    } else if ((vocabulary_count_ibasic(word) &&
                !STARTS_WITH(word, KEYWORD_UNTIL, KEYWORD_DECLARE)) ||
               starts_sub(search->draft, word_at(search, index))) {
        cost = COST_KEYWORD_IN_COMMENT;
    }
    bool is_long = words[index].end - words[reading->piece.start].start > USUAL_WIDTH;
    reading->cost += is_long ? 2 * cost : cost;
}

// A faulty IF or FOR most likely opens its block, so cutting one up must not make up for a lost
// end.
static void offer_mistake(Search *search, Reading reading) {
    int index = reading.piece.start;
    if (STARTS_WITH(word_at(search, index), KEYWORD_IF, KEYWORD_FOR, KEYWORD_WHILE,
                    KEYWORD_SELECT)) {
        offer(search, index + 1,
              follow_blocks(reading, word_at(search, index), (LineShape){.opens = 1}));
        reading.cost += COST_UNKNOWN_NAME;
    }
    offer(search, index + 1, reading);
}

static void read_word(Search *search, int index) {
    Beam from = take_beam(search, index);
    int finished = search->finished.count;
    Word word = search->words.items[index];
    bool is_comment_mark = opens_comment(search, index);
    for (int i = 0; i < from.count; i++) {
        Reading *reading = &from.readings[i], longer = *reading;
        PieceKind kind = reading->piece.kind;
        LIST_PUSH(search->finished, reading->piece);
        if (is_comment_mark) {
            offer(search, index + 1, begin(*reading, finished + i, PIECE_COMMENT, index, 0));
            continue;
        }
        if (kind == PIECE_COMMENT)
            extend_comment(search, &longer, index);
        else
            longer.cost += COST_WORD_OF_MISTAKE;
        if (kind != PIECE_CODE && !word.starts_line)
            offer(search, index + 1, longer);
        reading->cost += cost_of_ending(search, reading, index);
        if (kind != PIECE_MISTAKE || word.starts_line)
            offer_mistake(search,
                          begin(*reading, finished + i, PIECE_MISTAKE, index, COST_MISTAKE));
    }
    if (!is_comment_mark && vocabulary_starts_statement(search->draft, word_at(search, index)))
        try_lines(search, &from, finished, index);
}

static Piece best_last_piece(Search *search) {
    Beam beam = take_beam(search, search->words.count);
    const Reading *best = beam.readings;
    for (Reading *reading = beam.readings; reading < beam.readings + beam.count; reading++) {
        reading->cost += COST_UNBALANCED * reading->depth;
        best = reading->cost < best->cost ? reading : best;
    }
    return best->piece;
}

static int add_pieces(Search *search, const DraftLine *flat, DraftLines *lines) {
    int first_new = lines->count, mistakes = 0, end = search->words.count;
    for (Piece piece = best_last_piece(search); piece.previous >= 0;
         end = piece.start, piece = search->finished.items[piece.previous]) {
        DraftLine line = draft_cut(search->draft, flat, search->words.items[piece.start].start,
                                   search->words.items[end - 1].end);
        Piece before = search->finished.items[piece.previous];
        bool is_after_comment =
            before.kind == PIECE_COMMENT && !search->words.items[piece.start].starts_line;
        if (piece.kind == PIECE_COMMENT)
            doubt_comment(search->draft, &line);
        else
            doubt_code(&line, piece.in_if,
                       is_after_comment ? words_between(search, before.start, piece.start - 1)
                                        : NULL);
        mistakes += piece.kind == PIECE_MISTAKE;
        LIST_PUSH(*lines, line);
    }
    for (int low = first_new, high = lines->count - 1; low < high; low++, high--) {
        DraftLine line = lines->items[low];
        lines->items[low] = lines->items[high];
        lines->items[high] = line;
    }
    return mistakes;
}

int structured_breaks_restore(Draft *draft, const DraftLine *flat, DraftLines *pieces) {
    Search *search = allocate(1, sizeof *search);
    search->draft = draft;
    search->text = flat->text;
    for (const char *at = skip_blanks(flat->text); *at; at = skip_blanks(at)) {
        int start = (int)(at - flat->text),
            gap = search->words.count ? LIST_LAST(search->words).end : 0;
        while (*at && !is_blank(*at))
            at++;
        LIST_PUSH(search->words, (Word){start, (int)(at - flat->text),
                                        memchr(flat->text + gap, '\n', start - gap) != NULL});
    }
    offer(search, 0, (Reading){.piece.previous = -1});
    for (int index = 0; index < search->words.count; index++)
        read_word(search, index);
    int mistakes = add_pieces(search, flat, pieces);
    LIST_FREE(search->words);
    LIST_FREE(search->finished);
    buffer_free(&search->part);
    free(search);
    return mistakes;
}
