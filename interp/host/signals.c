#include "host/signals.h"

#include <math.h>
#include <signal.h>
#include <sys/select.h>
#include <sys/time.h>
#include <time.h>

#include "base/memory.h"
#include "base/process.h"

enum { FRAME_MICROSECONDS = 10000 };

static volatile sig_atomic_t last_ending;

void signals_post(int bits) {
    __atomic_fetch_or(&pending_signal, bits, __ATOMIC_RELAXED);
}

int signals_take(void) {
    return __atomic_exchange_n(&pending_signal, 0, __ATOMIC_RELAXED);
}

int signals_last_ending(void) {
    return last_ending;
}

void signals_note(int number) {
    switch (number) {
    case SIGINT: signals_post(SIGNAL_INTERRUPT); break;
    case SIGTSTP: signals_post(SIGNAL_SUSPEND); break;
    case SIGCONT: signals_post(SIGNAL_CONTINUE); break;
    case SIGWINCH: signals_post(SIGNAL_RESIZE); break;
    case SIGVTALRM: signals_post(SIGNAL_FRAME); break;
    default: last_ending = number; signals_post(SIGNAL_END);
    }
}

// Leaves a signal alone that has any other handler: nohup ignores SIGHUP, for one.
static void replace_handler(int number, void (*old)(int), void (*new)(int), int flags) {
    struct sigaction action = {.sa_handler = new, .sa_flags = flags}, before;
    sigemptyset(&action.sa_mask);
    if (!sigaction(number, &action, &before) && before.sa_handler != old)
        sigaction(number, &before, NULL);
}

void signals_catch(void) {
    static const int caught[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,
                                 SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    for (int i = 0; i < COUNT_OF(caught); i++)
        replace_handler(caught[i], SIG_DFL, signals_note, 0);
}

void signals_guard_terminal(bool guard) {
    static const int guarded[] = {SIGTSTP, SIGCONT, SIGWINCH};
    for (int i = 0; i < COUNT_OF(guarded); i++)
        replace_handler(guarded[i], guard ? SIG_DFL : signals_note, guard ? signals_note : SIG_DFL,
                        SA_RESTART);
}

void signals_remind_to_show(void) {
    replace_handler(SIGVTALRM, SIG_DFL, signals_note, SA_RESTART);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = FRAME_MICROSECONDS}, NULL);
}

bool signals_wait(int file, double seconds) {
    fd_set files;
    FD_ZERO(&files);
    if (file >= 0)
        FD_SET(file, &files);
    double bounded = fmin(fmax(seconds, 0), 1e6);
    struct timespec limit = {(time_t)bounded, (long)((bounded - floor(bounded)) * 1e9)};
    // Signals are held back between the test and the wait, so that none slips in unnoticed.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    bool ready = !pending_signal && pselect(file + 1, &files, NULL, NULL, &limit, &before) > 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ready;
}
