/* The centred binomial sampler. A field of mu bits gives the weight of its low half minus that of
 * its high half. Weights are summed within words, for coefficients i and i + 128 at once. */
#include "bytes.h"
#include "saber_small.h"

#ifndef SABER_OWN_SAMPLER /* as the variants for a vector unit have */

#define HALF_BYTES (SABER_COIN_BYTES / 2)
#define EACH_BYTE(value) (0x01010101U * (value))

/* Each version of `sample_step` fills STEP bytes of a saber_small from the fields at `coins`. */
#if SABER_MU == 10

#define STEP 8
#define EACH_FIELD(value) (0x00100401U * (value))

/* For three fields, each coefficient plus 5: the field's weight with its high half inverted. */
SABER_INLINE uint32_t biased(uint32_t fields) {
    fields ^= EACH_FIELD(0x3e0);
    uint32_t pairs = fields - (fields >> 1 & EACH_FIELD(0x155));
    uint32_t nibbles = (pairs & EACH_FIELD(0x33)) + (pairs >> 2 & EACH_FIELD(0x33)) +
                       (pairs >> 8 & EACH_FIELD(0x03));
    return (nibbles + (nibbles >> 4)) & EACH_FIELD(0x0f);
}

/* Takes `count` fields from field `first` on. One word must hold them. */
SABER_INLINE void sample_fields(uint8_t *out, const uint8_t *coins, size_t first, size_t count) {
    size_t at = SABER_MU * first;
    uint32_t low = biased(load32(coins + at / 8) >> at % 8);
    uint32_t high = biased(load32(coins + HALF_BYTES + at / 8) >> at % 8);
    uint32_t bytes = (low + (high << 4) + EACH_FIELD(0x33)) ^ EACH_FIELD(0x88);
    SABER_UNROLL
    for (size_t k = 0; k < count; k++) {
        out[first + k] = (uint8_t)(bytes >> (SABER_MU * k));
    }
}

SABER_INLINE void sample_step(uint8_t *out, const uint8_t *coins) {
    sample_fields(out, coins, 0, 3);
    sample_fields(out, coins, 3, 2);
    sample_fields(out, coins, 5, 3);
}

#else

#define STEP 4

/* Afterwards `*x` has the low halves of the fields of both words, and `*y` the high halves. */
SABER_INLINE void sort_halves(uint32_t *x, uint32_t *y, uint32_t low_halves) {
    uint32_t change = (*x >> SABER_MU / 2 ^ *y) & low_halves;
    *x ^= change << SABER_MU / 2;
    *y ^= change;
}

#if SABER_MU == 8

SABER_INLINE uint32_t weights(uint32_t halves) {
    uint32_t pairs = halves - (halves >> 1 & EACH_BYTE(0x55));
    return (pairs & EACH_BYTE(0x33)) + (pairs >> 2 & EACH_BYTE(0x33));
}

SABER_INLINE void sample_step(uint8_t *out, const uint8_t *coins) {
    uint32_t plus = load32(coins), minus = load32(coins + HALF_BYTES);
    sort_halves(&plus, &minus, EACH_BYTE(0x0f));
    store32(out, (weights(plus) + EACH_BYTE(0x88) - weights(minus)) ^ EACH_BYTE(0x88));
}

#else

#define EACH_FIELD(value) (0x00041041U * (value))

SABER_INLINE uint32_t weights(uint32_t halves) {
    return halves - (halves >> 1 & EACH_FIELD(033)) - (halves >> 2 & EACH_FIELD(011));
}

/* Three bytes count in each word. The fourth is a neighbour, and lies inside the coins. */
SABER_INLINE void sample_step(uint8_t *out, const uint8_t *coins) {
    uint32_t plus = load32(coins), minus = load32(coins + HALF_BYTES - 1) >> 8;
    sort_halves(&plus, &minus, EACH_FIELD(007));
    uint32_t biased = weights(plus) + EACH_FIELD(033) - weights(minus); /* by 3, in three bits */
    biased = (biased & 0x00000fff) | (biased << 4 & 0x0fff0000);
    biased += 3 * (biased & 0x0fc00fc0); /* a field a byte */
    biased += biased & EACH_BYTE(070);   /* a coefficient a nibble */
    store32(out, (biased + EACH_BYTE(0x55)) ^ EACH_BYTE(0x88));
}

#endif
#endif

void small_from_coins(saber_small *out, const uint8_t coins[SABER_COIN_BYTES]) {
    for (size_t i = 0; i < SABER_N / 2; i += STEP, coins += STEP * SABER_MU / 8) {
        sample_step(out->bytes + i, coins);
    }
}

#endif
