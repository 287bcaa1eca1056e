/* The Cortex-M55 with code and data in its tightly coupled memories. `now` is the first cycle in
 * which the next instruction may start. */
#ifndef TRACED_M55_H
#define TRACED_M55_H

#include "op.h"

enum { M55_BRANCH_CYCLES = 2, M55_GATHER_LEAD = 4, M55_STORE_TO_MEMORY = 2 };

static inline int64_t m55_start(const pipeline *p, const op *one) {
    const bool paired = one->size == 2 && p->narrow && (has(one, PAIRS) || has(p->narrow, PAIRS));
    int64_t start = later(p->now - (paired && !has(one, STORE | VECTOR)),
                          p->free[one->unit] - (paired && one->unit == SCALAR));

    start = later(start, later(ready(p, one, READS), ready(p, one, LATE) - 1));
    EACH(r, one, SHIFTED) {
        const result *from = &p->results[*r];
        const int lead = has(one, SHIFTS_EARLY) && !from->loaded;
        start = later(start, from->ready + (has(one, VECTOR) ? M55_GATHER_LEAD : lead));
    }
    const int64_t clash = start - M55_STORE_TO_MEMORY;
    return start + (has(one, LOAD | VECTOR) && (p->stores[0] == clash || p->stores[1] == clash));
}

static inline void m55_issue(pipeline *p, step next) {
    const op *one = next.op;
    if (has(one, LOOP_END) && next.taken && p->looping) {
        p->results[LR].ready = p->now + 1;
        p->narrow = 0;
        return;
    }
    const int64_t start = m55_start(p, one);
    const int extra = !has(one, VECTOR) && is_unaligned(next);
    if (has(one, STORE | VECTOR)) {
        p->stores[0] = p->stores[1];
        p->stores[1] = start;
    }
    p->free[one->unit] = start + one->busy + extra;
    write_results(p, one, start + one->latency + extra, has(one, LOAD));
    p->narrow =
        one->size == 2 && start >= p->now && one->slots + extra == 1 && !next.taken ? one : 0;
    p->now = later(p->now, start + one->slots + extra) + (next.taken ? M55_BRANCH_CYCLES : 0);
    if (next.taken || has(one, LOOP_END)) {
        p->looping = next.taken && has(one, LOOP_END);
    }
}

#endif
