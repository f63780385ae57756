// The numbers from one to another, both included. A range is never empty.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double low, high;
} Range;

#define ANY_NUMBER ((Range){-INFINITY, INFINITY})
#define ANY_INTEGER ((Range){INT32_MIN, INT32_MAX})
#define ANY_WIDE ((Range){-0x1p63, 0x1p63})
#define ANY_SHORT ((Range){INT16_MIN, INT16_MAX})

static inline Range exactly(double number) {
    return (Range){number, number};
}

static inline Range up_to_magnitude(double magnitude) {
    return (Range){-magnitude, magnitude};
}

static inline bool is_within(Range inner, Range outer) {
    return inner.low >= outer.low && inner.high <= outer.high;
}

static inline bool overlap(Range one, Range other) {
    return one.low <= other.high && other.low <= one.high;
}

static inline Range hull(Range one, Range other) {
    return (Range){one.low < other.low ? one.low : other.low,
                   one.high > other.high ? one.high : other.high};
}

static inline double nearest_in(Range range, double number) {
    return number < range.low ? range.low : number > range.high ? range.high : number;
}

// What both have in common, or else the limit's nearest end: such code is never run.
static inline Range clipped(Range range, Range limit) {
    return (Range){nearest_in(limit, range.low), nearest_in(limit, range.high)};
}

static inline Range sum_of(Range one, Range other) {
    return (Range){one.low + other.low, one.high + other.high};
}

static inline Range whole_around(Range range) {
    return (Range){floor(range.low), ceil(range.high)};
}
