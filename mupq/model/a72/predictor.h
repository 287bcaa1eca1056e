/* Guesses what last followed the same 48 outcomes at a branch, or else by a two-bit counter. */
#ifndef MODEL_PREDICTOR_H
#define MODEL_PREDICTOR_H

#include "ops.h"

enum { HISTORY_BITS = 48, COUNTERS = 1 << 19 };

struct precedent {
    uint64_t history;
    uint32_t pc;
    bool taken;
};

/* The table has 2^bits entries, more than there are branches. A counter runs from -1 to 2. */
struct predictor {
    uint64_t history;
    unsigned bits;
    int8_t counters[COUNTERS];
    struct precedent table[];
};

static struct predictor *new_predictor(uint64_t branches) {
    unsigned bits = 4;
    while (branches >> (bits - 1)) {
        bits++;
    }
    struct predictor *fresh = calloc(1, sizeof *fresh + (sizeof(struct precedent) << bits));
    if (fresh) {
        fresh->bits = bits;
    }
    return fresh;
}

static bool mispredicts(struct predictor *self, const struct step *branch) {
    uint64_t hash = (self->history ^ (uint64_t)branch->pc << 40) * 0x9E3779B97F4A7C15U;
    size_t at = hash >> (64 - self->bits);
    while (self->table[at].pc &&
           (self->table[at].pc != branch->pc || self->table[at].history != self->history)) {
        at = (at + 1) % ((size_t)1 << self->bits);
    }
    int8_t *counter = &self->counters[branch->pc / 4 % COUNTERS];
    bool taken = is_taken(branch),
         guess = self->table[at].pc ? self->table[at].taken : *counter > 0;

    self->table[at] = (struct precedent){self->history, branch->pc, taken};
    *counter = (int8_t)(*counter + (taken ? *counter < 2 : -(*counter > -1)));
    self->history = (self->history * 2 + taken) % ((uint64_t)1 << HISTORY_BITS);
    return guess != taken;
}

#endif
