#include "base/process.h"

#include <time.h>

volatile sig_atomic_t pending_signal;

double process_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
