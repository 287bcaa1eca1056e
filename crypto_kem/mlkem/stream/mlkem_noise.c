/* Binomial samples (algorithm 8), many coefficients a word.
 *
 * A coefficient is the count of eta bits less the count of the next eta. With those inverted, the
 * count of all of them is the coefficient plus eta. */
#include "bytes.h"
#include "mlkem_sampler.h"

/* `coins` may be `out`. No bit leaves its byte, so the order of a word's bytes does not matter. */
SABER_INLINE void binomial2(mlkem_small *out, const uint32_t *coins) {
    SABER_ROLLED
    for (size_t at = 0; at < sizeof *out / 4; at += 4) {
        uint32_t words[4];
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            words[k] = coins[at + k];
        }
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            const uint32_t bits = words[k] ^ 0xccccccccU;
            const uint32_t twos = bits - (bits >> 1 & 0x55555555U);
            out->words[at + k] = (twos & 0x33333333U) + (twos >> 2 & 0x33333333U);
        }
    }
}

/* Four nibbles from the low 24 bits: two at bit 0, and two at bit 12. */
SABER_INLINE uint32_t count_sixes(uint32_t word) {
    const uint32_t bits = word ^ 0xe38e38U, each = 0x249249U;
    const uint32_t threes = (bits & each) + (bits >> 1 & each) + (bits >> 2 & each);
    const uint32_t sixes = threes + (threes >> 3);
    return (sixes & 0x007007U) | (sixes >> 2 & 0x070070U);
}

SABER_INLINE void binomial3(mlkem_small *out, const uint8_t *coins) {
    for (uint8_t *at = out->nibbles; at != out->nibbles + sizeof *out; at += 8, coins += 12) {
        const uint32_t a = load32(coins), b = load32(coins + 4), c = load32(coins + 8);
        const uint32_t groups[4] = {a, a >> 24 | b << 8, b >> 16 | c << 16, c >> 8};
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            const uint32_t nibbles = count_sixes(groups[k]);
            at[2 * k] = (uint8_t)nibbles;
            at[2 * k + 1] = (uint8_t)(nibbles >> 12);
        }
    }
}

SABER_NOINLINE void mlkem_transform_coins2(mlkem_poly *poly, mlkem_sampler *sampler) {
    mlkem_small small;

    binomial2(&small, poly->words);
    mlkem_ntt_small(poly->values, small.nibbles, 2);
    sampler_reached(sampler, &small);
}

SABER_NOINLINE void mlkem_transform_coins3(mlkem_poly *poly, mlkem_sampler *sampler) {
    mlkem_small small;

    binomial3(&small, (const uint8_t *)poly);
    mlkem_ntt_small(poly->values, small.nibbles, 3);
    sampler_reached(sampler, &small);
}

SABER_NOINLINE void mlkem_compress_noisy(uint8_t *out, const mlkem_poly *poly,
                                         mlkem_sampler *sampler, mlkem_compression *compress) {
    mlkem_small small;

    saber_sponge_read_lanes(&sampler->sponge, small.nibbles, 0, sizeof small / 8);
    binomial2(&small, small.words);
    compress(out, poly->values, small.nibbles);
    sampler_reached(sampler, &small);
}
