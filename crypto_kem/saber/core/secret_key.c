/* Secret polynomials to and from the 13-bit packing of a secret key, two coefficients a word. */
#include "pack.h"
#include "small.h"

#define HALF_BYTES (SABER_POLY_Q_BYTES / 2)
#define PAIR_BITS (2 * SABER_EQ)
#define BOTH(value) ((1U + (1U << SABER_EQ)) * (value))
#define EACH_NIBBLE(value) (0x11111111U * (value))

/* Sets the top bit of each nibble that is beyond mu/2, and clears that of the others. */
SABER_INLINE uint32_t nibbles_beyond_range(uint32_t nibbles) {
    uint32_t negative = nibbles >> 3 & EACH_NIBBLE(1);
    uint32_t magnitudes = (nibbles ^ 15 * negative) + negative;
    return magnitudes + EACH_NIBBLE(7 - SABER_MU / 2);
}

/* Nonzero exactly if some coefficient is beyond mu/2. */
SABER_INLINE uint32_t beyond_range(const saber_small *small) {
    uint32_t excess = 0;
    for (const uint8_t *at = small->bytes; at != small->bytes + SABER_N / 2; at += 8) {
        excess |= nibbles_beyond_range(load32(at)) | nibbles_beyond_range(load32(at + 4));
    }
    return excess & EACH_NIBBLE(8);
}

uint32_t small_from_key(saber_small *out, const uint8_t in[SABER_POLY_Q_BYTES]) {
    uint32_t steps = 0; /* where a bit differs from the next: a nibble has none from bit 3 on */
    for (uint8_t *at = out->bytes; at != out->bytes + SABER_N / 2; at += 8, in += SABER_EQ) {
        uint32_t lows[4], highs[4]; /* pair k starts 2k bits into byte 3k */
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            lows[k] = load32(in + 3 * k);
            highs[k] = load32(in + HALF_BYTES + 3 * k);
        }
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            uint32_t low = lows[k], high = highs[k];
            uint32_t bytes = (low >> 2 * k & BOTH(15)) | (high >> 2 * k & BOTH(15)) << 4;
            steps |= ((low ^ low >> 1) | (high ^ high >> 1)) >> 2 * k;
            at[2 * k] = (uint8_t)bytes;
            at[2 * k + 1] = (uint8_t)(bytes >> SABER_EQ);
        }
    }
    return (steps & BOTH(0x0ff8)) | beyond_range(out);
}

/* Packs the low nibbles of the bytes in four pairs. */
SABER_INLINE void store_nibbles(uint8_t *out, const uint32_t pairs[4], unsigned shift,
                                uint32_t extension) {
    uint32_t block[4] = {0};
    SABER_UNROLL
    for (unsigned k = 0; k < 4; k++) {
        uint32_t pair = pairs[k] >> shift;
        block_put(block, PAIR_BITS, k, (pair & BOTH(7)) + (pair & BOTH(8)) * extension);
    }
    store_block(out, block, SABER_EQ);
}

void small_to_key(uint8_t out[SABER_POLY_Q_BYTES], const saber_small *in) {
    /* Spreads a sign from bit 3 to bit 12. Hidden, so that it takes one multiplication. */
    const uint32_t extension = value_barrier(0x3ff);
    for (const uint8_t *at = in->bytes; at != in->bytes + SABER_N / 2; at += 8, out += SABER_EQ) {
        uint32_t pairs[4];
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            pairs[k] = at[2 * k] | (uint32_t)at[2 * k + 1] << SABER_EQ;
        }
        store_nibbles(out, pairs, 0, extension);
        store_nibbles(out + HALF_BYTES, pairs, 4, extension);
    }
}
