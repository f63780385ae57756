#include "tools/compare/verdict.h"

#include "base/unicode.h"
#include "io/devices.h"

enum { SHOWN_LINES = 10, SHOWN_WIDTH = 100 }; // at each end of the output so far

enum { LARGE_PAGE = 1 << 20 }; // not worth a second search for the sake of a hint

typedef enum { MATCHES, DIFFERS, FAILS, IS_ENDLESS, WAITS } Verdict;

// Whether the run printed something that the page contradicts, rather than just too little.
static bool goes_astray(const Trial *trial) {
    return !trial->comparison.matches && !walk_used_up_run(&trial->comparison.agreed);
}

static Verdict verdict_of(const Trial *trial) {
    if (trial->succeeded)
        return MATCHES;
    if (trial->ending == ENDING_TIMEOUT)
        return IS_ENDLESS;
    if (trial->outcome == OUTCOME_NO_INPUT && !goes_astray(trial))
        return WAITS;
    bool failed = trial->outcome == OUTCOME_FAILED || trial->outcome == OUTCOME_MISTAKES ||
                  trial->outcome == OUTCOME_EDITING;
    return failed ? FAILS : DIFFERS;
}

const char *verdict_word(const Trial *trial) {
    static const char *const words[] = {"match", "differs", "fails", "endless", "waits"};
    return words[verdict_of(trial)];
}

static void add_count(Buffer *out, const char *before, int count, const char *noun,
                      const char *after) {
    if (count)
        buffer_format(out, "%s%d %s%s%s", before, count, noun, count > 1 ? "s" : "", after);
}

static int line_of(Text text, int at) {
    return text_count(text_part(text, 0, at), '\n');
}

static void describe_match(const Trial *trial, const Wording *wording, Buffer *out) {
    const Comparison *comparison = &trial->comparison;
    const Walk *agreed = &comparison->agreed;
    const Task *task = trial->task;
    bool is_from_page = !task->recording && !task->input;
    if (agreed->words) {
        add_count(out, "", agreed->words, "word", "");
        add_count(out, " in ", line_of(agreed->run, agreed->run_at) + 1, "line", "");
    } else {
        buffer_add_string(out, "neither has any output");
    }
    if (task->rules.within)
        buffer_format(out, ", found at line %d",
                      wording->style.page_line + line_of(agreed->page, comparison->page_start));
    if (task->rules.partial && (!walk_used_up_run(agreed) || trial->outcome != OUTCOME_ENDED))
        buffer_format(out, ", as far as the %s goes", task->recording ? "sitting" : "page");
    else if (task->rules.within && trial->workspace->runtime->halt == HALT_IDLE)
        buffer_add_string(out, ", up to a wait for a key");
    add_count(out, ", ", trial->typist.lines, "answer",
              is_from_page      ? " taken from the page"
              : task->recording ? " replayed"
                                : "");
    add_count(out, ", ", trial->typist.keys, "key", is_from_page ? " guessed" : "");
    add_count(out, "; ", agreed->close_fractions, "fraction",
              task->rules.digits ? " not the same, but near enough"
                                 : " not the same in the last digit");
    if (comparison->skipped_prompts)
        buffer_add_string(out, "; prompts and marks around the run passed over");
}

static void describe_place(const Trial *trial, const Wording *wording, Buffer *out) {
    const Comparison *comparison = &trial->comparison;
    if (!comparison->differences.count) {
        buffer_add_string(out, "the run prints far more than the page holds");
        return;
    }
    Text page = comparison->agreed.page, run = comparison->agreed.run;
    Difference first = comparison->differences.items[0];
    bool page_ends = text_skip_blanks(page, first.page.start) == page.length;
    bool run_ends = text_skip_blanks(run, first.run.start) == run.length;
    int at = page_ends ? text_trim_end(page, page.length) : first.page.start;
    if (!at && page_ends) {
        buffer_add_string(out, "the page is empty, but the program prints");
        return;
    }
    buffer_format(out, "at line %d, column %d, %s", wording->style.page_line + line_of(page, at),
                  text_count_characters(text_part(page, text_line_start(page, at), at)) + 1,
                  first.run.start == first.run.end && first.page.start == first.page.end
                      ? "the spacing is not the same"
                  : run_ends                           ? "the run has ended but the page goes on"
                  : page_ends                          ? "the page has ended but the run goes on"
                  : first.run.start == first.run.end   ? "the page has more than the run"
                  : first.page.start == first.page.end ? "the run has more than the page"
                                                       : "the run has other words");
}

static void describe_failure(const Trial *trial, Buffer *out) {
    const Workspace *workspace = trial->workspace;
    const Fault *fault = &workspace->runtime->fault;
    Arena arena = {0};
    buffer_add_string(
        out, trial->outcome == OUTCOME_FAILED
                 ? fault_message(&arena, &workspace->program, fault->code, NULL, fault->where)
                 : "the listing has mistakes");
    arena_free(&arena);
}

void verdict_detail(const Trial *trial, const Wording *wording, Buffer *out) {
    switch (verdict_of(trial)) {
    case MATCHES: describe_match(trial, wording, out); break;
    case DIFFERS: describe_place(trial, wording, out); break;
    case FAILS: describe_failure(trial, out); break;
    case IS_ENDLESS:
        buffer_format(out, "stopped at the time limit of %g s (--timeout)", trial->task->timeout);
        break;
    case WAITS:
        buffer_format(out, "the %s has no more %s",
                      trial->task->recording ? "recording"
                      : trial->task->input   ? "input"
                                             : "page",
                      trial->typist.wants_key ? "keys" : "answers");
    }
}

static void print_origin(const Trial *trial, Stream *out) {
    const Comparison *comparison = &trial->comparison;
    Text run = comparison->agreed.run;
    Span span = comparison->differences.items[0].run;
    int at = text_skip_blanks(run, comparison->agreed.run_at);
    at = at > span.start && at < text_word_end(run, span.start) ? at : span.start;
    const Stretch *origin = transcript_origin(&trial->transcript, at);
    if (!origin)
        return;
    const Source *source = &trial->transcript.sources.items[origin->source];
    Line line = source->line;
    Buffer message = {0};
    buffer_format(&message, "line %s%s%s printed %s", source->name, source->sub ? " in sub " : "",
                  source->sub ? source->sub : "",
                  at == run.length        ? "the last of the output"
                  : span.start < span.end ? "the first word that differs"
                                          : "what the run has at that place");
    Listing listing = {source->file, NULL, &trial->workspace->codepage, {&line, 1, 1}};
    stream_print(out, "\n");
    listing_describe(&listing,
                     &(Diagnostic){SEVERITY_NOTE, {0, origin->column}, .message = message.bytes},
                     &out->unsent);
    buffer_free(&message);
}

static bool would_match(const Trial *trial, Rules rules) {
    const Task *task = trial->task;
    if (trial->comparison.matches || task->recording || trial->outcome != OUTCOME_ENDED ||
        task->page.length >= LARGE_PAGE)
        return false;
    Comparison other = compare_texts(trial->comparison.agreed.run, task->page, &rules);
    comparison_free(&other);
    return other.matches && other.agreed.words;
}

static void print_hints(const Trial *trial, Stream *out) {
    const Task *task = trial->task;
    const Comparison *comparison = &trial->comparison;
    const Runtime *runtime = trial->workspace->runtime;
    int at = text_skip_blanks(comparison->agreed.run, comparison->agreed.run_at);
    if (!task->recording && runtime->used_rnd_or_clock && at >= trial->transcript.certain &&
        !comparison->matches)
        stream_print(
            out,
            "note: the program read RND or the clock before that point, and the page's machine "
            "drew other numbers\n");
    if (comparison->page_is_covered && comparison->agreed.words && !task->rules.partial)
        stream_print(out, "note: all that the page shows was printed; --partial accepts a run that "
                          "stops early\n");
    Rules wider = task->rules, caseless = task->rules;
    wider.within = caseless.ignores_case = true;
    if (!task->rules.within && would_match(trial, wider))
        stream_print(out,
                     "note: the whole run is on the page; --within allows other text around it\n");
    if (!task->rules.ignores_case && would_match(trial, caseless))
        stream_print(out, "note: only the letter case differs; --ignore-case allows that\n");
    const Typist *typist = &trial->typist;
    if (!task->input && !task->recording && typist->first_wait && typist->first_wait - 1 <= at &&
        !comparison->page_is_covered)
        stream_print(
            out,
            "note: the program asked for keys, which a page does not show; --input gives them\n");
    const char *printout = devices_printout(runtime->devices);
    if (printout)
        stream_print(out, "note: what LPRINT printed is not compared; it is in %s\n", printout);
}

static void print_output(const Trial *trial, Stream *out) {
    Text run = text_of(&trial->transcript.text);
    run.length = text_trim_end(run, run.length);
    int lines = run.length ? line_of(run, run.length) + 1 : 0;
    stream_print(out, "%s\n",
                 !lines                         ? "It had printed nothing."
                 : trial->transcript.overflowed ? "The first part of the output so far:"
                                                : "The output so far:");
    for (int at = 0, number = 0; number < lines; number++, at = text_line_end(run, at) + 1) {
        int end = text_line_end(run, at), shown = at;
        for (int width = 0; shown < end && width < SHOWN_WIDTH;)
            width += (text_byte(run, ++shown) & 0xc0) != 0x80;
        if (number < SHOWN_LINES || number >= lines - SHOWN_LINES)
            stream_print(out, "  %.*s%s\n", shown - at, run.bytes + at, shown < end ? " ..." : "");
        else if (number == SHOWN_LINES)
            stream_print(out, "  (%d lines left out)\n", lines - 2 * SHOWN_LINES);
    }
}

static void print_bad_ending(const Trial *trial, Verdict verdict, Stream *out) {
    Workspace *workspace = trial->workspace;
    if (verdict == IS_ENDLESS)
        listing_describe(&workspace->program.source,
                         &(Diagnostic){SEVERITY_NOTE, machine_origin(&workspace->machine).where,
                                       .message = "it was still running here"},
                         &out->unsent);
    else
        workspace_report(workspace, trial->outcome);
    print_output(trial, out);
}

void verdict_print(const Trial *trial, const Wording *wording, Stream *out) {
    static const char *const verbs[] = {"matches", "differs from", "failed", "did not end",
                                        "is left waiting"};
    Verdict verdict = verdict_of(trial);
    Buffer text = {0}, program = {0}, page = {0};
    utf8_add_plain(&program, wording->program);
    utf8_add_plain(&page, wording->page);
    verdict_detail(trial, wording, &text);
    if (verdict == MATCHES || verdict == DIFFERS)
        stream_print(out, "%s %s %s: %s\n", program.bytes, verbs[verdict], page.bytes, text.bytes);
    else
        stream_print(out, "%s %s: %s\n", program.bytes, verbs[verdict], text.bytes);
    if (verdict != MATCHES && verdict != DIFFERS)
        print_bad_ending(trial, verdict, out);
    buffer_truncate(&text, 0);
    if (verdict != MATCHES && verdict != DIFFERS && goes_astray(trial)) {
        buffer_format(&text, "That differs from %s: ", page.bytes);
        describe_place(trial, wording, &text);
        buffer_add_byte(&text, '\n');
    }
    if (trial->comparison.differences.count && (verdict == DIFFERS || goes_astray(trial))) {
        comparison_show(&trial->comparison, wording->style, &text);
        stream_print(out, "%s", text.bytes);
        print_origin(trial, out);
    } else if (verdict != MATCHES && trial->comparison.agreed.words) {
        stream_print(out, "That much agrees with %s.\n", page.bytes);
    }
    if (verdict != MATCHES)
        print_hints(trial, out);
    stream_flush(out);
    buffer_free(&text);
    buffer_free(&program);
    buffer_free(&page);
}
