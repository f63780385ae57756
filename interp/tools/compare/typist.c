// Stands in for the user, with answers and keys from the page, from --input or from a recording.
#include <ctype.h>

#include "base/process.h"
#include "io/devices.h"
#include "tools/compare/answers.h"
#include "tools/compare/trial.h"

// After this many polls with nothing printed, a loop is taken to be waiting even if it counts.
enum { ENDLESS_POLLS = 100000, NO_GUESS = -1 };

// Keys leave no trace on a page. These come after the page's next character, which may be an echo.
static const char likely_keys[] = "\n YN1234567890";

static Question question_of(const Trial *trial) {
    const Devices *devices = trial->workspace->runtime->devices;
    Question question = {trial->walk, trial->body.end, &trial->workspace->listing, 0, false};
    if (devices->input.is_asked && !devices->input.taken) {
        question.fields = devices->input.answers.count;
        question.is_numeric = true;
        LIST_EACH (Answer, answer, devices->input.answers)
            question.is_numeric &= !is_text(answer->type);
    }
    if (question.fields == 1 && !question.is_numeric)
        question.fields = !trial->workspace->listing.dialect->whole_line_input;
    return question;
}

// After a difference the run goes on as well as it can, so that the diff shows what follows.
static bool guess_answer(Trial *trial, Span *answer) {
    if (!find_prompt(&trial->walk))
        return false;
    Question question = question_of(trial);
    Spans answers = {0};
    find_answers(&question, &answers);
    *answer = answers.items[0];
    LIST_FREE(answers);
    trial->walk.page_at = answer->end;
    return true;
}

static bool choose_answer(Trial *trial, Span *answer) {
    const Walk *walk = &trial->walk;
    if (text_skip_blanks(walk->page, walk->page_at) == walk->page.length) {
        bool may_be_enter = !walk->rules->partial && !trial->typist.passed_end;
        trial->typist.passed_end = true;
        return may_be_enter;
    }
    Choice *choice = trial_choose(trial);
    Question question = question_of(trial);
    if (!choice->options.count)
        find_answers(&question, &choice->options);
    *answer = choice->options.items[choice->taken];
    trial->typist.echoed += answer->end - answer->start;
    return true;
}

static ConsoleStatus line_from_page(Trial *trial, Buffer *line) {
    Span answer = {0};
    trial_follow(trial);
    if (trial->ending != ENDING_NATURAL || walk_is_skipping(&trial->walk) ||
        !(trial->is_lost ? guess_answer : choose_answer)(trial, &answer))
        return CONSOLE_NO_INPUT;
    for (int at = answer.start; at < answer.end; at++)
        buffer_add_byte(line,
                        text_is_blank(trial->task->page, at) ? ' ' : trial->task->page.bytes[at]);
    return CONSOLE_OK;
}

// Output that was captured from a pipe has the prompts but not the answers.
static void choose_echo(Trial *trial) {
    trial_follow(trial);
    if (trial->is_lost)
        return;
    Choice *choice = trial_choose(trial);
    while (choice->options.count < 2)
        LIST_PUSH(choice->options, (Span){choice->options.count, 0});
    trial->typist.hides_echo = choice->options.items[choice->taken].start;
}

static ConsoleStatus line_from_input(Trial *trial, Buffer *line) {
    Typist *typist = &trial->typist;
    Text input = text_of(trial->task->input);
    if (typist->input_at == input.length)
        return CONSOLE_NO_INPUT;
    if (!typist->lines)
        choose_echo(trial);
    int end = text_line_end(input, typist->input_at);
    buffer_add(line, input.bytes + typist->input_at, end - typist->input_at);
    typist->input_at = end + (end < input.length);
    typist->is_echoing = typist->hides_echo;
    return CONSOLE_OK;
}

static ConsoleStatus read_line(void *context, Buffer *line) {
    Trial *trial = context;
    ConsoleStatus status = trial->task->recording ? player_read_line(&trial->typist.player, line)
                           : trial->task->input   ? line_from_input(trial, line)
                                                  : line_from_page(trial, line);
    trial->typist.lines += status == CONSOLE_OK;
    trial->typist.wants_key = false;
    return status;
}

static void end_echo(void *context, const char *text, size_t length) {
    (void)text, (void)length;
    ((Trial *)context)->typist.is_echoing = false;
}

// An extended key is a NUL and its scan code.
static ConsoleStatus key_from_input(Trial *trial, Buffer *key) {
    Text input = text_of(trial->task->input);
    int start = trial->typist.input_at, end = start + 1;
    if (start == input.length)
        return CONSOLE_NO_INPUT;
    end += !input.bytes[start] && end < input.length;
    while ((text_byte(input, end) & 0xc0) == 0x80)
        end++;
    buffer_add(key, input.bytes + start, end - start);
    trial->typist.input_at = end;
    return CONSOLE_OK;
}

// Guess 0 is the page's next character, and the others are the likely keys.
static int choose_first_guess(Trial *trial, bool is_idle) {
    if (trial->is_lost)
        return 1;
    Choice *choice = trial_choose(trial);
    if (!choice->options.count) {
        for (int guess = 1; guess <= (int)sizeof likely_keys; guess++)
            LIST_PUSH(choice->options, (Span){guess % (int)sizeof likely_keys, 0});
        if (!is_idle)
            LIST_PUSH(choice->options, (Span){NO_GUESS, 0});
    }
    return choice->options.items[choice->taken].start;
}

// A key is pressed only for a program that waits, and only if the page goes on. If the program
// ignores it, the next guess follows.
static ConsoleStatus key_from_page(Trial *trial, Buffer *key) {
    Typist *typist = &trial->typist;
    const Walk *walk = &trial->walk;
    if (!typist->first_wait)
        typist->first_wait = (int)trial->transcript.text.length + 1;
    if (typist->wait_start != (int)trial->transcript.text.length) {
        typist->wait_start = (int)trial->transcript.text.length;
        typist->polls = typist->guesses = typist->first_guess = 0;
    }
    if (typist->first_guess == NO_GUESS || typist->guesses == (int)sizeof likely_keys)
        return CONSOLE_NO_INPUT;
    bool is_idle = runtime_is_idle(trial->workspace->runtime);
    if (!is_idle && (walk->rules->within || ++typist->polls < ENDLESS_POLLS))
        return CONSOLE_OK;
    typist->polls = 0;
    trial_follow(trial);
    bool has_more = walk->page_at < trial->body.end && trial->ending == ENDING_NATURAL &&
                    (!trial->is_lost || walk->run.length < walk->page.length);
    if (!typist->guesses)
        typist->first_guess = has_more ? choose_first_guess(trial, is_idle) : NO_GUESS;
    if (typist->first_guess == NO_GUESS)
        return CONSOLE_NO_INPUT;
    int guess = (typist->first_guess + typist->guesses++) % (int)sizeof likely_keys;
    int next = text_byte(walk->page, text_skip_blanks(walk->page, walk->page_at));
    buffer_add_byte(key, guess ? likely_keys[guess - 1] : isgraph(next) ? next : ' ');
    return CONSOLE_OK;
}

static ConsoleStatus read_key(void *context, Buffer *key) {
    Trial *trial = context;
    ConsoleStatus status = trial->task->recording ? player_read_key(&trial->typist.player, key)
                           : trial->task->input   ? key_from_input(trial, key)
                                                  : key_from_page(trial, key);
    trial->typist.keys += key->length > 0;
    trial->typist.wants_key = true;
    // INPUT$ asks again and again until it has a key, and would never see the time limit.
    bool must_attend = status == CONSOLE_OK && !key->length && pending_signal;
    return must_attend ? host_attend(trial->workspace->host) : status;
}

void typist_attach(Trial *trial) {
    Host *host = trial->workspace->host;
    host->script = (Script){trial, read_line, read_key, trial->task->recording};
    LIST_PUSH(host->console->views, (View){trial, .typed = end_echo});
    trial->typist.player.recording = trial->task->recording;
    if (trial->task->recording)
        player_attach(&trial->typist.player, trial->workspace->runtime);
}
