#include "tools/compare/answers.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_ANSWER = 255,
    NARROWEST_PAGE = 32,
    MOST_WORDS = 16,  // of an answer whose line does not show its end
    TELLING = 4,      // characters of the program's text that suggest that output goes on
    UNMISTAKABLE = 12 // and that prove it
};

typedef enum { RANK_SURE, RANK_LIKELY, RANK_POSSIBLE, RANK_LAST, RANK_NONE } Rank;

// How many characters of a string the page shows here, if it shows them all. Blanks do not count.
static int shown_length(const Walk *walk, int at, const char *string, int length) {
    int count = 0;
    for (int i = 0; i < length && (unsigned char)string[i] < 128; i++) {
        if (string[i] == ' ')
            continue;
        at = text_skip_blanks(walk->page, at);
        if (rules_byte(walk->rules, walk->page, at++) !=
            rules_byte(walk->rules, (Text){string, length}, i))
            return 0;
        count++;
    }
    return count;
}

static bool is_compared(const char *line, const char *quote) {
    int before = text_trim_end((Text){line, (int)(quote - line)}, (int)(quote - line));
    if (!before || !strchr("=<>", line[before - 1]))
        return false;
    while (line < quote && strncasecmp(line, "IF", 2))
        line++;
    return line < quote;
}

// The length of the longest of the program's strings that stands here. One that an IF compares
// with is more likely an answer than output.
static int output_at(const Question *question, int at) {
    int longest = text_byte(question->walk.page, at) == '?';
    LIST_EACH (Line, line, question->listing->lines)
        for (const char *quote = line->text; (quote = strchr(quote, '"'));) {
            int length = (int)strcspn(quote + 1, "\"");
            int shown = shown_length(&question->walk, at, quote + 1, length);
            if (shown > longest && !is_compared(line->text, quote))
                longest = shown;
            quote += 1 + length + (quote[1 + length] != '\0');
        }
    return longest;
}

static Text last_line(Text run) {
    int end = text_trim_end(run, run.length);
    return text_part(run, text_line_start(run, end), end);
}

// The place after the prompt if the page shows it here, or else 0.
static int pass_prompt(const Walk *texts, Text prompt, int at) {
    Walk walk = {texts->rules, prompt, texts->page, .words = 0};
    walk = walk_from(&walk, 0, at);
    return walk.words && walk_used_up_run(&walk) ? walk.page_at : 0;
}

bool find_prompt(Walk *walk) {
    Text line = last_line(walk->run);
    // The line may hold the very numbers that differ, so its end alone will do.
    int tail = line.length;
    while (tail > 0 && !isdigit(text_byte(line, tail - 1)))
        tail--;
    Text prompt = tail < line.length ? text_part(line, tail, line.length) : line;
    for (int at = walk->page_at; at < walk->page.length; at++) {
        int end = text_is_blank(walk->page, at) ? 0 : pass_prompt(walk, prompt, at);
        if (end) {
            walk->run_at = text_trim_end(walk->run, walk->run.length);
            walk->page_at = end;
            return true;
        }
    }
    return false;
}

// The blanks and line breaks that the program printed are no part of the answer.
static int answer_start(const Walk *walk) {
    int at = walk->page_at;
    for (int i = walk->run_at; i < walk->run.length; i++) {
        int visible = text_skip_blanks(walk->page, at);
        int line_end = text_line_end(text_part(walk->page, 0, visible), at);
        if (walk->run.bytes[i] == '\n')
            at = line_end < visible ? line_end + 1 : at;
        else
            at += at < line_end;
    }
    while (!walk->rules->exact && text_is_blank(walk->page, at) && at < walk->page.length &&
           walk->page.bytes[at] != '\n')
        at++;
    return at;
}

static bool suits_variables(const Question *question, Text answer) {
    if (!question->fields || text_count(answer, '"'))
        return true;
    for (int at = 0; question->is_numeric && at < answer.length; at++) {
        bool is_exponent = isdigit(text_byte(answer, at - 1)) && at + 1 < answer.length &&
                           strchr("EeDd", answer.bytes[at]);
        if (!text_is_blank(answer, at) && !is_exponent &&
            !strchr("0123456789.,+-", answer.bytes[at]))
            return false;
    }
    return text_count(answer, ',') + 1 == question->fields &&
           !(question->is_numeric && text_byte(answer, answer.length - 1) == ',');
}

// What is known of the text between the start of an answer and a place where it may end.
typedef struct {
    Span span;
    int words, breaks;
    bool is_below;     // it starts on the line below the prompt
    bool holds_output; // it must be more than an answer, unless its line says otherwise
    int output;        // that follows; see output_at
} Reading;

// Before the run's first line break, only a line too short to have been wrapped can tell.
static bool keeps_lines(const Walk *walk, int at) {
    if (walk->rules->exact || walk->lost_breaks || walk->kept_breaks)
        return walk->rules->exact || !walk->lost_breaks;
    int end = text_line_end(walk->page, at);
    return text_skip_blanks(walk->page, end) < walk->page.length &&
           end - text_line_start(walk->page, at) < NARROWEST_PAGE;
}

static Rank rank_of(const Question *question, const Reading *reading) {
    const Walk *walk = &question->walk;
    Text page = walk->page, answer = text_part(page, reading->span.start, reading->span.end);
    int end = reading->span.end, next = text_skip_blanks(page, end);
    bool ends_page = end >= question->body_end;
    bool ends_line = next == page.length || text_count(text_part(page, end, next), '\n');
    bool has_lines = keeps_lines(walk, reading->span.start);
    bool is_refused = text_byte(page, next) == '?' && !text_is_blank(page, next + 1); // ?Redo
    bool suits = suits_variables(question, answer) || is_refused;
    if (ends_line && has_lines && !reading->breaks && !reading->is_below)
        return suits && !reading->holds_output ? RANK_SURE : RANK_POSSIBLE;
    // Taking the rest of the page for an answer would hide every difference in it.
    if (ends_page && walk->rules->partial && reading->words > 1 &&
        reading->words > question->fields)
        return RANK_NONE;
    if (!suits || reading->holds_output || (reading->words > MOST_WORDS && !ends_line) ||
        (reading->breaks && has_lines && reading->words > 1))
        return RANK_NONE;
    if (!answer.length)
        return reading->output >= TELLING || ends_line || ends_page ? RANK_LIKELY : RANK_LAST;
    if (!text_is_blank(page, end) && !reading->output)
        return isdigit(text_byte(page, end - 1)) != isdigit(text_byte(page, end)) ? RANK_LAST
                                                                                  : RANK_NONE;
    if (!text_is_blank(page, end))
        return reading->output >= TELLING ? RANK_POSSIBLE : RANK_LAST;
    return reading->output || ends_line || ends_page || question->is_numeric ? RANK_LIKELY
                                                                             : RANK_POSSIBLE;
}

void find_answers(const Question *question, Spans *answers) {
    const Walk *walk = &question->walk;
    Text page = walk->page, prompt = last_line(walk->run);
    int start = answer_start(walk), first_visible = text_skip_blanks(page, start);
    Spans ranked[RANK_NONE + 1] = {0};
    Reading reading = {.span = {start, start}};
    for (int end = start; end - first_visible <= LONGEST_ANSWER;) {
        int next = text_skip_blanks(page, end);
        reading.span.end = end;
        reading.output = output_at(question, next);
        Rank rank = rank_of(question, &reading);
        LIST_PUSH(ranked[rank], reading.span);
        bool breaks = text_count(text_part(page, end, next), '\n');
        if (next == page.length || (reading.holds_output && (breaks || walk->lost_breaks)))
            break;
        if (end == start && breaks)
            reading = (Reading){.span.start = next, .is_below = true, .output = reading.output};
        reading.breaks += breaks && end > start;
        reading.holds_output |=
            reading.output >= UNMISTAKABLE ||
            (end > start && next > end &&
             (text_byte(page, end - 1) == '?' || pass_prompt(walk, prompt, next)));
        reading.words += end == start || next > end;
        for (end = next + 1; (text_byte(page, end) & 0xc0) == 0x80 ||
                             (isdigit(text_byte(page, end - 1)) && isdigit(text_byte(page, end)));)
            end++;
    }
    for (Rank rank = 0; rank <= RANK_NONE; rank++) {
        for (int i = 0; rank < RANK_NONE && i < ranked[rank].count; i++)
            LIST_PUSH(*answers, ranked[rank].items[i]);
        LIST_FREE(ranked[rank]);
    }
    if (!answers->count)
        LIST_PUSH(*answers, (Span){first_visible, text_word_end(page, first_visible)});
}
