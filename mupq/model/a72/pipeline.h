/* Prices executed instructions on the Cortex-A72's out-of-order core. docs/measure/models.md has
 * the rules.
 */
#ifndef MODEL_PIPELINE_H
#define MODEL_PIPELINE_H

#include "predictor.h"

enum { B, I0, I1, M, F0, F1, L, S, PIPES, ANY_I = PIPES, ANY_F };

enum {
    WIDTH = 3,       /* micro-operations dispatched in a cycle */
    WINDOW = 128,    /* micro-operations in flight */
    QUEUE = 8,       /* entries in each pipe's issue queue */
    QUEUE_REUSE = 3, /* cycles from issue until the queue entry is free (fitted) */
    RETIRE = 4,      /* from a result until its window entry is free (assumed, as the next three) */
    FORWARD = 3,     /* from a store to a load of the same bytes */
    MISS = 10,       /* extra for a line that is not in the L1 data cache, after prefetching */
    REFILL = 13,     /* from a mispredicted branch to the next dispatch */
    CACHE_SETS = 256,
    REGISTERS = 70,
    HORIZON = 8192,      /* more cycles than a full window can take */
    RAM_WORDS = 1 << 17, /* more 8-byte words than the machine can write */
};

/* Dispatches a cycle to each pipe. I0 and I1 share their limit, and so do L and S. */
static const uint8_t LIMITS[PIPES] = {1, 2, 2, 2, 1, 1, 2, 2};
static const uint8_t GROUPS[PIPES] = {0, 1, 1, 3, 4, 5, 6, 6};

struct pipeline {
    uint32_t now, slots, used[PIPES], fetched, retired, done, turn_i, turn_f, dispatched;
    uint32_t queues[PIPES][QUEUE], window[WINDOW], ready[REGISTERS], bypass[REGISTERS];
    uint32_t busy[PIPES][HORIZON]; /* the cycle itself, where the pipe is taken in it */
    uint32_t newer[CACHE_SETS], older[CACHE_SETS];
    struct {
        uint32_t word, ready;
    } stored[RAM_WORDS];
};

static uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* 32 KiB in two ways of 64-byte lines, the least recently used out. */
static bool cache_misses(struct pipeline *core, uint32_t address) {
    uint32_t line = address >> 6, set = line % CACHE_SETS;
    if (core->newer[set] == line) {
        return false;
    }
    bool missed = core->older[set] != line;
    core->older[set] = core->newer[set];
    core->newer[set] = line;
    return missed;
}

static uint32_t store_ready(const struct pipeline *core, uint32_t address) {
    uint32_t word = address >> 3;
    return core->stored[word % RAM_WORDS].word == word ? core->stored[word % RAM_WORDS].ready : 0;
}

static void note_store(struct pipeline *core, uint32_t address) {
    core->stored[(address >> 3) % RAM_WORDS].word = address >> 3;
    core->stored[(address >> 3) % RAM_WORDS].ready = core->done + FORWARD;
}

/* In order, to a pipe that is chosen now and in turn (fitted), not at issue. Gives the queue entry.
 */
static uint32_t *dispatch(struct pipeline *core, unsigned *pipe) {
    if (*pipe == ANY_I) {
        *pipe = I0 + core->turn_i++ % 2;
    } else if (*pipe == ANY_F) {
        *pipe = F0 + core->turn_f++ % 2;
    }
    uint32_t *entry = core->queues[*pipe];
    for (unsigned n = 1; n < QUEUE; n++) {
        entry = core->queues[*pipe][n] < *entry ? &core->queues[*pipe][n] : entry;
    }
    uint32_t room = later(later(*entry, core->window[core->dispatched % WINDOW]), core->fetched);
    if (core->slots == WIDTH || core->used[GROUPS[*pipe]] == LIMITS[*pipe] || room > core->now) {
        core->now = later(core->now + 1, room);
        core->slots = 0;
        memset(core->used, 0, sizeof core->used);
    }
    core->slots++;
    core->used[GROUPS[*pipe]]++;
    return entry;
}

/* Takes the first `hold` free cycles in a row from `start` on. */
static uint32_t take_pipe(uint32_t *busy, uint32_t start, uint32_t hold) {
    for (uint32_t cycle = start; cycle < start + hold; cycle++) {
        start = busy[cycle % HORIZON] == cycle ? cycle + 1 : start;
    }
    for (uint32_t cycle = start; cycle < start + hold; cycle++) {
        busy[cycle % HORIZON] = cycle;
    }
    return start;
}

static void execute(struct pipeline *core, const struct uop *uop, bool loads, uint32_t address) {
    unsigned pipe = uop->pipe;
    uint32_t *entry = dispatch(core, &pipe);
    uint32_t start = core->now + 1, hold = uop->busy, latency = uop->latency;
    uint32_t first = address + uop->offset, last = first + uop->size - 1;

    for (unsigned n = 0; n < uop->read_count; n++) {
        start = later(start, core->ready[uop->reads[n]]);
    }
    if (uop->accumulator >= 0) {
        start = later(start, core->bypass[uop->accumulator]);
    }
    if (uop->size && loads) {
        start = later(start, later(store_ready(core, first), store_ready(core, last)));
        hold += first >> 6 != last >> 6;
        latency += cache_misses(core, last) ? MISS : 0;
    } else if (uop->size) {
        hold += first >> 4 != last >> 4;
        cache_misses(core, last);
    }
    start = take_pipe(core->busy[pipe], start, hold);
    *entry = start + QUEUE_REUSE;
    core->done = start + latency;
    for (unsigned n = 0; n < uop->write_count; n++) {
        core->ready[uop->writes[n]] = core->done;
        core->bypass[uop->writes[n]] = core->done - uop->early;
    }
    if (uop->size && !loads) {
        note_store(core, first);
        note_store(core, last);
    }
    core->retired = later(core->retired, core->done);
    core->window[core->dispatched++ % WINDOW] = core->retired + RETIRE;
}

/* Returns the cycles by which the instruction delays retirement. */
static uint32_t advance(struct pipeline *core, struct predictor *predictor, const struct op *op,
                        const struct step *step) {
    uint32_t before = core->retired;
    if (core->slots && op->count > 1) { /* a cracked instruction opens a group (fitted) */
        core->slots = WIDTH;
    }
    for (unsigned n = 0; n < op->count; n++) {
        execute(core, &op->uops[n], op->kind == LOAD, step->value);
    }
    if (op->kind == CONDITIONAL && mispredicts(predictor, step)) {
        core->fetched = core->done + REFILL;
    } else if (op->kind >= CONDITIONAL && is_taken(step)) {
        /* It ends the dispatch group, and no two are less than two cycles apart. */
        core->fetched = later(core->now + 1, core->fetched + 2);
    }
    return core->retired - before;
}

#endif
