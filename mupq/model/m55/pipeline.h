/* The Cortex-M55 with code and data in its tightly coupled memories. docs/model-m55.md has the
 * rules. */
#ifndef M55_PIPELINE_H
#define M55_PIPELINE_H

#include <stdbool.h>

#include "state.h"

enum { LR = 14, BRANCH_CYCLES = 2, STORE_TO_MEMORY = 2, LONG_AGO = -9 };

typedef struct {
    int64_t now, ready[32], free[UNITS], stores[2];
    uint8_t source[32]; /* the unit that last wrote each register */
    uint32_t cached_loop;
} pipeline;

static inline pipeline empty_pipeline(void) {
    return (pipeline){.stores = {LONG_AGO, LONG_AGO}};
}

static inline int64_t later(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t earliest_start(const pipeline *p, const op *next) {
    int64_t start = later(p->now, p->free[next->unit]);
    for (uint32_t rest = next->reads; rest; rest &= rest - 1) {
        const int r = __builtin_ctz(rest);
        start =
            later(start, p->ready[r] - (next->kind == VECTOR_STORE && p->source[r] == MULTIPLY));
    }
    if (next->shifted && p->source[__builtin_ctz(next->shifted)] != MEMORY) {
        start = later(start, p->ready[__builtin_ctz(next->shifted)] + 1);
    }
    const int64_t clash = start - STORE_TO_MEMORY;
    return start + (next->kind == VECTOR_LOAD && (p->stores[0] == clash || p->stores[1] == clash));
}

/* The cycles by which this instruction delays the next. */
static inline uint64_t issue(pipeline *p, const op *next, bool taken) {
    if (next->kind == LOOP_END && taken && p->cached_loop == next->address) {
        p->ready[LR] = p->now + 1;
        return 0;
    }
    const int64_t before = p->now, start = earliest_start(p, next);
    if (next->kind == VECTOR_STORE) {
        p->stores[0] = p->stores[1];
        p->stores[1] = start;
    }
    p->free[next->unit] = start + next->busy;
    for (uint32_t rest = next->writes; rest; rest &= rest - 1) {
        p->ready[__builtin_ctz(rest)] = start + next->latency;
        p->source[__builtin_ctz(rest)] = next->unit;
    }
    p->now = start + next->slots + (taken ? BRANCH_CYCLES : 0);
    if (taken || next->kind == LOOP_END) {
        p->cached_loop = taken ? next->address : 0;
    }
    return (uint64_t)(p->now - before);
}

#endif
