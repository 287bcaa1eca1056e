/* Secret polynomials to and from the 13-bit packing of a secret key, two coefficients a word. */
#include "saber_pack.h"
#include "saber_small.h"

#ifndef SABER_OWN_CODING /* as helium has */

#define HALF_BYTES (SABER_POLY_Q_BYTES / 2)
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
    for (const uint8_t *at = small->bytes; at != small->bytes + SABER_N / 2; at += 4) {
        excess |= nibbles_beyond_range(load32(at));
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

/* The low nibbles are the polynomial's first half, and the high ones its second. */
void small_to_key(uint8_t out[SABER_POLY_Q_BYTES], const saber_small *in) {
    for (unsigned shift = 0; shift < 8; shift += 4) {
        for (size_t at = 0; at < SABER_N / 2; at += 8, out += SABER_EQ) {
            const uint32_t words[2] = {load32(in->bytes + at) >> shift,
                                       load32(in->bytes + at + 4) >> shift};
            uint32_t block[4] = {0};
            SABER_UNROLL
            for (unsigned k = 0; k < 8; k++) {
                const int32_t coefficient = (int32_t)(words[k / 4] << (28 - k % 4 * 8)) >> 28;
                block_put(block, SABER_EQ, k, (uint32_t)coefficient);
            }
            store_block(out, block, SABER_EQ);
        }
    }
}

#endif
