#include "vm/liveness.h"

#include <stdlib.h>
#include <string.h>

Liveness liveness_new(int nodes, int values) {
    int words = values / 64 + 1;
    size_t size = (size_t)nodes * words;
    uint64_t *tables = allocate(4 * size, sizeof *tables);
    return (Liveness){nodes, words, tables, tables + size, tables + 2 * size, tables + 3 * size,
                      {0}};
}

void liveness_solve(Liveness *liveness) {
    memcpy(liveness->before, liveness->reads,
           (size_t)liveness->nodes * liveness->words * sizeof(uint64_t));
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = liveness->edges.count - 1; i >= 0; i--) {
            Edge edge = liveness->edges.items[i];
            const uint64_t *needed = set_at(liveness, liveness->before, edge.to);
            const uint64_t *writes = set_at(liveness, liveness->writes, edge.from);
            uint64_t *before = set_at(liveness, liveness->before, edge.from);
            uint64_t *after = set_at(liveness, liveness->after, edge.from);
            for (int word = 0; word < liveness->words; word++) {
                changed |= (needed[word] & ~after[word]) != 0;
                after[word] |= needed[word];
                before[word] |= after[word] & ~writes[word];
            }
        }
    }
}

void liveness_free(Liveness *liveness) {
    free(liveness->reads);
    LIST_FREE(liveness->edges);
}

int set_next(const uint64_t *set, int words, int from) {
    for (int word = from / 64; word < words; word++) {
        uint64_t bits = word == from / 64 ? set[word] >> from % 64 << from % 64 : set[word];
        if (bits)
            return word * 64 + __builtin_ctzll(bits);
    }
    return -1;
}
