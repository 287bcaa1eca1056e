/* The Cortex-M33 with memory that never waits. `now` is the first cycle in which the next
 * instruction may start. */
#ifndef TRACED_M33_H
#define TRACED_M33_H

#include "op.h"

static inline void m33_issue(pipeline *p, step next) {
    const op *one = next.op;
    int64_t start = later(p->now, later(ready(p, one, SHIFTED), ready(p, one, LATE) - 1));
    int cycles = one->slots + is_unaligned(next);

    EACH(r, one, READS) {
        start = later(start, p->results[*r].ready - (has(one, CHAINS) && !p->results[*r].loaded));
    }
    if (one->size == 2 && p->narrow && has(one, PAIRS) && start == p->now) {
        cycles = next.taken && has(p->narrow, SETS_FLAGS);
    }
    write_results(p, one, start + cycles - 1 + one->latency, has(one, LOAD));
    p->narrow = one->size == 2 && !has(one, PAIRS) && !next.taken ? one : 0;
    p->now = start + cycles + next.taken;
}

#endif
