/* The model of leakage: which samples an instruction gives (docs/security/masking.md). Which
 * samples there are depends on the path alone, and never on the data. */
#ifndef CHANNELS_H
#define CHANNELS_H

#include "lanes.h"

/* Without an instruction for it, compilers would not make vector code of the builtin. */
static inline uint32_t weight(uint32_t word) {
#if defined(__AVX512VPOPCNTDQ__) || defined(__aarch64__)
    return (uint32_t)__builtin_popcount(word);
#else
    word -= (word >> 1) & 0x55555555U;
    word = (word & 0x33333333U) + ((word >> 2) & 0x33333333U);
    word = (word + (word >> 4)) & 0x0f0f0f0fU;
    word += word >> 8;
    return (word + (word >> 16)) & 0x3fU;
#endif
}

static inline uint32_t neighbours(uint32_t word) {
    return weight(word ^ word >> 1) + weight(word ^ word >> 8) + weight(word ^ word >> 16);
}

static inline void record(struct tracer *t, enum channel channel, uint32_t sum, uint32_t squares) {
    if (t->count == t->capacity) {
        fail(t, TRACE_FULL);
        return;
    }
    if (t->origins) {
        t->origins[t->count] = CHANNELS * (t->pc - t->flash_base) + channel;
    }
    t->totals[t->count].sum += sum;
    t->totals[t->count++].squares += squares;
}

/* Records one sample, which is `expression` in lane i. */
#define SAMPLE(channel, is_uniform, expression)                                                    \
    do {                                                                                           \
        uint32_t sum = 0, squares = 0;                                                             \
        if (is_uniform) {                                                                          \
            const size_t i = 0;                                                                    \
            uint32_t sample = (expression);                                                        \
            sum = LANES * sample, squares = sum * sample;                                          \
        } else {                                                                                   \
            EACH_LANE {                                                                            \
                uint32_t sample = (expression);                                                    \
                sum += sample, squares += sample * sample;                                         \
            }                                                                                      \
        }                                                                                          \
        record(t, channel, sum, squares);                                                          \
    } while (0)

/* A Hamming distance. Two channels often see the same two values in turn; one sample serves both.
 */
static void distance(struct tracer *t, enum channel channel, const struct value *from,
                     const struct value *to) {
    if (from == to || (t->recent[0][0] == from->serial && t->recent[0][1] == to->serial) ||
        (t->recent[1][0] == from->serial && t->recent[1][1] == to->serial)) {
        return;
    }
    t->recent[1][0] = t->recent[0][0], t->recent[1][1] = t->recent[0][1];
    t->recent[0][0] = from->serial, t->recent[0][1] = to->serial;
    SAMPLE(channel, from->is_uniform && to->is_uniform, weight(from->lane[i] ^ to->lane[i]));
}

/* A bus or a latch keeps its value until it gets another. */
static inline void drive(struct tracer *t, enum channel channel, struct value *value) {
    distance(t, channel, t->lines[channel], value);
    replace(t, &t->lines[channel], share(value));
}

static inline void leak_weight(struct tracer *t, const struct value *value) {
    SAMPLE(WEIGHT, value->is_uniform, weight(value->lane[i]));
}

/* `shifted` is source b behind the shifter. An immediate takes no bus, and so clears none. */
static inline void leak_operands(struct tracer *t, const struct site *site, struct value *shifted) {
    int computes = site->kind == OPERATION;
    t->recent[0][0] = t->recent[1][0] = 0;
    for (size_t n = 0; n < 2 && site->bus_a[n] != NO_REGISTER; n++) {
        struct value *value = t->registers[site->bus_a[n]];
        drive(t, BUS_A, value);
        drive(t, STORED_OVER_A, value);
        if (computes) {
            drive(t, LATCH_A, value);
        }
    }
    for (size_t n = 0; n < 2 && site->bus_b[n] != NO_REGISTER; n++) {
        struct value *value = t->registers[site->bus_b[n]];
        drive(t, BUS_B, value);
        if (computes) {
            drive(t, LATCH_B, value);
        }
        drive(t, SHIFTER, n == 0 && site->bus_b[0] == site->b ? shifted : value);
    }
    if (computes && site->bus_a[0] != NO_REGISTER && site->bus_b[0] != NO_REGISTER) {
        distance(t, A_AGAINST_B, t->registers[site->bus_a[0]], shifted);
    }
}

/* Before `value` goes into a register. */
static inline void leak_write(struct tracer *t, size_t number, struct value *value) {
    distance(t, REGISTER, t->registers[number], value);
    drive(t, WRITE_PORT, value);
    leak_weight(t, value);
    SAMPLE(NEIGHBOURS, value->is_uniform, neighbours(value->lane[i]));
}

static inline void leak_result(struct tracer *t, size_t number, struct value *value) {
    drive(t, RESULT, value);
    leak_write(t, number, value);
}

static inline void leak_flags(struct tracer *t, const struct value *flags) {
    distance(t, FLAGS, t->flags, flags);
}

/* The memory bus carries whole aligned words, even for a byte. */
static inline void leak_read(struct tracer *t, struct value *word) {
    drive(t, MEMORY, word);
    distance(t, READ_OR_WRITE, t->last_read, word);
    replace(t, &t->last_read, share(word));
}

static inline void leak_stored_register(struct tracer *t, struct value *value) {
    drive(t, BUS_B, value);
    drive(t, SHIFTER, value);
    drive(t, STORED_OVER_A, value);
}

static inline void leak_written_word(struct tracer *t, const struct value *old,
                                     struct value *word) {
    drive(t, MEMORY, word);
    drive(t, READ_OR_WRITE, word);
    distance(t, CELL, old, word);
    leak_weight(t, word);
}

#endif
