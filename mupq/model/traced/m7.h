/* The Cortex-M7 with data in its tightly coupled memory, and code that never waits. `now` is the
 * cycle in which the last instruction started. One that starts in cycle t reads addresses and
 * shifted operands in t, other operands in t + 1, accumulators in t + 2 and what it stores in
 * t + 3. */
#ifndef TRACED_M7_H
#define TRACED_M7_H

#include "op.h"

enum { BOTH_SLOTS = 1, SHIFTER = 16, FIRST_BANK = 32 }; /* with the other Ports of costs.py */
enum { M7_UNALIGNED_LOAD = 3, M7_QUEUED_STORES = 4, M7_MISPREDICTION = 7 };

static inline int64_t m7_start(const pipeline *p, const op *one, unsigned wants) {
    const bool transfers = (one->traits & (LOAD | STORE)) != 0;
    const bool shifts = one->starts[SHIFTED] != one->starts[SHIFTED + 1];
    int64_t start = p->now + ((wants | p->taken) & BOTH_SLOTS || wants & p->taken);

    EACH(r, one, READS) { /* a word just loaded comes too late for a product, or beside a shift */
        const result *from = &p->results[*r];
        const bool too_late = from->loaded && (shifts || has(one, PRODUCT));
        start = later(start, from->ready - (!transfers && !too_late));
    }
    return later(start, later(ready(p, one, SHIFTED), ready(p, one, LATE) - 2 - transfers));
}

static inline void m7_issue(pipeline *p, step next) {
    const op *one = next.op;
    const unsigned bank = has(one, LOAD) ? FIRST_BANK << (next.access >> 2 & 1) : 0;
    int64_t start = m7_start(p, one, one->wants | bank);

    if (has(one, STORE) && (is_unaligned(next) || one->width < 4)) { /* these drain slowly */
        const int64_t each = is_unaligned(next) ? 4 : 2;
        start = later(start, p->drained - each * M7_QUEUED_STORES);
        p->drained = later(p->drained, start) + each;
    }
    const bool first = start > p->now;
    const int cycles = one->slots + (has(one, LOAD) && is_unaligned(next) ? M7_UNALIGNED_LOAD : 0);
    const bool has_early_stage = (has(one, SHIFTS_EARLY) && (first || !(p->taken & SHIFTER))) ||
                                 (has(one, ADDS_EARLY) && first);
    const bool early = has_early_stage && ready(p, one, READS) <= start;
    write_results(p, one, start + cycles - 1 + one->latency - early,
                  has(one, LOAD) && one->width == 4);
    EACH(r, one, UPDATES) {
        p->results[*r].ready = start + cycles;
    }
    p->now = start + cycles - 1;
    p->taken = first && cycles == 1 ? one->takes | bank : BOTH_SLOTS;
}

/* What the core has learnt of a branch: nothing until it is first taken. */
typedef struct {
    uint32_t target;
    int trust; /* a two-bit counter */
} m7_branch;

/* `target` is 0 if the branch is not taken. */
static inline void m7_predict(pipeline *p, m7_branch *branch, uint32_t target) {
    const int trust = branch->target ? branch->trust : 1;
    if (target != (trust > 1 ? branch->target : 0)) {
        p->now += M7_MISPREDICTION;
    }
    if (target) {
        *branch = (m7_branch){target, trust + (trust < 3)};
    } else {
        branch->trust = trust - (trust > 0);
    }
}

#endif
