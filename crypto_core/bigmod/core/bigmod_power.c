/* Exponentiation, from the top bit down. */
#include "bigmod_ring.h"

#define ENTRIES (1U << ARITH_WINDOW_BITS)

/* The last product of an odd exponent takes x as it is, and so also leaves Montgomery form: 65537
 * costs 16 squarings and 2 products. */
void ring_power_public(bigmod_number *x, uint32_t e, arith_value *a, const bigmod_ring *ring,
                       ring_work *work) {
    const arith_value *power = &work->spare, *base = &work->spare;
    uint32_t bit = 1U << 31;

    if (e <= 1) {
        if (e == 0) {
            bigmod_set(x->words, 1, BIGMOD_WORDS);
            bigmod_reduce_once(x->words, 0, ring->n.words, BIGMOD_WORDS);
        }
        return;
    }
    while ((e & bit) == 0) {
        bit >>= 1;
    }
    ring_enter(&work->spare, x, ring, work);
    for (bit >>= 1; bit != 0; bit >>= 1, power = a) {
        ring_square(a, power, ring, &work->arith);
        if (e & bit & ~1U) {
            ring_multiply(a, a, base, ring, &work->arith);
        }
    }
    if ((e & 1) == 0) {
        bigmod_set(x->words, 1, BIGMOD_WORDS);
    }
    ring_leave_times(x, a, ring, work);
}

#ifndef ARITH_HAS_LOOKUP
/* Reads every entry, and sums them times 0 or 1, eight words at a time. */
SABER_NOINLINE static void arith_lookup(arith_value *out, const arith_value *table,
                                        uint32_t index) {
    for (size_t at = 0; at < sizeof out->words / 4; at += 8) {
        uint32_t s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = 0, s7 = 0;
        SABER_ROLLED
        for (uint32_t entry = 0; entry < ENTRIES; entry++) {
            const uint32_t *words = table[entry].words + at;
            const uint32_t chosen = value_barrier((value_barrier(entry ^ index) - 1) >> 31);
            s0 += words[0] * chosen, s1 += words[1] * chosen, s2 += words[2] * chosen;
            s3 += words[3] * chosen, s4 += words[4] * chosen, s5 += words[5] * chosen;
            s6 += words[6] * chosen, s7 += words[7] * chosen;
        }
        uint32_t *words = out->words + at;
        words[0] = s0, words[1] = s1, words[2] = s2, words[3] = s3;
        words[4] = s4, words[5] = s5, words[6] = s6, words[7] = s7;
    }
}
#endif

/* The exponent's bits from `low` on. Which bytes it reads is public. */
SABER_INLINE uint32_t window(const uint8_t *exponent, size_t size, size_t low) {
    const size_t byte = low / 8;
    const uint32_t first = byte < size ? exponent[size - 1 - byte] : 0;
    const uint32_t second = byte + 1 < size ? exponent[size - 2 - byte] : 0;
    return (first | second << 8) >> low % 8 & (ENTRIES - 1);
}

SABER_NOINLINE saber_mark ring_power_secret(bigmod_number *x, const uint8_t *exponent, size_t size,
                                            const bigmod_ring *ring, ring_work *work) {
    arith_value table[ENTRIES], power;
    size_t low = 0;

    ring_enter(&table[1], x, ring, work);
    bigmod_set(x->words, 1, BIGMOD_WORDS);
    ring_enter(&table[0], x, ring, work);
    for (size_t i = 2; i < ENTRIES; i += 2) {
        ring_square(&table[i], &table[i / 2], ring, &work->arith);
        ring_multiply(&table[i + 1], &table[i], &table[1], ring, &work->arith);
    }

    while (low + ARITH_WINDOW_BITS < 8 * size) { /* a division would be a long multiply */
        low = value_barrier((uint32_t)low) + ARITH_WINDOW_BITS;
    }
    arith_lookup(&power, table, window(exponent, size, low));
    while (low != 0) {
        low -= ARITH_WINDOW_BITS;
        for (unsigned i = 0; i < ARITH_WINDOW_BITS; i++) {
            ring_square(&power, &power, ring, &work->arith);
        }
        arith_lookup(&work->spare, table, window(exponent, size, low));
        ring_multiply(&power, &power, &work->spare, ring, &work->arith);
    }
    ring_leave(x, &power, ring, work);
    return RING_MARK(table);
}
