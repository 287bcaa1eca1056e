/* An instruction as costs.py describes it, and what the cores' rules remember. */
#ifndef TRACED_OP_H
#define TRACED_OP_H

#include <stdbool.h>
#include <stdint.h>

enum {
    LOAD = 1 << 0,
    STORE = 1 << 1,
    VECTOR = 1 << 2,
    LOOP_END = 1 << 3,
    DIVISION = 1 << 4,
    PRODUCT = 1 << 5,
    PAIRS = 1 << 6,        /* in 16 bits, it can start with another such instruction */
    SHIFTS_EARLY = 1 << 7, /* its shift takes place a stage before the other arithmetic */
    ADDS_EARLY = 1 << 8,   /* as the first of a pair, so may its sum */
    CHAINS = 1 << 9,       /* it takes a slow result a cycle sooner, unless that is a load's */
    SETS_FLAGS = 1 << 10
};
enum { SCALAR, MEMORY, INTEGER, MULTIPLY, UNITS };
enum { READS, SHIFTED, LATE, WRITES, UPDATES, ROLES };
enum { LR = 14, PC = 15, REGISTERS = 48, MOST_REGISTERS = 40 };

typedef struct {
    uint32_t address, function;
    uint16_t size, width, slots, latency, unit, busy, wants, takes, traits;
    uint8_t starts[ROLES + 1];
    uint16_t registers[MOST_REGISTERS];
} op;

#define EACH(r, one, role)                                                                         \
    for (const uint16_t *(r) = (one)->registers + (one)->starts[role];                             \
         (r) != (one)->registers + (one)->starts[(role) + 1]; (r)++)

/* One execution of an op. */
typedef struct {
    const op *op;
    uint32_t access; /* the address of a load or store */
    bool taken;
} step;

/* The last write to a register. */
typedef struct {
    int64_t ready;
    bool loaded;
} result;

typedef struct {
    int64_t now;
    result *results;
    const op *narrow; /* M55, M33: a 16-bit instruction that has just started, alone */
    int64_t free[UNITS], stores[2]; /* M55: the units, and when the last vector stores started */
    bool looping;                   /* M55: the last branch was a loop's end */
    unsigned taken;                 /* M7: the ports that the cycle `now` has used */
    int64_t drained;                /* M7: when the store buffer is empty */
} pipeline;

static inline int64_t later(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline bool has(const op *one, unsigned traits) {
    return (one->traits & traits) == traits;
}

static inline bool is_unaligned(step next) {
    return (next.op->traits & (LOAD | STORE)) && next.access % next.op->width != 0;
}

/* When the last register of a role is ready. */
static inline int64_t ready(const pipeline *p, const op *one, int role) {
    int64_t last = 0;
    EACH(r, one, role) {
        last = later(last, p->results[*r].ready);
    }
    return last;
}

static inline void write_results(pipeline *p, const op *one, int64_t when, bool loaded) {
    EACH(r, one, WRITES) {
        p->results[*r] = (result){when, loaded};
    }
}

#endif
