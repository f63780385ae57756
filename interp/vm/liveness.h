// Which values may still be read, at each node of a flow graph. The compiler asks this about a
// sub's locals, and the native tier about its registers.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"

typedef struct {
    int from, to;
} Edge;

typedef struct {
    int nodes, words; // of a set
    uint64_t *reads, *writes, *before, *after;
    LIST(Edge) edges; // best added in the order of their origins
} Liveness;

Liveness liveness_new(int nodes, int values);
// Fills `before` and `after` from `reads`, `writes` and the edges.
void liveness_solve(Liveness *liveness);
void liveness_free(Liveness *liveness);

// A node's set within one of the four tables.
static inline uint64_t *set_at(const Liveness *liveness, uint64_t *table, int node) {
    return table + (size_t)node * liveness->words;
}

static inline void set_add(uint64_t *set, int value) {
    set[value / 64] |= (uint64_t)1 << value % 64;
}

static inline bool set_has(const uint64_t *set, int value) {
    return set[value / 64] >> value % 64 & 1;
}

// The least member that is at least `from`, or -1.
int set_next(const uint64_t *set, int words, int from);

#define EACH_BIT(value, set, words) \
    for (int value = set_next(set, words, 0); value >= 0; value = set_next(set, words, value + 1))
