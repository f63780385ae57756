// The comparer: runs a program against a printed page.
//
// The page shows both what the program printed and what its user typed. A trial runs the program,
// follows its output along the page (walk.h), and takes each answer from the place that it has
// reached (answers.h). Where the page can be read in several ways, the trial notes a choice.
// trial_search backtracks over those choices until a run fits, or else keeps the one that fits
// best.
#pragma once

#include "tools/compare/comparison.h"
#include "tools/compare/recording.h"
#include "tools/compare/transcript.h"

typedef struct {
    Settings settings;
    Rules rules;
    double timeout;
    const Listing *listing;
    Text page;
    // Where answers and keys come from. If both are NULL, that is the page.
    const Buffer *input;
    const Recording *recording;
} Task;

// What a span means depends on what is being chosen: an answer, a key, the start of the run.
typedef struct {
    Spans options;
    int taken;
} Choice;

typedef LIST(Choice) Choices;

typedef enum {
    ENDING_NATURAL, // see the outcome
    ENDING_TIMEOUT,
    ENDING_ENOUGH,    // the rest of the run cannot change the verdict
    ENDING_ABANDONED, // for another reading of the page
} Ending;

typedef struct {
    int lines, keys;    // given so far
    int echoed;         // bytes of the transcript that are answers from the page
    int input_at;       // in Task.input
    bool hides_echo;    // the page does not show the answers of Task.input
    bool is_echoing;    // the console is printing such a hidden answer
    bool passed_end;    // an empty answer was given where the page has ended
    bool wants_key;     // the last request was for one
    int wait_start;     // the transcript's length when the present wait for a key began
    int polls, guesses; // within that wait
    int first_guess;
    int first_wait; // like wait_start, but of the first one, and counted from 1
    Player player;
} Typist;

typedef struct {
    const Task *task;
    Choices *choices; // made again in their order; new ones are added
    int depth;        // how many have been made
    bool is_last;     // it is never abandoned
    Workspace *workspace;
    bool changed_files; // or may have
    Transcript transcript;
    Typist typist;

    Span body;
    Walk walk;      // follows the run as it prints
    bool is_placed; // the walk has a start
    bool is_lost;   // it has met a difference
    int lost_at;    // in the transcript
    int score;      // how much of the run agreed, answers aside

    Outcome outcome;
    Ending ending;
    Comparison comparison;
    bool succeeded; // the texts match, and the run ended well
} Trial;

// The trial that fits the page best.
Trial *trial_search(const Task *task);
void trial_free(Trial *trial);

// Brings the walk up to the end of the transcript.
void trial_follow(Trial *trial);
// The next choice. If its options are empty it is new, and the caller must add some.
Choice *trial_choose(Trial *trial);
// Makes the trial's console take its answers and keys from the task.
void typist_attach(Trial *trial);
