#include "pc/clock.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <string.h>
#include <time.h>

#include "base/process.h"
#include "runtime/builtins.h"
#include "runtime/string.h"

// Times are in hundredths of a second, as DOS kept them.
enum { SECOND = 100, DAY = 24 * 60 * 60 * SECOND, READING_STEP = SECOND / 20 };
enum { DAYS_TO_1970 = 719469 }; // from the last of February in the year 0

struct Clock {
    bool repeatable;
    bool is_set;    // the real clock waits for its first use, since time zones are slow to load
    int64_t origin; // the local time, from 1970, when no time had elapsed
    double skipped;
    uint64_t readings;
    ClockObserver observer;
};

// Reads up to `limit` numbers parted by separators. Returns how many, or 0 if there is more to it.
static int read_fields(const char *text, const char *separators, int *fields, int limit) {
    for (int count = 0; count < limit; text++) {
        text += strspn(text, " ");
        if (!isdigit((unsigned char)*text))
            return 0;
        for (fields[count] = 0; isdigit((unsigned char)*text) && fields[count] < 10000; text++)
            fields[count] = fields[count] * 10 + *text - '0';
        count++;
        if (!text[strspn(text, " ")])
            return count;
        if (!strchr(separators, *text))
            return 0;
    }
    return 0;
}

// Seconds from 1970 to a time that is taken as it stands, without a time zone.
static int64_t seconds_of(const struct tm *time) {
    // Years that start in March have their leap day last.
    int year = time->tm_year + 1900 - (time->tm_mon < 2), month = (time->tm_mon + 10) % 12;
    int64_t days = year * 365 + year / 4 - year / 100 + year / 400 + (month * 153 + 2) / 5;
    days += time->tm_mday - DAYS_TO_1970;
    return ((days * 24 + time->tm_hour) * 60 + time->tm_min) * 60 + time->tm_sec;
}

// The start of a day, or -1 if there is no such day.
static int64_t midnight_of(int year, int month, int day) {
    struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    time_t seconds = (time_t)seconds_of(&date);
    gmtime_r(&seconds, &date);
    bool exists = year >= 1970 && year <= 9999 && date.tm_mon == month - 1 && date.tm_mday == day;
    return exists ? (int64_t)seconds * SECOND : -1;
}

// From hours, minutes and seconds; -1 if they are out of range.
static int64_t time_of_day(const int *fields) {
    bool exists = fields[0] < 24 && fields[1] < 60 && fields[2] < 60;
    return exists ? ((fields[0] * 60 + fields[1]) * 60 + fields[2]) * SECOND : -1;
}

static int64_t parse_start(const char *start) {
    int fields[6];
    if (read_fields(start, "- :", fields, COUNT_OF(fields)) != COUNT_OF(fields))
        return -1;
    int64_t day = midnight_of(fields[0], fields[1], fields[2]), time = time_of_day(fields + 3);
    return day < 0 || time < 0 ? -1 : day + time;
}

bool clock_start_is_valid(const char *start) {
    return parse_start(start) >= 0;
}

Clock *clock_new(const char *start) {
    Clock *clock = allocate(1, sizeof *clock);
    if (start)
        *clock = (Clock){.repeatable = true, .is_set = true, .origin = parse_start(start)};
    return clock;
}

bool clock_is_repeatable(const Clock *clock) {
    return clock->repeatable;
}

static int64_t elapsed(const Clock *clock) {
    return clock->repeatable ? (int64_t)clock->readings * READING_STEP
                             : (int64_t)(clock_elapsed(clock) * SECOND);
}

double clock_elapsed(const Clock *clock) {
    return clock->repeatable ? (double)clock->readings * READING_STEP / SECOND
                             : process_seconds() + clock->skipped;
}

double clock_timeline(const Clock *clock) {
    return clock_elapsed(clock) + (clock->repeatable ? clock->skipped : 0);
}

void clock_skip(Clock *clock, double seconds) {
    clock->skipped += seconds;
}

uint64_t clock_readings(const Clock *clock) {
    return clock->readings;
}

void clock_set_observer(Clock *clock, ClockObserver observer) {
    clock->observer = observer;
}

int64_t clock_observe(const Clock *clock, Observable observable, int64_t value) {
    return clock->observer.see ? clock->observer.see(clock->observer.context, observable, value)
                               : value;
}

static void set_time(Clock *clock, int64_t time) {
    clock->origin = time - elapsed(clock);
    clock->is_set = true;
}

static int64_t current_time(Clock *clock) {
    if (!clock->is_set) {
        struct timespec now;
        struct tm local;
        clock_gettime(CLOCK_REALTIME, &now);
        localtime_r(&now.tv_sec, &local);
        set_time(clock, seconds_of(&local) * SECOND + now.tv_nsec / (1000000000 / SECOND));
    }
    return clock->origin + elapsed(clock);
}

static int64_t take_reading(Runtime *runtime) {
    int64_t time = clock_observe(runtime->clock, OBSERVE_CLOCK, current_time(runtime->clock));
    runtime->clock->readings++;
    runtime->used_rnd_or_clock = true;
    runtime->progress++;
    return time;
}

double clock_read_seconds(Runtime *runtime) {
    return (double)(take_reading(runtime) % DAY) / SECOND;
}

static struct tm read_calendar(Runtime *runtime) {
    time_t seconds = (time_t)(take_reading(runtime) / SECOND);
    struct tm parts;
    return *gmtime_r(&seconds, &parts);
}

BUILTIN(time_text) {
    char text[16];
    struct tm now = read_calendar(runtime);
    string_set(runtime, result->string, text, (int)strftime(text, sizeof text, "%H:%M:%S", &now));
}

BUILTIN(date_text) {
    char text[16];
    struct tm now = read_calendar(runtime);
    string_set(runtime, result->string, text, (int)strftime(text, sizeof text, "%m-%d-%Y", &now));
}

// RANDOMIZE sees the last bit. It is cut off as PC-BASIC does, so that a listing draws the same
// numbers in both, and with either clock, since the repeatable one replays what the real one read.
BUILTIN(timer) {
    double seconds = clock_read_seconds(runtime);
    int exponent = 0;
    double kept_bits = floor(ldexp(frexp(seconds, &exponent), FLT_MANT_DIG - 1));
    result->single = (float)ldexp(kept_bits, exponent - FLT_MANT_DIG + 1);
}

BUILTIN(assign_time) {
    char text[64];
    int fields[4] = {0}; // the last is hundredths, which are allowed and dropped
    if (!string_to_c(args[0].string, text, sizeof text) ||
        !read_fields(text, ":.", fields, COUNT_OF(fields)) || time_of_day(fields) < 0)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "TIME$ takes a time of day such as 23:59:30");
    Clock *clock = runtime->clock;
    int64_t now = current_time(clock);
    set_time(clock, now - now % DAY + time_of_day(fields) + (clock->repeatable ? now % SECOND : 0));
}

BUILTIN(assign_date) {
    char text[64];
    int fields[3] = {0};
    bool is_whole = string_to_c(args[0].string, text, sizeof text) &&
                    read_fields(text, "-/", fields, COUNT_OF(fields)) == COUNT_OF(fields);
    int year = fields[2] + (fields[2] < 78 ? 2000 : fields[2] < 100 ? 1900 : 0);
    int64_t day = midnight_of(year, fields[0], fields[1]);
    if (!is_whole || day < 0 || year < 1980 || year > 2099)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL,
                      "DATE$ takes a date from 01-01-1980 to 12-31-2099");
    set_time(runtime->clock, day + current_time(runtime->clock) % DAY);
}

const Builtin clock_builtins[] = {
    {KEYWORD_TIME, FAMILY_SHARED, "s:", time_text},
    {KEYWORD_DATE, FAMILY_SHARED, "s:", date_text},
    {KEYWORD_TIMER, FAMILY_SHARED, "f:", timer},
    {HIDDEN_TIME_SET, FAMILY_SHARED, ":s", assign_time},
    {HIDDEN_DATE_SET, FAMILY_SHARED, ":s", assign_date},
    {0},
};
